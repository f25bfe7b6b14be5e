use decision_tree::behavior;

behavior!(
    fn cut(_: &u8) -> Yields<u8, u8> {
        yield 1;
        1
    }
);

behavior!(
    fn walk(cx: &u8) -> Yields<u8> {
        cut().until(*cx > 0).await;
        cut().until(move || *cx > 0).await;
        cut().limit().await;
    }
);

fn main() {}
