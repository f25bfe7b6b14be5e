use decision_tree::behavior;

behavior!(
    fn no_context() -> Yields<u8> {}

    fn owned_context(cx: u8) -> Yields<u8> {}

    fn pattern_context(&cx: &u8) -> Yields<u8> {}

    fn unnamed_context(cx: &impl Sized) -> Yields<u8> {}

    fn no_yields(cx: &u8) -> u8 {}

    async fn qualified(cx: &u8) -> Yields<u8> {}
);

fn main() {}
