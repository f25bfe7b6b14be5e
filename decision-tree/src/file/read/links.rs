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
    let named = outline
        .nodes
        .iter()
        .zip(0..)
        .filter(|(node, _)| node.is_named);
    let (names, indices): (Vec<_>, Vec<_>) = named
        .map(|(node, index)| (node.name.clone(), index))
        .unzip();
    let by_name: HashMap<&str, usize> = names.iter().map(String::as_str).zip(indices).collect();
    for child in outline.nodes.iter_mut().flat_map(|node| &mut node.children) {
        child.node = child.node.or_else(|| by_name.get(&*child.name).copied());
    }
    if let Some((name, span)) = root {
        outline.root = by_name.get(name).copied();
        if outline.root.is_none() {
            let (kind, kinds) = if outline.has_moves() {
                ("node or move", "nodes and moves")
            } else {
                ("node", "nodes")
            };
            let fault = Fault::at(span, format!("there is no {kind} named {}", Quoted(name)));
            mistakes.add_unknown(fault, name, &names, kinds);
        }
    }

    let nodes = &outline.nodes;
    let starts = outline.root.into_iter().chain(by_position(nodes));
    let link = |node: usize, nth: usize| {
        nodes[node]
            .children
            .get(nth)
            .map(|child| (child.node, &child.span))
    };
    outline.bottom_up = bottom_up(nodes.len(), starts, link, |path, span| {
        let name = |node: usize| nodes[node].is_named.then_some(&*nodes[node].name);
        let (kinds, help) = if nodes[path[0].0].is_step() || nodes[path[path.len() - 1].0].is_step()
        {
            (
                "moves",
                "a move cannot lead back to itself; to play one again and again, `repeat` it from another move",
            )
        } else {
            (
                "nodes",
                "a decision would never end, so a node cannot lead back to itself",
            )
        };
        mistakes.add(cycle(kinds, path, name, span).help(help));
    });
}

/// The named nodes. A search from them reaches every step.
fn by_position(nodes: &[Node]) -> impl Iterator<Item = usize> {
    (0..nodes.len()).filter(|&index| nodes[index].is_named)
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    /// It is on the path, at this depth.
    Open(usize),
    Done,
}

/// Each thing on the way down, with how many of its links have been followed.
type Path = [(usize, usize)];

/// Orders `count` things so that each comes after those that it links to. `link` gives a thing's
/// nth link, which may lead nowhere, with where it is written.
///
/// It is a depth-first search with a stack of its own, since a chain may be any length.
pub fn bottom_up<'a>(
    count: usize,
    starts: impl Iterator<Item = usize>,
    link: impl Fn(usize, usize) -> Option<(Option<usize>, &'a Span)>,
    mut report_cycle: impl FnMut(&Path, Span),
) -> Vec<usize> {
    let mut visits = vec![Visit::NotYet; count];
    let mut order = Vec::with_capacity(count);
    let mut path = Vec::new();
    for start in starts {
        if let Visit::NotYet = visits[start] {
            visits[start] = Visit::Open(0);
            path.push((start, 0));
        }
        while let Some((thing, seen)) = path.last_mut() {
            let Some((next, span)) = link(*thing, *seen) else {
                visits[*thing] = Visit::Done;
                order.push(*thing);
                path.pop();
                continue;
            };
            *seen += 1;
            match next.map(|next| (next, visits[next])) {
                Some((next, Visit::NotYet)) => {
                    visits[next] = Visit::Open(path.len());
                    path.push((next, 0));
                }
                Some((_, Visit::Open(depth))) => report_cycle(&path[depth..], span.clone()),
                Some((_, Visit::Done)) | None => {}
            }
        }
    }
    order
}

/// Shows a long one by its ends, and leaves out the things that have no name.
pub fn cycle<'a>(
    kinds: &str,
    path: &Path,
    name: impl Fn(usize) -> Option<&'a str>,
    span: Span,
) -> Fault {
    const ENDS: usize = 8;
    let quoted = |&(thing, _): &(usize, usize)| Some(format!("{}", Quoted(name(thing)?)));
    let mut steps: Vec<_> = path.iter().take(ENDS).filter_map(quoted).collect();
    let skipped = path.len().saturating_sub(2 * ENDS);
    if skipped > 0 {
        steps.push(format!("({skipped} more)"));
    }
    steps.extend(path.iter().skip(ENDS + skipped).filter_map(quoted));
    steps.extend(quoted(&path[0]));
    Fault::at(
        span,
        format!("these {kinds} form a cycle: {}", steps.join(" -> ")),
    )
}
