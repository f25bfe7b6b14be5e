//! What the macros' output calls. Not part of the API: it changes with the macro crate.

#[cfg(feature = "macros")]
pub mod editor;

#[cfg(feature = "macros")]
pub use {
    crate::behavior::support as behavior,
    crate::tree::{assembly::Assembly, question::Choice},
    decision_tree_macros::tree,
};
