//! What the emitter needs to know about a graph. The last mistakes are found here.

mod checks;
mod clearing;
mod layout;
mod liveness;
mod ownership;
mod revisions;
mod storage;
mod transfers;
mod waiting;

use std::collections::BTreeMap;

pub use self::{
    clearing::Clearing,
    layout::Layout,
    liveness::{Liveness, VarSet},
    ownership::Ownership,
    storage::{Home, Storage},
    transfers::{Derived, Op, Piece},
};
use super::{
    graph::{BlockId, Graph},
    lower::LoopForm,
};
use crate::diagnostics::Diagnostics;

pub struct Analysis {
    pub layout: Layout,
    pub liveness: Liveness,
    pub storage: Storage,
    pub clearing: Clearing,
    pub waiting: waiting::Waiting,
    /// The statements of each region, by its root.
    pub regions: BTreeMap<BlockId, Vec<Op>>,
}

/// Fails with what each loop needs, if some must be lowered again in another form.
pub fn analyze(graph: &Graph, errors: &mut Diagnostics) -> Result<Analysis, Vec<LoopForm>> {
    let layout = Layout::of(graph);
    let liveness = Liveness::of(graph, &layout);
    let storage = Storage::of(graph, &layout, &liveness);
    let needs = revisions::needs(graph, &layout.reachable, &liveness, &storage);
    if needs.iter().any(|need| *need != LoopForm::default()) {
        return Err(needs);
    }
    checks::check(graph, &liveness, &storage, errors);
    let clearing = Clearing::of(graph, &layout, &liveness, &storage);
    let regions = transfers::of(transfers::Facts {
        graph,
        layout: &layout,
        liveness: &liveness,
        storage: &storage,
        ownership: &Ownership::of(graph, &layout, &liveness, &storage),
        clearing: &clearing,
    });
    Ok(Analysis {
        regions,
        waiting: waiting::of(graph, &layout, &liveness),
        layout,
        liveness,
        storage,
        clearing,
    })
}
