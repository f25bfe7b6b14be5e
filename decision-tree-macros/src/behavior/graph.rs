//! The control-flow graph of a body.
//!
//! Only what suspends is taken apart. Everything else stays as the user wrote it, in pieces of
//! [`Code`] where a [`Hole`] stands for each variable that may be saved and each jump out.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::Type;

pub type BlockId = usize;
pub type VarId = usize;

pub const ENTRY: BlockId = 0;

#[derive(Default)]
pub struct Graph {
    pub blocks: Vec<Block>,
    pub vars: Vec<Var>,
    /// The suspensions in source order. Saves number them from 1.
    pub points: Vec<Point>,
    /// In source order.
    pub children: Vec<RunningChild>,
    /// Those of them that are not lent.
    pub owned: Vec<OwnedChild>,
    /// The `for`s over anything but a call of a child, in source order.
    pub loops: Vec<ForLoop>,
    pub requirements: Vec<Requirement>,
    /// A `#[cfg]` whose answer the graph depends on, and which was not assumed.
    pub undecided: Option<TokenStream>,
    /// The items written at the top level of the body.
    pub items: TokenStream,
    /// The `let`s that every block can see, such as constant sequences. Each is left out unless its
    /// block is reached, as nothing else would give it a type.
    pub prelude: Vec<(BlockId, TokenStream)>,
    /// `#[allow]`s from statements that were taken apart.
    pub lints: Vec<syn::Attribute>,
}

pub struct Block {
    /// The variables that a pattern has bound on the way in.
    pub binds: Vec<VarId>,
    pub code: Vec<Code>,
    pub end: End,
    pub placement: Placement,
    pub scope: Scope,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum End {
    Goto(BlockId),
    /// Yields [`yielded`] and waits at this index of [`Graph::points`].
    Suspend(usize),
    /// The last piece of code never falls through.
    Diverge,
}

/// Where a block's code is written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Placement {
    /// At the only jump to it.
    Inline,
    /// After a labelled block around all that follows its anchor, which closes the user's scopes.
    After(BlockId),
    /// In a `loop` at the end of its anchor.
    Loop(BlockId),
    /// In the dispatcher, where no Rust variable from another block is in scope.
    Root,
}

/// The innermost variable in scope, which fixes all the others.
#[derive(Clone, Copy, Default)]
pub struct Scope(pub Option<VarId>);

#[derive(Clone, Default)]
pub struct Code {
    pub tokens: TokenStream,
    pub uses: Vec<Use>,
    pub declares: Vec<VarId>,
    /// Declared or assigned on every path that falls through.
    pub defines: Vec<VarId>,
    /// Perhaps assigned or lent as `&mut`, on a path that falls through.
    pub changes: Vec<VarId>,
    /// Named in a statement macro that is not known, and so may hold a `let` of that name.
    pub may_rebind: Vec<VarId>,
    pub exits: Vec<Exit>,
    pub flow: Flow,
    /// The keyword it stands for, if that line may otherwise have no code for a debugger to stop at.
    pub keyword: Option<Span>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    FallsThrough,
    /// Made by the lowering, and always takes one of its exits.
    Branches,
    /// Written by the user, and always jumps or panics.
    Diverges,
}

#[derive(Clone)]
pub struct Exit {
    pub target: BlockId,
    /// A jump that the user wrote, which leaves from the middle of the code.
    pub is_early: bool,
    /// Assigned on every path to the jump.
    pub defines: Vec<VarId>,
    /// Perhaps assigned or lent as `&mut` before it.
    pub changes: Vec<VarId>,
}

#[derive(Clone, Copy)]
pub struct Use {
    pub var: VarId,
    pub access: Access,
    /// Whether it may see the value from before this piece of code.
    pub reads: bool,
}

/// What a use may do to a variable, which decides whether it can stay where it is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// A borrow by generated code, perhaps while the name is shadowed.
    Reach,
    /// A borrow, an index or a change in place.
    Borrow,
    /// A copy or a move; only the type could tell.
    Value,
    Assign,
    /// Needs a Rust variable of that name: in a macro, a `move` closure, or before a jump.
    Own,
}

pub struct Var {
    pub ident: Ident,
    pub ty: Option<Type>,
    pub mutable: bool,
    pub kind: VarKind,
    /// What was in scope where it was declared.
    pub outer: Scope,
    /// The first variable declared after its scope closed.
    pub scope_end: VarId,
    pub shadowed: bool,
    /// The local that it is initialised with, whole.
    pub moved_from: Option<VarId>,
}

pub enum VarKind {
    Context,
    Param,
    /// `let name`, where a type can be written. `conditional` is the span of its `#[cfg]`.
    Local {
        conditional: Option<Span>,
    },
    /// Bound by any other pattern.
    Binding,
    /// Made by the lowering.
    Hidden(Role),
    /// How many turns of a `for` have begun.
    Turns,
    /// A value on its way from the branches of an expression to its use. Never saved.
    Temp,
    /// A loop variable, worked out again from the loop's progress wherever it is used.
    Derived(Box<Derivation>),
}

/// What a variable of the lowering's own is for.
pub struct Role {
    /// Its name in a save.
    pub key: &'static str,
    /// What stands for its type in the fingerprint.
    pub type_text: String,
    /// Whether it is a local moved in, whose field it can then take over.
    pub takes_over: bool,
}

pub struct Derivation {
    /// The expression for its value.
    pub code: Code,
    /// The same as a reference into the list, where `code` gives a clone.
    pub in_place: Option<TokenStream>,
    pub header: BlockId,
}

#[derive(Default)]
pub struct ForLoop {
    /// The ordinary variables of its pattern, if they could be derived instead.
    pub derivable: Vec<VarId>,
    /// Each local that it reads on every turn, with its count of turns.
    pub borrows: Vec<(VarId, VarId)>,
}

/// What a save must satisfy, or the generated code itself would panic.
pub struct Requirement {
    pub while_live: VarId,
    /// A `bool`, with holes for saved variables.
    pub holds: TokenStream,
}

pub struct Point {
    pub span: Span,
    pub resume: BlockId,
    pub cancel: BlockId,
    pub scope: Scope,
}

/// A variable that runs as a child at some of [`Graph::points`].
pub struct RunningChild {
    pub var: VarId,
    pub points: Range<usize>,
    pub awaited: bool,
    /// For each `join!` around it, the variable that says whether its lane has ended.
    pub slots: Vec<VarId>,
}

/// A child that is cancelled with its parent, even while it waits for its turn in another variable.
pub struct OwnedChild {
    pub var: VarId,
    /// Where it starts to run.
    pub first_point: usize,
    /// The call that cancels it alone, with the context that its adapters give it.
    pub cancel: Code,
    /// Whether what is moved into `var` may turn out to be a list.
    pub may_be_a_list: bool,
}

impl Graph {
    /// The graph of a rejected body.
    pub fn stub() -> Self {
        let mut entry = Block::new(Placement::Root, Scope::default());
        entry.code.push(Code {
            flow: Flow::Diverges,
            ..Code::default()
        });
        Self {
            blocks: vec![entry],
            ..Self::default()
        }
    }

    pub fn is_in_scope(&self, var: VarId, scope: Scope) -> bool {
        scope
            .0
            .is_some_and(|innermost| (var..self.vars[var].scope_end).contains(&innermost))
    }
}

impl Code {
    /// Generated code that falls through.
    pub fn new(tokens: TokenStream, uses: Vec<Use>) -> Self {
        Self {
            tokens,
            uses,
            ..Self::default()
        }
    }

    pub fn used(&self) -> FixedBitSet {
        self.uses.iter().map(|it| it.var).collect()
    }
}

impl Block {
    pub fn new(placement: Placement, scope: Scope) -> Self {
        Self {
            binds: Vec::new(),
            code: Vec::new(),
            end: End::Diverge,
            placement,
            scope,
        }
    }

    /// The blocks it can jump to within one call.
    pub fn jumps(&self) -> impl Iterator<Item = BlockId> {
        let last = if let End::Goto(target) = self.end {
            Some(target)
        } else {
            None
        };
        self.code
            .iter()
            .flat_map(|code| &code.exits)
            .map(|exit| exit.target)
            .chain(last)
    }

    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.code.iter().flat_map(|code| &code.uses)
    }
}

/// A place in a piece of code that the emitter fills.
#[derive(Clone, Copy)]
pub enum Hole {
    /// A variable, where the user named it.
    Named(VarId),
    /// A variable, where generated code needs it.
    Reached(VarId),
    Exit(BlockId),
}

const HOLE_PREFIX: &str = "__decision_tree_";

impl Hole {
    pub fn at(self, span: Span) -> Ident {
        let (kind, index) = match self {
            Self::Named(var) => ('n', var),
            Self::Reached(var) => ('r', var),
            Self::Exit(block) => ('e', block),
        };
        format_ident!("{HOLE_PREFIX}{kind}{index}", span = span)
    }

    fn parse(ident: &Ident) -> Option<Self> {
        let text = ident.to_string();
        let (kind, index) = text.strip_prefix(HOLE_PREFIX)?.split_at_checked(1)?;
        let index = index.parse().ok()?;
        match kind {
            "n" => Some(Self::Named(index)),
            "r" => Some(Self::Reached(index)),
            "e" => Some(Self::Exit(index)),
            _ => None,
        }
    }

    pub fn fill(
        tokens: TokenStream,
        filling: &mut impl FnMut(Self, Span) -> TokenStream,
    ) -> TokenStream {
        let mut filled = Vec::new();
        for token in tokens {
            match &token {
                TokenTree::Group(group) => {
                    let mut inner =
                        Group::new(group.delimiter(), Self::fill(group.stream(), filling));
                    inner.set_span(group.span());
                    filled.push(inner.into());
                }
                TokenTree::Ident(ident) => match Self::parse(ident) {
                    Some(hole) => filled.extend(filling(hole, ident.span())),
                    None => filled.push(token),
                },
                _ => filled.push(token),
            }
        }
        filled.into_iter().collect()
    }
}

impl ToTokens for Hole {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.at(Span::call_site()).to_tokens(tokens);
    }
}

/// A name that the user's code cannot see.
pub fn hidden(name: impl std::fmt::Display) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// The variable that holds the action between its evaluation and [`End::Suspend`].
pub fn yielded() -> Ident {
    hidden("yielded")
}

/// A span for generated tokens: errors point at `user`, and lints know it is not the user's code.
pub fn beside(user: Span) -> Span {
    Span::mixed_site().located_at(user)
}

/// Moves generated tokens to a span from [`beside`].
pub fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), respan(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(moved).collect()
}
