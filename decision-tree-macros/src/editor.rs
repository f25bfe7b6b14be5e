//! What both macros need in order to answer rust-analyzer.
//!
//! It completes, renames and navigates by following the user's tokens into the expansion, where a
//! compiled body has each name in many places or in none, and a half-typed one is missing. So it
//! is given the code as written, unparsed, with calls of `__private::editor` for our own syntax.
//!
//! To complete, it expands again with a word at the cursor, and takes that word's offset for the
//! place in the first expansion. So the code as written comes before all that depends on parsing it.

use std::env;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Whether rust-analyzer's macro server is asking, and not the compiler. `cfg(rust_analyzer)` is
/// set in workspace members alone, and would have every build parse both expansions.
pub fn is_asking() -> bool {
    is_played_by_rustc()
        || env::current_exe().is_ok_and(|program| {
            let name = program.file_name().unwrap_or_default();
            name.as_encoded_bytes().starts_with(b"rust-analyzer")
        })
}

/// Whether a test has rustc stand in for the editor, to check the types of what it is given.
pub fn is_played_by_rustc() -> bool {
    env::var_os("DECISION_TREE_AS_FOR_EDITOR").is_some()
}

pub fn finish(output: TokenStream) -> TokenStream {
    if is_asking() {
        narrow_bindings(output)
    } else {
        output
    }
}

/// Moves each `mut` and `ref` of a binding onto its name. Within a macro, rust-analyzer renames by
/// replacing the whole binding, which would lose them.
fn narrow_bindings(tokens: TokenStream) -> TokenStream {
    let mut tokens = Vec::from_iter(tokens);
    for index in (0..tokens.len()).rev() {
        if let TokenTree::Group(group) = &tokens[index] {
            tokens[index] = within(group, narrow_bindings);
        } else if let Some(TokenTree::Ident(name)) = tokens.get(index + 1)
            && is_one_of(tokens.get(index), &["mut", "ref"])
            && !is_one_of(tokens[..index].last(), &["&", "*"])
        {
            let span = name.span();
            tokens[index].set_span(span);
        }
    }
    tokens.into_iter().collect()
}

/// Whether `token` is one of these words or marks.
pub fn is_one_of(token: Option<&TokenTree>, words: &[&str]) -> bool {
    matches!(token, Some(it @ (TokenTree::Ident(_) | TokenTree::Punct(_))) if words.contains(&&*it.to_string()))
}

pub fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

/// `group`, with `change` made to what it holds.
pub fn within(group: &Group, change: fn(TokenStream) -> TokenStream) -> TokenTree {
    let mut changed = Group::new(group.delimiter(), change(group.stream()));
    changed.set_span(group.span());
    changed.into()
}
