//! The loops that must be lowered again, now that it is known how the body uses them.

use super::{Liveness, Storage, VarSet};
use crate::behavior::{
    graph::{BlockId, ForLoop, Graph, VarId},
    lower::LoopForm,
};

/// What each loop turns out to need, beyond the form it has.
pub fn needs(
    graph: &Graph,
    reachable: &[BlockId],
    liveness: &Liveness,
    storage: &Storage,
) -> Vec<LoopForm> {
    let changes = changes(graph, reachable, liveness);
    let need = |it: &ForLoop| LoopForm {
        derives: it.derivable.iter().any(|&var| storage.stored.contains(var)),
        // Rust allows that only if the local is a reference, whose old value the iterator holds.
        copies: it.borrows.iter().any(|&(list, turns)| {
            changes
                .iter()
                .any(|(changed, live)| *changed == list && live.contains(turns))
        }),
    };
    graph.loops.iter().map(need).collect()
}

/// Each change to a list that some loop borrows, with what is live after it.
fn changes(graph: &Graph, reachable: &[BlockId], liveness: &Liveness) -> Vec<(VarId, VarSet)> {
    let borrows = graph.loops.iter().flat_map(|it| &it.borrows);
    let lists: VarSet = borrows.map(|&(list, _)| list).collect();
    let mut changes = Vec::new();
    for &block in reachable {
        for (index, code) in graph.blocks[block].code.iter().enumerate() {
            for &list in code.changes.iter().filter(|&&var| lists.contains(var)) {
                changes.push((list, liveness.through(graph, block).swap_remove(index + 1)));
            }
            for exit in &code.exits {
                let changed = exit.changes.iter().filter(|&&var| lists.contains(var));
                changes.extend(changed.map(|&list| (list, liveness.on_entry[exit.target].clone())));
            }
        }
    }
    changes
}
