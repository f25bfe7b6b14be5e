//! A checked [`Tree`] to the expression that assembles it:
//!
//! ```text
//! let mut assembly = Assembly::<Fight, Move>::begin();
//! let [reach0, run0] = assembly.node("In reach", |s, _question| ..);
//! assembly.source("|s| ..");
//! let (_, [run1, act1]) = assembly.leaf("Cut", |s| ..);
//! let (_, [run2, act2]) = assembly.leaf("Advance", |s| ..);
//! assembly.fuse(
//!     move |tree, state| match reach0(tree, state) { 0 => Ok(1), _ => Ok(2) },
//!     move |tree, state| match run0(tree, state) { 0 => run1(tree, state), _ => run2(tree, state) },
//!     move |tree, leaf, state| match leaf { 1 => Some(act1(tree, state)), 2 => .., _ => None },
//! )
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
        ..
    } = tree;
    let mut emitter = Emitter {
        fuses: diagnostics.is_empty()
            && root
                .as_ref()
                .is_some_and(|root| size(root) <= MAX_FUSED_ENTRIES),
        statements: TokenStream::new(),
        entries: 0,
        knows_nodes: true,
        actions: TokenStream::new(),
    };
    let walks = root.iter().flat_map(|root| emitter.entry(root));
    let walks = quote_spanned!(Span::mixed_site()=> #(move |tree, state| #walks),*);

    let Emitter {
        fuses,
        statements,
        actions,
        ..
    } = emitter;
    let finish = if fuses {
        quote_spanned!(Span::mixed_site()=> assembly.fuse(
            #walks,
            move |tree, leaf, state| match leaf { #actions _ => ::core::option::Option::None },
        ))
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
    /// Up to the first subtree, whose size is unknown, an entry's number is its node's.
    knows_nodes: bool,
    /// The arms of the function that acts.
    actions: TokenStream,
}

impl Emitter {
    /// Adds the statements for `entry`, and returns the fused walks from there down: the one that
    /// reaches a leaf, and the one that runs it.
    fn entry(&mut self, Entry { name, kind }: &Entry) -> [TokenStream; 2] {
        let number = self.entries;
        let [reach, run, act] = ["reach", "run", "act"]
            .map(|handle| format_ident!("{handle}{number}", span = Span::mixed_site()));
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
        let pattern = match kind {
            _ if !self.fuses => quote!(_),
            Kind::Node(_) => quote!([#reach, #run]),
            Kind::Leaf(_) if self.knows_nodes => quote!((_, [#run, #act])),
            Kind::Leaf(_) => quote!((#reach, [#run, _])),
            Kind::Subtree(_) => quote!((#reach, #run)),
        };
        self.statements
            .extend(quote_spanned!(here=> let #pattern = assembly.#method(#name, #argument);));

        let call = |handle| quote_spanned!(Span::mixed_site()=> #handle(tree, state));
        let node = match kind {
            Kind::Node(node) => node,
            Kind::Leaf(_) if self.knows_nodes => {
                let act = call(&act);
                self.actions
                    .extend(quote!(#number => ::core::option::Option::Some(#act),));
                return [quote!(::core::result::Result::Ok(#number)), call(&run)];
            }
            Kind::Leaf(_) => return [quote!(::core::result::Result::Ok(#reach)), call(&run)],
            Kind::Subtree(_) => {
                self.knows_nodes = false;
                return [&reach, &run].map(call);
            }
        };
        let source = &node.source;
        self.statements
            .extend(quote_spanned!(Span::mixed_site()=> assembly.source(#source);));
        let mut arms = [TokenStream::new(), TokenStream::new()];
        for (position, child) in node.children.iter().enumerate() {
            let is_last = position + 1 == node.children.len();
            let pattern = if is_last {
                quote!(_)
            } else {
                quote!(#position)
            };
            for (arms, walk) in arms.iter_mut().zip(self.entry(child)) {
                arms.extend(quote!(#pattern => #walk,));
            }
        }
        if number > 0 {
            self.statements
                .extend(quote_spanned!(Span::mixed_site()=> assembly.parent();));
        }
        [(call(&reach), &arms[0]), (call(&run), &arms[1])]
            .map(|(call, arms)| quote!(match #call { #arms }))
    }
}

fn size(entry: &Entry) -> usize {
    match &entry.kind {
        Kind::Node(node) => 1 + node.children.iter().map(size).sum::<usize>(),
        Kind::Leaf(_) | Kind::Subtree(_) => 1,
    }
}
