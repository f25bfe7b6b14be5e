//! When a field is emptied.
//!
//! A value is dropped by the end of its scope, and at a suspension the state holds exactly the
//! live variables, so that two agents in the same position are equal and hash alike.

use std::mem;

use super::{Home, Layout, Liveness, Storage, VarSet};
use crate::behavior::graph::{BlockId, ENTRY, End, Graph, Placement};

pub struct Clearing {
    /// The fields to empty at the start of each block, innermost first.
    pub on_entry: Vec<Vec<Home>>,
    /// The same before each suspension.
    pub at_point: Vec<Vec<Home>>,
}

impl Clearing {
    pub fn of(graph: &Graph, layout: &Layout, liveness: &Liveness, storage: &Storage) -> Self {
        let none = VarSet::with_capacity(graph.vars.len());
        let mut droppable = vec![none.clone(); graph.blocks.len()];
        let mut touched = droppable.clone();
        for &id in &layout.reachable {
            droppable[id] = droppable_on_entry(graph, id, liveness, storage);
            let block = &graph.blocks[id];
            touched[id].extend(
                block
                    .uses()
                    .map(|it| it.var)
                    .chain(block.code.iter().flat_map(|code| code.declares.clone())),
            );
            touched[id] &= &storage.stored;
        }

        // The variables whose field may be full on the way into each block.
        let mut full = vec![none; graph.blocks.len()];
        full[ENTRY] = &liveness.on_entry[ENTRY] & &storage.stored;
        for (point, live) in graph.points.iter().zip(&liveness.at_point) {
            for entry in [point.resume, point.cancel] {
                full[entry].extend(
                    live.iter()
                        .flat_map(|live| live.intersection(&storage.stored)),
                );
            }
        }
        let full_at_end = |full: &[VarSet], block: BlockId| {
            let mut set = full[block].clone();
            set.difference_with(&droppable[block]);
            set.union_with(&touched[block]);
            set
        };
        let mut changed = true;
        while mem::take(&mut changed) {
            for &block in &layout.reachable {
                let at_end = full_at_end(&full, block);
                for next in graph.blocks[block].jumps() {
                    changed |= !at_end.is_subset(&full[next]);
                    full[next] |= &at_end;
                }
            }
        }

        let mut this = Self {
            on_entry: vec![Vec::new(); graph.blocks.len()],
            at_point: vec![Vec::new(); graph.points.len()],
        };
        for &block in &layout.reachable {
            this.on_entry[block] = fields(
                &(&full[block] & &droppable[block]),
                &liveness.on_entry[block],
                storage,
            );
            if let End::Suspend(point) = graph.blocks[block].end
                && let Some(live) = &liveness.at_point[point]
            {
                this.at_point[point] = fields(&full_at_end(&full, block), live, storage);
            }
        }
        this
    }
}

fn droppable_on_entry(
    graph: &Graph,
    id: BlockId,
    liveness: &Liveness,
    storage: &Storage,
) -> VarSet {
    let (block, live) = (&graph.blocks[id], &liveness.on_entry[id]);
    let mut droppable = VarSet::with_capacity(graph.vars.len());
    if block.placement != Placement::Inline {
        // Emptying once where paths meet saves emptying on each of the paths that follow.
        let may_drop_early =
            block.placement != Placement::Root && live.is_disjoint(&storage.may_borrow);
        droppable.extend(
            storage
                .stored
                .difference(live)
                .filter(|&var| may_drop_early || !graph.is_in_scope(var, block.scope)),
        );
    }
    droppable
}

/// The fields of `stale` that no variable of `live` has.
fn fields(stale: &VarSet, live: &VarSet, storage: &Storage) -> Vec<Home> {
    let mut seen_cells = vec![false; storage.cells.len()];
    let mut seen_counters = vec![false; storage.counters];
    let mut is_first_in_its_field = |home: &Home| match *home {
        Home::Cell { index, .. } => !mem::replace(&mut seen_cells[index], true),
        Home::Counter { index } => !mem::replace(&mut seen_counters[index], true),
    };
    for home in live.ones().filter_map(|var| storage.home[var]) {
        is_first_in_its_field(&home);
    }
    let innermost_first = stale.ones().rev().filter_map(|var| storage.home[var]);
    innermost_first.filter(is_first_in_its_field).collect()
}
