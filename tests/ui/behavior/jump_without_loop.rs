use decision_tree::behavior;

behavior!(
    fn walk(_: &u8) -> Yields<u8> {
        yield 0;
        break;
    }
);

fn main() {}
