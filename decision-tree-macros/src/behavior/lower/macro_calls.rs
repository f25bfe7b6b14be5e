//! Finds the variables that a macro call uses.
//!
//! A macro may print, bind or move a name, so names are left as written and the variable is made a
//! real one for it. Where the arguments cannot be understood, every name in them counts as a use.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Expr, Macro, Pat, Token,
    parse::{ParseStream, Parser},
    spanned::Spanned,
    visit_mut::VisitMut,
};

use super::resolve::{Barrier, Resolver};
use crate::behavior::{
    graph::Access,
    inspect::{find_ident, last_name, never_returns, plain_name},
};
use crate::input::{Ungroup, open_let_fragments};

/// Standard macros that evaluate their arguments in place, so a `?` or a jump there is the body's.
const TRANSPARENT: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "print",
    "println",
    "vec",
    "write",
    "writeln",
];

pub(super) fn is_standard(mac: &Macro) -> bool {
    never_returns(&mac.path) || TRANSPARENT.contains(&&*last_name(&mac.path))
}

/// Whether the call is like `thread_local! { static .. }` or `bitflags! { struct .. }`.
pub(super) fn declares_items(mac: &Macro) -> bool {
    let starts_an_item = |input: ParseStream| {
        input.call(syn::Attribute::parse_outer)?;
        input.parse::<syn::Visibility>()?;
        let is_item =
            input.peek(Token![static]) || input.peek(Token![struct]) || input.peek(Token![enum]);
        input.parse::<TokenStream>().map(|_| is_item)
    };
    mac.parse_body_with(starts_an_item).unwrap_or(false)
}

impl Resolver<'_, '_> {
    pub(super) fn macro_call(&mut self, mac: &mut Macro) {
        let name = last_name(&mac.path);
        let has = |word: &[&str]| {
            find_ident(mac.tokens.clone(), &|ident| {
                word.iter().any(|word| ident == word)
            })
        };
        if let Some(suspension) = has(&["yield", "await"]).filter(|_| has(&["async"]).is_none()) {
            let barrier = self
                .barrier
                .filter(|barrier| *barrier == Barrier::Async)
                .unwrap_or(Barrier::Macro);
            return self.behind(barrier, true, |this| {
                this.refuse_suspension(suspension.span())
            });
        }

        let panics = never_returns(&mac.path);
        if name == "matches"
            && let Ok((mut value, mut pattern)) = matches_arguments.parse2(mac.tokens.clone())
        {
            self.in_place(mac, |this| {
                this.visit_expr_mut(&mut value);
                this.bind(&mut pattern);
                quote!(#value, #pattern)
            });
        } else if let Ok(arguments) = expressions.parse2(open_let_fragments(mac.tokens.clone())) {
            if is_standard(mac) {
                self.in_place(mac, |this| this.arguments(arguments, true));
            } else {
                self.behind(Barrier::Macro, true, |this| {
                    _ = this.arguments(arguments, false)
                });
            }
        } else {
            self.behind(Barrier::Macro, true, |this| this.scan(mac.tokens.clone()));
        }
        if panics {
            self.last_panic = Some(mac.path.span());
            self.assigned = None;
        }
    }

    /// Reads the arguments of a standard macro, and rewrites them if they jump out.
    fn in_place(&mut self, mac: &mut Macro, read: impl FnOnce(&mut Self) -> TokenStream) {
        let outer = std::mem::replace(&mut self.by_name, true);
        let exits = self.exit_count();
        let mut rewritten = TokenStream::new();
        self.scoped(|this| this.maybe(|this| rewritten = read(this)));
        self.by_name = outer;
        if self.exit_count() > exits {
            mac.tokens = rewritten;
        }
    }

    fn arguments(
        &mut self,
        arguments: Vec<(Expr, Option<TokenTree>)>,
        is_standard: bool,
    ) -> TokenStream {
        let label = |argument: &Expr| match argument {
            Expr::Assign(named) if is_standard => plain_name(&named.left).cloned(),
            _ => None,
        };
        let labels: Vec<Ident> = arguments
            .iter()
            .filter_map(|(argument, _)| label(argument))
            .collect();
        let mut rewritten = TokenStream::new();
        for (mut argument, separator) in arguments {
            Ungroup.visit_expr_mut(&mut argument);
            let is_labelled = label(&argument).is_some();
            match &mut argument {
                Expr::Lit(literal) => self.captures(literal.to_token_stream(), &labels),
                Expr::Assign(named) if is_labelled => self.visit_expr_mut(&mut named.right),
                other => self.visit_expr_mut(other),
            }
            rewritten.extend(quote!(#argument #separator));
        }
        rewritten
    }

    fn scan(&mut self, tokens: TokenStream) {
        // A name after a lone `.` is a field or a method; after `..` it is a value.
        let mut dots = 0;
        for token in tokens {
            match &token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(ident) if dots != 1 => {
                    self.name(&mut ident.clone(), Access::Value)
                }
                TokenTree::Literal(literal) => self.captures(literal.to_token_stream(), &[]),
                _ => {}
            }
            dots = match &token {
                TokenTree::Punct(dot)
                    if dot.as_char() == '.' && (dots > 0 || dot.spacing() == Spacing::Joint) =>
                {
                    2
                }
                TokenTree::Punct(dot) if dot.as_char() == '.' => 1,
                _ => 0,
            };
        }
    }

    /// Uses the variables that `literal` would capture as a format string.
    fn captures(&mut self, literal: TokenStream, labels: &[Ident]) {
        let Ok(literal) = syn::parse2::<syn::LitStr>(literal) else {
            return;
        };
        for name in captured_names(&literal.value()) {
            if let Ok(mut ident) =
                syn::parse_str::<Ident>(name).or_else(|_| syn::parse_str(&format!("r#{name}")))
                && !labels.contains(&ident)
            {
                ident.set_span(literal.span());
                self.name(&mut ident, Access::Borrow);
            }
        }
    }
}

/// The words in `{name:width$.precision$}` that may name variables.
fn captured_names(mut text: &str) -> Vec<&str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut names = Vec::new();
    while let Some((_, rest)) = text.split_once('{') {
        if let Some(rest) = rest.strip_prefix('{') {
            text = rest;
            continue;
        }
        let Some((placeholder, rest)) = rest.split_once('}') else {
            break;
        };
        let (argument, options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let counts = options
            .split('$')
            .rev()
            .skip(1)
            .filter_map(|count| count.rsplit(|letter| !is_in_name(letter)).next());
        names.push(argument.trim_end());
        names.extend(counts.map(|count| count.trim_start_matches('0')));
        text = rest;
    }
    names.retain(|name| !name.is_empty() && name.chars().all(is_in_name));
    names
}

/// Expressions, each with the `,` or `;` after it.
fn expressions(input: ParseStream) -> syn::Result<Vec<(Expr, Option<TokenTree>)>> {
    let mut arguments = Vec::new();
    while !input.is_empty() {
        let argument = input.parse()?;
        if !(input.is_empty() || input.peek(Token![,]) || input.peek(Token![;])) {
            return Err(input.error("expected a separator"));
        }
        arguments.push((argument, input.parse()?));
    }
    Ok(arguments)
}

fn matches_arguments(input: ParseStream) -> syn::Result<(Expr, Pat)> {
    let (value, _) = (input.parse()?, input.parse::<Token![,]>()?);
    let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
    if let Some(if_token) = input.parse()? {
        pattern = Pat::Guard(syn::PatGuard {
            attrs: Vec::new(),
            pat: Box::new(pattern),
            if_token,
            guard: input.parse()?,
        });
    }
    input.parse::<Option<Token![,]>>()?;
    Ok((value, pattern))
}
