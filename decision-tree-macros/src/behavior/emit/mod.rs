//! From an analysed graph to Rust. Nothing here can fail.

mod alias;
mod blocks;
mod derives;
mod dispatch;
mod enums;
mod fields;
mod holder;
mod methods;
mod operations;
mod recording;
mod roots;
mod saves;
mod variables;

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

pub use self::enums::enumeration;
use self::holder::Holder;
use super::{
    analyze::Analysis,
    graph::{ENTRY, Graph, respan},
    parse::Function,
};

struct Emitter<'a> {
    function: &'a Function,
    graph: &'a Graph,
    analysis: &'a Analysis,
}

pub fn behavior(
    function: &Function,
    graph: &Graph,
    analysis: &Analysis,
    fingerprint: &str,
) -> TokenStream {
    let emitter = Emitter {
        function,
        graph,
        analysis,
    };
    let (runtime, everywhere) = (&function.runtime, &function.attributes.everywhere);
    let impls = [
        emitter.methods(),
        emitter.machine(fingerprint),
        holder::derives(&emitter, &function.attributes),
    ];
    let impls = quote! {
        const _: () = {
            use #runtime::__private::behavior as __rt;
            #(#impls)*
        };
    };
    let items = [emitter.constructor(), emitter.state_type(), impls];
    let items = items
        .into_iter()
        .chain(emitter.cell_types())
        .chain(emitter.alias());
    quote!(#(#everywhere #items)*)
}

impl Emitter<'_> {
    /// The number of the point after the last suspension.
    fn done(&self) -> Literal {
        Literal::usize_unsuffixed(self.graph.points.len() + 1)
    }

    fn constructor(&self) -> TokenStream {
        let Function {
            attributes,
            vis,
            name,
            params,
            state_generics,
            ..
        } = self.function;
        let attributes = &attributes.constructor;
        let state = self.ty();
        let where_clause = &state_generics.where_clause;
        let held =
            self.analysis.liveness.on_entry[ENTRY].intersection(&self.analysis.storage.stored);
        let value = self.new_state(&Literal::usize_unsuffixed(0), held);
        let is_rejected = self.graph.vars.is_empty();
        let unused = is_rejected.then(|| quote!(#[allow(unused_variables)]));
        // At the user's span, so that an unused behaviour is reported like an unused function.
        quote_spanned! {name.span()=>
            #attributes
            #unused
            #[allow(unused_mut, clippy::needless_pass_by_value, clippy::elidable_lifetime_names)]
            #vis fn #name #state_generics (#(#params),*) -> #state #where_clause { #value }
        }
    }

    fn state_type(&self) -> TokenStream {
        let Function {
            attributes,
            vis,
            name,
            type_name,
            state_generics,
            ..
        } = self.function;
        let attributes = &attributes.state;
        let where_clause = &state_generics.where_clause;
        let fields = self.field_declarations();
        let summary = format!(
            "A running [`{}()`]: where it stands, and the locals it keeps.",
            name.unraw()
        );
        quote! {
            #[doc = #summary]
            #attributes
            #[must_use = "a behaviour does nothing until it is ticked or awaited"]
            #vis struct #type_name #state_generics #where_clause { #fields }
        }
    }

    fn machine(&self, fingerprint: &str) -> TokenStream {
        let Function {
            name,
            type_name,
            state_generics,
            ..
        } = self.function;
        let spans = [name.span()]
            .into_iter()
            .chain(self.graph.points.iter().map(|point| point.span));
        let lines = spans.map(|span| quote_spanned!(span=> ::core::line!()));
        let file = quote_spanned!(name.span()=> ::core::file!());
        let locals = self.analysis.storage.saved.iter().map(|local| {
            let key = &local.key;
            let runs = local.held_at.iter().map(|&(first, last)| {
                let [first, last] = [first, last].map(Literal::usize_unsuffixed);
                quote!((#first, #last))
            });
            quote!(__rt::SavedLocal { key: #key, held_at: &[#(#runs),*] })
        });
        let (name, type_name) = (name.unraw().to_string(), type_name.to_string());
        let items = quote! {
            const BLUEPRINT: &'static __rt::Blueprint = &__rt::Blueprint {
                name: #name,
                type_name: #type_name,
                file: #file,
                fingerprint: #fingerprint,
                lines: &[#(#lines),*],
                locals: &[#(#locals),*],
            };

            fn point(&self) -> usize {
                self.__point.number()
            }
        };
        self.implement(state_generics, quote!(__rt::Machine), items)
    }
}
