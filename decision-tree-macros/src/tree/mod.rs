//! `tree!`: parse -> check -> emit.
//!
//! No stage stops at a mistake. Each reports it and hands on what is left, so one run shows every
//! error, and the output is still a tree of the right type with the user's closures in it.

mod answers;
mod as_written;
mod check;
mod children;
mod emit;
mod parse;
mod recognise;
mod source;

use proc_macro2::{TokenStream, TokenTree};
use syn::{Expr, LitStr, Type};

use crate::{diagnostics::Diagnostics, editor};

pub fn expand(input: TokenStream) -> TokenStream {
    let mut diagnostics = Diagnostics::default();
    match parse::parse(input, &mut diagnostics) {
        Ok(mut tree) => {
            check::check(&mut tree, &mut diagnostics);
            if editor::is_asking() {
                return as_written::tree(&tree, &diagnostics);
            }
            emit::emit(&tree, &diagnostics)
        }
        Err(error) => error.into_compile_error(),
    }
}

struct Tree {
    /// `$crate`.
    runtime: TokenTree,
    state: Type,
    result: Type,
    /// `None` only after an error.
    root: Option<Entry>,
    /// All that follows the types, whatever is wrong with it.
    written: TokenStream,
}

struct Entry {
    name: LitStr,
    kind: Kind,
}

enum Kind {
    Node(Node),
    Leaf(Expr),
    Subtree(Expr),
}

struct Node {
    /// As the user wrote it, until `check` makes it answer with positions rather than names.
    condition: Expr,
    /// The condition as text.
    source: String,
    children: Vec<Entry>,
    /// A child could not be parsed, so an answer that matches none of the rest may be right.
    lost_a_child: bool,
}
