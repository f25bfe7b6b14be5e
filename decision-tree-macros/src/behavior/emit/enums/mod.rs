//! An enum of behaviours, which hands every call to the one it holds.

mod derives;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Generics, parse_quote, spanned::Spanned};

use super::{Holder, holder};
use crate::behavior::{
    graph::{beside, hidden},
    parse::{Enum, Function, Variant},
};

/// `functions` are the ones written beside it.
pub fn enumeration(it: &Enum, functions: &[Function]) -> TokenStream {
    let (runtime, everywhere) = (&it.runtime, &it.attributes.everywhere);
    let takes_shared = |variant: &Variant| {
        let syn::Type::Path(ty) = &variant.ty else {
            return false;
        };
        let name = &ty.path.segments[0].ident;
        functions
            .iter()
            .any(|function| function.type_name == *name && !function.context.mutable)
    };
    let impls = [
        it.methods(it.variants.iter().all(takes_shared)),
        it.conversions(),
        it.progress(),
        it.behavior(),
        it.shared_behavior(),
        it.agreement(),
        holder::derives(it, &it.attributes),
    ];
    let definition = it.definition();
    quote! {
        #everywhere
        #definition
        #everywhere
        const _: () = {
            use #runtime::__private::behavior as __rt;
            #(#impls)*
        };
    }
}

fn held() -> Ident {
    hidden("held")
}

impl Enum {
    fn definition(&self) -> TokenStream {
        let Self {
            attributes,
            vis,
            name,
            generics,
            ..
        } = self;
        let variants = self.variants.iter().map(|variant| {
            let (attributes, name, ty) = (&variant.attributes, &variant.name, &variant.ty);
            let summary = format!("A running `{name}`.");
            let summary = attributes.is_empty().then(|| quote!(#[doc = #summary]));
            quote!(#summary #attributes #name(#ty))
        });
        let docs = &attributes.constructor;
        let others = &attributes.state;
        let where_clause = &generics.where_clause;
        quote! {
            #docs
            #others
            #[allow(clippy::large_enum_variant, clippy::enum_variant_names)]
            #vis enum #name #generics #where_clause { #(#variants),* }
        }
    }

    /// A `match` with `arm` for each variant, whose behaviour is [`held`].
    fn match_held(&self, arm: impl Fn(&Variant) -> TokenStream) -> TokenStream {
        let (names, held) = (self.variants.iter().map(|it| &it.name), held());
        let arms = self.variants.iter().map(arm);
        quote!(match self { #(Self::#names(#held) => #arms,)* })
    }

    /// Calls `function` on the behaviour held, with errors on its type.
    fn delegate(&self, function: &TokenStream, rest: impl ToTokens) -> TokenStream {
        self.match_held(|variant| {
            let call = quote!(#function(__held, #rest));
            super::respan(call, beside(variant.ty.span()))
        })
    }

    fn methods(&self, takes_shared: bool) -> TokenStream {
        let (of, context, suffix) = match takes_shared {
            true => (quote!(__rt::SharedBehavior<__Cx>), quote!(&__Cx), "_shared"),
            false => (quote!(__rt::Behavior<__Cx>), quote!(&mut __Cx), ""),
        };
        let [tick, resume, cancel] =
            ["tick", "resume", "cancel"].map(|name| format_ident!("{name}{suffix}"));
        let (vis, ty, cx) = (&self.vis, self.ty(), hidden("context"));
        let (parameters, _, where_clause) = self.generics.split_for_impl();
        let any_context = quote!(<__Cx: ?::core::marker::Sized>);
        let behavior = quote!(<Self as __rt::Behavior<__Cx>>);
        quote! {
            #[allow(dead_code)]
            impl #parameters #ty #where_clause {
                /// Runs up to the next action. Gives `None` once finished, for good.
                #[inline]
                #vis fn tick #any_context (&mut self, #cx: #context) -> ::core::option::Option<#behavior::Yield> where Self: #of {
                    <Self as #of>::#tick(self, #cx)
                }

                /// Runs up to the next action, or to the end.
                ///
                /// # Panics
                ///
                /// Once the behaviour has finished.
                #[inline]
                #vis fn resume #any_context (&mut self, #cx: #context) -> __rt::Step<#behavior::Yield, #behavior::Return> where Self: #of {
                    <Self as #of>::#resume(self, #cx)
                }

                /// Stops for good: cancels its children and runs its `defer!`s, innermost first.
                #vis fn cancel #any_context (&mut self, #cx: #context) where Self: #of {
                    <Self as #of>::#cancel(self, #cx);
                }

                /// Whether it has returned, been cancelled or panicked.
                #[inline]
                #[must_use]
                #vis fn is_done(&self) -> bool {
                    __rt::Progress::is_done(self)
                }

                /// Where it stands, with the children it is running.
                #[must_use]
                #vis fn backtrace(&self) -> __rt::Backtrace {
                    __rt::Progress::backtrace(self)
                }
            }
        }
    }

    fn conversions(&self) -> TokenStream {
        let from = |Variant { name, ty, .. }: &Variant| {
            let held = held();
            let items = quote!(#[inline] fn from(#held: #ty) -> Self { Self::#name(#held) });
            self.implement(&self.generics, quote!(::core::convert::From<#ty>), items)
        };
        self.variants.iter().map(from).collect()
    }

    fn progress(&self) -> TokenStream {
        let [is_done, backtrace, refuses, reports] = [
            "is_done",
            "backtrace",
            "__refuses_to_resume",
            "__reports_its_cancelling",
        ]
        .map(|name| {
            let name = format_ident!("{name}");
            self.delegate(&quote!(__rt::Progress::#name), quote!())
        });
        let items = quote! {
            #[inline]
            fn is_done(&self) -> bool { #is_done }
            fn backtrace(&self) -> __rt::Backtrace { #backtrace }
            fn __refuses_to_resume(&self) -> bool { #refuses }
            fn __reports_its_cancelling(&self) -> bool { #reports }
        };
        let progress = self.implement(&self.generics, quote!(__rt::Progress), items);

        // The `for` makes a bound that does not hold leave the trait out, rather than be an error.
        let (mut generics, first) = (self.generics.clone(), &self.variants[0].ty);
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(for<'__any> #first: __rt::Finishes));
        let returns = quote!(type Return = <#first as __rt::Finishes>::Return;);
        let finishes = self.implement(&generics, quote!(__rt::Finishes), returns);
        quote!(#progress #finishes)
    }

    /// The enum's generics and `__Cx`, for which each behaviour has the trait `of` with the first
    /// one's types.
    fn agreeing(&self, of: &TokenStream) -> Generics {
        let (mut generics, first) = (self.generics.clone(), self.first());
        generics
            .params
            .push(parse_quote!(__Cx: ?::core::marker::Sized));
        for (index, Variant { ty, .. }) in self.variants.iter().enumerate() {
            let same = (index > 0).then(|| quote!(Yield = #first::Yield, Return = #first::Return));
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(#ty: #of<__Cx, #same>));
        }
        generics
    }

    fn first(&self) -> TokenStream {
        let first = &self.variants[0].ty;
        quote!(<#first as __rt::Behavior<__Cx>>)
    }

    fn stepping(&self, of: &TokenStream, suffix: &str, context: &TokenStream) -> TokenStream {
        let first = self.first();
        let resumed = quote!(-> __rt::Step<#first::Yield, #first::Return>);
        let ticked = quote!(-> ::core::option::Option<#first::Yield>);
        let methods = [
            ("resume", &resumed),
            ("tick", &ticked),
            ("cancel", &quote!()),
            ("__child_resume", &resumed),
            ("__child_tick", &ticked),
        ];
        let [resume, tick, cancel, child_resume, child_tick] = methods.map(|(name, returns)| {
            let told = name.starts_with("__").then(|| hidden("is_recorded"));
            let (name, cx, told) = (format_ident!("{name}{suffix}"), hidden("context"), told.as_slice());
            let body = self.delegate(&quote!(#of::<__Cx>::#name), quote!(#cx #(, #told)*));
            quote!(#[inline] fn #name(&mut self, #cx: #context #(, #told: ::core::primitive::bool)*) #returns { #body })
        });
        quote!(#resume #tick #cancel __rt::with_record! { #child_resume #child_tick })
    }

    fn behavior(&self) -> TokenStream {
        let (of, first) = (quote!(__rt::Behavior), self.first());
        let methods = self.stepping(&of, "", &quote!(&mut __Cx));
        let items = quote! {
            type Yield = #first::Yield;
            type Return = #first::Return;
            #methods
        };
        self.implement(&self.agreeing(&of), quote!(#of<__Cx>), items)
    }

    fn shared_behavior(&self) -> TokenStream {
        let of = quote!(__rt::SharedBehavior);
        let methods = self.stepping(&of, "_shared", &quote!(&__Cx));
        self.implement(&self.agreeing(&of), quote!(#of<__Cx>), methods)
    }

    /// Reports a behaviour that does not fit on its own variant, rather than where the enum is run.
    /// Types that are written out may all take any context, which would leave none to check with.
    fn agreement(&self) -> TokenStream {
        if !self.variants.iter().any(|it| it.is_bare) || !self.generics.params.is_empty() {
            return TokenStream::new();
        }
        let checks = self.variants.iter().map(|Variant { ty, .. }| {
            quote_spanned!(beside(ty.span())=> __signature.is_that_of::<#ty>();)
        });
        let signature = hidden("signature");
        quote! {
            #[allow(dead_code)]
            fn __agree() {
                let #signature = __rt::Signature::unknown();
                #(#checks)*
            }
        }
    }
}
