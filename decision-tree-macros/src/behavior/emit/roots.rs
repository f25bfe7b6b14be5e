//! The number and the label of each root, and the jumps between roots.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::Emitter;
use crate::behavior::{
    analyze::VarSet,
    graph::{BlockId, ENTRY, VarId, VarKind, hidden},
};

/// Roots in one nest of labelled blocks, which the compiler walks recursively.
pub const ROOTS_PER_GROUP: usize = 24;

pub(super) struct Dispatcher<'a> {
    pub emitter: &'a Emitter<'a>,
    /// By block; `None` unless it is a root.
    roots: Vec<Option<Root>>,
    /// By root, the temporaries that its region uses or is entered with.
    pub temps: Vec<VarSet>,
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

impl<'a> Dispatcher<'a> {
    pub fn new(emitter: &'a Emitter<'a>) -> Self {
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
                if this.is_root(to) && !this.can_break(region, to) {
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

    pub fn is_root(&self, block: BlockId) -> bool {
        self.roots[block].is_some()
    }

    fn root(&self, block: BlockId) -> Root {
        self.roots[block].expect("the layout lists every root that is reached")
    }

    fn can_break(&self, from: BlockId, to: BlockId) -> bool {
        let (from, to) = (self.root(from).position, self.root(to).position);
        from < to && from / ROOTS_PER_GROUP == to / ROOTS_PER_GROUP
    }

    pub fn number(&self, root: BlockId) -> Literal {
        Literal::usize_unsuffixed(self.root(root).number)
    }

    /// The jump from the region of `from` to the root `to`.
    pub fn jump(&self, from: BlockId, to: BlockId) -> TokenStream {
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

    pub fn temps_entering(&self, root: BlockId) -> impl Iterator<Item = VarId> {
        let vars = &self.emitter.graph.vars;
        let live = self.emitter.analysis.liveness.on_entry[root].ones();
        live.filter(|&var| matches!(vars[var].kind, VarKind::Temp))
    }

    pub fn entered(&self, roots: &[BlockId]) -> Vec<BlockId> {
        roots
            .iter()
            .copied()
            .filter(|&root| self.root(root).is_entered)
            .collect()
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

pub fn label(name: &str) -> Lifetime {
    Lifetime::new(&format!("'{name}"), Span::mixed_site())
}

pub fn carrier(temp: VarId) -> proc_macro2::Ident {
    hidden(format_args!("carried{temp}"))
}
