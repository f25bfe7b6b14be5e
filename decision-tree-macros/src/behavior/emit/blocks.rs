//! The code of one region.
//!
//! A stored variable is used where it lies in the state, through a reference, so that a tick does
//! not pay for its size. It becomes a real Rust variable only where it is declared or might be
//! moved, and goes back to its field before control leaves for a place that expects it there.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::{
    Emitter,
    dispatch::{Dispatcher, block_label, shield},
    fields::field_name,
};
use crate::behavior::{
    analyze::{Home, VarSet},
    graph::{Access, BlockId, Code, End, Flow, Hole, Placement, VarId, VarKind, beside, yielded},
};

/// Past this, a suspension calls one shared method, which keeps the output linear.
pub const MOST_CLEARED_IN_LINE: usize = 4;

pub struct BlockWriter<'a> {
    emitter: &'a Emitter<'a>,
    dispatcher: &'a Dispatcher<'a>,
    root: BlockId,
    /// For each block placed within the region, what is owned at its anchor, and the references
    /// from there that every jump to it has kept.
    expected: HashMap<BlockId, Locals>,
    references_made: usize,
}

/// The stored variables that have a Rust variable in scope. The others are in their fields.
type Locals = BTreeMap<VarId, Local>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Local {
    /// A reference to its field, numbered to tell it from a later one.
    Borrowed(usize),
    /// The value itself, under the user's name.
    Owned {
        /// Another local may be borrowing it.
        lent: bool,
        /// A block further on expects it to be owned still.
        pinned: bool,
    },
}

impl<'a> BlockWriter<'a> {
    pub fn new(emitter: &'a Emitter<'a>, dispatcher: &'a Dispatcher<'a>, root: BlockId) -> Self {
        Self {
            emitter,
            dispatcher,
            root,
            expected: HashMap::new(),
            references_made: 0,
        }
    }

    pub fn region(mut self) -> TokenStream {
        self.write(self.root, Locals::new())
    }

    /// Writes `block` and all that is placed within or after it. The result never falls through.
    fn write(&mut self, mut block: BlockId, mut locals: Locals) -> TokenStream {
        let Emitter {
            graph, analysis, ..
        } = self.emitter;
        let mut out = Vec::new();
        loop {
            out.extend(
                analysis.clearing.on_entry[block]
                    .iter()
                    .map(|&home| self.emitter.clear(home)),
            );
            let live = analysis.liveness.through(graph, block);
            let owned_until = &analysis.ownership.until[block];
            // First and in order of declaration, so that they drop in Rust's order.
            for &var in owned_until.keys().filter(|&&var| live[0].contains(var)) {
                out.push(self.take(var, true, &mut locals));
            }
            for (index, code) in graph.blocks[block].code.iter().enumerate() {
                let must_own = |var| owned_until.get(&var).is_some_and(|&last| last >= index);
                if !code.exits.is_empty() {
                    out.push(self.store_early(&mut locals, &live[index], must_own));
                }
                out.push(self.fetch(code, &mut locals, &live[index], must_own));
                out.push(self.code(code, &mut locals, &live[index + 1]));
            }

            let next = match graph.blocks[block].end {
                End::Goto(next) => next,
                End::Suspend(point) => break out.push(self.suspend(point, &locals)),
                End::Diverge => break,
            };
            let starts_loop = analysis.layout.placement[next] == Placement::Loop(block);
            let followers = &analysis.layout.followers[block];
            if starts_loop || !followers.is_empty() {
                out.push(self.store_early(&mut locals, &live[live.len() - 1], |_| false));
            }
            if starts_loop {
                break out.push(self.nested_loop(next, locals));
            } else if let [earlier @ .., last] = &followers[..] {
                let inside = pin(&locals);
                self.expected
                    .extend(followers.iter().map(|&follower| (follower, inside.clone())));
                let mut code = self.write(next, inside.clone());
                for &follower in earlier {
                    let (label, after) = (
                        block_label(follower),
                        self.write(follower, self.expected[&follower].clone()),
                    );
                    code = quote!(#label: { #code } #after);
                }
                let label = block_label(*last);
                out.push(quote!(#label: { #code }));
                locals.retain(|var, _| self.expected[last].contains_key(var));
                // What ran inside may have borrowed from any of them.
                locals.values_mut().for_each(|local| {
                    local.lend_if(
                        !analysis.liveness.on_entry[*last]
                            .is_disjoint(&analysis.storage.may_borrow),
                    )
                });
                block = *last;
            } else if analysis.layout.placement[next] == Placement::Inline {
                block = next;
            } else {
                break out.push(self.leave_for(next, &locals));
            }
        }
        out.into_iter().collect()
    }

    fn nested_loop(&mut self, header: BlockId, mut locals: Locals) -> TokenStream {
        // The loop may move a variable out of its field, so it makes references of its own. But
        // that would end a borrow that a local holds through the old one.
        let analysis = self.emitter.analysis;
        let borrowers_remain =
            !analysis.liveness.on_entry[header].is_disjoint(&analysis.storage.may_borrow);
        locals.retain(|&var, local| {
            let stays_put = !analysis.ownership.contested[self.root].contains(var);
            matches!(local, Local::Owned { .. }) || borrowers_remain && stays_put
        });
        self.expected.insert(header, locals.clone());
        let (label, body) = (
            block_label(header),
            shield(header, &self.write(header, pin(&locals))),
        );
        quote!(#label: loop { #body })
    }

    /// Stores what can be stored now, once, rather than on each of the ways out that follow.
    fn store_early(
        &self,
        locals: &mut Locals,
        live: &VarSet,
        must_own: impl Fn(VarId) -> bool,
    ) -> TokenStream {
        let borrowers_remain = !live.is_disjoint(&self.emitter.analysis.storage.may_borrow);
        let mut stores = TokenStream::new();
        locals.retain(|&var, local| {
            let is_free = matches!(*local, Local::Owned { lent, pinned: false } if !(lent && borrowers_remain));
            let store = is_free && live.contains(var) && !must_own(var);
            stores.extend(store.then(|| self.store(var)));
            !store
        });
        stores
    }

    /// Brings the variables that `code` uses into scope.
    fn fetch(
        &mut self,
        code: &Code,
        locals: &mut Locals,
        live: &VarSet,
        must_own: impl Fn(VarId) -> bool,
    ) -> TokenStream {
        let Emitter {
            graph, analysis, ..
        } = self.emitter;
        let used: VarSet = code.uses.iter().map(|it| it.var).collect();
        let bound = code
            .exits
            .iter()
            .flat_map(|exit| &graph.blocks[exit.target].binds);
        let may_borrow = &analysis.storage.may_borrow;
        let may_lend = !used.is_disjoint(may_borrow)
            || code
                .declares
                .iter()
                .chain(bound)
                .any(|&var| may_borrow.contains(var));

        let mut out = TokenStream::new();
        for var in used
            .ones()
            .filter(|&var| analysis.storage.is_in_a_cell(var))
        {
            let is_named = !graph.vars[var].shadowed
                || code
                    .uses
                    .iter()
                    .any(|it| it.var == var && it.access != Access::Reach);
            let lends_before_a_move =
                may_lend && is_named && analysis.ownership.contested[self.root].contains(var);
            match locals.get(&var) {
                _ if must_own(var) || lends_before_a_move => {
                    out.extend(self.take(var, live.contains(var), locals))
                }
                Some(_) => {}
                None => {
                    let holds_mut = matches!(&graph.vars[var].ty, Some(syn::Type::Reference(it)) if it.mutability.is_some());
                    let (reference, field) = (
                        self.reference(var),
                        self.emitter
                            .borrow(var, graph.vars[var].mutable || holds_mut),
                    );
                    out.extend(quote!(let #reference = #field;));
                    self.references_made += 1;
                    locals.insert(var, Local::Borrowed(self.references_made));
                }
            }
            locals
                .entry(var)
                .and_modify(|local| local.lend_if(may_lend));
        }
        for var in used.ones() {
            if let VarKind::Derived(derivation) = &graph.vars[var].kind {
                out.extend(self.fill(&derivation.code.tokens, locals));
            }
        }
        out
    }

    /// Makes a stored variable a Rust variable, which is uninitialised unless it `is_live`.
    fn take(&mut self, id: VarId, is_live: bool, locals: &mut Locals) -> TokenStream {
        if is_owned(locals, id) {
            return TokenStream::new();
        }
        let var = &self.emitter.graph.vars[id];
        let (name, ty, mutability) = (&var.ident, &var.ty, var.mutable.then(|| quote!(mut)));
        let (value, handle) = (
            is_live.then(|| self.emitter.take(id)).into_iter(),
            self.own(id, locals),
        );
        quote!(#[allow(unused_variables)] let #mutability #name: #ty #(= #value)*; #handle)
    }

    fn code(&mut self, code: &Code, locals: &mut Locals, live_after: &VarSet) -> TokenStream {
        let declared: Vec<_> = code
            .declares
            .iter()
            .copied()
            .filter(|&var| self.emitter.analysis.storage.is_in_a_cell(var))
            .collect();
        // The uses of a stored variable may all be in other regions.
        let mut out = if declared.is_empty() {
            quote!()
        } else {
            quote!(#[allow(unused_variables)])
        };
        out.extend(self.fill(&code.tokens, locals));
        for var in declared {
            out.extend(self.own(var, locals));
        }
        for &var in code
            .may_rebind
            .iter()
            .filter(|&&var| is_owned(locals, var) && live_after.contains(var))
        {
            let (name, original) = (&self.emitter.graph.vars[var].ident, self.past_shadows(var));
            let text = name.to_string();
            out.extend(quote!(__rt::refuse_rebinding(&#original, &#name, #text);));
        }
        if code.flow == Flow::Diverges {
            out.extend(quote!(__rt::unreachable();));
        }
        out
    }

    fn fill(&mut self, tokens: &TokenStream, locals: &Locals) -> TokenStream {
        Hole::fill(tokens.clone(), &mut |hole, span| match hole {
            Hole::Named(var) => self.place(var, locals, span).unwrap_or_else(|| {
                let mut name = self.emitter.graph.vars[var].ident.clone();
                name.set_span(span);
                name.into_token_stream()
            }),
            Hole::Reached(var) => self
                .place(var, locals, span)
                .unwrap_or_else(|| self.past_shadows(var)),
            Hole::Exit(target) => {
                let code = match self.emitter.analysis.layout.placement[target] {
                    Placement::Inline => self.write(target, locals.clone()),
                    _ => self.leave_for(target, locals),
                };
                quote!({ #code })
            }
        })
    }

    /// The variable as a place in the state, unless it is a Rust variable here.
    fn place(&self, var: VarId, locals: &Locals, span: Span) -> Option<TokenStream> {
        match (self.emitter.analysis.storage.home[var]?, locals.get(&var)) {
            (counter @ Home::Counter { .. }, _) => {
                let field = field_name(counter);
                Some(quote!(self.#field))
            }
            (_, Some(Local::Borrowed(_))) => {
                let mut reference = self.reference(var);
                reference.set_span(beside(span));
                Some(quote_spanned!(beside(span)=> (*#reference)))
            }
            _ => None,
        }
    }

    fn leave_for(&mut self, target: BlockId, locals: &Locals) -> TokenStream {
        if let Some(at_anchor) = self.expected.get_mut(&target) {
            at_anchor.retain(|var, local| {
                matches!(local, Local::Owned { .. }) || locals.get(var) == Some(local)
            });
        }
        let (analysis, label) = (self.emitter.analysis, block_label(target));
        let stays_owned = |var| {
            self.expected
                .get(&target)
                .is_some_and(|at_anchor| is_owned(at_anchor, var))
        };
        let stores = self.store_all(locals, |var| {
            analysis.liveness.on_entry[target].contains(var) && !stays_owned(var)
        });
        let jump = match analysis.layout.placement[target] {
            Placement::Root => self.dispatcher.jump(self.root, target),
            Placement::Loop(_) => quote!(continue #label;),
            Placement::After(_) | Placement::Inline => quote!(break #label;),
        };
        quote!(#stores #jump)
    }

    fn suspend(&self, point: usize, locals: &Locals) -> TokenStream {
        let (analysis, number, action) = (
            self.emitter.analysis,
            Literal::usize_unsuffixed(point + 1),
            yielded(),
        );
        let clears = match &analysis.clearing.at_point[point] {
            many if many.len() > MOST_CLEARED_IN_LINE => quote!(self.__tidy(#number);),
            few => few.iter().map(|&home| self.emitter.clear(home)).collect(),
        };
        let stores = self.store_all(locals, |var| {
            analysis.liveness.at_point[point]
                .as_ref()
                .is_some_and(|live| live.contains(var))
        });
        quote! {
            #clears
            #stores
            self.__point = #number;
            return __rt::Outcome::Yielded(#action);
        }
    }

    fn store_all(&self, locals: &Locals, is_wanted: impl Fn(VarId) -> bool) -> TokenStream {
        locals
            .keys()
            .filter(|&&var| is_owned(locals, var) && is_wanted(var))
            .map(|&var| self.store(var))
            .collect()
    }

    fn store(&self, var: VarId) -> TokenStream {
        self.emitter.store(var, &self.past_shadows(var))
    }

    fn own(&self, var: VarId, locals: &mut Locals) -> Option<TokenStream> {
        locals.insert(
            var,
            Local::Owned {
                lent: false,
                pinned: false,
            },
        );
        self.emitter.handle(var)
    }

    fn past_shadows(&self, id: VarId) -> TokenStream {
        let (var, handle) = (
            &self.emitter.graph.vars[id],
            format_ident!("__unshadowed{id}"),
        );
        if var.shadowed {
            quote!(#handle!())
        } else {
            var.ident.to_token_stream()
        }
    }

    /// The name of the reference to a variable's field. It reads like the variable in the
    /// compiler's messages, but the user's code can neither see nor shadow it.
    fn reference(&self, id: VarId) -> Ident {
        let var = &self.emitter.graph.vars[id];
        let mut name = if var.shadowed {
            format_ident!("{}_{id}", var.ident)
        } else {
            var.ident.clone()
        };
        name.set_span(beside(var.ident.span()));
        name
    }
}

impl Emitter<'_> {
    /// A macro resolves a name where the macro is defined, so one defined right after a variable
    /// still reaches it once it is shadowed.
    pub(super) fn handle(&self, id: VarId) -> Option<TokenStream> {
        let var = &self.graph.vars[id];
        let (name, handle) = (&var.ident, format_ident!("__unshadowed{id}"));
        var.shadowed
            .then(|| quote!(macro_rules! #handle { () => { #name }; }))
    }
}

impl Local {
    fn lend_if(&mut self, may_lend: bool) {
        if let Self::Owned { lent, .. } = self {
            *lent |= may_lend;
        }
    }
}

fn is_owned(locals: &Locals, var: VarId) -> bool {
    matches!(locals.get(&var), Some(Local::Owned { .. }))
}

fn pin(locals: &Locals) -> Locals {
    let pinned = |local| match local {
        Local::Owned { lent, .. } => Local::Owned { lent, pinned: true },
        reference @ Local::Borrowed(_) => reference,
    };
    locals
        .iter()
        .map(|(&var, &local)| (var, pinned(local)))
        .collect()
}
