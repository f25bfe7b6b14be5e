//! A `for` that suspends. No iterator is saved: the loop counts its turns, and makes the iterator
//! again to ask for its `nth`, so the types decide what the items are.

mod iterators;
mod ranges;
mod sources;
mod spelling;
mod variables;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Type, parse_quote, parse_quote_spanned, spanned::Spanned};

use self::{iterators::Items, variables::Turn};
use super::{Lowering, Target, make_child::child_role};
use crate::behavior::{
    graph::{Access, Code, ForLoop, Hole, Placement, Requirement, VarId, VarKind, beside, hidden},
    inspect::{mentions, plain_name, words},
    model::{ForSource, Sequence},
};

/// What depends on how the rest of the body uses a loop, and so is known only once the body has
/// been lowered. See `analyze/revisions.rs`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LoopForm {
    /// Its variables are worked out again wherever they are used.
    pub derives: bool,
    /// It keeps its own copy of a local that it would otherwise borrow.
    pub copies: bool,
}

/// A loop being lowered.
struct Loop<'a> {
    /// In the graph's list of them.
    index: usize,
    form: LoopForm,
    syntax: &'a syn::ExprForLoop,
}

/// A loop that has been started.
struct Started {
    /// Begins a turn, and says whether there was one.
    begin_turn: Code,
    turn: Turn,
}

impl Loop<'_> {
    fn body_mentions(&self, name: &Ident) -> bool {
        mentions(&self.syntax.body, name)
    }
}

impl Lowering<'_> {
    pub(super) fn for_loop(&mut self, it: syn::ExprForLoop, target: Target) {
        let sequence = match self.errors.report(ForSource::read(&it.expr)) {
            Some(ForSource::Child(child)) => return self.for_child(it, child, target),
            Some(ForSource::Sequence(sequence)) => sequence,
            None => return self.recover(it.for_token.span, target),
        };
        let index = self.graph.loops.len();
        self.graph.loops.push(ForLoop::default());
        let mut form = self
            .choices
            .loop_forms
            .get(index)
            .copied()
            .unwrap_or_default();
        // An ordinary `_unused` would be taken for a drop guard.
        form.derives |= variables::has_unused(&it.pat);
        let this = Loop {
            index,
            form,
            syntax: &it,
        };
        if let Some((name, ty)) = self.list_or_child(&it.expr, &sequence) {
            return self.for_list_or_child(&this, &name, &ty, target);
        }

        let outer = self.mark();
        let started = match ranges::counted(&sequence) {
            Some((range, reversed)) => Some(self.start_range(range, reversed)),
            None => self.start_sequence(&this, sequence),
        };
        let Some(Started { begin_turn, turn }) = started else {
            return self.recover(it.for_token.span, target);
        };
        let next_turn = self.loop_header(it.label.clone(), target);
        let body = self.new_block(Placement::Inline);
        let done = self.new_block(Placement::Inline);
        self.branch(|code| {
            code.stand_for(it.for_token.span);
            let more = code.include(&begin_turn);
            code.either(&more, body, done)
        });

        let inner = self.mark();
        self.start(body);
        self.bind_item(&this, &turn, next_turn.block);
        self.loop_body(it.body, next_turn);
        self.leave(inner);
        self.start(done);
        self.deliver_unit(it.for_token.span, target);
        self.leave(outer);
    }

    /// The local that `expr` names, if the spelling of its type leaves open which it is.
    fn list_or_child(&self, expr: &syn::Expr, sequence: &Sequence) -> Option<(Ident, Type)> {
        // `.into_iter()` leaves no trace in a sequence, but does say that it is a list.
        let name = sequence
            .bare_name()
            .filter(|_| plain_name(expr).is_some())?;
        let ty = self.graph.vars[self.lookup(name)?].ty.as_ref()?;
        (!spelling::is_list(ty)).then(|| (name.clone(), ty.clone()))
    }

    /// The type decides: a behaviour is its own state, and a list becomes a child that yields its items.
    fn for_list_or_child(&mut self, this: &Loop<'_>, name: &Ident, ty: &Type, target: Target) {
        let (outer, span) = (self.mark(), beside(name.span()));
        let looped = self.runtime_type("Looped");
        let looped = quote_spanned!(beside(ty.span())=> <#ty as #looped>);
        let value = parse_quote_spanned!(span=> #looped::start(#name));
        let state = self.hidden_local(child_role(ty, true), parse_quote!(#looped::State), value);
        self.graph.vars[state].moved_from = self.lookup(name);
        let started = self.adopt_child(state, name, ty);

        let mut it = this.syntax.clone();
        let can_derive = Turn::default().can_derive(&it.pat);
        let turn = (can_derive && this.form.derives).then(|| {
            let [item, in_place, has_items] =
                ["item", "item_in_place", "has_items"].map(|method| {
                    let (method, state) = (Ident::new(method, span), Hole::Reached(state).at(span));
                    quote_spanned!(span=> __rt::Listed::#method(&#state))
                });
            Turn {
                item: self.reaching(&[state], item),
                in_place: Some(in_place),
                has_items: Some(has_items),
                ..Turn::default()
            }
        });
        if turn.is_some() {
            *it.pat = parse_quote!(_);
        }
        let may_run_away = quote!(#looped::MAY_RUN_AWAY);
        self.loop_over_child(
            it,
            &started,
            Some(may_run_away),
            target,
            |lowering, header, bound| match &turn {
                Some(turn) => lowering.derive_variables(&this.syntax.pat, turn, header),
                None if can_derive => lowering.graph.loops[this.index].derivable = bound,
                None => {}
            },
        );
        self.leave(outer);
    }

    fn start_sequence(&mut self, this: &Loop<'_>, sequence: Sequence) -> Option<Started> {
        let span = beside(sequence.span);
        let mut turn = self.spelt_item(this, &sequence);
        let mut borrowed = Vec::new();
        let needs_no_copy = turn.was_always_derived || turn.typed.is_some();
        let source = self.make_source_of_items(this, sequence, needs_no_copy, &mut borrowed)?;
        let turns = self.start_counting();
        self.graph.loops[this.index].borrows =
            borrowed.into_iter().map(|list| (list, turns)).collect();

        let (counter, uses) = (Hole::Reached(turns).at(span), source.uses(turns));
        let current = |items| {
            let iterator = source.iterator(items);
            quote_spanned!(span=> __rt::current_item(|| #iterator, #counter))
        };
        let probe = source.probe();
        if source.may_be_out_of_range() {
            self.graph.requirements.push(Requirement {
                while_live: turns,
                holds: quote!(#probe.is_some()),
            });
        }
        turn.has_items = Some(quote!(#probe.unwrap_or(false)));
        turn.in_place = source
            .clones_its_own_items()
            .then(|| current(Items::InPlace));
        turn.item = Code::new(current(Items::AsWritten), uses.clone());
        let iterator = source.iterator(Items::InPlace);
        let tokens = quote_spanned!(span=> __rt::begin_turn(#iterator, &mut #counter));
        let begin_turn = Code::new(tokens, uses);
        Some(Started { begin_turn, turn })
    }

    fn start_counting(&mut self) -> VarId {
        let name = hidden(format_args!("turns{}", self.graph.vars.len()));
        let turns = self.declare(name, None, true, VarKind::Turns);
        let place = Hole::Reached(turns);
        self.push_declaration(Code::new(quote!(#place = 0;), Vec::new()), vec![turns]);
        turns
    }

    /// Generated code whose holes are `vars`.
    fn reaching(&mut self, vars: &[VarId], tokens: TokenStream) -> Code {
        self.resolve(|code| {
            vars.iter()
                .for_each(|&var| _ = code.mention(var, Access::Reach));
            tokens
        })
    }

    /// Declares `value` where every block sees it, so that all its uses agree on its type.
    fn add_to_prelude(&mut self, value: impl ToTokens) -> Ident {
        let block = self.current();
        let name = hidden(format_args!("source{}", self.graph.prelude.len()));
        // The `if` that keeps `N - 1` from overflowing stays behind.
        let has_arithmetic = words(&value).iter().any(|word| "+-*/%<>".contains(word));
        let allow =
            has_arithmetic.then(|| quote!(#[allow(arithmetic_overflow, unconditional_panic)]));
        let declaration = quote!(#allow let #name = #value;);
        self.graph.prelude.push((block, declaration));
        name
    }
}
