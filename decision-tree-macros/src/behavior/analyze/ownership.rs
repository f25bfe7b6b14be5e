//! Where a stored variable cannot be used in place, and must be moved into a real Rust variable.

use std::collections::BTreeMap;

use super::{Layout, Liveness, Storage, VarSet};
use crate::behavior::{
    graph::{Access, BlockId, Graph, Use, VarId, VarKind},
    inspect::is_primitive,
};

pub struct Ownership {
    /// For each block, the variables it must own, each with the last piece of code that says so.
    pub until: Vec<BTreeMap<VarId, usize>>,
    /// For each root, the variables that its region moves while a local may be borrowing something. Such a
    /// borrow must be of the Rust variable, not of the field it is about to leave.
    pub contested: Vec<VarSet>,
}

impl Ownership {
    pub fn of(graph: &Graph, layout: &Layout, liveness: &Liveness, storage: &Storage) -> Self {
        let mut this = Self {
            until: vec![BTreeMap::new(); graph.blocks.len()],
            contested: vec![VarSet::new(); graph.blocks.len()],
        };
        for &block in &layout.reachable {
            let live = liveness.through(graph, block);
            let mut owned = owned_until(graph, liveness, block, &live);
            owned.retain(|&var, _| storage.is_in_a_cell(var));
            let mut borrowers = live[0].intersection(&storage.may_borrow);
            if borrowers.any(|var| !matches!(graph.vars[var].kind, VarKind::Temp)) {
                this.contested[layout.region[block]].extend(owned.keys().copied());
            }
            this.until[block] = owned;
        }
        this
    }
}

fn owned_until(
    graph: &Graph,
    liveness: &Liveness,
    block: BlockId,
    live: &[VarSet],
) -> BTreeMap<VarId, usize> {
    let is_copied = |var: VarId| graph.vars[var].ty.as_ref().is_some_and(is_primitive);
    let mut last = BTreeMap::new();
    for (index, code) in graph.blocks[block].code.iter().enumerate() {
        // Rust lets a use move a variable only if nothing reads that value afterwards.
        let may_move = |var| {
            let into_pattern = |to: BlockId| {
                !graph.blocks[to].binds.is_empty() && !liveness.on_entry[to].contains(var)
            };
            !live[index + 1].contains(var)
                || code
                    .uses
                    .iter()
                    .any(|it| it.var == var && it.access == Access::Assign)
                || code.exits.iter().any(|exit| into_pattern(exit.target))
        };
        let must_own = |&&Use { var, access, .. }: &&Use| match access {
            Access::Own => true,
            Access::Reach => false,
            Access::Value if may_move(var) && !is_copied(var) => true,
            _ => !live[index].contains(var) || !live[live.len() - 1].contains(var),
        };
        last.extend(code.uses.iter().filter(must_own).map(|it| (it.var, index)));
    }
    last
}
