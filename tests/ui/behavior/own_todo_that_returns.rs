use decision_tree::behavior;

macro_rules! todo {
    () => {
        println!("later")
    };
}

behavior!(
    fn walk(_: &u8) -> Yields<u8> {
        todo!();
        yield 1;
    }
);

fn main() {}
