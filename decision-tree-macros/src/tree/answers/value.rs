//! One answer, once it is found: a name, or a list of them.

use std::mem;

use quote::quote;
use syn::{Expr, ExprCall, ExprLit, LitStr, visit_mut::VisitMut};

use super::Answers;
use crate::tree::recognise::{Form, literal, pass_list_by_value, without_parens};

impl Answers<'_, '_> {
    /// What replaces an answer that has no branches of its own.
    pub(super) fn value(&mut self, expr: &mut Expr) -> Expr {
        let attributes = match expr {
            Expr::Lit(ExprLit { attrs, .. }) | Expr::Call(ExprCall { attrs, .. }) => {
                mem::take(attrs)
            }
            _ => Vec::new(),
        };
        let form = Form::of(expr);
        if let (Some(_), Expr::Call(call)) = (form, &mut *expr) {
            pass_list_by_value(call);
        }
        let resolved = match form {
            Some(form) => self
                .positions(form, expr)
                .map(|positions| (form, positions)),
            None => {
                self.unreadable(
                    &expr,
                    "`tree!` cannot check this answer; give a child's name as a string literal, \
                     `chance(..)` or `best(..)`, or use `DecisionTreeBuilder` for names made at run time",
                );
                None
            }
        };
        self.visit_expr_mut(expr);

        let Self {
            choice, question, ..
        } = self;
        let choice = quote!(#(#attributes)* #choice);
        Expr::Verbatim(match resolved {
            Some((Form::Name, position)) => quote!(#choice::child(#(#position)*)),
            Some((Form::Chance, positions)) => {
                quote!(#choice::chance(#expr, [#(#positions),*], #question))
            }
            Some((Form::Best, positions)) => {
                quote!(#choice::best(#expr, [#(#positions),*], #question))
            }
            None => match expr {
                // Not as a call, or the compiler would report wrong arguments a second time.
                Expr::Call(ExprCall { func, args, .. }) if form.is_some() => {
                    return self.rejected(quote!(#func, #args));
                }
                _ => return self.rejected(expr),
            },
        })
    }

    /// The positions of the children that `answer` names, if all is well with it.
    fn positions(&mut self, form: Form, answer: &Expr) -> Option<Vec<usize>> {
        let names = match answer {
            Expr::Call(call) => self.listed_names(form, call)?,
            _ => vec![literal(answer)],
        };
        // Collected first, so that one wrong name does not hide the next.
        let positions: Vec<_> = names
            .into_iter()
            .map(|name| self.children.find(name?, self.diagnostics))
            .collect();
        positions.into_iter().collect()
    }

    fn listed_names<'e>(
        &mut self,
        form: Form,
        call: &'e ExprCall,
    ) -> Option<Vec<Option<&'e LitStr>>> {
        let (arity, usage) = match form {
            Form::Chance => (2, r#"`chance([key, ..], [("Name", weight), ..])`"#),
            _ => (1, r#"`best([("Name", score), ..])`"#),
        };
        let Some(list) = call.args.last().filter(|_| call.args.len() == arity) else {
            self.unreadable(call, &format!("expected {usage}"));
            return None;
        };
        let Expr::Array(list) = without_parens(list) else {
            self.unreadable(
                list,
                &format!("`tree!` checks these names, so write the array in the call: {usage}"),
            );
            return None;
        };
        if list.elems.is_empty() {
            self.unreadable(list, "an empty list has nothing to pick");
            return None;
        }

        let names = list.elems.iter().map(|item| {
            let (name, written) = match without_parens(item) {
                Expr::Tuple(pair) if !pair.attrs.is_empty() => {
                    self.unreadable(
                        &pair.attrs[0],
                        "an item takes no attributes; let `cfg!(..)` decide its weight or score",
                    );
                    return None;
                }
                Expr::Tuple(pair) if pair.elems.len() == 2 => {
                    (literal(&pair.elems[0]), &pair.elems[0])
                }
                _ => (None, item),
            };
            if name.is_none() {
                self.unreadable(
                    written,
                    &format!("each item is a pair that starts with a string literal: {usage}"),
                );
            }
            name
        });
        Some(names.collect())
    }
}
