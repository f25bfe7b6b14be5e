//! An enum's derives. As for a function, their bounds are on the behaviours held.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Generics, Type, ext::IdentExt, parse_quote, spanned::Spanned};

use super::held;
use crate::behavior::{
    emit::{
        derives::{asked, bounded},
        operations,
    },
    graph::{beside, hidden},
    parse::{Enum, Trait, Variant},
};

impl Enum {
    pub(super) fn derives(&self) -> TokenStream {
        let asked = asked(&self.attributes, |derived| match derived {
            Trait::Copy => self.derive(quote!(::core::marker::Copy), quote!()),
            Trait::PartialEq => self.equality(),
            Trait::Eq => self.total_equality(),
            Trait::Hash => self.hash(),
            Trait::Serialize => self.serialize(),
            Trait::Deserialize => self.deserialize(),
            Trait::Always => TokenStream::new(),
        });
        [self.cloning(), self.debug(), asked].into_iter().collect()
    }

    fn operation(&self, of: Trait, ty: &Type) -> TokenStream {
        operations::checked(of, ty, &self.attributes, &self.generics)
    }

    /// The derive's operation on the behaviour held.
    fn call_on_held(&self, of: Trait, rest: impl ToTokens) -> TokenStream {
        self.match_held(|Variant { ty, .. }| {
            let function = self.operation(of, ty);
            quote_spanned!(beside(ty.span())=> #function(__held, #rest))
        })
    }

    fn bounded(&self, bound: &TokenStream) -> Generics {
        bounded(&self.generics, self.variants.iter().map(|it| &it.ty), bound)
    }

    fn derive(&self, of: TokenStream, items: TokenStream) -> TokenStream {
        self.implement(&self.bounded(&of), of, items)
    }

    fn cloning(&self) -> TokenStream {
        let body = self.match_held(|Variant { name, ty, .. }| {
            quote_spanned!(beside(ty.span())=> Self::#name(::core::clone::Clone::clone(__held)))
        });
        let items = quote!(#[inline] fn clone(&self) -> Self { #body });
        self.derive(quote!(::core::clone::Clone), items)
    }

    fn debug(&self) -> TokenStream {
        let formatter = hidden("formatter");
        let body = self.delegate(&quote!(::core::fmt::Debug::fmt), &formatter);
        let items = quote!(fn fmt(&self, #formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #body });
        self.derive(quote!(::core::fmt::Debug), items)
    }

    fn equality(&self) -> TokenStream {
        let other = hidden("other");
        let body = self.match_held(|Variant { name, ty, .. }| {
            let eq = self.operation(Trait::PartialEq, ty);
            quote_spanned! {beside(ty.span())=>
                ::core::matches!(#other, Self::#name(#other) if #eq(__held, #other))
            }
        });
        let items = quote!(#[inline] #[allow(unreachable_patterns)] fn eq(&self, #other: &Self) -> bool { #body });
        self.derive(quote!(::core::cmp::PartialEq), items)
    }

    fn total_equality(&self) -> TokenStream {
        let of = quote!(::core::cmp::Eq);
        let (generics, body) = (self.bounded(&of), self.call_on_held(Trait::Eq, quote!()));
        let check = quote!(fn require_eq(&self) { #body });
        let check = self.implement(&generics, quote!(__rt::EqThroughout), check);
        let implementation = self.implement(&generics, of, quote!());
        quote!(#implementation #check)
    }

    fn hash(&self) -> TokenStream {
        let hasher = hidden("hasher");
        let body = self.call_on_held(Trait::Hash, &hasher);
        let items = quote! {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, #hasher: &mut __H) {
                ::core::hash::Hash::hash(&::core::mem::discriminant(self), #hasher);
                #body
            }
        };
        self.derive(quote!(::core::hash::Hash), items)
    }

    fn serialize(&self) -> TokenStream {
        let (serializer, map, held) = (hidden("serializer"), hidden("map"), held());
        let body = self.match_held(|Variant { name, ty, .. }| {
            let (key, save) = (
                name.unraw().to_string(),
                self.operation(Trait::Serialize, ty),
            );
            quote_spanned!(beside(ty.span())=> #save(&mut #map, #key, #held))
        });
        let items = quote! {
            fn serialize<__S: __rt::serde::Serializer>(&self, #serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                let mut #map = __rt::serde::Serializer::serialize_map(#serializer, ::core::option::Option::Some(1))?;
                (#body)?;
                __rt::serde::ser::SerializeMap::end(#map)
            }
        };
        self.derive(quote!(__rt::serde::Serialize), items)
    }

    fn deserialize(&self) -> TokenStream {
        let (index, map, deserializer) = (hidden("index"), hidden("map"), hidden("deserializer"));
        let mut generics = self.bounded(&quote!(__rt::serde::Deserialize<'__de>));
        generics.params.insert(0, parse_quote!('__de));
        let arms = self
            .variants
            .iter()
            .enumerate()
            .map(|(index, Variant { name, ty, .. })| {
                let load = self.operation(Trait::Deserialize, ty);
                quote_spanned!(beside(ty.span())=> #index => #load(#map).map(Self::#name),)
            });
        let name = self.name.unraw().to_string();
        let keys = self.variants.iter().map(|it| it.name.unraw().to_string());
        let load = quote! {
            const NAME: &'static str = #name;
            const VARIANTS: &'static [&'static str] = &[#(#keys),*];

            fn load_variant<__M: __rt::serde::de::MapAccess<'__de>>(
                #index: usize,
                #map: &mut __M,
            ) -> ::core::result::Result<Self, __M::Error> {
                match #index { #(#arms)* _ => __rt::unreachable() }
            }
        };
        let deserialize = quote! {
            fn deserialize<__D: __rt::serde::Deserializer<'__de>>(#deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                __rt::load_enum(#deserializer)
            }
        };
        let load = self.implement(&generics, quote!(__rt::LoadEnum<'__de>), load);
        let deserialize = self.implement(
            &generics,
            quote!(__rt::serde::Deserialize<'__de>),
            deserialize,
        );
        quote!(#load #deserialize)
    }
}
