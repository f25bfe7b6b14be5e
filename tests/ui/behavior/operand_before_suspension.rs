use decision_tree::behavior;

behavior!(
    fn cut(_: &u8) -> Yields<u8, u8> {
        yield 1;
        1
    }
);

behavior!(
    fn walk(cx: &u8) -> Yields<u8> {
        yield *cx + cut().await;
        yield cut().await + cut().await;
    }
);

fn main() {}
