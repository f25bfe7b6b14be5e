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

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::{Emitter, blocks::Region};
use crate::behavior::{
    analyze::VarSet,
    graph::{BlockId, ENTRY, Var, VarId, VarKind, hidden},
};

/// Roots in one nest of labelled blocks, which the compiler walks recursively.
const ROOTS_PER_GROUP: usize = 24;

pub(super) struct Dispatcher<'a> {
    emitter: &'a Emitter<'a>,
    /// By block; `None` unless it is a root.
    roots: Vec<Option<Root>>,
    /// By root, the temporaries that its region uses or is entered with.
    temps: Vec<VarSet>,
}

#[derive(Clone, Copy)]
struct Root {
    /// In the layout.
    position: usize,
    /// The value of `next` that enters it. A point's number enters the block it resumes in.
    number: usize,
    /// Whether the dispatcher enters it, and not `break` alone.
    is_entered: bool,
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
        let mut this = Self {
            emitter,
            roots: vec![None; graph.blocks.len()],
            temps: vec![VarSet::new(); graph.blocks.len()],
        };
        for (position, &root) in layout.roots.iter().enumerate() {
            // Past the number for "done", which enters nothing.
            let number = graph.points.len() + 2 + position;
            this.roots[root] = Some(Root {
                position,
                number,
                is_entered: false,
            });
            this.temps[root] = this.temps_entering(root).collect();
        }
        this.enter(ENTRY, Some(0));
        for (point, number) in graph.points.iter().zip(1..) {
            this.enter(point.resume, Some(number));
            this.enter(point.cancel, None);
        }
        for &block in &layout.reachable {
            let region = layout.region[block];
            for to in graph.blocks[block].jumps() {
                if this.roots[to].is_some() && !this.can_break(region, to) {
                    this.enter(to, None);
                }
            }
            let used = graph.blocks[block].uses().map(|it| it.var);
            this.temps[region]
                .extend(used.filter(|&var| matches!(graph.vars[var].kind, VarKind::Temp)));
        }
        this
    }

    /// Makes a way in to `block`, unless nothing reaches it.
    fn enter(&mut self, block: BlockId, number: Option<usize>) {
        if let Some(root) = &mut self.roots[block] {
            root.is_entered = true;
            root.number = number.unwrap_or(root.number);
        }
    }

    fn root(&self, block: BlockId) -> Root {
        self.roots[block].expect("the layout lists every root that is reached")
    }

    fn can_break(&self, from: BlockId, to: BlockId) -> bool {
        let (from, to) = (self.root(from).position, self.root(to).position);
        from < to && from / ROOTS_PER_GROUP == to / ROOTS_PER_GROUP
    }

    fn number(&self, root: BlockId) -> Literal {
        Literal::usize_unsuffixed(self.root(root).number)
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
        let vars = &self.emitter.graph.vars;
        let live = self.emitter.analysis.liveness.on_entry[root].ones();
        live.filter(|&var| matches!(vars[var].kind, VarKind::Temp))
    }

    /// The variables that take a value from one group to another.
    fn carriers(&self) -> TokenStream {
        let mut temps = VarSet::new();
        for root in self.entered(&self.emitter.analysis.layout.roots) {
            temps.extend(self.temps_entering(root));
        }
        let names = temps.ones().map(carrier);
        quote!(#(let mut #names = ::core::option::Option::None;)*)
    }

    fn entered(&self, roots: &[BlockId]) -> Vec<BlockId> {
        roots
            .iter()
            .copied()
            .filter(|&root| self.root(root).is_entered)
            .collect()
    }

    fn cancel_entries(&self) -> TokenStream {
        let mut points = vec![Vec::new(); self.roots.len()];
        for point in &self.emitter.graph.points {
            if self.roots[point.resume].is_some() && self.roots[point.cancel].is_some() {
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
            let (label, region) = (
                block_label(root),
                Region {
                    emitter: self.emitter,
                    dispatcher: self,
                    root,
                }
                .print(),
            );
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
