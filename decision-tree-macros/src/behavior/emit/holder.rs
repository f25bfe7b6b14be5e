//! `Clone`, `Debug` and the derives, as far as a function's state and an enum have them alike.
//!
//! They are written out because `#[derive]` would put its bounds on every generic parameter, even
//! one that only the context has, rather than on the types that are saved.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Generics, Type, parse_quote};

use crate::behavior::{
    graph::hidden,
    inspect::is_generic,
    parse::{Attributes, Derive, Trait},
};

/// A generated type: a function's state, or an enum of behaviours.
pub(super) trait Holder {
    /// `Dude<T>`.
    fn ty(&self) -> TokenStream;
    /// Its generics, and the types that it holds.
    fn contents(&self) -> (&Generics, impl Iterator<Item = &Type>);

    // The body of each derive's method.
    fn cloning(&self) -> TokenStream;
    fn debug(&self, formatter: &Ident) -> TokenStream;
    fn equality(&self, other: &Ident) -> TokenStream;
    fn total_equality(&self) -> TokenStream;
    fn hash(&self, hasher: &Ident) -> TokenStream;

    // Whole impls, as the saved forms differ.
    fn serialize(&self) -> TokenStream;
    fn deserialize(&self) -> TokenStream;

    /// `impl<T> Trait for Dude<T> where .. { items }`.
    fn implement(
        &self,
        generics: &Generics,
        of: impl ToTokens,
        items: impl ToTokens,
    ) -> TokenStream {
        let (ty, (parameters, _, where_clause)) = (self.ty(), generics.split_for_impl());
        quote! {
            #[automatically_derived]
            impl #parameters #of for #ty #where_clause { #items }
        }
    }

    /// Its generics, with `bound` on each type held that depends on them.
    fn bounded(&self, bound: &TokenStream) -> Generics {
        let (generics, types) = self.contents();
        let mut bounded = generics.clone();
        for ty in types.filter(|ty| is_generic(ty, generics)) {
            let predicates = &mut bounded.make_where_clause().predicates;
            predicates.push(parse_quote!(#ty: #bound));
        }
        bounded
    }

    fn derive(&self, of: TokenStream, items: TokenStream) -> TokenStream {
        self.implement(&self.bounded(&of), of, items)
    }

    /// `Deserialize` by the runtime's function `load`, and the `items` of the trait that it needs.
    fn loaded_by(&self, load: TokenStream, needs: TokenStream, items: TokenStream) -> TokenStream {
        let of = quote!(__rt::serde::Deserialize<'__de>);
        let deserializer = hidden("deserializer");
        let mut generics = self.bounded(&of);
        generics.params.insert(0, parse_quote!('__de));
        let deserialize = quote! {
            fn deserialize<__D: __rt::serde::Deserializer<'__de>>(#deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                #load(#deserializer)
            }
        };
        let needed = self.implement(&generics, needs, items);
        let deserialize = self.implement(&generics, of, deserialize);
        quote!(#needed #deserialize)
    }
}

/// `Clone`, `Debug`, and each derive that the user asked for, under its conditions.
pub(super) fn derives(holder: &impl Holder, attributes: &Attributes) -> TokenStream {
    let formatter = hidden("formatter");
    let (clone, debug) = (holder.cloning(), holder.debug(&formatter));
    let clone = quote!(#[inline] fn clone(&self) -> Self { #clone });
    let debug = quote!(fn fmt(&self, #formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #debug });
    let clone = holder.derive(quote!(::core::clone::Clone), clone);
    let debug = holder.derive(quote!(::core::fmt::Debug), debug);

    let asked = attributes.derives.iter().map(|Derive { of, path, cfg }| {
        let mut implementation = implementation(holder, *of);
        if matches!(of, Trait::Serialize | Trait::Deserialize) {
            let message = "saving a behaviour needs the `serde` feature of `decision-tree`; turn it on in Cargo.toml";
            let error = syn::Error::new_spanned(path, message).into_compile_error();
            implementation = quote!(__rt::with_serde! { { #implementation } else { #error } });
        }
        // The user's import of the derive must not look unused.
        quote!(#cfg const _: () = { #[allow(unused_imports)] use #path as _; #implementation };)
    });
    quote!(#clone #debug #(#asked)*)
}

fn implementation(holder: &impl Holder, of: Trait) -> TokenStream {
    let (other, hasher) = (hidden("other"), hidden("hasher"));
    match of {
        Trait::Always => TokenStream::new(),
        Trait::Copy => holder.derive(quote!(::core::marker::Copy), quote!()),
        Trait::PartialEq => {
            let body = holder.equality(&other);
            let items = quote!(#[inline] #[allow(unreachable_patterns)] fn eq(&self, #other: &Self) -> bool { #body });
            holder.derive(quote!(::core::cmp::PartialEq), items)
        }
        Trait::Eq => {
            let of = quote!(::core::cmp::Eq);
            let (generics, body) = (holder.bounded(&of), holder.total_equality());
            let check = quote!(fn require_eq(&self) { #body });
            let check = holder.implement(&generics, quote!(__rt::EqThroughout), check);
            let implementation = holder.implement(&generics, of, quote!());
            quote!(#implementation #check)
        }
        Trait::Hash => {
            let body = holder.hash(&hasher);
            let items = quote!(#[inline] fn hash<__H: ::core::hash::Hasher>(&self, #hasher: &mut __H) { #body });
            holder.derive(quote!(::core::hash::Hash), items)
        }
        Trait::Serialize => holder.serialize(),
        Trait::Deserialize => holder.deserialize(),
    }
}
