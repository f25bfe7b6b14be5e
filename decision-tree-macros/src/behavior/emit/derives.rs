//! `Clone`, `Debug`, and the derives that reach the hidden types.
//!
//! They are written out because `#[derive]` would put its bounds on every generic parameter, even
//! one that only the context has, rather than on the types that are saved.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Generics, parse_quote};

use super::{Emitter, fields::field_name};
use crate::behavior::{
    analyze::Home,
    graph::{VarId, hidden},
    inspect::mentions,
    parse::Derive,
};

impl Emitter<'_> {
    pub(super) fn derives(&self) -> TokenStream {
        let asked = self.function.attributes.derives.iter().map(|Derive { name, path, cfg }| {
            let implementation = match &**name {
                "Copy" => self.derive(quote!(::core::marker::Copy), quote!()),
                "Eq" => self.total_equality(),
                "PartialEq" => self.equality(),
                "Hash" => self.hash(),
                "Serialize" => self.with_serde(path, self.serialize()),
                "Deserialize" => self.with_serde(path, self.deserialize()),
                _ => quote!(),
            };
            // The user's import of the derive must not look unused.
            quote!(#cfg const _: () = { #[allow(unused_imports)] use #path as _; #implementation };)
        });
        [self.cloning(), self.debug()]
            .into_iter()
            .chain(asked)
            .collect()
    }

    /// The state's generics, with `bound` on each stored type that depends on them.
    pub(super) fn bounded(&self, bound: &TokenStream) -> Generics {
        let mut generics = self.function.state_generics.clone();
        for ty in self.analysis.storage.cells.iter().flatten() {
            let parameters = &self.function.state_generics;
            let types = parameters.type_params().map(|param| &param.ident);
            if types
                .chain(parameters.const_params().map(|param| &param.ident))
                .any(|name| mentions(ty, name))
            {
                generics
                    .make_where_clause()
                    .predicates
                    .push(parse_quote!(#ty: #bound));
            }
        }
        generics
    }

    fn derive(&self, of: TokenStream, items: TokenStream) -> TokenStream {
        self.implement(&self.bounded(&of), of, items)
    }

    /// `function(&self.field, rest)`, with errors on the field's type.
    fn call_on(&self, home: Home, function: TokenStream, rest: impl ToTokens) -> TokenStream {
        let (this, field) = (quote!(self), field_name(home));
        quote_spanned!(self.span_of(home)=> #function(&#this.#field, #rest))
    }

    fn cloning(&self) -> TokenStream {
        let derives = &self.function.attributes.derives;
        let is_copy = derives
            .iter()
            .any(|derive| derive.name == "Copy" && derive.cfg.is_empty());
        let body = if is_copy && self.function.state_generics.params.is_empty() {
            quote!(*self)
        } else {
            self.state_literal(quote!(self.__point), |home| {
                self.call_on(home, quote!(::core::clone::Clone::clone), quote!())
            })
        };
        self.derive(
            quote!(::core::clone::Clone),
            quote!(#[inline] fn clone(&self) -> Self { #body }),
        )
    }

    fn debug(&self) -> TokenStream {
        let (formatter, index) = (hidden("formatter"), hidden("index"));
        let local = self.match_local(&index, |var| {
            let place = self.borrow(var, false);
            let span = self.span_of(self.home(var));
            quote_spanned!(span=> (#place) as &dyn ::core::fmt::Debug)
        });
        let items = quote! {
            fn fmt(&self, #formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                <Self as __rt::Machine>::BLUEPRINT.debug(#formatter, self.__point as usize, |#index| #local)
            }
        };
        self.derive(quote!(::core::fmt::Debug), items)
    }

    /// A `match` from the index of a saved local to `arm` for it.
    pub(super) fn match_local(
        &self,
        index: impl ToTokens,
        arm: impl Fn(VarId) -> TokenStream,
    ) -> TokenStream {
        let saved = &self.analysis.storage.saved;
        let (indices, arms) = (
            (0..saved.len()).map(Literal::usize_unsuffixed),
            saved.iter().map(|local| arm(local.var)),
        );
        quote!(match #index { #(#indices => #arms,)* _ => __rt::unreachable() })
    }

    fn equality(&self) -> TokenStream {
        let other = hidden("other");
        let fields = self.homes().map(|home| {
            let field = field_name(home);
            self.call_on(
                home,
                quote!(::core::cmp::PartialEq::eq),
                quote!(&#other.#field),
            )
        });
        let items = quote!(#[inline] fn eq(&self, #other: &Self) -> bool { self.__point == #other.__point #(&& #fields)* });
        self.derive(quote!(::core::cmp::PartialEq), items)
    }

    fn total_equality(&self) -> TokenStream {
        let (of, state) = (quote!(::core::cmp::Eq), self.state());
        let generics = self.bounded(&of);
        let (parameters, _, where_clause) = generics.split_for_impl();
        let fields = self
            .homes()
            .map(|home| self.call_on(home, quote!(__rt::require_eq), quote!()));
        let implementation = self.implement(&generics, of, quote!());
        quote! {
            #implementation
            impl #parameters #state #where_clause {
                #[allow(dead_code)]
                fn __require_eq(&self) { #(#fields;)* }
            }
        }
    }

    fn hash(&self) -> TokenStream {
        let hasher = hidden("hasher");
        let fields = self
            .homes()
            .map(|home| self.call_on(home, quote!(::core::hash::Hash::hash), &hasher));
        let items = quote! {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, #hasher: &mut __H) {
                ::core::hash::Hash::hash(&self.__point, #hasher);
                #(#fields;)*
            }
        };
        self.derive(quote!(::core::hash::Hash), items)
    }
}
