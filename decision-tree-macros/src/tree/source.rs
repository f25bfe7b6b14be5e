//! The text of a condition, for recordings.

use proc_macro2::TokenTree;
use syn::{Expr, LitStr};

use crate::source_text::source_text;

/// The `condition` that follows `name` in the `brackets` of a `node`: as it was typed if the
/// compiler has that, and printed from its tokens if another macro filled any of it in.
pub fn of_condition(brackets: &TokenTree, name: &LitStr, condition: &Expr) -> String {
    let typed = || {
        let text = brackets.span().source_text();
        let text = text.filter(|text| !text.contains('$'))?;
        let inside = text.strip_prefix('(')?.strip_suffix(')')?.trim_start();
        let rest = inside.strip_prefix(&name.token().to_string())?;
        let rest = rest.trim_start().strip_prefix(',')?.trim();
        Some(unindented(rest.strip_suffix(',').unwrap_or(rest)))
    };
    typed().unwrap_or_else(|| source_text(condition))
}

/// The first line has lost its indentation already; this takes as much as it can from the others.
fn unindented(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later.map(indentation).min().unwrap_or(0);
    let lines = text
        .lines()
        .map(|line| &line[shared.min(indentation(line))..]);
    lines.collect::<Vec<_>>().join("\n")
}
