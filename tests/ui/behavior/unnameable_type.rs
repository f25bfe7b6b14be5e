use decision_tree::behavior;

behavior!(
    fn walk(cx: &Vec<u8>, source: impl Fn() -> u8) -> Yields<u8> {
        let first: &u8 = &cx[0];
        let copy: Vec<_> = cx.clone();
        yield 0;
        yield first + copy[0] + source();
    }
);

fn main() {}
