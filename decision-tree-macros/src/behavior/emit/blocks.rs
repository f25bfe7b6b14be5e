//! Prints the statements of one region.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::{
    Emitter,
    roots::{Dispatcher, block_label, shield},
};
use crate::behavior::{
    analyze::{Op, Piece},
    graph::{BlockId, Flow, Hole, Placement, VarId, yielded},
};

/// Past this, a suspension calls one shared method, which keeps the output linear.
pub const MOST_CLEARED_IN_LINE: usize = 4;

pub struct Region<'a> {
    pub emitter: &'a Emitter<'a>,
    pub dispatcher: &'a Dispatcher<'a>,
    pub root: BlockId,
}

impl Region<'_> {
    pub fn print(&self) -> TokenStream {
        self.ops(&self.emitter.analysis.regions[&self.root])
    }

    fn ops(&self, ops: &[Op]) -> TokenStream {
        ops.iter().map(|op| self.op(op)).collect()
    }

    fn op(&self, op: &Op) -> TokenStream {
        let emitter = self.emitter;
        match *op {
            Op::Clear(home) => emitter.clear(home),
            Op::Borrow(var) => emitter.let_reference(var),
            Op::Take { var, is_live } => emitter.let_variable(var, is_live),
            Op::Store(var) => emitter.store(var, &emitter.past_shadows(var)),
            Op::Derive {
                var,
                form,
                ref borrowed,
            } => emitter.let_derived(var, form, borrowed),
            Op::Run(ref piece) => self.piece(piece),
            Op::Declared(var) => emitter.handle(var).unwrap_or_default(),
            Op::RefuseRebinding(var) => {
                let (name, original) = (&emitter.graph.vars[var].ident, emitter.past_shadows(var));
                let text = name.to_string();
                quote!(__rt::refuse_rebinding(&#original, &#name, #text);)
            }
            Op::Loop { header, ref body } => {
                let (label, body) = (block_label(header), shield(header, &self.ops(body)));
                quote!(#label: loop { #body })
            }
            Op::Before { follower, ref body } => {
                let (label, body) = (block_label(follower), self.ops(body));
                quote!(#label: { #body })
            }
            Op::Jump(target) => self.jump(target),
            Op::Tidy(point) => match &emitter.analysis.clearing.at_point[point] {
                many if many.len() > MOST_CLEARED_IN_LINE => {
                    let number = Literal::usize_unsuffixed(point + 1);
                    quote!(self.__tidy(#number);)
                }
                few => few.iter().map(|&home| emitter.clear(home)).collect(),
            },
            Op::Suspend(point) => {
                let point = emitter.point(Literal::usize_unsuffixed(point + 1));
                let action = yielded();
                quote! {
                    self.__point = #point;
                    return __rt::Outcome::Yielded(#action);
                }
            }
        }
    }

    fn piece(&self, piece: &Piece) -> TokenStream {
        let Emitter {
            graph, analysis, ..
        } = self.emitter;
        let code = &graph.blocks[piece.block].code[piece.index];
        let tokens = Hole::fill(code.tokens.clone(), &mut |hole, span| match hole {
            Hole::Exit(target) => {
                let code = self.ops(&piece.exits[&target]);
                quote_spanned!(span=> { #code })
            }
            variable => self.emitter.variable(variable, &piece.borrowed, span),
        });
        // The uses of a stored variable may all be in other regions.
        let is_stored = |&var: &VarId| analysis.storage.is_in_a_cell(var);
        let unused =
            (code.declares.iter().any(is_stored)).then(|| quote!(#[allow(unused_variables)]));
        let end = (code.flow == Flow::Diverges).then(|| quote!(__rt::unreachable();));
        // Generated code counts as the macro's first line. This store, which only a debug build
        // keeps, is wholly at the user's span.
        let line = code
            .keyword
            .map(|span| quote_spanned!(span=> *&mut false = true;));
        quote!(#line #unused #tokens #end)
    }

    fn jump(&self, target: BlockId) -> TokenStream {
        let label = block_label(target);
        match self.emitter.analysis.layout.placement[target] {
            Placement::Root => self.dispatcher.jump(self.root, target),
            Placement::Loop(_) => quote!(continue #label;),
            Placement::After(_) | Placement::Inline => quote!(break #label;),
        }
    }
}
