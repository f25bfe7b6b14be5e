//! An enum's derives. As for a function, their bounds are on the behaviours held.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Generics, Type, ext::IdentExt, spanned::Spanned};

use super::held;
use crate::behavior::{
    emit::{Holder, operations},
    graph::{beside, hidden},
    parse::{Enum, Trait, Variant},
};

impl Enum {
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
}

impl Holder for Enum {
    fn ty(&self) -> TokenStream {
        let (name, (_, arguments, _)) = (&self.name, self.generics.split_for_impl());
        quote!(#name #arguments)
    }

    fn contents(&self) -> (&Generics, impl Iterator<Item = &Type>) {
        (&self.generics, self.variants.iter().map(|it| &it.ty))
    }

    fn cloning(&self) -> TokenStream {
        self.match_held(|Variant { name, ty, .. }| {
            quote_spanned!(beside(ty.span())=> Self::#name(::core::clone::Clone::clone(__held)))
        })
    }

    fn debug(&self, formatter: &Ident) -> TokenStream {
        self.delegate(&quote!(::core::fmt::Debug::fmt), formatter)
    }

    fn equality(&self, other: &Ident) -> TokenStream {
        self.match_held(|Variant { name, ty, .. }| {
            let eq = self.operation(Trait::PartialEq, ty);
            quote_spanned! {beside(ty.span())=>
                ::core::matches!(#other, Self::#name(#other) if #eq(__held, #other))
            }
        })
    }

    fn total_equality(&self) -> TokenStream {
        self.call_on_held(Trait::Eq, quote!())
    }

    fn hash(&self, hasher: &Ident) -> TokenStream {
        let held = self.call_on_held(Trait::Hash, hasher);
        quote!(::core::hash::Hash::hash(&::core::mem::discriminant(self), #hasher); #held)
    }

    fn serialize(&self) -> TokenStream {
        let (serializer, map, held) = (hidden("serializer"), hidden("map"), held());
        let body = self.match_held(|Variant { name, ty, .. }| {
            let key = name.unraw().to_string();
            let save = self.operation(Trait::Serialize, ty);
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
        let (index, map) = (hidden("index"), hidden("map"));
        let variants = self.variants.iter().enumerate();
        let arms = variants.map(|(index, Variant { name, ty, .. })| {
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
        self.loaded_by(quote!(__rt::load_enum), quote!(__rt::LoadEnum<'__de>), load)
    }
}
