//! From a body to its control-flow graph.
//!
//! This file holds the graph under construction: blocks, jump targets and clean-up. `variables`
//! has its scopes, and the others each lower one family of constructs.

mod children;
mod conditional;
mod control;
mod for_loops;
mod macro_calls;
mod make_child;
mod operands;
mod resolve;
mod statements;
mod steps;
mod variables;

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Lifetime, Stmt, Type, ext::IdentExt, parse_quote};

pub use self::{conditional::Assumption, for_loops::LoopForm};
use self::{macro_calls::declares_items, resolve::Resolver};
use super::{
    graph::{
        Access, Block, BlockId, Code, End, Flow, Graph, Placement, Point, Scope, VarId, VarKind,
    },
    inspect::{bindings, cfg_span},
    parse::Function,
};
use crate::diagnostics::Diagnostics;

/// The analysis keeps a set of variables for each block, which is quadratic far above this.
const MAX_POINTS: usize = 4096;

/// What the syntax leaves open.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    /// Of the first few loops; the rest have the default.
    pub loop_forms: &'a [LoopForm],
    pub assumptions: &'a [Assumption],
}

pub fn lower(
    function: &Function,
    mut body: syn::Block,
    choices: Choices<'_>,
    errors: &mut Diagnostics,
) -> Graph {
    let mut lowering = Lowering::new(function, choices, errors);
    // Items are visible throughout their block, so they can move to the top of the function.
    body.stmts.retain(|statement| !lowering.hoist(statement));
    lowering.block(body, lowering.returned);
    lowering.finish()
}

struct Lowering<'a> {
    function: &'a Function,
    choices: Choices<'a>,
    errors: &'a mut Diagnostics,
    graph: Graph,
    /// The block being filled; `None` after a jump.
    current: Option<BlockId>,
    /// The variables in scope, outermost first.
    scope: Vec<VarId>,
    /// The same by name, with the temporaries.
    names: HashMap<String, Vec<VarId>>,
    cleanups: Vec<Cleanup>,
    breakables: Vec<Breakable>,
    /// How many runaway counters the prelude declares: one for each depth of nested loops.
    counters: usize,
    context: VarId,
    returned: Target,
    cancelled: Target,
}

/// Where control goes when an expression is done, and where its value goes.
#[derive(Clone, Copy, Default)]
struct Target {
    block: BlockId,
    result: Option<VarId>,
    /// How many clean-ups are still pending there.
    cleanups: usize,
}

/// An enclosing loop or labelled block that was taken apart.
struct Breakable {
    label: Option<Lifetime>,
    on_break: Target,
    on_continue: Option<Target>,
}

/// A `defer!`, or the cancelling of a child.
///
/// It is copied once for each target that a jump out of its scope has, not once for each jump, so
/// the output stays linear and no path is merged with one it cannot take.
struct Cleanup {
    code: Code,
    anchor: BlockId,
    scope: Scope,
    copies: BTreeMap<BlockId, BlockId>,
}

impl<'a> Lowering<'a> {
    fn new(function: &'a Function, choices: Choices<'a>, errors: &'a mut Diagnostics) -> Self {
        let mut this = Self {
            function,
            choices,
            errors,
            graph: Graph::default(),
            current: None,
            scope: Vec::new(),
            names: HashMap::new(),
            cleanups: Vec::new(),
            breakables: Vec::new(),
            counters: 0,
            context: 0,
            returned: Target::default(),
            cancelled: Target::default(),
        };
        let entry = this.new_block(Placement::Root);

        let result = this.temp(Some(function.returns.clone()));
        this.returned = Target {
            block: this.new_block(Placement::Root),
            result: Some(result),
            cleanups: 0,
        };
        this.start(this.returned.block);
        this.branch(|code| {
            let result = code.take_temp(result);
            quote!(return __rt::Outcome::Returned(#result);)
        });
        this.cancelled.block = this.new_block(Placement::Root);
        this.start(this.cancelled.block);
        this.branch(|_| quote!(return __rt::Outcome::Stopped;));

        let context = function.context.ident.clone();
        this.context = this.declare(context, None, false, VarKind::Context);
        for param in &function.params {
            for binding in bindings(&param.pat, Some(&param.ty)) {
                this.declare(binding.ident, binding.ty, binding.mutable, VarKind::Param);
            }
        }
        this.start(entry);
        this
    }

    /// Takes `statement` if it is an item.
    fn hoist(&mut self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Item(syn::Item::Macro(_)) => return false,
            Stmt::Item(syn::Item::Fn(function)) if cfg_span(&function.attrs).is_none() => {
                // It hides a parameter of its name.
                let name = &function.sig.ident;
                if self.lookup(name).is_some_and(|var| var != self.context) {
                    self.names.remove(&name.unraw().to_string());
                }
            }
            Stmt::Item(_) => {}
            Stmt::Macro(call) if declares_items(&call.mac) => {}
            _ => return false,
        }
        statement.to_tokens(&mut self.graph.items);
        true
    }

    fn finish(self) -> Graph {
        if let Some(point) = self.graph.points.get(MAX_POINTS) {
            let message =
                format!("a behaviour has at most {MAX_POINTS} suspensions; move some into a child");
            self.errors.push(syn::Error::new(point.span, message));
            return Graph::stub();
        }
        self.graph
    }

    fn error(&mut self, span: Span, message: impl std::fmt::Display) {
        self.errors.push(syn::Error::new(span, message));
    }

    // Blocks

    fn new_block(&mut self, placement: Placement) -> BlockId {
        self.graph
            .blocks
            .push(Block::new(placement, Scope::default()));
        self.graph.blocks.len() - 1
    }

    fn start(&mut self, block: BlockId) {
        self.graph.blocks[block].scope = self.innermost();
        self.current = Some(block);
    }

    /// The block being filled. Code after a jump gets one that nothing leads to.
    fn current(&mut self) -> BlockId {
        self.current.unwrap_or_else(|| {
            let unreachable = self.new_block(Placement::Inline);
            self.start(unreachable);
            unreachable
        })
    }

    fn end(&mut self, end: End) {
        let block = self.current();
        self.graph.blocks[block].end = end;
        self.current = None;
    }

    /// Ends the current block, so that a later one can be placed after all that follows it.
    fn anchor(&mut self) -> BlockId {
        let anchor = self.current();
        self.continue_in(Placement::Inline);
        anchor
    }

    fn continue_in(&mut self, placement: Placement) -> BlockId {
        let next = self.new_block(placement);
        self.end(End::Goto(next));
        self.start(next);
        next
    }

    // Code

    fn resolve(&mut self, write: impl FnOnce(&mut Resolver<'_, 'a>) -> TokenStream) -> Code {
        let mut resolver = Resolver::new(self);
        let tokens = write(&mut resolver);
        resolver.finish(tokens)
    }

    fn push(&mut self, code: Code) {
        let (block, flow) = (self.current(), code.flow);
        self.graph.blocks[block].code.push(code);
        if flow != Flow::FallsThrough {
            self.end(End::Diverge);
        }
    }

    fn append(&mut self, write: impl FnOnce(&mut Resolver<'_, 'a>) -> TokenStream) {
        let code = self.resolve(write);
        self.push(code);
    }

    /// Ends the block with code that always takes one of its exits.
    fn branch(&mut self, write: impl FnOnce(&mut Resolver<'_, 'a>) -> TokenStream) {
        let code = self.resolve(write);
        self.push(Code {
            flow: Flow::Branches,
            ..code
        });
    }

    // Jumps

    /// A target for the construct that starts here. The caller starts its block afterwards.
    fn rejoin(&mut self, result: Option<VarId>) -> Target {
        let anchor = self.anchor();
        Target {
            block: self.new_block(Placement::After(anchor)),
            result,
            cleanups: self.cleanups.len(),
        }
    }

    fn defer(&mut self, code: Code) {
        let (anchor, scope) = (self.anchor(), self.innermost());
        self.cleanups.push(Cleanup {
            code,
            anchor,
            scope,
            copies: BTreeMap::new(),
        });
    }

    /// The first block on the way to `target`, through the clean-ups in between.
    fn route(&mut self, target: Target) -> BlockId {
        let mut next = target.block;
        for cleanup in self.cleanups.iter_mut().skip(target.cleanups) {
            next = *cleanup.copies.entry(target.block).or_insert_with(|| {
                let cancelling = target.block == self.cancelled.block;
                let placement = if cancelling {
                    Placement::Root
                } else {
                    Placement::After(cleanup.anchor)
                };
                let falls_through = cleanup.code.flow == Flow::FallsThrough;
                self.graph.blocks.push(Block {
                    code: vec![cleanup.code.clone()],
                    end: if falls_through {
                        End::Goto(next)
                    } else {
                        End::Diverge
                    },
                    ..Block::new(placement, cleanup.scope)
                });
                self.graph.blocks.len() - 1
            });
        }
        next
    }

    fn jump(&mut self, target: Target) {
        let first = self.route(target);
        self.end(End::Goto(first));
    }

    /// Ends the block by yielding; the next call goes on in `resume`.
    fn suspend(&mut self, span: Span, resume: BlockId) {
        let (cancel, scope) = (self.route(self.cancelled), self.innermost());
        self.graph.points.push(Point {
            span,
            resume,
            cancel,
            scope,
        });
        self.end(End::Suspend(self.graph.points.len() - 1));
    }

    /// The path to the runtime's support module, for types that stand outside the generated code.
    fn runtime_type(&self, name: &str) -> Type {
        let (runtime, name) = (&self.function.runtime, Ident::new(name, Span::call_site()));
        parse_quote!(#runtime::__private::behavior::#name)
    }
}

impl Resolver<'_, '_> {
    /// The context, as a child takes it.
    fn context(&mut self) -> TokenStream {
        let context = self.mention(self.lowering.context, Access::Reach);
        let mutability = self.lowering.function.context.mutable.then(|| quote!(mut));
        quote!(&#mutability *#context)
    }
}
