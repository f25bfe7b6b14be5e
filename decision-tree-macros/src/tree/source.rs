//! The text of a condition, for recordings.

use proc_macro2::TokenTree;
use syn::LitStr;

/// What follows `name` in `arguments`, the brackets of a `node`: as it was typed if the compiler
/// has that, and as its tokens print if it came through another macro.
pub fn of_condition(arguments: &TokenTree, name: &LitStr) -> String {
    let name = name.token().to_string();
    let after_name = |text: &str| {
        let inside = text.strip_prefix('(')?.strip_suffix(')')?;
        let rest = inside.trim_start().strip_prefix(&name)?;
        let condition = rest.trim_start().strip_prefix(',')?.trim();
        Some(unindented(condition.strip_suffix(',').unwrap_or(condition)))
    };
    let typed = arguments.span().source_text();
    let typed = typed.filter(|text| !text.contains('$'));
    let printed = || {
        let text = arguments.to_string();
        after_name(&text).unwrap_or(text)
    };
    typed
        .and_then(|text| after_name(&text))
        .unwrap_or_else(printed)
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
