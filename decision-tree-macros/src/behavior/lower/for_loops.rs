//! A `for` that suspends. No iterator is saved, only how far the loop has got.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    Expr, GenericArgument, Pat, PathArguments, Type, UnOp, parse_quote_spanned, spanned::Spanned,
};

use super::{Lowering, Target, resolve::Resolver};
use crate::behavior::{
    graph::{
        Access, BlockId, Code, Derivation, Hole, Placement, Role, VarId, VarKind, beside, hidden,
        respan,
    },
    inspect::{Binding, bindings, canonical_text, last_name, plain_name, without_parens},
    model::{Child, ForSource, ListAdapters as Adapters},
};

const EXPECTED: &str = "a `for` that suspends runs over an integer range, a constant array or slice, an array or \
    `Vec` in a typed local, or a behaviour; collect this into a typed local first, or use a `while`";

enum Progress {
    /// A count of turns over something that can be looked at again.
    Counted { turns: VarId, sequence: Sequence },
    /// A `RangeLoop`, and the `PhantomData` of its integer type.
    Range { state: VarId, integer: Ident },
}

enum Sequence {
    /// A variable of the prelude, which refers to this constant.
    Constant(Ident, Box<Expr>),
    Local(VarId),
}

impl Lowering<'_> {
    pub(super) fn for_loop(&mut self, it: syn::ExprForLoop, target: Target) {
        let (source, adapters) = match self.report(ForSource::read(&it.expr)) {
            Some(ForSource::Child(child)) => return self.for_child(it, child, target),
            Some(ForSource::Name(name)) if self.is_child(&name) => {
                let child = Child::read(&name).expect("a name is a child");
                return self.for_child(it, child, target);
            }
            Some(ForSource::Name(list)) => (list, Adapters::default()),
            Some(ForSource::List(list, adapters)) => (list, adapters),
            None => return self.recover(it.for_token.span, target),
        };
        let (outer, span) = (self.mark(), beside(it.expr.span()));
        let Some(progress) = self.start_progress(&source, adapters) else {
            return self.recover(it.for_token.span, target);
        };
        let turn = self.loop_header(it.label, target);
        let (body, done) = (
            self.new_block(Placement::Inline),
            self.new_block(Placement::Inline),
        );
        self.branch(|code| {
            let more = code.begin_turn(&progress, adapters, span);
            code.either(&more, body, done)
        });

        let inner = self.mark();
        self.start(body);
        self.bind_item(&it.pat, &progress, adapters, turn.block);
        self.loop_body(it.body, turn);
        self.leave(inner);
        self.start(done);
        self.deliver_unit(it.for_token.span, target);
        self.leave(outer);
    }

    fn is_child(&self, name: &Expr) -> bool {
        let var = plain_name(name).and_then(|name| self.lookup(name));
        var.and_then(|var| self.graph.vars[var].ty.as_ref())
            .is_some_and(|ty| !is_list(ty))
    }

    fn start_progress(&mut self, source: &Expr, adapters: Adapters) -> Option<Progress> {
        let id = self.graph.vars.len();
        let sequence = match source {
            Expr::Range(range) if range.start.is_none() || range.end.is_none() => {
                self.errors.error(source, "a `for` that suspends needs both ends of its range; use `loop` to go on for ever");
                return None;
            }
            Expr::Range(range)
                if !range
                    .start
                    .iter()
                    .chain(&range.end)
                    .all(|bound| self.is_arithmetic(bound)) =>
            {
                let (integer, reversed) = (hidden(format_args!("integer{id}")), adapters.reversed);
                self.add_to_prelude(quote!(let #integer = ::core::marker::PhantomData;));
                let range = self.operands(source.clone());
                let state = parse_quote_spanned!(beside(source.span())=> __rt::RangeLoop::new(#range, #reversed, #integer));
                let state = self.hidden_local(
                    Role {
                        key: "for",
                        type_text: "range".to_owned(),
                        takes_over: false,
                    },
                    self.runtime_type("RangeLoop"),
                    state,
                );
                return Some(Progress::Range { state, integer });
            }
            _ if plain_name(source).is_some_and(|name| self.lookup(name).is_some()) => {
                let (list, ty) = self.typed_local(plain_name(source)?)?;
                Sequence::Local(if adapters.borrowed && !matches!(ty, Type::Reference(_)) {
                    list
                } else {
                    self.hidden_local(
                        Role {
                            key: "in",
                            type_text: canonical_text(&ty),
                            takes_over: true,
                        },
                        ty,
                        source.clone(),
                    )
                })
            }
            Expr::Range(_)
            | Expr::Array(_)
            | Expr::Repeat(_)
            | Expr::Path(_)
            | Expr::Field(_)
            | Expr::Index(_)
                if !self.uses_variables(source) =>
            {
                let name = hidden(format_args!("sequence{id}"));
                let checked = (!has_operators_alone(source)).then(|| quote!(const));
                let constant = quote_spanned!(beside(source.span())=> #checked { &(#source) });
                self.add_to_prelude(quote!(let #name = #constant;));
                Sequence::Constant(name, Box::new(source.clone()))
            }
            _ => {
                self.errors.error(source, EXPECTED);
                return None;
            }
        };
        let turns = self.declare(
            hidden(format_args!("turns{id}")),
            None,
            true,
            VarKind::Turns,
        );
        let place = Hole::Reached(turns);
        self.push_declaration(
            Code {
                tokens: quote!(#place = 0;),
                ..Code::default()
            },
            vec![turns],
        );
        Some(Progress::Counted { turns, sequence })
    }

    fn add_to_prelude(&mut self, declaration: TokenStream) {
        let block = self.current();
        self.graph.prelude.push((block, declaration));
    }

    /// Whether `bound` is made of literals and constants alone, so that it need not be saved.
    fn is_arithmetic(&self, bound: &Expr) -> bool {
        match without_parens(bound) {
            Expr::Lit(_) => true,
            Expr::Path(_) => plain_name(bound).is_none_or(|name| self.lookup(name).is_none()),
            Expr::Cast(it) => self.is_arithmetic(&it.expr),
            Expr::Unary(it) => !matches!(it.op, UnOp::Deref(_)) && self.is_arithmetic(&it.expr),
            Expr::Binary(it) => self.is_arithmetic(&it.left) && self.is_arithmetic(&it.right),
            _ => false,
        }
    }

    fn uses_variables(&mut self, expr: &Expr) -> bool {
        let code = self.resolve(|code| code.expr(expr.clone()));
        !(code.uses.is_empty() && code.exits.is_empty())
    }

    /// The variables of the loop's pattern, and whether the list will still give their values
    /// later in the turn. If not, they are ordinary locals.
    fn item_bindings(
        &self,
        pattern: &Pat,
        progress: &Progress,
        adapters: Adapters,
    ) -> (Vec<Binding>, bool) {
        let list = match progress {
            Progress::Counted {
                sequence: Sequence::Local(list),
                ..
            } => Some(&self.graph.vars[*list]),
            _ => None,
        };
        let list_type = list.and_then(|list| list.ty.as_ref());
        let gives_references = adapters.borrowed || matches!(list_type, Some(Type::Reference(_)));
        let (copied, is_a_copy) = match pattern {
            Pat::Reference(reference) if gives_references && !adapters.cloned => {
                (&*reference.pat, true)
            }
            _ => (pattern, adapters.cloned || !gives_references),
        };
        let bound = bindings(
            copied,
            list_type.and_then(element_type).filter(|_| is_a_copy),
        );
        // Rust lets a body change the list it has copied from, if it then leaves the loop.
        let list_may_change =
            list.is_some_and(|list| list.mutable && !matches!(list.kind, VarKind::Hidden(_)));
        let is_ordinary = |it: &Binding| {
            it.ty.is_some() || it.mutable || it.by_ref || is_a_copy && list_may_change
        };
        let can_be_found_again = !bound.iter().any(is_ordinary);
        (bound, can_be_found_again)
    }

    fn bind_item(
        &mut self,
        pattern: &Pat,
        progress: &Progress,
        adapters: Adapters,
        header: BlockId,
    ) {
        let span = beside(pattern.span());
        let item = self.resolve(|code| code.current_item(progress, adapters, span));
        let (bound, can_be_found_again) = self.item_bindings(pattern, progress, adapters);
        let value = &item.tokens;
        if !can_be_found_again {
            let code = Code {
                tokens: quote!(let #pattern = #value;),
                ..item.clone()
            };
            let declare = |binding: Binding| {
                self.declare(binding.ident, binding.ty, binding.mutable, VarKind::Binding)
            };
            let variables = bound.into_iter().map(declare).collect();
            return self.push_declaration(code, variables);
        }

        let list = match progress {
            Progress::Counted { sequence, .. } => sequence.if_it_can_be_empty(adapters),
            Progress::Range { .. } => None,
        };
        for binding in bound {
            let name = &binding.ident;
            let tokens = match pattern {
                Pat::Ident(plain) if plain.subpat.is_none() => quote!(let #name = #value;),
                _ => {
                    quote!(#[allow(unused_variables)] let #name = { let #pattern = #value; #name };)
                }
            };
            let derivation = Derivation {
                code: Code {
                    tokens,
                    ..item.clone()
                },
                header,
                list: list.clone(),
            };
            let var = self.declare(
                binding.ident,
                None,
                false,
                VarKind::Derived(Box::new(derivation)),
            );
            let body = self.current();
            self.graph.blocks[body].binds.push(var);
        }
    }
}

impl Sequence {
    fn if_it_can_be_empty(&self, adapters: Adapters) -> Option<TokenStream> {
        let reference = match self {
            Self::Local(list) => Hole::Reached(*list).to_token_stream(),
            Self::Constant(_, constant) => match &**constant {
                Expr::Range(_) => return None,
                Expr::Array(array) if !array.elems.is_empty() => return None,
                other => quote!((*const { &#other })),
            },
        };
        Some(view(&reference, adapters))
    }
}

/// The `&impl Sequence` for the list at `place`.
fn view(place: &TokenStream, adapters: Adapters) -> TokenStream {
    if adapters.borrowed {
        quote!(&&#place[..])
    } else {
        quote!(&#place)
    }
}

impl Resolver<'_, '_> {
    fn sequence(&mut self, sequence: &Sequence, adapters: Adapters, span: Span) -> TokenStream {
        let place = match sequence {
            Sequence::Constant(name, _) => quote!((*#name)),
            Sequence::Local(list) => self.mention(*list, Access::Reach),
        };
        respan(view(&place, adapters), span)
    }

    fn begin_turn(&mut self, progress: &Progress, adapters: Adapters, span: Span) -> TokenStream {
        let reversed = adapters.reversed;
        match progress {
            Progress::Counted { turns, sequence } => {
                let (sequence, turns) = (
                    self.sequence(sequence, adapters, span),
                    self.mention(*turns, Access::Reach),
                );
                quote_spanned!(span=> __rt::begin_turn(#sequence, &mut #turns))
            }
            Progress::Range { state, .. } => {
                let state = self.mention(*state, Access::Reach);
                quote!(#state.begin_turn(#reversed))
            }
        }
    }

    fn current_item(&mut self, progress: &Progress, adapters: Adapters, span: Span) -> TokenStream {
        let reversed = adapters.reversed;
        let item = match progress {
            Progress::Counted { turns, sequence } => {
                let (sequence, turns) = (
                    self.sequence(sequence, adapters, span),
                    self.mention(*turns, Access::Reach),
                );
                quote_spanned!(span=> __rt::current_item(#sequence, #turns, #reversed))
            }
            Progress::Range { state, integer } => {
                let state = self.mention(*state, Access::Reach);
                quote_spanned!(span=> #state.current_item(#integer))
            }
        };
        if adapters.cloned {
            quote_spanned!(span=> ::core::clone::Clone::clone(#item))
        } else {
            item
        }
    }
}

/// Whether `list` is like `[DOWN, DOWN | FORWARD]`. An operator of the user's is not `const`, but
/// unlike a call it can be trusted to give the same value on each frame.
fn has_operators_alone(list: &Expr) -> bool {
    fn is_pure(expr: &Expr) -> bool {
        match without_parens(expr) {
            Expr::Lit(_) | Expr::Path(_) => true,
            Expr::Tuple(it) => it.elems.iter().all(is_pure),
            Expr::Unary(it) => !matches!(it.op, UnOp::Deref(_)) && is_pure(&it.expr),
            Expr::Binary(it) => is_pure(&it.left) && is_pure(&it.right),
            _ => false,
        }
    }
    matches!(list, Expr::Array(array) if array.elems.iter().all(is_pure))
}

fn is_list(ty: &Type) -> bool {
    match ty {
        Type::Reference(it) => it.mutability.is_none(),
        Type::Path(it) if matches!(&*last_name(&it.path), "Range" | "RangeInclusive") => true,
        other => element_type(other).is_some(),
    }
}

/// The `T` of `[T; N]`, `[T]` or `Vec<T>`, or of a reference to one.
fn element_type(ty: &Type) -> Option<&Type> {
    match ty {
        Type::Array(array) => Some(&array.elem),
        Type::Slice(slice) => Some(&slice.elem),
        Type::Reference(reference) => element_type(&reference.elem),
        Type::Path(path) => {
            let last = path
                .path
                .segments
                .last()
                .filter(|last| last.ident == "Vec")?;
            let PathArguments::AngleBracketed(arguments) = &last.arguments else {
                return None;
            };
            let GenericArgument::Type(element) = arguments.args.first()? else {
                return None;
            };
            Some(element)
        }
        _ => None,
    }
}
