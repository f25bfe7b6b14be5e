//! The function that runs the graph, and its way into each root.
//!
//! ```text
//! let mut next = replace(&mut self.point, DONE);
//! 'dispatch: loop {
//!     'block2: { 'block1: { match next { 0 => break 'block1, 1 => break 'block2 } }
//!     /* block 1, which may `break 'block2` */ }
//!     /* block 2, which may `next = 0; continue 'dispatch` */
//! }
//! ```
//!
//! The point says "done" throughout a call, so that a panic leaves a state that runs nothing.

use std::cmp::Reverse;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{
    Emitter,
    blocks::{MOST_CLEARED_IN_LINE, Region},
    roots::{Dispatcher, ROOTS_PER_GROUP, block_label, carrier, label, shield},
};
use crate::behavior::{
    analyze::VarSet,
    graph::{BlockId, ENTRY, Hole, Var, VarKind, hidden},
};

impl Emitter<'_> {
    pub(super) fn run(&self) -> TokenStream {
        let yields = &self.function.yields;
        let returns = &self.function.returns;
        let lints = &self.graph.lints;
        let lifetimes = self.call_lifetimes();
        let context = self.context_type();
        let cx = &self.function.context.ident;
        let next = hidden("next");
        let (items, done) = (&self.graph.items, self.done());
        let finished = self.point(&done);
        let is_reached = |block| self.analysis.layout.reachable.contains(block);
        let prelude = self
            .graph
            .prelude
            .iter()
            .filter_map(|(block, declaration)| is_reached(block).then_some(declaration));
        let is_context = |var: &Var| matches!(var.kind, VarKind::Context);
        let handle = self
            .graph
            .vars
            .iter()
            .position(is_context)
            .and_then(|var| self.handle(var));
        let dispatcher = Dispatcher::new(self);
        let cancel_entries = dispatcher.cancel_entries();
        let carriers = dispatcher.carriers();
        let groups = dispatcher.groups();
        let (dispatch, tidy) = (label("dispatch"), self.tidy());
        let cancel_waiting = self.cancel_waiting(&next);
        // The early return tells the optimiser that a call starts at a point, and at no other root,
        // which spares a small behaviour a jump table. The start shares its test with the end, so a
        // call that resumes passes both at once.
        quote! {
            #[inline]
            #[allow(unreachable_code, unused_assignments, unused_labels, unused_macros, unused_mut)]
            #[allow(clippy::borrow_deref_ref, clippy::deref_addrof, clippy::explicit_auto_deref, clippy::if_same_then_else, clippy::redundant_else)]
            #[allow(unused_braces, unused_parens, clippy::double_parens, clippy::diverging_sub_expression, clippy::multi_assignments)]
            #[allow(clippy::needless_pass_by_ref_mut, clippy::trivially_copy_pass_by_ref, clippy::used_underscore_binding)]
            #(#lints)*
            fn __run<#lifetimes const __CANCEL: bool, const __RECORD: bool>(&mut self, #[allow(unused_variables)] #cx: #context) -> __rt::Outcome<#yields, #returns> {
                #items
                #handle
                #(#prelude)*
                #carriers
                let mut #next = self.__point.number();
                if __CANCEL {
                    #cancel_waiting
                    #next = match #next {
                        #cancel_entries
                        _ => {
                            *self = Self::__blank();
                            return __rt::Outcome::Stopped;
                        }
                    };
                } else if !__rt::is_suspension(#next, #done) {
                    __rt::rarely();
                    if #next != 0 {
                        return __rt::Outcome::Stopped;
                    }
                }
                self.__point = #finished;
                #dispatch: loop {
                    match #next {
                        #groups
                        _ => __rt::unreachable(),
                    }
                }
            }

            #tidy
        }
    }

    /// Cancels the children that are waiting for their turn at `point`.
    fn cancel_waiting(&self, point: &Ident) -> TokenStream {
        let (held, finished) = (hidden("waiting"), self.point(self.done()));
        let cancels = self.analysis.waiting.iter().map(|(&(Reverse(var), index), points)| {
            let child = &self.graph.owned[index];
            let cancel = Hole::fill(child.cancel.tokens.clone(), &mut |hole, span| match hole {
                Hole::Reached(id) if id == child.var => quote!((*#held)),
                Hole::Named(id) | Hole::Reached(id) if self.analysis.storage.is_in_a_cell(id) => {
                    let reference = self.borrow(id, false);
                    quote!((*#reference))
                }
                context => self.variable(context, &[], span),
            });
            let place = self.borrow(var, true);
            let cancel = match child.may_be_a_list {
                true => quote!(if let ::core::option::Option::Some(#held) = __rt::Looped::as_child(#place) { #cancel }),
                false => quote!(let #held = #place; #cancel),
            };
            let points = points.iter().copied().map(Literal::usize_unsuffixed);
            quote!(if ::core::matches!(#point, #(#points)|*) { self.__point = #finished; #cancel })
        });
        cancels.collect()
    }

    /// A method that empties the fields a point does not hold, for points with many to empty.
    fn tidy(&self) -> Option<TokenStream> {
        let clearing = &self.analysis.clearing.at_point;
        clearing
            .iter()
            .find(|homes| homes.len() > MOST_CLEARED_IN_LINE)?;
        let (point, saved) = (hidden("point"), &self.analysis.storage.saved);
        let clears = self.homes().map(|home| {
            let residents = (0..saved.len()).filter(|&index| self.home(saved[index].var).field() == home);
            let clear = self.clear(home);
            quote!(if true #(&& !<Self as __rt::Machine>::BLUEPRINT.locals[#residents].is_held_at(#point))* { #clear })
        });
        Some(quote!(fn __tidy(&mut self, #point: usize) { #(#clears)* }))
    }
}

impl Dispatcher<'_> {
    /// The variables that take a value from one group to another.
    fn carriers(&self) -> TokenStream {
        let mut temps = VarSet::new();
        for root in self.entered(&self.emitter.analysis.layout.roots) {
            temps.extend(self.temps_entering(root));
        }
        let names = temps.ones().map(carrier);
        quote!(#(let mut #names = ::core::option::Option::None;)*)
    }

    fn cancel_entries(&self) -> TokenStream {
        let mut points = vec![Vec::new(); self.emitter.graph.blocks.len()];
        for point in &self.emitter.graph.points {
            if self.is_root(point.resume) && self.is_root(point.cancel) {
                points[point.cancel].push(self.number(point.resume));
            }
        }
        let arms = points
            .iter()
            .enumerate()
            .filter(|(_, points)| !points.is_empty())
            .map(|(root, points)| {
                let number = self.number(root);
                quote!(#(#points)|* => #number,)
            });
        arms.collect()
    }

    fn groups(&self) -> TokenStream {
        let groups = self.emitter.analysis.layout.roots.chunks(ROOTS_PER_GROUP);
        groups.map(|roots| self.group(roots)).collect()
    }

    fn group(&self, roots: &[BlockId]) -> TokenStream {
        let (vars, entered) = (&self.emitter.graph.vars, self.entered(roots));
        let entries = entered.iter().map(|&root| {
            let unloaded = self.temps_entering(root).map(|temp| {
                let (name, carrier) = (&vars[temp].ident, carrier(temp));
                quote!(#name = __rt::unload(&mut #carrier);)
            });
            let (number, label) = (self.number(root), block_label(root));
            quote!(#number => { #(#unloaded)* break #label })
        });
        let next = hidden("next");
        let mut code = quote!(match #next { #(#entries)* _ => __rt::unreachable() });
        for &root in roots {
            let label = block_label(root);
            let region = Region {
                emitter: self.emitter,
                dispatcher: self,
                root,
            }
            .print();
            code = quote!(#label: { #code } #region);
        }

        let mut temps = VarSet::new();
        roots
            .iter()
            .for_each(|&root| temps.union_with(&self.temps[root]));
        let declarations = temps.ones().map(|temp| {
            let (name, ty) = (&vars[temp].ident, vars[temp].ty.iter());
            quote!(let mut #name #(: #ty)*;)
        });
        let numbers = entered.iter().map(|&root| self.number(root));
        let code = shield(ENTRY, &code);
        quote!(#(#numbers)|* => { #(#declarations)* #code })
    }
}
