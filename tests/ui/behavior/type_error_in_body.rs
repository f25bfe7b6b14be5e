use decision_tree::behavior;

behavior!(
    fn walk(cx: &u8) -> Yields<u8> {
        let n: u8 = *cx;
        yield n;
        yield n > 0;
    }
);

fn main() {}
