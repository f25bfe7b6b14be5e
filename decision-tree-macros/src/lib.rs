//! The compilers behind `decision_tree::tree!` and `decision_tree::behavior!`.
//!
//! Those two are `macro_rules!` wrappers that put `$crate` in front of the user's tokens, so the
//! output finds the runtime under any name.

mod diagnostics;
