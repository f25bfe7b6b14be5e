//! The code that steps and cancels a child, with its adapters.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::resolve::Resolver;
use crate::behavior::{
    graph::{Access, VarId, beside, respan},
    model::{Adapted, Effect},
};

/// A child that has been made.
pub(super) struct Running {
    pub var: VarId,
    /// Whether stopping it cancels it.
    pub is_owned: bool,
    pub span: Span,
    pub call: Call,
    /// In the order written, each with the variable that saves its argument.
    pub adapters: Vec<(Adapted, Option<VarId>)>,
    /// Its index in [`Graph::children`](crate::behavior::graph::Graph::children).
    pub entry: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    /// Under `.await`, which wants the return value.
    Resume,
    /// Under `for`, to which a finished child is an empty one.
    Tick,
}

impl Resolver<'_, '_> {
    /// An expression that gives the child's next `Step`. By `Done`, nothing in it is left running.
    pub(super) fn step(&mut self, child: &Running) -> TokenStream {
        let mut guards = Vec::new();
        for adapted in child.adapters.iter().rev() {
            let Effect::Guard { stops } = adapted.0.adapter.effect;
            guards.push(stops(self.argument(adapted)));
        }
        let span = beside(child.span);
        let step = match child.call {
            Call::Resume => self.call(child, "resume"),
            Call::Tick => {
                let action = self.call(child, "tick");
                quote_spanned!(span=> __rt::ticked(#action))
            }
        };
        if guards.is_empty() {
            return step;
        }
        let cancel = self.cancel(child);
        quote_spanned! {span=>
            if #(#guards)||* {
                #cancel
                __rt::Step::Done(::core::option::Option::None)
            } else {
                __rt::unstopped(#step)
            }
        }
    }

    /// The statements that stop the child for good.
    pub(super) fn cancel(&mut self, child: &Running) -> TokenStream {
        let call = child
            .is_owned
            .then(|| self.call(child, "cancel"))
            .into_iter();
        quote!(#(#call;)*)
    }

    fn argument(&mut self, (adapted, saved): &(Adapted, Option<VarId>)) -> TokenStream {
        match *saved {
            Some(var) => self.mention(var, Access::Reach),
            None => self.expr(adapted.argument.clone()),
        }
    }

    fn call(&mut self, child: &Running, method: &str) -> TokenStream {
        let (behavior, context) = (self.mention(child.var, Access::Reach), self.context());
        let via = if self.lowering.function.context.mutable {
            "Behavior"
        } else {
            "Observer"
        };
        let (via, method) = (format_ident!("{via}"), format_ident!("{method}"));
        respan(
            quote!(__rt::#via::#method(&mut #behavior, #context)),
            beside(child.span),
        )
    }
}
