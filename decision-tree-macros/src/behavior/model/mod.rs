//! What each `.await` and suspending `for` runs, read from the syntax in this one place. The
//! lowering and the fingerprint both work from these types.

mod adapters;
mod child;
mod for_source;

pub use self::{
    adapters::{Adapted, Argument, Effect},
    child::{Child, Group, GroupKind, Source},
    for_source::{ForSource, Origin, Projection, Reshaping, Sequence, View},
};
