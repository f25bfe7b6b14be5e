//! `.with(|cx| &mut cx.legs)` gives the child a part of the context.

use quote::quote;

use super::{Adapter, Argument, Effect};

pub const ADAPTER: Adapter = Adapter {
    name: "with",
    usage: "`with` takes a closure from the context to a part of it, written in place and without \
            `move`, as in `.with(|cx| &mut cx.legs)`",
    argument: Argument::Function,
    effect: Effect::Context {
        part: |whole, function| quote!(__rt::apply(#whole, #function)),
    },
};
