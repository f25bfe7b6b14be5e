use decision_tree::behavior;

behavior!(
    fn walk(_: &u8) -> Yields<u8> {
        macro_rules! one {
            () => {
                1
            };
        }
        loop {
            const STEP: u8 = 1;
            yield STEP;
        }
    }
);

fn main() {}
