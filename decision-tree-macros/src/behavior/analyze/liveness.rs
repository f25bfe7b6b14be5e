//! Which variables may still be read. This decides what a save holds.

use super::Layout;
use crate::behavior::graph::{BlockId, Code, End, Flow, Graph, VarId};

pub type VarSet = fixedbitset::FixedBitSet;

pub struct Liveness {
    /// On the way into each block, before its pattern binds.
    pub on_entry: Vec<VarSet>,
    /// At each suspension, whether it is resumed or cancelled; `None` if it is never reached.
    pub at_point: Vec<Option<VarSet>>,
    reads: Reads,
}

/// The variables that a piece of code makes live, given those that are live after it.
type Reads = fn(&Graph, &Code, &VarSet) -> Vec<VarId>;

impl Liveness {
    pub fn of(graph: &Graph, layout: &Layout) -> Self {
        Self::counting(graph, layout, |_, code, _| {
            let reads = code.uses.iter().filter(|it| it.reads);
            reads.map(|it| it.var).collect()
        })
    }

    /// The same flow, for another idea of what reads a variable.
    pub(super) fn counting(graph: &Graph, layout: &Layout, reads: Reads) -> Self {
        let none = VarSet::with_capacity(graph.vars.len());
        let mut this = Self {
            on_entry: vec![none; graph.blocks.len()],
            at_point: vec![None; graph.points.len()],
            reads,
        };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in layout.reachable.iter().rev() {
                let live = without(
                    this.through(graph, block).swap_remove(0),
                    &graph.blocks[block].binds,
                );
                changed |= live != this.on_entry[block];
                this.on_entry[block] = live;
            }
        }
        for &block in &layout.reachable {
            if let End::Suspend(point) = graph.blocks[block].end {
                this.at_point[point] = Some(this.at_end(graph, block));
            }
        }
        this
    }

    pub fn is_live_at(&self, point: usize, var: VarId) -> bool {
        self.at_point[point]
            .as_ref()
            .is_some_and(|live| live.contains(var))
    }

    /// What is live before each piece of the block's code, and last what is live after them all.
    pub fn through(&self, graph: &Graph, block: BlockId) -> Vec<VarSet> {
        let mut live = self.at_end(graph, block);
        let mut sets = vec![live.clone()];
        for code in graph.blocks[block].code.iter().rev() {
            let read = (self.reads)(graph, code, &live);
            live = without(live, &code.defines);
            for exit in &code.exits {
                live |= without(self.on_entry[exit.target].clone(), &exit.defines);
            }
            live.extend(read);
            sets.push(live.clone());
        }
        sets.reverse();
        sets
    }

    fn at_end(&self, graph: &Graph, block: BlockId) -> VarSet {
        let block = &graph.blocks[block];
        let next = match (block.end, block.code.last()) {
            (End::Goto(next), _) => vec![next],
            (End::Suspend(point), _) => {
                vec![graph.points[point].resume, graph.points[point].cancel]
            }
            (End::Diverge, Some(last)) if last.flow == Flow::Branches => last
                .exits
                .iter()
                .filter(|exit| !exit.is_early)
                .map(|exit| exit.target)
                .collect(),
            (End::Diverge, _) => Vec::new(),
        };
        let mut live = VarSet::with_capacity(graph.vars.len());
        for next in next {
            live |= &self.on_entry[next];
        }
        live
    }
}

fn without(mut set: VarSet, vars: &[VarId]) -> VarSet {
    for &var in vars {
        set.remove(var);
    }
    set
}
