#![deny(unused_must_use)]
decision_tree::behavior!(
    fn cut(_: &u8) -> Yields<u8, Result<(), u8>> { Ok(()) }
    fn walk(_: &u8) -> Yields<u8> {
        cut().await;
        cut();
    }
);
fn main() { let _ = walk(); }
