//! Running another behaviour: `.await`, `for` over a child, and the guards `until` and `limit`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Expr, PathArguments, Type, parse_quote, parse_quote_spanned, spanned::Spanned};

use super::{Lowering, Target, resolve::Resolver};
use crate::behavior::{
    graph::{Access, BlockId, Child, Placement, VarId, beside, hidden, respan, yielded},
    inspect::{bindings, canonical_text, plain_name, starts_in_upper_case, without_parens},
};

/// A child that has been started.
struct Running {
    var: VarId,
    span: Span,
    /// Outermost first.
    guards: Vec<Guard>,
    first_point: usize,
}

enum Guard {
    Until(Box<syn::ExprClosure>),
    /// The variable that counts the frames left.
    Limit(VarId),
}

impl Lowering<'_> {
    pub(super) fn await_child(&mut self, it: syn::ExprAwait, target: Target) {
        let mark = self.mark();
        let Some(child) = self.start_child(*it.base) else {
            return self.recover(it.await_token.span, target);
        };
        let span = beside(child.span);
        let head = self.continue_in(Placement::Root);
        let stopped = self.check_guards(&child);

        let (yielding, done) = (
            self.new_block(Placement::Inline),
            self.new_block(Placement::Inline),
        );
        let (action, value, ty) = (yielded(), hidden("returned"), &self.function.yields);
        self.branch(|code| {
            let step = code.call(&child, "resume");
            let (yielding, done) = (code.exit(yielding), code.exit(done));
            // The annotation puts a wrong action type on the child rather than on the whole macro.
            quote_spanned! {span=>
                match #step {
                    __rt::Step::<#ty, _>::Yield(#action) => #yielding
                    __rt::Step::Done(#value) => #done
                }
            }
        });
        self.start(yielding);
        self.suspend(it.await_token.span, head);

        for block in stopped {
            self.start(block);
            if target.result.is_some() {
                self.append(|code| {
                    code.store_result(quote_spanned!(span=> ::core::option::Option::None), target)
                });
            }
            self.jump(target);
        }
        self.start(done);
        self.cleanups.truncate(mark.cleanups);
        let value = match child.guards[..] {
            // The call keeps the warning for a discarded `Result`.
            [] => quote_spanned!(child.span=> ::core::convert::identity(#value)),
            _ => quote_spanned!(span=> ::core::option::Option::Some(#value)),
        };
        self.append(|code| code.store_result(value, target));
        self.jump(target);
        self.record(&child, true);
        self.leave(mark);
    }

    pub(super) fn for_child(&mut self, it: syn::ExprForLoop, target: Target) {
        let (outer, span) = (self.mark(), it.for_token.span);
        let Some(child) = self.start_child(*it.expr) else {
            return self.recover(span, target);
        };
        let turn = self.loop_header(it.label, target);
        let stopped = self.check_guards(&child);

        let (body, done) = (
            self.new_block(Placement::Inline),
            self.new_block(Placement::Inline),
        );
        let (inner, bound) = (self.mark(), bindings(&it.pat, None));
        self.branch(|code| {
            let action = code.call(&child, "tick");
            let (pattern, body, done) =
                (code.arm_pattern(*it.pat), code.exit(body), code.exit(done));
            quote_spanned! {beside(child.span)=>
                match #action {
                    ::core::option::Option::Some(#pattern) => #body
                    ::core::option::Option::None => #done
                }
            }
        });
        self.start(body);
        self.bind(bound);
        self.count_turn(span);
        self.loop_body(it.body, turn);
        self.leave(inner);

        for block in stopped {
            self.start(block);
            self.deliver_unit(span, target);
        }
        self.start(done);
        self.cleanups.truncate(outer.cleanups);
        self.deliver_unit(span, target);
        self.record(&child, false);
        self.leave(outer);
    }

    /// Stands in for a refused construct, so that the code after it is still checked.
    pub(super) fn recover(&mut self, span: Span, target: Target) {
        let resume = self.new_block(Placement::Root);
        self.suspend(span, resume);
        self.start(resume);
        self.deliver_unit(span, target);
    }

    fn start_child(&mut self, mut source: Expr) -> Option<Running> {
        let mut calls = Vec::new();
        while let Expr::MethodCall(call) = without_parens(&source)
            && (call.method == "until" || call.method == "limit")
        {
            let mut call = call.clone();
            source = std::mem::replace(&mut call.receiver, Expr::PLACEHOLDER);
            calls.push(call);
        }
        let span = source.span();
        let (var, is_owned) = self.child_variable(without_parens(&source))?;
        let mut guards: Vec<_> = calls
            .into_iter()
            .rev()
            .filter_map(|call| self.guard(call))
            .collect();
        guards.reverse();

        let child = Running {
            var,
            span,
            guards,
            first_point: self.graph.points.len(),
        };
        if is_owned {
            let cancel = self.resolve(|code| {
                let call = code.call(&child, "cancel");
                quote!(#call;)
            });
            self.defer(cancel);
        }
        Some(child)
    }

    /// The variable that holds the child, and whether stopping early cancels it.
    fn child_variable(&mut self, source: &Expr) -> Option<(VarId, bool)> {
        let (ty, value) = match source {
            Expr::Reference(it) if it.mutability.is_some() && plain_name(&it.expr).is_some() => {
                return Some((self.typed_local(&it.expr)?.0, false));
            }
            Expr::Path(_) if plain_name(source).is_some() => {
                (self.typed_local(source)?.1, source.clone())
            }
            Expr::Call(call) => match &*call.func {
                Expr::Path(path) if names_a_type(path) => {
                    (path_as_type(path), self.operands(source.clone()))
                }
                _ => return self.refuse_child(source),
            },
            _ => return self.refuse_child(source),
        };
        Some((
            self.hidden_local("child", child_type_text(&ty), ty, value),
            true,
        ))
    }

    fn refuse_child<T>(&mut self, source: &Expr) -> Option<T> {
        self.errors.error(
            source,
            "the type of this child cannot be told from its call; put it in a typed local first, as in \
             `let child: Wait = Wait::new(3);`, then use `child`, or `(&mut child)` to lend it",
        );
        None
    }

    pub(super) fn typed_local(&mut self, expr: &Expr) -> Option<(VarId, Type)> {
        let name = plain_name(expr)?;
        let Some(var) = self.lookup(name) else {
            return self.refuse_child(expr);
        };
        let ty = self.graph.vars[var].ty.clone();
        if ty.is_none() {
            self.error(
                name.span(),
                format!(
                    "`{name}` is saved while it runs, so it needs its type: `let {name}: Type = ..`"
                ),
            );
        }
        Some((var, ty?))
    }

    fn guard(&mut self, call: syn::ExprMethodCall) -> Option<Guard> {
        let argument = call
            .args
            .first()
            .filter(|_| call.args.len() == 1)
            .map(without_parens);
        match argument {
            Some(frames) if call.method == "limit" => {
                let ty = parse_quote!(::core::primitive::u32);
                Some(Guard::Limit(self.hidden_local(
                    "limit",
                    "u32".to_owned(),
                    ty,
                    frames.clone(),
                )))
            }
            Some(Expr::Closure(closure))
                if closure.inputs.is_empty() && closure.capture.is_none() =>
            {
                Some(Guard::Until(Box::new(closure.clone())))
            }
            _ => {
                let advice = if call.method == "limit" {
                    "`limit` takes a number of frames, as in `.limit(30)`"
                } else {
                    "`until` takes a closure written in place, without parameters or `move`, as in \
                     `.until(|| cx.stunned)`; it sees the context and the locals afresh on each frame"
                };
                self.error(call.method.span(), advice);
                None
            }
        }
    }

    /// Goes on where no guard stops the child, and returns the blocks for when one does.
    fn check_guards(&mut self, child: &Running) -> Vec<BlockId> {
        let check = |guard| {
            let (stop, go_on) = (
                self.new_block(Placement::Inline),
                self.new_block(Placement::Inline),
            );
            self.branch(|code| {
                let stops = match guard {
                    &Guard::Limit(frames) => {
                        let frames = code.mention(frames, Access::Reach);
                        quote!(__rt::is_spent(&mut #frames))
                    }
                    Guard::Until(closure) => code
                        .expr(parse_quote_spanned!(beside(closure.span())=> __rt::holds(#closure))),
                };
                code.either(&stops, stop, go_on)
            });
            self.start(go_on);
            stop
        };
        child.guards.iter().map(check).collect()
    }

    fn record(&mut self, child: &Running, awaited: bool) {
        let points = child.first_point..self.graph.points.len();
        self.graph.children.push(Child {
            var: child.var,
            points,
            awaited,
        });
    }
}

impl Resolver<'_, '_> {
    fn call(&mut self, child: &Running, method: &str) -> TokenStream {
        let span = beside(child.span);
        let (behavior, context) = (self.mention(child.var, Access::Reach), self.context());
        let via = if self.lowering.function.context.mutable {
            "Behavior"
        } else {
            "Observer"
        };
        let (via, method) = (format_ident!("{via}"), format_ident!("{method}"));
        respan(quote!(__rt::#via::#method(&mut #behavior, #context)), span)
    }
}

/// A child's type in the fingerprint: without its module, so that it can be moved.
fn child_type_text(ty: &Type) -> String {
    match ty {
        Type::Path(path) if path.qself.is_none() => canonical_text(path.path.segments.last()),
        other => canonical_text(other),
    }
}

/// `moves::cut` is also the name of a type, through the hidden alias; `Wait::new` is not.
fn names_a_type(path: &syn::ExprPath) -> bool {
    let owner = path.path.segments.iter().nth_back(1);
    path.qself.is_none() && !owner.is_some_and(|owner| starts_in_upper_case(&owner.ident))
}

fn path_as_type(path: &syn::ExprPath) -> Type {
    let mut path = path.path.clone();
    for segment in &mut path.segments {
        if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
            arguments.colon2_token = None;
        }
    }
    parse_quote!(#path)
}
