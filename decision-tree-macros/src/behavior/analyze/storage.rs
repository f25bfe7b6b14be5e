//! Which variables live in the state, and in which of its fields.

use std::collections::HashMap;

use syn::{Type, ext::IdentExt};

use super::{Layout, Liveness, VarSet};
use crate::behavior::{
    graph::{Access, Block, ENTRY, Graph, Placement, VarId, VarKind},
    inspect::canonical_text,
};

pub struct Storage {
    pub home: Vec<Option<Home>>,
    /// The variables with a home.
    pub stored: VarSet,
    /// The variables that might borrow from a stored one.
    pub may_borrow: VarSet,
    /// For each cell, the types it can hold.
    pub cells: Vec<Vec<Type>>,
    pub counters: usize,
    /// The variables that some point holds, in source order.
    pub saved: Vec<SavedLocal>,
}

/// A field of the state. Fields are used like a stack, so variables whose scopes do not overlap
/// share one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Home {
    /// `__cell0: __DudeCell0<Action, Rush>`, an enum that may also be empty.
    Cell { index: usize, variant: usize },
    /// `__turns0: u64`, zero when unused.
    Counter { index: usize },
}

pub struct SavedLocal {
    pub var: VarId,
    /// Its name in a save.
    pub key: String,
    /// The first and last of each run of points that hold it; the start is point 0.
    pub held_at: Vec<(usize, usize)>,
}

impl Home {
    /// The same value for all homes in one field.
    pub fn field(self) -> Self {
        match self {
            Self::Cell { index, .. } => Self::Cell { index, variant: 0 },
            counter @ Self::Counter { .. } => counter,
        }
    }
}

impl Storage {
    pub fn of(graph: &Graph, layout: &Layout, liveness: &Liveness) -> Self {
        let stored = stored_variables(graph, layout, liveness);
        let mut may_borrow = VarSet::with_capacity(graph.vars.len());
        may_borrow.extend(stored.zeroes().filter(|&var| {
            !matches!(graph.vars[var].kind, VarKind::Context | VarKind::Derived(_))
        }));
        let saved = saved_locals(graph, liveness, &stored);
        let mut this = Self {
            home: Vec::new(),
            stored,
            may_borrow,
            cells: Vec::new(),
            counters: 0,
            saved,
        };
        this.assign_homes(graph, &successions(graph, layout, liveness));
        this
    }

    pub fn is_in_a_cell(&self, var: VarId) -> bool {
        matches!(self.home[var], Some(Home::Cell { .. }))
    }

    fn assign_homes(&mut self, graph: &Graph, successions: &[Option<VarId>]) {
        let mut variants = HashMap::new();
        // The cells and counters in use while each variable is the innermost in scope.
        let mut in_use: Vec<(usize, usize)> = Vec::new();
        for (id, var) in graph.vars.iter().enumerate() {
            let (mut cells, mut counters) = var.outer.0.map_or((0, 0), |outer| in_use[outer]);
            self.home.push(match (&var.kind, &var.ty) {
                _ if !self.stored.contains(id) => None,
                (VarKind::Turns, _) => {
                    counters += 1;
                    self.counters = self.counters.max(counters);
                    Some(Home::Counter {
                        index: counters - 1,
                    })
                }
                (_, Some(ty)) => {
                    let index = match successions[id].and_then(|earlier| self.home[earlier]) {
                        Some(Home::Cell { index, .. }) => index,
                        _ => {
                            cells += 1;
                            cells - 1
                        }
                    };
                    self.cells.resize(self.cells.len().max(cells), Vec::new());
                    let variant = *variants
                        .entry(format!("{index} {}", canonical_text(ty)))
                        .or_insert_with(|| {
                            self.cells[index].push(ty.clone());
                            self.cells[index].len() - 1
                        });
                    Some(Home::Cell { index, variant })
                }
                (_, None) => None,
            });
            in_use.push((cells, counters));
        }
    }
}

/// For each child or list that is moved out of a local for good, that local. They share a field,
/// or a behaviour that wraps another would be twice its size.
fn successions(graph: &Graph, layout: &Layout, liveness: &Liveness) -> Vec<Option<VarId>> {
    let blocks = || {
        layout
            .reachable
            .iter()
            .map(|&id| (&graph.blocks[id], &liveness.on_entry[id]))
    };
    let moves = blocks()
        .flat_map(|(block, _)| &block.code)
        .filter_map(|code| match (&code.declares[..], &code.uses[..]) {
            (&[new], &[old])
                if matches!(&graph.vars[new].kind, VarKind::Hidden(role) if role.takes_over) =>
            {
                Some((new, old.var))
            }
            _ => None,
        });
    let is_clean_handover = |&(new, old): &(VarId, VarId)| {
        let overlaps = |(block, live): (&Block, &VarSet)| {
            live.contains(new) && (live.contains(old) || block.uses().any(|it| it.var == old))
        };
        !blocks().any(overlaps)
    };
    let mut earlier = vec![None; graph.vars.len()];
    for (new, old) in moves.filter(is_clean_handover) {
        earlier[new] = Some(old);
    }
    earlier
}

/// The variables that cannot simply be Rust locals, because they are needed outside the region
/// that declares them.
fn stored_variables(graph: &Graph, layout: &Layout, liveness: &Liveness) -> VarSet {
    let mut declared_in = vec![None; graph.vars.len()];
    for &id in &layout.reachable {
        let block = &graph.blocks[id];
        for &var in block
            .binds
            .iter()
            .chain(block.code.iter().flat_map(|code| &code.declares))
        {
            declared_in[var] = Some(layout.region[id]);
        }
    }
    let mut stored = VarSet::with_capacity(graph.vars.len());
    for &id in &layout.reachable {
        if layout.placement[id] == Placement::Root {
            stored |= &liveness.on_entry[id];
        }
        for it in graph.blocks[id].uses() {
            if it.access == Access::Reach || declared_in[it.var] != Some(layout.region[id]) {
                stored.insert(it.var);
            }
        }
    }
    for (id, var) in graph.vars.iter().enumerate() {
        if matches!(
            var.kind,
            VarKind::Context | VarKind::Temp | VarKind::Derived(_)
        ) {
            stored.remove(id);
        }
    }
    stored
}

fn saved_locals(graph: &Graph, liveness: &Liveness, stored: &VarSet) -> Vec<SavedLocal> {
    let mut held_at = vec![Vec::new(); graph.vars.len()];
    let points = [Some(&liveness.on_entry[ENTRY])]
        .into_iter()
        .chain(liveness.at_point.iter().map(Option::as_ref));
    for (point, live) in points.enumerate() {
        for var in live.iter().flat_map(|live| live.intersection(stored)) {
            let runs = &mut held_at[var];
            match runs.last_mut() {
                Some((_, last)) if *last + 1 == point => *last = point,
                _ => runs.push((point, point)),
            }
        }
    }

    let mut namesakes = HashMap::<_, usize>::new();
    let saved = held_at
        .into_iter()
        .enumerate()
        .filter(|(_, runs)| !runs.is_empty())
        .map(|(var, held_at)| {
            let name = match &graph.vars[var].kind {
                VarKind::Hidden(role) => role.key.to_owned(),
                VarKind::Turns => "for".to_owned(),
                _ => graph.vars[var].ident.unraw().to_string(),
            };
            let nth = namesakes.entry(name.clone()).or_default();
            *nth += 1;
            let key = match nth {
                1 => name,
                _ => format!("{name}#{nth}"),
            };
            SavedLocal { var, key, held_at }
        });
    saved.collect()
}
