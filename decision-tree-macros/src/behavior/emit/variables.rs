//! The names through which the code reaches a stored variable.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::{Emitter, fields::field_name};
use crate::behavior::{
    analyze::{Derived, Home},
    graph::{Hole, VarId, VarKind, beside, hidden},
};

impl Emitter<'_> {
    pub(super) fn let_reference(&self, id: VarId) -> TokenStream {
        let var = &self.graph.vars[id];
        let holds_mut =
            matches!(&var.ty, Some(syn::Type::Reference(it)) if it.mutability.is_some());
        let reference = self.reference(id);
        let field = self.borrow(id, var.mutable || holds_mut);
        quote!(let #reference = #field;)
    }

    pub(super) fn let_variable(&self, id: VarId, is_live: bool) -> TokenStream {
        let var = &self.graph.vars[id];
        let (name, ty, mutability) = (&var.ident, &var.ty, var.mutable.then(|| quote!(mut)));
        let (value, handle) = (is_live.then(|| self.take(id)).into_iter(), self.handle(id));
        quote!(#[allow(unused_variables)] let #mutability #name: #ty #(= #value)*; #handle)
    }

    pub(super) fn let_derived(&self, id: VarId, form: Derived, borrowed: &[VarId]) -> TokenStream {
        let VarKind::Derived(derivation) = &self.graph.vars[id].kind else {
            unreachable!("only a loop variable is derived")
        };
        let (name, value) = (&self.graph.vars[id].ident, &derivation.code.tokens);
        let binding = match (form, &derivation.in_place) {
            (Derived::Hidden, _) => {
                let name = item_name(id);
                quote!(let #name = #value;)
            }
            (Derived::InPlace, Some(in_place)) => {
                let clone = hidden("clone");
                quote!(let #name = {
                    #[allow(unused_imports)]
                    use __rt::item_access::{IsCopy as _, IsSync as _, OwnsACell as _, SharesACell as _};
                    let #clone = || #value;
                    (&&&&__rt::item_access::kind_of(&#clone)).choose((#clone, || #in_place))
                };)
            }
            _ => quote!(let #name = #value;),
        };
        let handle = self.handle(id).filter(|_| form != Derived::Hidden);
        let binding = Hole::fill(binding, &mut |hole, span| {
            self.variable(hole, borrowed, span)
        });
        quote!(#binding #handle)
    }

    /// What fills a variable's hole, where those `borrowed` have a reference to their field.
    pub(super) fn variable(&self, hole: Hole, borrowed: &[VarId], span: Span) -> TokenStream {
        let (Hole::Named(id) | Hole::Reached(id)) = hole else {
            unreachable!("a jump is filled by its region")
        };
        match (self.analysis.storage.home[id], hole) {
            (Some(counter @ Home::Counter { .. }), _) => {
                let field = field_name(counter);
                quote!(self.#field)
            }
            _ if borrowed.contains(&id) => {
                let mut reference = self.reference(id);
                reference.set_span(beside(span));
                let place = quote_spanned!(beside(span)=> *#reference);
                // The brackets are the user's, so that a panic in `hp / 0` names their line.
                quote_spanned!(span=> (#place))
            }
            (_, Hole::Named(_)) => {
                let mut name = self.graph.vars[id].ident.clone();
                name.set_span(span);
                name.into_token_stream()
            }
            _ if matches!(self.graph.vars[id].kind, VarKind::Derived(_)) => {
                item_name(id).into_token_stream()
            }
            _ => self.past_shadows(id),
        }
    }

    /// A macro resolves a name where the macro is defined, so one defined right after a variable
    /// still reaches it once it is shadowed.
    pub(super) fn handle(&self, id: VarId) -> Option<TokenStream> {
        let var = &self.graph.vars[id];
        let (name, handle) = (&var.ident, handle_name(id));
        var.shadowed
            .then(|| quote!(macro_rules! #handle { () => { #name }; }))
    }

    pub(super) fn past_shadows(&self, id: VarId) -> TokenStream {
        let (var, handle) = (&self.graph.vars[id], handle_name(id));
        if var.shadowed {
            quote!(#handle!())
        } else {
            var.ident.to_token_stream()
        }
    }

    /// The name of the reference to a variable's field. It reads like the variable in the
    /// compiler's messages, but the user's code can neither see nor shadow it.
    fn reference(&self, id: VarId) -> Ident {
        let var = &self.graph.vars[id];
        let mut name = if var.shadowed {
            format_ident!("{}_{id}", var.ident)
        } else {
            var.ident.clone()
        };
        name.set_span(beside(var.ident.span()));
        name
    }
}

fn handle_name(id: VarId) -> Ident {
    format_ident!("__unshadowed{id}")
}

fn item_name(id: VarId) -> Ident {
    hidden(format_args!("item{id}"))
}
