//! `.limit(frames)` stops the child on the call after that many yields.

use quote::quote;

use super::{Adapter, Argument, Effect};

pub const ADAPTER: Adapter = Adapter {
    name: "limit",
    usage: "`limit` takes a number of frames, as in `.limit(30)`",
    argument: Argument::Saved("u32"),
    effect: Effect::Guard {
        stops: |frames_left| quote!(__rt::is_spent(&mut #frames_left)),
        reported_as: "Limit",
    },
};
