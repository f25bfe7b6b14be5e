//! A lane unlike the random ones: it needs no context, and its action and result are not `Copy`.

// A small run may not draw it.
#![allow(dead_code)]

use decision_tree::behavior;
use serde::{Deserialize, Serialize};

use crate::oracle::{Stage, Task};

behavior!(
    #[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub fn recite(_: &(), count: u32) -> Yields<String, Vec<u32>> {
        for number in 0..count {
            yield number.to_string();
        }
        vec![count]
    }
);

pub fn recite_twin(stage: &Stage, count: u32) -> Task<'_, String, Vec<u32>> {
    let body = async move {
        for number in 0..count {
            stage.pause(number).await;
        }
        vec![count]
    };
    stage.spawn(body).map_yield(|number| number.to_string())
}
