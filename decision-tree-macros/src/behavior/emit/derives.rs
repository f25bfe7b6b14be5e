//! The derives of a function's state, which reach the hidden types.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Generics, Type};

use super::{Emitter, Holder, fields::field_name, operations};
use crate::behavior::{
    analyze::Home,
    graph::{VarId, hidden, respan},
    parse::Trait,
};

impl Emitter<'_> {
    /// The function that the derive `of` calls for what `home` holds.
    pub(super) fn operation(&self, of: Trait, home: Home) -> TokenStream {
        let storage = &self.analysis.storage;
        let is_saved = storage
            .saved
            .iter()
            .any(|local| self.home(local.var) == home);
        match home {
            Home::Cell { index, variant } if is_saved => operations::checked(
                of,
                &storage.cells[index][variant],
                &self.function.attributes,
                &self.function.state_generics,
            ),
            _ => respan(operations::plain(of), self.span_of(home)),
        }
    }

    /// A `match` on the field `home`, with `arm` for each type that it may hold as `__held`.
    fn match_field(
        &self,
        home: Home,
        if_empty: &TokenStream,
        arm: impl Fn(Home) -> TokenStream,
    ) -> TokenStream {
        let (field, held) = (field_name(home), hidden("held"));
        let Home::Cell { index, .. } = home else {
            let body = arm(home);
            return quote!({ let #held = &self.#field; #body });
        };
        let variants = (0..self.analysis.storage.cells[index].len())
            .map(|variant| Home::Cell { index, variant });
        let arms = variants.map(|home| {
            let (pattern, body) = (self.holding(home, &quote!(#held)), arm(home));
            quote!(#pattern => #body,)
        });
        quote!(match &self.#field { #(#arms)* _ => #if_empty })
    }

    /// A `match` from the index of a saved local to `arm` for it.
    pub(super) fn match_local(
        &self,
        index: impl ToTokens,
        arm: impl Fn(VarId) -> TokenStream,
    ) -> TokenStream {
        let saved = &self.analysis.storage.saved;
        let indices = (0..saved.len()).map(Literal::usize_unsuffixed);
        let arms = saved.iter().map(|local| arm(local.var));
        quote!(match #index { #(#indices => #arms,)* _ => __rt::unreachable() })
    }

    /// The derive's operation on whatever the field holds, with errors on its type.
    fn call_on_each(&self, of: Trait, home: Home, rest: impl ToTokens) -> TokenStream {
        self.match_field(home, &quote!(()), |home| {
            let function = self.operation(of, home);
            quote_spanned!(self.span_of(home)=> #function(__held, #rest))
        })
    }
}

impl Holder for Emitter<'_> {
    fn ty(&self) -> TokenStream {
        let (_, arguments, _) = self.function.state_generics.split_for_impl();
        let name = &self.function.type_name;
        quote!(#name #arguments)
    }

    fn contents(&self) -> (&Generics, impl Iterator<Item = &Type>) {
        let types = self.analysis.storage.cells.iter().flatten();
        (&self.function.state_generics, types)
    }

    fn cloning(&self) -> TokenStream {
        let derives = &self.function.attributes.derives;
        let is_copy = derives
            .iter()
            .any(|derive| derive.of == Trait::Copy && derive.cfg.is_empty());
        if is_copy && self.function.state_generics.params.is_empty() {
            return quote!(*self);
        }
        self.state_literal(quote!(self.__point), |home| {
            let (this, field) = (quote!(self), field_name(home));
            quote_spanned!(self.span_of(home)=> ::core::clone::Clone::clone(&#this.#field))
        })
    }

    fn debug(&self, formatter: &Ident) -> TokenStream {
        let index = hidden("index");
        let local = self.match_local(&index, |var| {
            let place = self.borrow(var, false);
            let span = self.span_of(self.home(var));
            quote_spanned!(span=> (#place) as &dyn ::core::fmt::Debug)
        });
        quote!(<Self as __rt::Machine>::BLUEPRINT.debug(#formatter, self.__point.number(), |#index| #local))
    }

    fn equality(&self, other: &Ident) -> TokenStream {
        let fields = self.homes().map(|home| {
            let (field, variant) = (field_name(home), quote!(::core::mem::discriminant));
            let if_empty = quote!(#variant(&self.#field) == #variant(&#other.#field));
            self.match_field(home, &if_empty, |home| {
                let eq = self.operation(Trait::PartialEq, home);
                let theirs = self.holding(home, &quote!(#other));
                quote_spanned! {self.span_of(home)=>
                    ::core::matches!(&#other.#field, #theirs if #eq(__held, #other))
                }
            })
        });
        quote!(self.__point == #other.__point #(&& #fields)*)
    }

    fn total_equality(&self) -> TokenStream {
        let fields = self
            .homes()
            .map(|home| self.call_on_each(Trait::Eq, home, quote!()));
        quote!(#(#fields;)*)
    }

    fn hash(&self, hasher: &Ident) -> TokenStream {
        let hash = quote!(::core::hash::Hash::hash);
        let fields = self.homes().map(|home| {
            let field = field_name(home);
            let variant = matches!(home, Home::Cell { .. })
                .then(|| quote!(#hash(&::core::mem::discriminant(&self.#field), #hasher);));
            let content = self.call_on_each(Trait::Hash, home, hasher);
            quote!(#variant #content)
        });
        quote!(#hash(&self.__point.number(), #hasher); #(#fields;)*)
    }

    fn serialize(&self) -> TokenStream {
        self.saving()
    }

    fn deserialize(&self) -> TokenStream {
        self.loading()
    }
}
