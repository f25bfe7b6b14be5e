//! Where each block's code goes.
//!
//! A block stays where the user wrote it, among their scopes and untyped locals, unless a resumed
//! call can reach it from the side. Then it is a root, which the dispatcher can enter. A root and
//! the blocks written within it are a region.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::behavior::graph::{BlockId, ENTRY, End, Graph, Placement, VarKind};

pub struct Layout {
    /// The blocks that can run, each after one that leads to it.
    pub reachable: Vec<BlockId>,
    pub placement: Vec<Placement>,
    /// The root of each block's region.
    pub region: Vec<BlockId>,
    /// For each anchor, the blocks placed after it.
    pub followers: Vec<Vec<BlockId>>,
    /// In the order they are written.
    pub roots: Vec<BlockId>,
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        let count = graph.blocks.len();
        let (reachable, mut parent) = reach(graph);
        let mut placement: Vec<_> = graph.blocks.iter().map(|block| block.placement).collect();
        for &block in &reachable {
            if let Placement::After(anchor) | Placement::Loop(anchor) = placement[block] {
                parent[block] = anchor;
            }
        }

        let mut region = vec![ENTRY; count];
        loop {
            for &block in &reachable {
                region[block] = if placement[block] == Placement::Root {
                    block
                } else {
                    region[parent[block]]
                };
            }
            let mut promoted = false;
            for (from, to) in jumps(graph, &reachable) {
                if placement[to] != Placement::Root && region[from] != region[to] {
                    placement[to] = Placement::Root;
                    promoted = true;
                }
            }
            if !promoted {
                break;
            }
        }

        let mut followers = vec![Vec::new(); count];
        for &block in &reachable {
            if let Placement::After(anchor) = placement[block] {
                followers[anchor].push(block);
            }
        }
        let mut layout = Self {
            reachable,
            placement,
            region,
            followers,
            roots: Vec::new(),
        };
        layout.roots = layout.order_roots(graph);
        layout
    }

    /// Orders the roots so that jumps go forward, which costs a `break`, rather than back through
    /// the dispatcher. The source's order is kept where type inference depends on it.
    fn order_roots(&self, graph: &Graph) -> Vec<BlockId> {
        let mut later = vec![Vec::new(); graph.blocks.len()];
        let mut back_to = vec![Vec::new(); graph.blocks.len()];
        for (from, to) in
            jumps(graph, &self.reachable).filter(|&(_, to)| self.placement[to] == Placement::Root)
        {
            match graph.blocks[to].placement {
                Placement::Loop(anchor) if anchor != from => back_to[to].push(self.region[from]),
                _ => later[self.region[from]].push(to),
            }
        }
        for &block in &self.reachable {
            for it in graph.blocks[block].uses() {
                if let VarKind::Derived(derivation) = &graph.vars[it.var].kind
                    && self.region[derivation.header] != self.region[block]
                {
                    later[self.region[derivation.header]].push(self.region[block]);
                }
            }
        }
        // Inner loops first, as they turn most often.
        for (header, regions) in back_to.iter().enumerate().rev() {
            for &from in regions {
                if !leads_to(&later, header, from) {
                    later[from].push(header);
                }
            }
        }

        let mut waiting_for = vec![0_usize; later.len()];
        later
            .iter()
            .flatten()
            .for_each(|&root| waiting_for[root] += 1);
        let is_ready =
            |block: &BlockId| self.placement[*block] == Placement::Root && waiting_for[*block] == 0;
        let mut ready: BinaryHeap<_> = self
            .reachable
            .iter()
            .copied()
            .filter(is_ready)
            .map(Reverse)
            .collect();
        let mut order = Vec::new();
        while let Some(Reverse(root)) = ready.pop() {
            order.push(root);
            for &next in &later[root] {
                waiting_for[next] -= 1;
                if waiting_for[next] == 0 {
                    ready.push(Reverse(next));
                }
            }
        }
        order
    }
}

/// The reachable blocks, and for each the block that first led to it.
fn reach(graph: &Graph) -> (Vec<BlockId>, Vec<BlockId>) {
    let mut led_by = vec![None; graph.blocks.len()];
    led_by[ENTRY] = Some(ENTRY);
    let mut reachable = vec![ENTRY];
    let mut visited = 0;
    while let Some(&block) = reachable.get(visited) {
        visited += 1;
        let mut next: Vec<_> = graph.blocks[block].jumps().collect();
        if let End::Suspend(point) = graph.blocks[block].end {
            next.extend([graph.points[point].resume, graph.points[point].cancel]);
        }
        for next in next {
            if led_by[next].is_none() {
                led_by[next] = Some(block);
                reachable.push(next);
            }
        }
    }
    (
        reachable,
        led_by.into_iter().map(Option::unwrap_or_default).collect(),
    )
}

fn jumps(graph: &Graph, blocks: &[BlockId]) -> impl Iterator<Item = (BlockId, BlockId)> {
    blocks
        .iter()
        .flat_map(|&from| graph.blocks[from].jumps().map(move |to| (from, to)))
}

fn leads_to(later: &[Vec<BlockId>], from: BlockId, to: BlockId) -> bool {
    let mut seen = vec![false; later.len()];
    let mut pending = vec![from];
    while let Some(block) = pending.pop() {
        if block == to {
            return true;
        }
        if !std::mem::replace(&mut seen[block], true) {
            pending.extend(&later[block]);
        }
    }
    false
}
