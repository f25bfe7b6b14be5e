//! `Serialize` and `Deserialize`. The runtime holds the saved form; this gives it the locals.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::{Emitter, Holder};
use crate::behavior::{
    graph::{Hole, Requirement, hidden},
    parse::Trait,
};

impl Emitter<'_> {
    pub(super) fn saving(&self) -> TokenStream {
        let (index, map, serializer) = (hidden("index"), hidden("map"), hidden("serializer"));
        let generics = self.bounded(&quote!(__rt::serde::Serialize));
        let local = self.match_local(&index, |var| {
            let place = self.borrow(var, false);
            let save = self.operation(Trait::Serialize, self.home(var));
            quote_spanned!(self.span_of(self.home(var))=> #save(#map, <Self as __rt::Machine>::BLUEPRINT.locals[#index].key, #place))
        });
        let save = quote! {
            fn save_local<__M: __rt::serde::ser::SerializeMap>(
                &self,
                #index: usize,
                #map: &mut __M,
            ) -> ::core::result::Result<(), __M::Error> {
                #local
            }
        };
        let serialize = quote! {
            fn serialize<__S: __rt::serde::Serializer>(&self, #serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                __rt::save(self, #serializer)
            }
        };
        let save = self.implement(&generics, quote!(__rt::Save), save);
        let serialize = self.implement(&generics, quote!(__rt::serde::Serialize), serialize);
        quote!(#save #serialize)
    }

    pub(super) fn loading(&self) -> TokenStream {
        let (index, map) = (hidden("index"), hidden("map"));
        let local = self.match_local(&index, |var| {
            let load = self.operation(Trait::Deserialize, self.home(var));
            let read = quote_spanned!(self.span_of(self.home(var))=> #load(#map));
            let value = hidden("value");
            let store = self.store(var, &quote!(#value));
            // With `?`, a debug build would keep five copies of every local on the stack.
            quote!(#read.map(|#value| { #store }))
        });
        let (point, checks) = (hidden("point"), self.soundness_checks());
        let stands = self.point(&point);
        let load = quote! {
            fn blank() -> Self {
                Self::__blank()
            }

            fn load_local<__M: __rt::serde::de::MapAccess<'__de>>(
                &mut self,
                #index: usize,
                #map: &mut __M,
            ) -> ::core::result::Result<(), __M::Error> {
                #local
            }

            #[allow(unused, overflowing_literals, arithmetic_overflow, unconditional_panic)]
            fn stand_at(&mut self, #point: usize) -> bool {
                self.__point = #stands;
                #checks
                true
            }
        };
        self.loaded_by(quote!(__rt::load), quote!(__rt::Load<'__de>), load)
    }

    /// Refuses the states in which the generated code itself would panic.
    fn soundness_checks(&self) -> TokenStream {
        let refuse = |points: TokenStream, is_broken: TokenStream| quote!(if let #points = self.__point.number() { if #is_broken { return false; } });
        let awaited = self.graph.children.iter().filter(|child| child.awaited);
        let awaited = awaited.filter_map(|child| {
            self.while_running(
                child,
                |child| quote!(if __rt::Progress::__refuses_to_resume(#child) { return false; }),
            )
        });
        let requirements = self.graph.requirements.iter();
        let lists = requirements.filter_map(|Requirement { while_live, holds }| {
            let points = self.points_where(0..self.graph.points.len(), &[*while_live])?;
            let holds = Hole::fill(holds.clone(), &mut |hole, _| {
                let Hole::Reached(var) = hole else {
                    unreachable!("a requirement reads saved variables alone")
                };
                let place = self.borrow(var, false);
                quote!((*#place))
            });
            Some(refuse(points, quote!(!#holds)))
        });
        let lists: Vec<_> = lists.collect();
        let items = (!lists.is_empty()).then_some(&self.graph.items);
        let points = self.analysis.liveness.at_point.iter().zip(1..);
        let never_reached = points
            .filter(|(live, _)| live.is_none())
            .map(|(_, number)| Literal::usize_unsuffixed(number))
            .map(|number| refuse(quote!(#number), quote!(true)));
        quote!(#items #(#awaited)* #(#lists)* #(#never_reached)*)
    }
}
