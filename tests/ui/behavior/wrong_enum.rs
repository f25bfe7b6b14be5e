use decision_tree::behavior;

behavior!(
    enum Nothing {}

    enum Shapes {
        Cut,
        Again(Cut),
        Named { cut: Cut },
    }

    enum Disagreeing {
        Cut,
        Shout,
    }

    fn cut(_: &u8) -> Yields<u8> {
        yield 1;
    }

    fn shout(_: &u8) -> Yields<char> {
        yield '!';
    }
);

fn main() {}
