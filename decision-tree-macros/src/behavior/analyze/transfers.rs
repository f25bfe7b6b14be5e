//! How each stored variable travels between its field and the code that uses it.
//!
//! It is used where it lies in the state, through a reference, so that a tick does not pay for its
//! size. It becomes a real Rust variable only where it is declared or might be moved, and goes back
//! to its field before control leaves for a place that expects it there.

use std::collections::{BTreeMap, HashMap};

use super::{Clearing, Home, Layout, Liveness, Ownership, Storage, VarSet};
use crate::behavior::graph::{Access, BlockId, Code, End, Graph, Placement, VarId, VarKind};

/// One statement of a region, in the order it is written.
pub enum Op {
    Clear(Home),
    /// Makes a reference to the variable's field.
    Borrow(VarId),
    /// Makes the variable a Rust variable, which is uninitialised unless it `is_live`.
    Take {
        var: VarId,
        is_live: bool,
    },
    /// Moves a Rust variable back to its field.
    Store(VarId),
    /// Works a loop variable out again.
    Derive {
        var: VarId,
        form: Derived,
        borrowed: Vec<VarId>,
    },
    Run(Piece),
    /// Follows a `let` of a stored variable, which is a Rust variable from here.
    Declared(VarId),
    /// Follows a macro that may have hidden the variable behind a `let`.
    RefuseRebinding(VarId),
    Loop {
        header: BlockId,
        body: Vec<Op>,
    },
    /// A labelled block that `follower` is written after.
    Before {
        follower: BlockId,
        body: Vec<Op>,
    },
    Jump(BlockId),
    /// Empties the fields that this point does not hold.
    Tidy(usize),
    Suspend(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Derived {
    /// Under its own name.
    Value,
    /// The same, but it may be a reference into the list, as this code cannot move it.
    InPlace,
    /// Under a name that nothing shadows, for generated code.
    Hidden,
}

/// The piece of code `index` of `block`.
pub struct Piece {
    pub block: BlockId,
    pub index: usize,
    /// The variables that it reaches through a reference to their field.
    pub borrowed: Vec<VarId>,
    /// What stands in the place of each of its jumps.
    pub exits: BTreeMap<BlockId, Vec<Op>>,
}

/// The passes that this one reads.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub graph: &'a Graph,
    pub layout: &'a Layout,
    pub liveness: &'a Liveness,
    pub storage: &'a Storage,
    pub ownership: &'a Ownership,
    pub clearing: &'a Clearing,
}

/// The statements of each region, by its root.
pub fn of(facts: Facts<'_>) -> BTreeMap<BlockId, Vec<Op>> {
    let region = |&root: &BlockId| {
        let mut planner = Planner {
            facts,
            root,
            expected: HashMap::new(),
            references_made: 0,
        };
        (root, planner.block(root, Locals::new()))
    };
    facts.layout.roots.iter().map(region).collect()
}

struct Planner<'a> {
    facts: Facts<'a>,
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

const NEWLY_OWNED: Local = Local::Owned {
    lent: false,
    pinned: false,
};

impl Planner<'_> {
    /// Plans `block` and all that is placed within or after it. The result never falls through.
    fn block(&mut self, mut block: BlockId, mut locals: Locals) -> Vec<Op> {
        let Facts {
            graph,
            layout,
            liveness,
            ownership,
            clearing,
            ..
        } = self.facts;
        let mut ops = Vec::new();
        loop {
            ops.extend(clearing.on_entry[block].iter().copied().map(Op::Clear));
            let live = liveness.through(graph, block);
            let owned_until = &ownership.until[block];
            // First and in order of declaration, so that they drop in Rust's order.
            for &var in owned_until.keys().filter(|&&var| live[0].contains(var)) {
                ops.extend(take(var, true, &mut locals));
            }
            for (index, code) in graph.blocks[block].code.iter().enumerate() {
                let must_own = |var| owned_until.get(&var).is_some_and(|&last| last >= index);
                if !code.exits.is_empty() {
                    ops.extend(self.store_early(&mut locals, &live[index], must_own));
                }
                ops.extend(self.fetch(code, &mut locals, &live[index], must_own));
                ops.extend(self.piece(block, index, &mut locals, &live[index + 1]));
            }

            let next = match graph.blocks[block].end {
                End::Goto(next) => next,
                End::Suspend(point) => break ops.extend(self.suspend(point, &locals)),
                End::Diverge => break,
            };
            let starts_loop = layout.placement[next] == Placement::Loop(block);
            let followers = &layout.followers[block];
            if starts_loop || !followers.is_empty() {
                ops.extend(self.store_early(&mut locals, &live[live.len() - 1], |_| false));
            }
            if starts_loop {
                break ops.push(self.nested_loop(next, locals));
            } else if let Some(&last) = followers.last() {
                ops.extend(self.up_to_last_follower(next, followers, &locals));
                locals.retain(|var, _| self.expected[&last].contains_key(var));
                // What ran inside may have borrowed from any of them.
                let may_lend = self.has_borrowers(&liveness.on_entry[last]);
                locals.values_mut().for_each(|it| it.lend_if(may_lend));
                block = last;
            } else if layout.placement[next] == Placement::Inline {
                block = next;
            } else {
                break ops.extend(self.leave_for(next, &locals));
            }
        }
        ops
    }

    fn has_borrowers(&self, live: &VarSet) -> bool {
        !live.is_disjoint(&self.facts.storage.may_borrow)
    }

    fn up_to_last_follower(
        &mut self,
        first: BlockId,
        followers: &[BlockId],
        locals: &Locals,
    ) -> Vec<Op> {
        let inside = pin(locals);
        self.expected
            .extend(followers.iter().map(|&follower| (follower, inside.clone())));
        let mut body = self.block(first, inside);
        for (position, &follower) in followers.iter().enumerate() {
            body = vec![Op::Before { follower, body }];
            if position + 1 < followers.len() {
                body.extend(self.block(follower, self.expected[&follower].clone()));
            }
        }
        body
    }

    fn nested_loop(&mut self, header: BlockId, mut locals: Locals) -> Op {
        // The loop may move a variable out of its field, so it makes references of its own. But
        // that would end a borrow that a local holds through the old one.
        let borrowers_remain = self.has_borrowers(&self.facts.liveness.on_entry[header]);
        locals.retain(|&var, local| {
            let stays_put = !self.facts.ownership.contested[self.root].contains(var);
            matches!(local, Local::Owned { .. }) || borrowers_remain && stays_put
        });
        self.expected.insert(header, locals.clone());
        let body = self.block(header, pin(&locals));
        Op::Loop { header, body }
    }

    /// Stores what can be stored now, once, rather than on each of the ways out that follow.
    fn store_early(
        &self,
        locals: &mut Locals,
        live: &VarSet,
        must_own: impl Fn(VarId) -> bool,
    ) -> Vec<Op> {
        let borrowers_remain = self.has_borrowers(live);
        let mut stores = Vec::new();
        locals.retain(|&var, local| {
            let is_free = matches!(*local, Local::Owned { lent, pinned: false } if !(lent && borrowers_remain));
            let store = is_free && live.contains(var) && !must_own(var);
            stores.extend(store.then_some(Op::Store(var)));
            !store
        });
        stores
    }

    /// Brings the stored variables that `code` uses into scope.
    fn fetch(
        &mut self,
        code: &Code,
        locals: &mut Locals,
        live: &VarSet,
        must_own: impl Fn(VarId) -> bool,
    ) -> Vec<Op> {
        let Facts {
            graph,
            storage,
            ownership,
            ..
        } = self.facts;
        let used = code.used();
        let bound = code
            .exits
            .iter()
            .flat_map(|exit| &graph.blocks[exit.target].binds);
        let mut introduced = code.declares.iter().chain(bound);
        let may_lend =
            self.has_borrowers(&used) || introduced.any(|&var| storage.may_borrow.contains(var));

        let mut ops = Vec::new();
        for var in used.ones().filter(|&var| storage.is_in_a_cell(var)) {
            let is_named = !graph.vars[var].shadowed
                || code
                    .uses
                    .iter()
                    .any(|it| it.var == var && it.access != Access::Reach);
            let lends_before_a_move =
                may_lend && is_named && ownership.contested[self.root].contains(var);
            if must_own(var) || lends_before_a_move {
                ops.extend(take(var, live.contains(var), locals));
            }
            let local = locals.entry(var).or_insert_with(|| {
                ops.push(Op::Borrow(var));
                self.references_made += 1;
                Local::Borrowed(self.references_made)
            });
            local.lend_if(may_lend);
        }
        ops
    }

    fn piece(
        &mut self,
        block: BlockId,
        index: usize,
        locals: &mut Locals,
        live_after: &VarSet,
    ) -> Vec<Op> {
        let Facts { graph, storage, .. } = self.facts;
        let code = &graph.blocks[block].code[index];
        let mut ops = Vec::new();
        for var in code.used().ones() {
            if let VarKind::Derived(derivation) = &graph.vars[var].kind {
                let forms = derived_forms(code, var, live_after.contains(var));
                ops.extend(forms.map(|form| Op::Derive {
                    var,
                    form,
                    borrowed: borrowed_by(&derivation.code, locals),
                }));
            }
        }
        let mut exits = BTreeMap::new();
        for exit in &code.exits {
            exits
                .entry(exit.target)
                .or_insert_with(|| self.exit(exit.target, locals));
        }
        ops.push(Op::Run(Piece {
            block,
            index,
            borrowed: borrowed_by(code, locals),
            exits,
        }));
        for &var in &code.declares {
            if storage.is_in_a_cell(var) {
                locals.insert(var, NEWLY_OWNED);
                ops.push(Op::Declared(var));
            }
        }
        let is_at_risk = |var: &VarId| {
            (is_owned(locals, *var) || matches!(graph.vars[*var].kind, VarKind::Derived(_)))
                && live_after.contains(*var)
        };
        let at_risk = code.may_rebind.iter().copied().filter(is_at_risk);
        ops.extend(at_risk.map(Op::RefuseRebinding));
        ops
    }

    fn exit(&mut self, target: BlockId, locals: &Locals) -> Vec<Op> {
        match self.facts.layout.placement[target] {
            Placement::Inline => self.block(target, locals.clone()),
            _ => self.leave_for(target, locals),
        }
    }

    fn leave_for(&mut self, target: BlockId, locals: &Locals) -> Vec<Op> {
        if let Some(at_anchor) = self.expected.get_mut(&target) {
            at_anchor.retain(|var, local| {
                matches!(local, Local::Owned { .. }) || locals.get(var) == Some(local)
            });
        }
        let live = &self.facts.liveness.on_entry[target];
        let at_anchor = self.expected.get(&target);
        let stays_owned = |var| at_anchor.is_some_and(|at_anchor| is_owned(at_anchor, var));
        let mut ops = store_all(locals, |var| live.contains(var) && !stays_owned(var));
        ops.push(Op::Jump(target));
        ops
    }

    fn suspend(&self, point: usize, locals: &Locals) -> Vec<Op> {
        let mut ops = vec![Op::Tidy(point)];
        ops.extend(store_all(locals, |var| {
            self.facts.liveness.is_live_at(point, var)
        }));
        ops.push(Op::Suspend(point));
        ops
    }
}

impl Local {
    fn lend_if(&mut self, may_lend: bool) {
        if let Self::Owned { lent, .. } = self {
            *lent |= may_lend;
        }
    }
}

fn derived_forms(code: &Code, var: VarId, is_read_later: bool) -> impl Iterator<Item = Derived> {
    let is_used =
        |how: &dyn Fn(Access) -> bool| code.uses.iter().any(|it| it.var == var && how(it.access));
    let stays_put = is_read_later && !is_used(&|access| access == Access::Own);
    let named = if stays_put {
        Derived::InPlace
    } else {
        Derived::Value
    };
    let hidden = is_used(&|access| access == Access::Reach).then_some(Derived::Hidden);
    hidden
        .into_iter()
        .chain(is_used(&|access| access != Access::Reach).then_some(named))
}

fn take(var: VarId, is_live: bool, locals: &mut Locals) -> Option<Op> {
    (!is_owned(locals, var)).then(|| {
        locals.insert(var, NEWLY_OWNED);
        Op::Take { var, is_live }
    })
}

fn store_all(locals: &Locals, is_wanted: impl Fn(VarId) -> bool) -> Vec<Op> {
    let is_stored = |var: &VarId| is_owned(locals, *var) && is_wanted(*var);
    let stored = locals.keys().copied().filter(is_stored);
    stored.map(Op::Store).collect()
}

fn borrowed_by(code: &Code, locals: &Locals) -> Vec<VarId> {
    let is_borrowed = |var: &VarId| matches!(locals.get(var), Some(Local::Borrowed(_)));
    code.used().ones().filter(is_borrowed).collect()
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
