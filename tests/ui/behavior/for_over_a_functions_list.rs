use decision_tree::behavior;

fn steps() -> &'static [u8] {
    &[1, 2]
}

behavior!(
    fn walk(_: &()) -> Yields<u8> {
        for step in steps().iter().rev() {
            yield *step;
        }
    }
);

fn main() {}
