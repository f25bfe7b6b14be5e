//! `Clone`, `Debug`, and the derives that reach the hidden types.
//!
//! They are written out because `#[derive]` would put its bounds on every generic parameter, even
//! one that only the context has, rather than on the types that are saved.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Generics, Type, parse_quote};

use super::{Emitter, fields::field_name, operations};
use crate::behavior::{
    analyze::Home,
    graph::{VarId, hidden, respan},
    inspect::is_generic,
    parse::{Attributes, Derive, Trait},
};

/// The `implementation` of each derive that the user asked for, under its conditions.
pub(super) fn asked(
    attributes: &Attributes,
    implementation: impl Fn(Trait) -> TokenStream,
) -> TokenStream {
    let derive = |Derive { of, path, cfg }: &Derive| {
        let mut implementation = implementation(*of);
        if matches!(of, Trait::Serialize | Trait::Deserialize) {
            let message = "saving a behaviour needs the `serde` feature of `decision-tree`; turn it on in Cargo.toml";
            let error = syn::Error::new_spanned(path, message).into_compile_error();
            implementation = quote!(__rt::with_serde! { { #implementation } else { #error } });
        }
        // The user's import of the derive must not look unused.
        quote!(#cfg const _: () = { #[allow(unused_imports)] use #path as _; #implementation };)
    };
    attributes.derives.iter().map(derive).collect()
}

/// `generics`, with `bound` on each of `types` that depends on them.
pub(super) fn bounded<'a>(
    generics: &Generics,
    types: impl Iterator<Item = &'a Type>,
    bound: &TokenStream,
) -> Generics {
    let mut bounded = generics.clone();
    for ty in types.filter(|ty| is_generic(ty, generics)) {
        bounded
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: #bound));
    }
    bounded
}

impl Emitter<'_> {
    pub(super) fn derives(&self) -> TokenStream {
        let asked = asked(&self.function.attributes, |derived| match derived {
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

    pub(super) fn bounded(&self, bound: &TokenStream) -> Generics {
        let types = self.analysis.storage.cells.iter().flatten();
        bounded(&self.function.state_generics, types, bound)
    }

    fn derive(&self, of: TokenStream, items: TokenStream) -> TokenStream {
        self.implement(&self.bounded(&of), of, items)
    }

    /// The derive's operation on whatever the field holds, with errors on its type.
    fn call_on_each(&self, of: Trait, home: Home, rest: impl ToTokens) -> TokenStream {
        self.match_field(home, &quote!(()), |home| {
            let function = self.operation(of, home);
            quote_spanned!(self.span_of(home)=> #function(__held, #rest))
        })
    }

    fn cloning(&self) -> TokenStream {
        let derives = &self.function.attributes.derives;
        let is_copy = derives
            .iter()
            .any(|derive| derive.of == Trait::Copy && derive.cfg.is_empty());
        let body = if is_copy && self.function.state_generics.params.is_empty() {
            quote!(*self)
        } else {
            self.state_literal(quote!(self.__point), |home| {
                let (this, field) = (quote!(self), field_name(home));
                quote_spanned!(self.span_of(home)=> ::core::clone::Clone::clone(&#this.#field))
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
                <Self as __rt::Machine>::BLUEPRINT.debug(#formatter, self.__point.number(), |#index| #local)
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
            let (field, variant) = (field_name(home), quote!(::core::mem::discriminant));
            self.match_field(
                home,
                &quote!(#variant(&self.#field) == #variant(&#other.#field)),
                |home| {
                    let (eq, theirs) = (
                        self.operation(Trait::PartialEq, home),
                        self.holding(home, &quote!(#other)),
                    );
                    quote_spanned! {self.span_of(home)=>
                        ::core::matches!(&#other.#field, #theirs if #eq(__held, #other))
                    }
                },
            )
        });
        let items = quote!(#[inline] #[allow(unreachable_patterns)] fn eq(&self, #other: &Self) -> bool { self.__point == #other.__point #(&& #fields)* });
        self.derive(quote!(::core::cmp::PartialEq), items)
    }

    fn total_equality(&self) -> TokenStream {
        let of = quote!(::core::cmp::Eq);
        let generics = self.bounded(&of);
        let fields = self
            .homes()
            .map(|home| self.call_on_each(Trait::Eq, home, quote!()));
        let check = quote!(fn require_eq(&self) { #(#fields;)* });
        let check = self.implement(&generics, quote!(__rt::EqThroughout), check);
        let implementation = self.implement(&generics, of, quote!());
        quote!(#implementation #check)
    }

    fn hash(&self) -> TokenStream {
        let hasher = hidden("hasher");
        let fields = self
            .homes()
            .map(|home| {
    let field = field_name(home);
    let variant = matches!(home, Home::Cell { .. }).then(|| quote!(::core::hash::Hash::hash(&::core::mem::discriminant(&self.#field), #hasher);));
    let content = self.call_on_each(Trait::Hash, home, &hasher);
    quote!(#variant #content)
});
        let items = quote! {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, #hasher: &mut __H) {
                ::core::hash::Hash::hash(&self.__point.number(), #hasher);
                #(#fields;)*
            }
        };
        self.derive(quote!(::core::hash::Hash), items)
    }
}
