//! A checked [`Tree`] to the expression that assembles it:
//!
//! ```text
//! let mut assembly = Assembly::<Fight, Move>::begin();
//! let entry0 = assembly.node("In reach", |s, _question| ..);
//! assembly.source("|s| ..");
//! let entry1 = assembly.leaf("Cut", |s| ..);
//! let entry2 = assembly.leaf("Advance", |s| ..);
//! assembly.fuse(move |tree, state| match entry0(tree, state) {
//!     0 => entry1(tree, state),
//!     _ => entry2(tree, state),
//! })
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Entry, Kind, Tree};
use crate::diagnostics::Diagnostics;

/// Larger trees are only walked. The compiler's time for one function that holds every closure
/// grows faster than the tree.
const MAX_FUSED_ENTRIES: usize = 256;

pub fn emit(tree: &Tree, diagnostics: &Diagnostics) -> TokenStream {
    let Tree {
        runtime,
        state,
        result,
        root,
    } = tree;
    let mut emitter = Emitter {
        fuses: diagnostics.is_empty()
            && root
                .as_ref()
                .is_some_and(|root| size(root) <= MAX_FUSED_ENTRIES),
        statements: TokenStream::new(),
        entries: 0,
    };
    let walk = root.as_ref().map(|root| emitter.entry(root));

    let Emitter {
        fuses, statements, ..
    } = emitter;
    let finish = if fuses {
        quote_spanned!(Span::mixed_site()=> assembly.fuse(move |tree, state| #walk))
    } else {
        quote_spanned!(Span::mixed_site()=> assembly.finish())
    };
    quote_spanned!(Span::mixed_site()=> {
        #diagnostics
        let mut assembly = #runtime::__private::Assembly::<#state, #result>::begin();
        #statements
        #finish
    })
}

struct Emitter {
    fuses: bool,
    statements: TokenStream,
    entries: usize,
}

impl Emitter {
    /// Adds the statements for `entry`, and returns the fused walk from there down.
    fn entry(&mut self, Entry { name, kind }: &Entry) -> TokenStream {
        let is_root = self.entries == 0;
        let handle = format_ident!("entry{}", self.entries, span = Span::mixed_site());
        self.entries += 1;

        let (method, argument) = match kind {
            Kind::Node(node) if self.fuses => ("node", &node.condition),
            Kind::Node(node) => ("unfused_node", &node.condition),
            Kind::Leaf(action) if self.fuses => ("leaf", action),
            Kind::Leaf(action) => ("unfused_leaf", action),
            Kind::Subtree(tree) => ("subtree", tree),
        };
        // The compiler cites the call when a closure misses a bound, so put it on this entry.
        let here = Span::mixed_site().located_at(name.span());
        let method = Ident::new(method, here);
        let pattern = if self.fuses {
            quote!(#handle)
        } else {
            quote!(_)
        };
        self.statements
            .extend(quote_spanned!(here=> let #pattern = assembly.#method(#name, #argument);));

        let call = quote_spanned!(Span::mixed_site()=> #handle(tree, state));
        let Kind::Node(node) = kind else { return call };
        let source = &node.source;
        self.statements
            .extend(quote_spanned!(Span::mixed_site()=> assembly.source(#source);));
        let arms = node.children.iter().enumerate().map(|(position, child)| {
            let walk = self.entry(child);
            if position + 1 < node.children.len() {
                quote!(#position => #walk,)
            } else {
                quote!(_ => #walk,)
            }
        });
        let walk = quote!(match #call { #(#arms)* });
        if !is_root {
            self.statements
                .extend(quote_spanned!(Span::mixed_site()=> assembly.parent();));
        }
        walk
    }
}

fn size(entry: &Entry) -> usize {
    match &entry.kind {
        Kind::Node(node) => 1 + node.children.iter().map(size).sum::<usize>(),
        Kind::Leaf(_) | Kind::Subtree(_) => 1,
    }
}
