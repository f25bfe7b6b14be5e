//! `.map_yield(|action| ..)` changes each of the child's actions.

use quote::quote;

use super::{Adapter, Argument, Effect};

pub const ADAPTER: Adapter = Adapter {
    name: "map_yield",
    usage: "`map_yield` takes a closure of one action, written in place and without `move`, as in \
            `.map_yield(|pad| pad.facing(cx.side))`; it sees the context and the locals afresh on each frame",
    argument: Argument::Function,
    effect: Effect::Step {
        changed: |step, function| quote!(__rt::map_action(#step, #function)),
    },
};
