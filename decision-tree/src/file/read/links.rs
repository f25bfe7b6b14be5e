//! Joins each `do` to the node that it names, and finds the cycles.

use alloc::{format, string::String, vec, vec::Vec};
use std::collections::HashMap;

use crate::{
    file::{
        mistakes::{Fault, Mistakes, Span},
        outline::{Node, Outline},
    },
    text::Quoted,
};

pub fn resolve(outline: &mut Outline, root: Option<(&str, Span)>, mistakes: &mut Mistakes) {
    let names: Vec<String> = outline.nodes.iter().map(|node| node.name.clone()).collect();
    let by_name: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    for child in outline.nodes.iter_mut().flat_map(|node| &mut node.children) {
        child.node = by_name.get(&*child.name).copied();
    }
    if let Some((name, span)) = root {
        outline.root = by_name.get(name).copied();
        if outline.root.is_none() {
            let fault = Fault::at(span, format!("there is no node named {}", Quoted(name)));
            mistakes.add_unknown(fault, name, &names, "nodes");
        }
    }
    outline.bottom_up = bottom_up(&outline.nodes, outline.root, mistakes);
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    /// It is on the path, at this depth.
    Open(usize),
    Done,
}

/// A depth-first search with a stack of its own, since a chain of nodes may be any length.
fn bottom_up(nodes: &[Node], root: Option<usize>, mistakes: &mut Mistakes) -> Vec<usize> {
    let mut visits = vec![Visit::NotYet; nodes.len()];
    let mut order = Vec::with_capacity(nodes.len());
    // Each node on the way down, with how many of its children have been seen.
    let mut path = Vec::new();
    for start in root.into_iter().chain(0..nodes.len()) {
        if let Visit::NotYet = visits[start] {
            visits[start] = Visit::Open(0);
            path.push((start, 0));
        }
        while let Some((node, seen)) = path.last_mut() {
            let Some(child) = nodes[*node].children.get(*seen) else {
                visits[*node] = Visit::Done;
                order.push(*node);
                path.pop();
                continue;
            };
            *seen += 1;
            match child.node.map(|next| (next, visits[next])) {
                Some((next, Visit::NotYet)) => {
                    visits[next] = Visit::Open(path.len());
                    path.push((next, 0));
                }
                Some((_, Visit::Open(depth))) => {
                    mistakes.add(cycle(nodes, &path[depth..], child.span.clone()));
                }
                Some((_, Visit::Done)) | None => {}
            }
        }
    }
    order
}

fn cycle(nodes: &[Node], path: &[(usize, usize)], span: Span) -> Fault {
    const ENDS: usize = 8;
    let quoted = |&(node, _): &(usize, usize)| format!("{}", Quoted(&nodes[node].name));
    let mut steps: Vec<_> = path.iter().take(ENDS).map(quoted).collect();
    let skipped = path.len().saturating_sub(2 * ENDS);
    if skipped > 0 {
        steps.push(format!("({skipped} more)"));
    }
    steps.extend(path.iter().skip(ENDS + skipped).map(quoted));
    steps.push(quoted(&path[0]));
    Fault::at(
        span,
        format!("these nodes form a cycle: {}", steps.join(" -> ")),
    )
    .help("a decision would never end, so a node cannot lead back to itself")
}
