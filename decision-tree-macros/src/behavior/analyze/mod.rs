//! What the emitter needs to know about a graph. The last mistakes are found here.

mod checks;
mod clearing;
mod layout;
mod liveness;
mod ownership;
mod storage;

pub use self::{
    clearing::Clearing,
    layout::Layout,
    liveness::{Liveness, VarSet},
    ownership::Ownership,
    storage::{Home, Storage},
};
use super::graph::Graph;
use crate::diagnostics::Diagnostics;

pub struct Analysis {
    pub layout: Layout,
    pub liveness: Liveness,
    pub storage: Storage,
    pub ownership: Ownership,
    pub clearing: Clearing,
}

pub fn analyze(graph: &Graph, errors: &mut Diagnostics) -> Analysis {
    let layout = Layout::of(graph);
    let liveness = Liveness::of(graph, &layout);
    let storage = Storage::of(graph, &layout, &liveness);
    checks::check(graph, &liveness, &storage, errors);
    let clearing = Clearing::of(graph, &layout, &liveness, &storage);
    Analysis {
        ownership: Ownership::of(graph, &layout, &liveness, &storage),
        layout,
        liveness,
        storage,
        clearing,
    }
}
