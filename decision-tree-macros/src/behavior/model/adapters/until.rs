//! `.until(|| condition)` stops the child once the condition holds.

use quote::quote;

use super::{Adapter, Argument, Effect};

pub const ADAPTER: Adapter = Adapter {
    name: "until",
    usage: "`until` takes a closure written in place, without parameters or `move`, as in \
            `.until(|| cx.stunned)`; it sees the context and the locals afresh on each frame",
    argument: Argument::Question,
    effect: Effect::Guard {
        stops: |condition| quote!(__rt::holds(#condition)),
        reported_as: "Guard",
    },
};
