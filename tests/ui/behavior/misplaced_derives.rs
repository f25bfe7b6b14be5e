use decision_tree::behavior;

behavior!(
    #![derive(Copy)]

    #[save_version("two")]
    fn cut(_: &u8) -> Yields<u8> {
        yield 1;
    }

    #[derive(Hash)]
    type Each;
);

fn main() {}
