//! The fields of the state, and the expressions that reach into them.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Type, spanned::Spanned};

use super::Emitter;
use crate::behavior::{
    analyze::Home,
    graph::{VarId, beside, hidden},
    inspect::{is_generic, is_primitive},
};

impl Emitter<'_> {
    /// Every field that holds variables.
    pub(super) fn homes(&self) -> impl Iterator<Item = Home> {
        let storage = &self.analysis.storage;
        let cells = (0..storage.cells.len()).map(|index| Home::Cell { index, variant: 0 });
        // Fields drop in order, and locals innermost first.
        cells
            .rev()
            .chain((0..storage.counters).map(|index| Home::Counter { index }))
    }

    /// Where errors about a field belong: on the first type written for it.
    pub(super) fn span_of(&self, home: Home) -> Span {
        match home {
            Home::Cell { index, variant } => {
                beside(self.analysis.storage.cells[index][variant].span())
            }
            Home::Counter { .. } => Span::mixed_site(),
        }
    }

    fn cell_type(&self, index: usize) -> TokenStream {
        if self.numbers_in(index).is_some() {
            let support = self.support();
            return quote!(#support::NumberCell);
        }
        let state = &self.function.type_name;
        format_ident!("__{}Cell{index}", state, span = Span::call_site()).into_token_stream()
    }

    /// The one type of a cell, if that is spelt as a number or an array of numbers.
    fn numbers_in(&self, index: usize) -> Option<&Type> {
        let [ty] = &self.analysis.storage.cells[index][..] else {
            return None;
        };
        let mut element = ty;
        while let Type::Array(array) = element {
            element = &array.elem;
        }
        (is_primitive(element) && !is_generic(ty, &self.function.state_generics)).then_some(ty)
    }

    pub(super) fn cell_types(&self) -> impl Iterator<Item = TokenStream> {
        let cells = self.analysis.storage.cells.iter().enumerate();
        cells
            .filter(|&(index, _)| self.numbers_in(index).is_none())
            .map(|(index, types)| {
                let name = self.cell_type(index);
                let variants = (0..types.len()).map(variant_name).collect::<Vec<_>>();
                // Generic, so that each derive holds just when the user's types allow it.
                quote! {
                    #[derive(::core::clone::Clone, ::core::marker::Copy)]
                    enum #name<#(#variants),*> { Empty, #(#variants(#variants)),* }
                }
            })
    }

    /// The path to the runtime's support module, which fields cannot reach as `__rt`.
    fn support(&self) -> TokenStream {
        let runtime = &self.function.runtime;
        quote!(#runtime::__private::behavior)
    }

    fn point_type(&self) -> TokenStream {
        // Besides the suspensions there are the start, the end, and the value that is spared.
        let name = if self.graph.points.len() + 2 <= u8::MAX.into() {
            quote!(SmallPoint)
        } else {
            quote!(LargePoint)
        };
        let support = self.support();
        quote!(#support::#name)
    }

    /// The value of the field `__point` for `number`.
    pub(super) fn point(&self, number: impl ToTokens) -> TokenStream {
        let point = self.point_type();
        quote!(#point::at(#number))
    }

    pub(super) fn field_declarations(&self) -> TokenStream {
        let point = self.point_type();
        let homes = self.homes().map(|home| {
            let field = field_name(home);
            match home {
                Home::Counter { .. } => quote!(#field: u64,),
                Home::Cell { index, .. } => {
                    let ty = self.field_type(index);
                    quote!(#field: #ty,)
                }
            }
        });
        let marker = self
            .marker_type()
            .map(|marker| quote!(__generics: #marker,));
        quote!(__point: #point, #(#homes)* #marker)
    }

    fn field_type(&self, index: usize) -> TokenStream {
        let Some(ty) = self.numbers_in(index) else {
            let (cell, types) = (self.cell_type(index), &self.analysis.storage.cells[index]);
            return quote!(#cell<#(#types),*>);
        };
        let support = self.support();
        quote!(#support::NumberCellOf<#ty, { use #support::NotNumbers as _; #support::Probe::<#ty>::IS_NUMBERS }>)
    }

    /// A type that uses every generic parameter and owns nothing.
    pub(super) fn marker_type(&self) -> Option<TokenStream> {
        let params = &self.function.state_generics.params;
        let used = params.iter().filter_map(|param| match param {
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                Some(quote!(&#lifetime ()))
            }
            GenericParam::Type(syn::TypeParam { ident, .. }) => Some(quote!(*const #ident)),
            GenericParam::Const(_) => None,
        });
        (!params.is_empty()).then(|| quote!(::core::marker::PhantomData<fn() -> (#(#used,)*)>))
    }

    /// A state at `point`, with `value` for each field that holds variables.
    pub(super) fn state_literal(
        &self,
        point: TokenStream,
        value: impl Fn(Home) -> TokenStream,
    ) -> TokenStream {
        let name = &self.function.type_name;
        let fields = self.homes().map(field_name);
        let values = self.homes().map(value);
        let marker = self
            .marker_type()
            .map(|_| quote!(__generics: ::core::marker::PhantomData,));
        quote!(#name { __point: #point, #(#fields: #values,)* #marker })
    }

    /// A state at `point` that holds the Rust variables `held`.
    pub(super) fn new_state(
        &self,
        point: &Literal,
        held: impl Iterator<Item = VarId>,
    ) -> TokenStream {
        let held: Vec<_> = held.collect();
        self.state_literal(self.point(point), |home| {
            match held.iter().find(|&&var| self.home(var).field() == home) {
                Some(&var) => {
                    let name = &self.graph.vars[var].ident;
                    self.holding(self.home(var), &quote!(#name))
                }
                None => self.empty(home),
            }
        })
    }

    pub(super) fn home(&self, var: VarId) -> Home {
        self.analysis.storage.home[var].expect("the checks refuse a stored variable without a type")
    }

    pub(super) fn empty(&self, home: Home) -> TokenStream {
        match home {
            Home::Counter { .. } => quote!(0),
            Home::Cell { index, .. } if self.numbers_in(index).is_some() => {
                let support = self.support();
                quote!(#support::Emptied::EMPTY)
            }
            Home::Cell { index, .. } => {
                let cell = self.cell_type(index);
                quote!(#cell::Empty)
            }
        }
    }

    /// The content of a field that has `value` at `home`; also a pattern.
    pub(super) fn holding(&self, home: Home, value: &TokenStream) -> TokenStream {
        match home {
            Home::Counter { .. } => value.clone(),
            Home::Cell { index, variant } => {
                let (cell, variant) = (self.cell_type(index), variant_name(variant));
                quote!(#cell::#variant(#value))
            }
        }
    }

    pub(super) fn clear(&self, home: Home) -> TokenStream {
        let (field, empty) = (field_name(home), self.empty(home));
        quote!(self.#field = #empty;)
    }

    pub(super) fn store(&self, var: VarId, value: &TokenStream) -> TokenStream {
        let field = field_name(self.home(var));
        let content = self.holding(self.home(var), value);
        quote!(self.#field = #content;)
    }

    pub(super) fn borrow(&self, var: VarId, mutable: bool) -> TokenStream {
        let (field, mutability) = (field_name(self.home(var)), mutable.then(|| quote!(mut)));
        self.open(var, quote!(&#mutability self.#field))
    }

    pub(super) fn take(&self, var: VarId) -> TokenStream {
        let (field, empty) = (field_name(self.home(var)), self.empty(self.home(var)));
        self.open(var, quote!(::core::mem::replace(&mut self.#field, #empty)))
    }

    fn open(&self, var: VarId, content: TokenStream) -> TokenStream {
        if let Home::Counter { .. } = self.home(var) {
            return content;
        }
        let value = hidden("held");
        let pattern = self.holding(self.home(var), &quote!(#value));
        quote!(match #content { #pattern => #value, _ => __rt::unreachable() })
    }
}

pub fn field_name(home: Home) -> Ident {
    match home {
        Home::Cell { index, .. } => format_ident!("__cell{index}"),
        Home::Counter { index } => format_ident!("__turns{index}"),
    }
}

fn variant_name(variant: usize) -> Ident {
    format_ident!("T{variant}")
}
