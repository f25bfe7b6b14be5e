//! Questions about Rust syntax that both macros ask.

use syn::{Expr, Path};

pub fn without_parens(mut expr: &Expr) -> &Expr {
    while let Expr::Paren(paren) = expr {
        expr = &paren.expr;
    }
    expr
}

pub fn last_name(path: &Path) -> String {
    let last = path.segments.last();
    last.map(|segment| segment.ident.to_string())
        .unwrap_or_default()
}

/// Whether this is one of the standard macros that always panic.
pub fn never_returns(macro_path: &Path) -> bool {
    matches!(
        &*last_name(macro_path),
        "panic" | "todo" | "unimplemented" | "unreachable"
    )
}
