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

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::{Emitter, blocks::BlockWriter};
use crate::behavior::graph::{BlockId, ENTRY, Var, VarId, VarKind, hidden};

/// Roots in one nest of labelled blocks, which the compiler walks recursively.
const ROOTS_PER_GROUP: usize = 24;

pub(super) struct Dispatcher<'a> {
    emitter: &'a Emitter<'a>,
    /// Each root's position in the layout.
    position: BTreeMap<BlockId, usize>,
    /// The value of `next` that enters each root. A point's number enters the block it resumes in.
    number: BTreeMap<BlockId, usize>,
    /// The roots that the dispatcher enters; the others are reached by `break` alone.
    entered: BTreeSet<BlockId>,
}

impl Emitter<'_> {
    pub(super) fn run(&self) -> TokenStream {
        let (yields, returns, lints) = (
            &self.function.yields,
            &self.function.returns,
            &self.graph.lints,
        );
        let (lifetimes, context, cx, next) = (
            self.call_lifetimes(),
            self.context_type(),
            &self.function.context.ident,
            hidden("next"),
        );
        let (items, prelude, done) = (&self.graph.items, &self.graph.prelude, self.done());
        let is_context = |var: &Var| matches!(var.kind, VarKind::Context);
        let handle = self
            .graph
            .vars
            .iter()
            .position(is_context)
            .and_then(|var| self.handle(var));
        let dispatcher = Dispatcher::new(self);
        let (cancel_entries, carriers, groups) = (
            dispatcher.cancel_entries(),
            dispatcher.carriers(),
            dispatcher.groups(),
        );
        let (dispatch, tidy) = (label("dispatch"), self.tidy());
        // The early return tells the optimiser that a call starts at a point, and at no other root,
        // which spares a small behaviour a jump table.
        quote! {
            #[inline]
            #[allow(unreachable_code, unused_assignments, unused_labels, unused_macros, unused_mut)]
            #[allow(unused_braces, clippy::diverging_sub_expression, clippy::multi_assignments)]
            #[allow(clippy::needless_pass_by_ref_mut, clippy::trivially_copy_pass_by_ref, clippy::used_underscore_binding)]
            #(#lints)*
            fn __run<#lifetimes const __CANCEL: bool>(&mut self, #[allow(unused_variables)] #cx: #context) -> __rt::Outcome<#yields, #returns> {
                #items
                #handle
                #prelude
                #carriers
                let mut #next = ::core::mem::replace(&mut self.__point, #done) as usize;
                if __CANCEL {
                    #next = match #next {
                        #cancel_entries
                        _ => {
                            *self = Self::__blank();
                            return __rt::Outcome::Stopped;
                        }
                    };
                } else if #next >= #done {
                    return __rt::Outcome::Stopped;
                }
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

    /// A method that empties the fields a point does not hold, for points with many to empty.
    fn tidy(&self) -> Option<TokenStream> {
        let clearing = &self.analysis.clearing.at_point;
        clearing
            .iter()
            .find(|homes| homes.len() > super::blocks::MOST_CLEARED_IN_LINE)?;
        let (point, saved) = (hidden("point"), &self.analysis.storage.saved);
        let clears = self.homes().map(|home| {
            let residents = (0..saved.len()).filter(|&index| self.home(saved[index].var).field() == home);
            let clear = self.clear(home);
            quote!(if true #(&& !<Self as __rt::Machine>::BLUEPRINT.locals[#residents].is_held_at(#point))* { #clear })
        });
        Some(quote!(fn __tidy(&mut self, #point: usize) { #(#clears)* }))
    }
}

impl<'a> Dispatcher<'a> {
    fn new(emitter: &'a Emitter<'a>) -> Self {
        let (graph, layout) = (emitter.graph, &emitter.analysis.layout);
        let position: BTreeMap<_, _> = layout
            .roots
            .iter()
            .enumerate()
            .map(|(position, &root)| (root, position))
            .collect();
        let resumes = [ENTRY]
            .into_iter()
            .chain(graph.points.iter().map(|point| point.resume));
        let mut number: BTreeMap<_, _> = resumes.zip(0..).collect();
        let mut entered: BTreeSet<_> = number
            .keys()
            .copied()
            .chain(graph.points.iter().map(|point| point.cancel))
            .collect();
        // Past the number for "done", which enters nothing.
        for (&root, unused) in layout.roots.iter().zip(graph.points.len() + 2..) {
            number.entry(root).or_insert(unused);
        }
        let mut this = Self {
            emitter,
            position,
            number,
            entered: BTreeSet::new(),
        };
        for &from in &layout.reachable {
            let roots = graph.blocks[from]
                .jumps()
                .filter(|to| this.position.contains_key(to));
            entered.extend(roots.filter(|&to| !this.can_break(layout.region[from], to)));
        }
        this.entered = entered;
        this
    }

    fn can_break(&self, from: BlockId, to: BlockId) -> bool {
        let (from, to) = (self.position[&from], self.position[&to]);
        from < to && from / ROOTS_PER_GROUP == to / ROOTS_PER_GROUP
    }

    fn number(&self, root: BlockId) -> Literal {
        Literal::usize_unsuffixed(self.number[&root])
    }

    /// The jump from the region of `from` to the root `to`.
    pub(super) fn jump(&self, from: BlockId, to: BlockId) -> TokenStream {
        if self.can_break(from, to) {
            let label = block_label(to);
            return quote!(break #label;);
        }
        let carried = self.temps_entering(to).map(|temp| {
            let (name, carrier) = (&self.emitter.graph.vars[temp].ident, carrier(temp));
            quote!(#carrier = ::core::option::Option::Some(#name);)
        });
        let (next, number, dispatch) = (hidden("next"), self.number(to), label("dispatch"));
        quote!(#(#carried)* #next = #number; continue #dispatch;)
    }

    fn temps_entering(&self, root: BlockId) -> impl Iterator<Item = VarId> {
        self.emitter.analysis.liveness.on_entry[root]
            .ones()
            .filter(|&var| self.is_temp(var))
    }

    fn is_temp(&self, var: VarId) -> bool {
        matches!(self.emitter.graph.vars[var].kind, VarKind::Temp)
    }

    /// The variables that take a value from one group to another.
    fn carriers(&self) -> TokenStream {
        let temps: BTreeSet<_> = self
            .entered
            .iter()
            .flat_map(|&root| self.temps_entering(root))
            .collect();
        let names = temps.into_iter().map(carrier);
        quote!(#(let mut #names = ::core::option::Option::None;)*)
    }

    fn cancel_entries(&self) -> TokenStream {
        let mut points: BTreeMap<BlockId, Vec<Literal>> = BTreeMap::new();
        for point in self
            .emitter
            .graph
            .points
            .iter()
            .filter(|point| self.position.contains_key(&point.resume))
        {
            if self.position.contains_key(&point.cancel) {
                points
                    .entry(point.cancel)
                    .or_default()
                    .push(self.number(point.resume));
            }
        }
        let arms = points.iter().map(|(&root, points)| {
            let number = self.number(root);
            quote!(#(#points)|* => #number,)
        });
        arms.collect()
    }

    fn groups(&self) -> TokenStream {
        let (graph, layout) = (self.emitter.graph, &self.emitter.analysis.layout);
        // The variables that each region uses, for the temporaries among them.
        let mut used: BTreeMap<BlockId, BTreeSet<VarId>> = BTreeMap::new();
        for &block in &layout.reachable {
            used.entry(layout.region[block])
                .or_default()
                .extend(graph.blocks[block].uses().map(|it| it.var));
        }
        layout
            .roots
            .chunks(ROOTS_PER_GROUP)
            .map(|roots| self.group(roots, &used))
            .collect()
    }

    fn group(&self, roots: &[BlockId], used: &BTreeMap<BlockId, BTreeSet<VarId>>) -> TokenStream {
        let vars = &self.emitter.graph.vars;
        let entered: Vec<_> = roots
            .iter()
            .copied()
            .filter(|root| self.entered.contains(root))
            .collect();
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
            let (label, region) = (
                block_label(root),
                BlockWriter::new(self.emitter, self, root).region(),
            );
            code = quote!(#label: { #code } #region);
        }

        let temps = roots
            .iter()
            .flat_map(|root| used[root].iter().copied().chain(self.temps_entering(*root)));
        let temps: BTreeSet<_> = temps.filter(|&var| self.is_temp(var)).collect();
        let declarations = temps.into_iter().map(|temp| {
            let (name, ty) = (&vars[temp].ident, vars[temp].ty.iter());
            quote!(let mut #name #(: #ty)*;)
        });
        let (numbers, code) = (
            entered.iter().map(|&root| self.number(root)),
            shield(ENTRY, &code),
        );
        quote!(#(#numbers)|* => { #(#declarations)* #code })
    }
}

/// Inside a labelled block, a bare `break` or `continue` is a compile error. So one hidden in a
/// user's macro cannot reach a generated loop.
pub fn shield(block: BlockId, code: &TokenStream) -> TokenStream {
    let shield = label(&format!("shield{block}"));
    quote!(#shield: { #code })
}

pub fn block_label(block: BlockId) -> Lifetime {
    label(&format!("block{block}"))
}

fn label(name: &str) -> Lifetime {
    Lifetime::new(&format!("'{name}"), Span::mixed_site())
}

fn carrier(temp: VarId) -> proc_macro2::Ident {
    hidden(format_args!("carried{temp}"))
}
