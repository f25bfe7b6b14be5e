use decision_tree::behavior;

behavior!(
    fn walk(_: &u8, steps: u8) -> Yields<u8> {
        yield steps
        yield 1;
    }
);

fn main() {
    let _: Option<u8> = walk(3).tick(&0);
}
