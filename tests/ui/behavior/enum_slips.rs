use decision_tree::behavior;

behavior!(
    enum Move { Cut, step_in }

    #[save_version(2)]
    enum Versioned { Cut }

    fn cut(_: &()) -> Yields<u8> {
        yield 1;
    }

    fn step_in(_: &()) -> Yields<u8> {
        yield 2;
    }
);

fn main() {}
