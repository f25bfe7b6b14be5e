//! Tokens to a [`Tree`]. An entry that cannot be read is reported and skipped.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::{
    Attribute, Error, Expr, LitStr, Result, Token, Type, braced, parenthesized,
    parse::{ParseStream, Parser},
    parse_quote, token,
    visit_mut::VisitMut,
};

use super::{Entry, Kind, Node, Tree, source};
use crate::{
    diagnostics::Diagnostics,
    input::{Ungroup, open_let_fragments, too_deep},
};

/// Every stage recurses, as do syn and the compiler, so depth is refused before any of them starts.
const MAX_NESTING: usize = 256;

const ENTRIES: &str =
    r#"`node("Name", |s| ..) { .. }`, `leaf("Name", |s| ..)` or `subtree("Name", tree)`"#;

pub fn parse(input: TokenStream, diagnostics: &mut Diagnostics) -> Result<Tree> {
    check_nesting(input.clone())?;
    let tree = |input: ParseStream| {
        let runtime = input.parse()?;
        let (state, result) = header(input)?;
        let written = input.cursor().token_stream();
        let root = root(input, diagnostics)?;
        Ok(Tree {
            runtime,
            state,
            result,
            root,
            written,
        })
    };
    tree.parse2(open_let_fragments(input))
}

fn check_nesting(input: TokenStream) -> Result<()> {
    let Some(bracket) = too_deep(input, MAX_NESTING) else {
        return Ok(());
    };
    let message = format!(
        "brackets nest more than {MAX_NESTING} deep here; \
         make the inner nodes a tree of their own, and add it with `subtree`"
    );
    Err(Error::new(bracket, message))
}

fn header(input: ParseStream) -> Result<(Type, Type)> {
    if input.parse::<Option<Token![<]>>()?.is_none() {
        return Err(input.error(
            "a tree starts with its types: `<State, Result>`, or `<State>` for a result of `()`",
        ));
    }
    let state = input.parse()?;
    let mut result = parse_quote!(());
    if input.parse::<Option<Token![,]>>()?.is_some() && !input.peek(Token![>]) {
        result = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
    }
    input.parse::<Token![>]>()?;
    Ok((state, result))
}

fn root(input: ParseStream, diagnostics: &mut Diagnostics) -> Result<Option<Entry>> {
    if input.is_empty() {
        diagnostics.push(Error::new(
            input.span(),
            r#"a tree needs a root: `node("Name", |s| ..) { .. }`"#,
        ));
    }
    let mut entries = entries(input, diagnostics)?.into_iter();
    let root = entries.next().flatten();
    if let Some(Entry {
        name,
        kind: Kind::Leaf(_) | Kind::Subtree(_),
    }) = &root
    {
        diagnostics.error(name, "the root of a tree is a `node`");
    }
    for second in entries.flatten() {
        diagnostics.error(
            second.name,
            "a tree has one root; move this entry inside its braces",
        );
    }
    Ok(root)
}

/// The rest of `input`, with `None` for each entry that was skipped.
fn entries(input: ParseStream, diagnostics: &mut Diagnostics) -> Result<Vec<Option<Entry>>> {
    let mut entries = Vec::new();
    while !input.is_empty() {
        match entry(input, diagnostics) {
            Ok(entry) => entries.push(entry),
            Err(error) => {
                diagnostics.push(error);
                entries.push(None);
                while !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
                    input.parse::<TokenTree>()?;
                }
            }
        }
    }
    Ok(entries)
}

/// An entry and its comma. `Ok(None)` is a mistake that is already reported and stepped over.
fn entry(input: ParseStream, diagnostics: &mut Diagnostics) -> Result<Option<Entry>> {
    for attribute in input.call(Attribute::parse_outer)? {
        if !attribute.path().is_ident("doc") {
            diagnostics.error(
                &attribute,
                if attribute.path().is_ident("cfg") {
                    "an entry is there in every build; let `cfg!(..)` decide the answer that names it"
                } else {
                    "an entry takes no attributes; put this one inside its closure"
                },
            );
        }
    }

    let unknown = input.error(format_args!("expected {ENTRIES}"));
    let keyword = input
        .parse::<Ident>()
        .ok()
        .filter(|_| input.peek(token::Paren));
    let keyword = keyword.map(|keyword| keyword.to_string());
    let Some(keyword @ ("node" | "leaf" | "subtree")) = keyword.as_deref() else {
        return Err(unknown);
    };

    // Parsed on their own, so that an error in them leaves nothing behind in `input`.
    let brackets: TokenTree = input.parse()?;
    let arguments = diagnostics.report(arguments.parse2(brackets.clone().into()));

    let mut children = Vec::new();
    let has_braces = input.peek(token::Brace);
    if has_braces {
        let content;
        let braces = braced!(content in input);
        children = entries(&content, diagnostics)?;
        if keyword != "node" {
            let message = format!("a `{keyword}` has no children; only a `node` does");
            diagnostics.push(Error::new(braces.span.open(), message));
        }
    }
    separator(input, has_braces, diagnostics)?;

    Ok(arguments.map(|(name, value)| {
        let kind = match keyword {
            "leaf" => Kind::Leaf(value),
            "subtree" => Kind::Subtree(value),
            _ => Kind::Node(Node {
                source: source::of_condition(&brackets, &name, &value),
                condition: value,
                lost_a_child: children.iter().any(Option::is_none),
                children: children.into_iter().flatten().collect(),
            }),
        };
        Entry { name, kind }
    }))
}

fn arguments(input: ParseStream) -> Result<(LitStr, Expr)> {
    let content;
    parenthesized!(content in input);
    if !content.peek(LitStr) {
        return Err(content.error(
            "a name in `tree!` is a string literal; for names made at run time, use `DecisionTreeBuilder`",
        ));
    }
    let name = content.parse()?;
    if content.is_empty() {
        return Err(Error::new_spanned(
            name,
            "this name needs its closure, or its tree, after it",
        ));
    }
    content.parse::<Token![,]>()?;
    let mut value = content.parse()?;
    Ungroup.visit_expr_mut(&mut value);
    content.parse::<Option<Token![,]>>()?;
    Ok((name, value))
}

/// As after a match arm, the comma may be left out after braces.
fn separator(input: ParseStream, after_braces: bool, diagnostics: &mut Diagnostics) -> Result<()> {
    if let Some(semicolon) = input.parse::<Option<Token![;]>>()? {
        diagnostics.error(semicolon, "entries are separated by `,`");
    } else if input.parse::<Option<Token![,]>>()?.is_none() && !after_braces && !input.is_empty() {
        diagnostics.push(input.error("expected `,` before this"));
    }
    Ok(())
}
