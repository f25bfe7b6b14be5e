//! The code that steps and cancels a child, with its adapters and lanes.
//!
//! A whole child, however its groups nest, is stepped by one expression at one suspension.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Lowering, resolve::Resolver};
use crate::behavior::{
    graph::{Access, OwnedChild, VarId, beside, hidden, respan},
    model::{Adapted, Effect},
};

/// A child that has been made.
pub(super) struct Running {
    pub body: Body,
    pub span: Span,
    pub text: String,
    /// In the order written, each with the variable that saves its argument.
    pub adapters: Vec<(Adapted, Option<VarId>)>,
}

pub(super) enum Body {
    One(Single),
    Race(Vec<Running>),
    /// Each lane with the variable that says whether it has ended, and how.
    Join(Vec<(Running, VarId)>),
}

pub(super) struct Single {
    pub var: VarId,
    /// Whether stopping it cancels it.
    pub is_owned: bool,
    /// For a recording, should it not name itself.
    pub name: String,
    /// Tells it from the parent's other children in a recording.
    pub lane: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    /// Under `.await`, which wants the return value.
    Resume,
    /// Under `for`, to which a finished child is an empty one.
    Tick,
}

/// A child, with the adapters of the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Nested<'a> {
    child: &'a Running,
    group: Option<&'a Nested<'a>>,
}

impl Running {
    pub fn outermost(&self) -> Nested<'_> {
        Nested {
            child: self,
            group: None,
        }
    }

    /// Whether it yields a tuple of its lanes' actions.
    pub fn is_unmapped_group(&self) -> bool {
        let maps = |(it, _): &(Adapted, _)| matches!(it.adapter.effect, Effect::Step { .. });
        !matches!(self.body, Body::One(_)) && !self.adapters.iter().any(maps)
    }

    /// The variables that say how far its guards and joins have got.
    fn progress(&self) -> Vec<VarId> {
        let mut vars: Vec<_> = self.adapters.iter().filter_map(|it| it.1).collect();
        match &self.body {
            Body::One(_) => {}
            Body::Race(lanes) => vars.extend(lanes.iter().flat_map(Self::progress)),
            Body::Join(lanes) => {
                for (lane, slot) in lanes {
                    vars.extend(lane.progress().into_iter().chain([*slot]));
                }
            }
        }
        vars
    }
}

impl<'a> Nested<'a> {
    fn lane(&'a self, child: &'a Running) -> Self {
        Self {
            child,
            group: Some(self),
        }
    }
}

impl Lowering<'_> {
    /// Lists the behaviours in a child that is about to run, but for those that are lent.
    pub(super) fn note_owned(&mut self, nested: Nested<'_>, may_be_a_list: bool) {
        let lanes: Vec<_> = match &nested.child.body {
            Body::One(one) if one.is_owned => {
                let owned = OwnedChild {
                    var: one.var,
                    first_point: self.graph.points.len(),
                    cancel: self.resolve(|code| code.call(nested, one, "cancel")),
                    may_be_a_list,
                };
                return self.graph.owned.push(owned);
            }
            Body::One(_) => return,
            Body::Race(lanes) => lanes.iter().collect(),
            Body::Join(lanes) => lanes.iter().map(|(lane, _)| lane).collect(),
        };
        for lane in lanes {
            self.note_owned(nested.lane(lane), may_be_a_list);
        }
    }
}

impl Resolver<'_, '_> {
    /// An expression that gives the child's next `Step`. By `Done`, nothing in it is left running.
    pub(super) fn step(&mut self, nested: Nested<'_>, call: Call) -> TokenStream {
        let (child, span) = (nested.child, beside(nested.child.span));
        let (mut guards, cause) = (Vec::new(), hidden("cause"));
        for adapted in child.adapters.iter().rev() {
            if let Effect::Guard { stops, reported_as } = adapted.0.adapter.effect {
                let stops = stops(self.argument(adapted));
                let kind = format_ident!("{reported_as}");
                let text = adapted.0.text();
                let place = adapted.1.into_iter().map(|var| var as u32);
                guards.push(
                    quote!(if #stops { ::core::option::Option::Some(__rt::Stop::#kind(#text #(, #place)*)) }),
                );
            }
        }
        let mut step = match (&child.body, call) {
            (Body::One(one), Call::Resume) => self.call(nested, one, "resume"),
            (Body::One(one), Call::Tick) => {
                let action = self.call(nested, one, "tick");
                quote_spanned!(span=> __rt::ticked(#action))
            }
            (Body::Race(lanes), _) => self.race(nested, lanes, call),
            (Body::Join(lanes), _) => self.join(nested, lanes, call),
        };
        for adapted in &child.adapters {
            if let Effect::Step { changed } = adapted.0.adapter.effect {
                step = changed(step, self.argument(adapted));
            }
        }
        if guards.is_empty() {
            return step;
        }
        let cancel = self.cancel(nested, Some(&cause));
        quote_spanned! {span=>
            if let ::core::option::Option::Some(#cause) = #(#guards else)* { ::core::option::Option::None } {
                #cancel
                __rt::Step::Done(::core::option::Option::None)
            } else {
                __rt::unstopped(#step)
            }
        }
    }

    fn race(&mut self, race: Nested<'_>, lanes: &[Running], call: Call) -> TokenStream {
        let depth = std::iter::successors(race.group, |outer| outer.group).count();
        let label = syn::Lifetime::new(&format!("'race{depth}"), Span::mixed_site());
        let (step, results, value) = (hidden("step"), hidden("results"), hidden("value"));
        let (mut actions, cause) = (Vec::new(), hidden("cause"));
        for (index, lane) in lanes.iter().enumerate() {
            let step = self.step(race.lane(lane), call);
            let results = (0..lanes.len()).map(|other| match other == index {
                true => quote!(::core::option::Option::Some(#value)),
                false => quote!(::core::option::Option::None),
            });
            actions.push(quote_spanned! {beside(lane.span)=>
                match #step {
                    __rt::Step::Yield(#value) => #value,
                    __rt::Step::Done(#value) => break #label __rt::Step::Done((#(#results),*)),
                }
            });
        }
        let losers = lanes.iter().enumerate().rev().map(|(index, lane)| {
            let index = syn::Index::from(index);
            let cancel = self.cancel(race.lane(lane), Some(&cause));
            quote!(if #results.#index.is_none() { #cancel })
        });
        let losers: TokenStream = losers.collect();
        let indices = (0..lanes.len()).map(syn::Index::from);
        let texts = lanes.iter().map(|lane| &lane.text);
        quote!({
            let #step = #label: { __rt::Step::Yield((#(#actions),*)) };
            if let __rt::Step::Done(#results) = &#step {
                let #cause = __rt::Stop::LostTo(#(if #results.#indices.is_some() { #texts } else)* { "" });
                #losers
            }
            #step
        })
    }

    fn join(&mut self, join: Nested<'_>, lanes: &[(Running, VarId)], call: Call) -> TokenStream {
        let (all, value) = (hidden("actions"), hidden("value"));
        let (mut actions, mut results) = (Vec::new(), Vec::new());
        for (lane, slot) in lanes {
            let step = self.step(join.lane(lane), call);
            let slot = self.mention(*slot, Access::Reach);
            // So that states do not differ by when a lane ended.
            let spent = lane.progress().into_iter();
            let spent: Vec<_> = spent.map(|var| self.mention(var, Access::Reach)).collect();
            actions.push(quote_spanned! {beside(lane.span)=>
                if __rt::Slot::has_ended(&#slot) {
                    ::core::option::Option::None
                } else {
                    match #step {
                        __rt::Step::Yield(#value) => ::core::option::Option::Some(#value),
                        __rt::Step::Done(#value) => {
                            __rt::End::end(&mut #slot, #value);
                            #(#spent = ::core::default::Default::default();)*
                            ::core::option::Option::None
                        }
                    }
                }
            });
            results.push(quote!(__rt::Slot::take(&mut #slot)));
        }
        let indices = (0..lanes.len()).map(syn::Index::from);
        quote!({
            let #all = (#(#actions),*);
            if #(#all.#indices.is_none())&&* {
                __rt::Step::Done((#(#results),*))
            } else {
                __rt::Step::Yield(#all)
            }
        })
    }

    /// The statements that stop the child for good. Without a `cause`, its scope is being left.
    pub(super) fn cancel(&mut self, nested: Nested<'_>, cause: Option<&Ident>) -> TokenStream {
        match &nested.child.body {
            Body::One(one) => {
                let call = one
                    .is_owned
                    .then(|| self.call(nested, one, "cancel"))
                    .into_iter();
                let Some(cause) = cause else {
                    return quote!(#(#call;)*);
                };
                let child = self.mention(one.var, Access::Reach);
                let name = &one.name;
                let is_lent = !one.is_owned;
                let lane = one.lane;
                let before = report(
                    &quote!(__rt::lane(#lane); __rt::stopping(&#child, #name, #is_lent, #cause);),
                );
                let after = report(&quote!(__rt::stop(::core::option::Option::None);));
                quote!(#before #(#call;)* #after)
            }
            Body::Race(lanes) => {
                let last_first = lanes.iter().rev();
                last_first
                    .map(|lane| self.cancel(nested.lane(lane), cause))
                    .collect()
            }
            Body::Join(lanes) => {
                let running = lanes.iter().rev().map(|(lane, slot)| {
                    let slot = self.mention(*slot, Access::Reach);
                    let cancel = self.cancel(nested.lane(lane), cause);
                    quote!(if !__rt::Slot::has_ended(&#slot) { #cancel })
                });
                running.collect()
            }
        }
    }

    fn argument(&mut self, (adapted, saved): &(Adapted, Option<VarId>)) -> TokenStream {
        match *saved {
            Some(var) => self.mention(var, Access::Reach),
            None => self.expr(adapted.argument.clone()),
        }
    }

    /// The part of the context that adapters give the child, or `None` for all of it.
    fn part_of_context(&mut self, nested: Nested<'_>) -> Option<TokenStream> {
        let mut context = nested.group.and_then(|&group| self.part_of_context(group));
        for adapted in nested.child.adapters.iter().rev() {
            if let Effect::Context { part } = adapted.0.adapter.effect {
                let whole = context.unwrap_or_else(|| self.context());
                context = Some(part(whole, self.argument(adapted)));
            }
        }
        context
    }

    fn call(&mut self, nested: Nested<'_>, one: &Single, method: &str) -> TokenStream {
        let lane = one.lane;
        let report = report(&quote!(__rt::lane(#lane);));
        let call = self.bare_call(nested, one.var, method);
        quote_spanned!(beside(nested.child.span)=> { #report #call })
    }

    fn bare_call(&mut self, nested: Nested<'_>, var: VarId, method: &str) -> TokenStream {
        let (span, child) = (beside(nested.child.span), self.mention(var, Access::Reach));
        let call = |caller, context| {
            let method = format_ident!("{method}");
            respan(
                quote!(#caller.#method::<__RECORD, _, _>(&mut #child, #context)),
                span,
            )
        };
        let (part, name) = (self.part_of_context(nested), hidden("part"));
        match (part, self.lowering.function.context.mutable) {
            (None, true) => call(quote!(__rt::Exclusive), self.context()),
            (None, false) => call(quote!(__rt::Shared), self.context()),
            // Only the part's type says whether it is lent as `&` or `&mut`.
            (Some(part), _) => {
                let call = call(quote!(__rt::caller_for(&#name)), quote!(#name));
                quote_spanned!(span=> { let #name = #part; #call })
            }
        }
    }
}

/// `statements`, in the copy of the code that runs while something records.
pub(super) fn report(statements: &TokenStream) -> TokenStream {
    quote!(__rt::with_record! { if __RECORD { #statements } })
}
