//! What the emitter needs to know about a graph. The last mistakes are found here.

mod checks;
mod clearing;
mod layout;
mod liveness;
mod ownership;
mod storage;
mod transfers;

use std::collections::BTreeMap;

pub use self::{
    clearing::Clearing,
    layout::Layout,
    liveness::{Liveness, VarSet},
    ownership::Ownership,
    storage::{Home, Storage},
    transfers::{Op, Piece},
};
use super::graph::{BlockId, Graph};
use crate::diagnostics::Diagnostics;

pub struct Analysis {
    pub layout: Layout,
    pub liveness: Liveness,
    pub storage: Storage,
    pub clearing: Clearing,
    /// The statements of each region, by its root.
    pub regions: BTreeMap<BlockId, Vec<Op>>,
}

pub fn analyze(graph: &Graph, errors: &mut Diagnostics) -> Analysis {
    let layout = Layout::of(graph);
    let liveness = Liveness::of(graph, &layout);
    let storage = Storage::of(graph, &layout, &liveness);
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
    Analysis {
        regions,
        layout,
        liveness,
        storage,
        clearing,
    }
}
