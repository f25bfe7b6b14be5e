//! The type alias named like the function, through which `cut(..).await` finds its state type.
//!
//! It arrives by a glob import, so that a module of the same name wins instead of clashing. Its
//! own module cannot name a state type declared in a function, so a marker leads there.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{GenericParam, Visibility};

use super::{Emitter, Holder};
use crate::behavior::parse::Function;

impl Emitter<'_> {
    pub(super) fn alias(&self) -> Vec<TokenStream> {
        let Function {
            runtime,
            vis,
            name,
            type_name,
            state_generics,
            ..
        } = self.function;
        // A call does not say its lifetimes, so it could not use the alias.
        if state_generics.lifetimes().next().is_some() {
            return Vec::new();
        }
        let module = format_ident!("__{}_alias", name, span = Span::call_site());
        let marker = format_ident!("__{type_name}Name", span = Span::call_site());
        let (inner_vis, state, phantom) = (one_module_down(vis), self.ty(), self.marker_type());
        let (parameters, arguments, where_clause) = state_generics.split_for_impl();
        let unbounded = |bound: TokenStream| {
            let params = state_generics.params.iter().map(|param| match param {
                GenericParam::Type(syn::TypeParam { ident, .. }) => quote!(#ident #bound),
                other => quote!(#other),
            });
            quote!(<#(#params),*>)
        };
        let marker_params = unbounded(quote!(: ?::core::marker::Sized));
        let alias_params = unbounded(quote!());
        let named = quote!(#runtime::__private::behavior::Named);
        vec![
            quote! {
                #[allow(dead_code, non_camel_case_types, non_snake_case)]
                mod #module {
                    #[doc(hidden)]
                    #inner_vis struct #marker #marker_params (#phantom);
                    #[doc(hidden)]
                    #inner_vis type #name #alias_params = <#marker #arguments as #named>::State;
                }
            },
            quote!(#[doc(hidden)] #[allow(unused_imports)] #vis use #module::*;),
            quote!(#[doc(hidden)] impl #parameters #named for #module::#marker #arguments #where_clause { type State = #state; }),
        ]
    }
}

/// The same visibility, written from inside a child module.
fn one_module_down(vis: &Visibility) -> TokenStream {
    match vis {
        Visibility::Inherited => quote!(pub(super)),
        Visibility::Restricted(restricted)
            if ["self", "super"]
                .iter()
                .any(|it| restricted.path.segments[0].ident == it) =>
        {
            let rest = restricted
                .path
                .segments
                .iter()
                .filter(|segment| segment.ident != "self");
            quote!(pub(in super #(::#rest)*))
        }
        other => quote!(#other),
    }
}
