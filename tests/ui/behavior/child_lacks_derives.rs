use decision_tree::behavior;
use serde::{Deserialize, Serialize};

behavior!(
    fn cut(_: &u8) -> Yields<u8> {
        yield 1;
    }

    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn combo(_: &u8) -> Yields<u8> {
        cut().await;
    }
);

fn main() {}
