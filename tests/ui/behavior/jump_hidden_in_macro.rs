// On few lines, since compilers differ in how they align longer line numbers.
macro_rules! skip { () => { continue }; }

decision_tree::behavior!(
    fn walk(_: &u8) -> Yields<u8> { loop { yield 0; skip!(); } }
);

fn main() {}
