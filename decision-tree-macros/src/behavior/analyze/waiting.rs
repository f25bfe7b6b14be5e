//! The children that wait in a variable for their turn, which a cancelled parent must cancel too.
//!
//! They are live already, so this changes nothing about what is saved.

use std::{cmp::Reverse, collections::BTreeMap, iter};

use super::{Layout, Liveness, VarSet};
use crate::behavior::graph::{Access, Code, ENTRY, Graph, Use, VarId, VarKind};

/// For each variable, the last declared first, and the index of the owned child that it may become:
/// the points at which it waits, numbered as in a save.
pub type Waiting = BTreeMap<(Reverse<VarId>, usize), Vec<usize>>;

pub fn of(graph: &Graph, layout: &Layout, liveness: &Liveness) -> Waiting {
    let mut becomes = BTreeMap::<_, Vec<_>>::new();
    for (index, child) in graph.owned.iter().enumerate() {
        let source = |&var: &VarId| graph.vars[var].moved_from;
        for var in iter::successors(source(&child.var), source) {
            becomes.entry(var).or_default().push(index);
        }
    }
    let ahead = Liveness::counting(graph, layout, moves_towards_a_child);
    let mut waiting = Waiting::new();
    for ((point, live), (_, ahead)) in iter::zip(by_point(liveness), by_point(&ahead)) {
        for var in ahead.intersection(live) {
            let Some(children) = becomes.get(&var) else {
                continue;
            };
            // Of several, the next in the source.
            let is_later = |&&index: &&usize| graph.owned[index].first_point >= point;
            let index = *children.iter().find(is_later).unwrap_or(&children[0]);
            let child = &graph.owned[index];
            let is_known = |it: &Use| it.var == child.var || is_settled(graph, live, it);
            if child.cancel.uses.iter().all(is_known) {
                waiting
                    .entry((Reverse(var), index))
                    .or_default()
                    .push(point);
            }
        }
    }
    waiting
}

fn moves_towards_a_child(graph: &Graph, code: &Code, ahead: &VarSet) -> Vec<VarId> {
    let will_run =
        |&&var: &&VarId| ahead.contains(var) || matches!(graph.vars[var].kind, VarKind::Hidden(_));
    let declared = code.declares.iter().filter(will_run);
    declared
        .filter_map(|&var| graph.vars[var].moved_from)
        .collect()
}

/// Whether a variable that a `with` names has the value already that it will have then.
fn is_settled(graph: &Graph, live: &VarSet, it: &Use) -> bool {
    let var = &graph.vars[it.var];
    matches!(var.kind, VarKind::Context)
        || (live.contains(it.var) && var.ty.is_some() && !var.mutable && it.access != Access::Own)
}

/// The start, and each suspension that is reached.
fn by_point(liveness: &Liveness) -> impl Iterator<Item = (usize, &VarSet)> {
    let suspensions = liveness.at_point.iter().map(Option::as_ref);
    let sets = iter::once(Some(&liveness.on_entry[ENTRY])).chain(suspensions);
    sets.enumerate()
        .filter_map(|(point, live)| Some((point, live?)))
}
