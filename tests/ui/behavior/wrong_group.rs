use decision_tree::behavior;

behavior!(
    fn cut(_: &u8) -> Yields<u8> {
        yield 1;
    }

    fn walk(_: &u8) -> Yields<u8> {
        race!(cut()).await;
        join!(cut(), cut().await).await;
        cut().untill(|| true).await;
        cut().with(&1).await;
        cut().map_yield(|| 1).await;
    }

    fn unmapped(_: &u8) -> Yields<u8> {
        race!(cut(), cut()).await;
    }

    fn copied(_: &(u8, u8)) -> Yields<u8> {
        cut().with(|cx| cx.0).await;
    }
);

fn main() {}
