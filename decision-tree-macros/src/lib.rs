//! The compilers behind `decision_tree::tree!` and `decision_tree::behavior!`.
//!
//! Those two are `macro_rules!` wrappers that put `$crate` in front of the user's tokens, so the
//! output finds the runtime under any name.

mod behavior;
mod diagnostics;
mod editor;
mod input;
mod source_text;
mod syntax;
mod tree;

/// Use `decision_tree::tree!`, which documents the syntax.
#[proc_macro]
pub fn tree(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    editor::finish(tree::expand(input.into())).into()
}

/// Use `decision_tree::behavior!`, which documents the syntax.
#[proc_macro]
pub fn behavior(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    editor::finish(behavior::expand(input.into())).into()
}
