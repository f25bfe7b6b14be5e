//! What a tree and a character both ask of an outline, a vocabulary and knobs.

use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::cell::LazyCell;

use super::{
    expression::{Purpose, Scope, is_name},
    mistakes::{Fault, Mistakes},
    outline::Outline,
    vocabulary::{Deed, Vocabulary},
};
use crate::{Knobs, State, names::BadName, text::Quoted};

const MOST_NODES: usize = 200_000;

/// Checks all but the expressions of nodes and steps, and gives the knobs that those may use.
pub fn all<S: State + ?Sized, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    given: &Knobs,
    mistakes: &mut Mistakes,
) -> Knobs {
    if outline.root.is_none() && mistakes.is_empty() {
        let help = "a tree needs a `root`, and a table such as `[nodes.Tactics]` that it names";
        mistakes.add(Fault::new("the file has no tree").help(help));
    }
    let knobs = knobs(outline, given, mistakes);
    let scope = Scope::new(&words.facts, &knobs);
    for (_, formula) in &outline.derived {
        scope.compile(formula, Purpose::Knob, mistakes);
    }
    meanings(outline, words, &knobs, mistakes);
    targets(outline, words, mistakes);
    size(outline, words, mistakes);
    knobs
}

/// The file's knobs with the values of `given`, those of `given` that the file lacks, and the
/// derived ones, worked out afresh whatever `given` says of them. One with a mistake is 0.
pub fn knobs(outline: &Outline, given: &Knobs, mistakes: &mut Mistakes) -> Knobs {
    let mut knobs = outline.knobs.clone();
    for knob in given.iter() {
        let name = knob.name();
        match outline.knob_spans.get(name) {
            Some(span) if !outline.is_derived(name) => {
                let set = knobs.set(name, knob.value());
                mistakes.take(set.map_err(|error| Fault::at(span.clone(), error)));
            }
            Some(_) => {}
            None => knobs = knobs.with_fixed(name, knob.value()),
        }
    }
    // A stand-in for each, so that a cycle is one mistake and hints know every name.
    for (name, _) in &outline.derived {
        knobs = knobs.with_fixed(name, 0);
    }
    let no_facts = BTreeMap::new();
    for (name, formula) in &outline.derived {
        // An unknown name would have every knob listed for its hint, and for each such formula.
        if formula
            .names()
            .iter()
            .all(|(name, _)| knobs.get(name).is_some())
        {
            let scope = Scope::<()>::new(&no_facts, &knobs);
            let term = scope.compile(formula, Purpose::Knob, &mut Mistakes::default());
            knobs = knobs.with_fixed(name, term.constant().unwrap_or(0));
        }
    }
    knobs
}

/// Each name must have one meaning where it is used.
fn meanings<S: State + ?Sized, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    knobs: &Knobs,
    mistakes: &mut Mistakes,
) {
    for refused in &words.refused {
        mistakes.add(Fault::new(match refused {
            BadName::Empty => "the game's vocabulary has an empty name".into(),
            BadName::Repeated(name) => format!(
                "{} has two meanings: the game's vocabulary defines it twice",
                Quoted(name)
            ),
        }));
    }
    for name in words.facts.keys() {
        if !is_name(name) {
            mistakes.add(Fault::new(format!("no expression could name the game's fact {}", Quoted(name))).help(
                "start with a letter, go on with letters, digits, `_` and `.`, and avoid `and`, `or`, `not`, `true` and `false`",
            ));
        }
        if knobs.get(name).is_some() {
            let message = format!(
                "{} has two meanings: a knob, and a fact of the game",
                Quoted(name)
            );
            let span = outline.knob_spans.get(name).cloned();
            mistakes.add(Fault::at(span, message).help("rename the knob"));
        }
    }
    for node in outline.named() {
        let other = match words.deeds.get(&node.name) {
            Some(Deed::Action(_)) => "an action",
            Some(Deed::Subtree(_)) => "a subtree",
            None => continue,
        };
        let kind = if node.is_step() { "move" } else { "node" };
        let message = format!(
            "{} has two meanings: a {kind}, and {other} of the game",
            Quoted(&node.name)
        );
        mistakes.add(Fault::at(node.span.clone(), message).help(format!("rename the {kind}")));
    }
}

fn targets<S: State + ?Sized, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    mistakes: &mut Mistakes,
) {
    let names: LazyCell<Vec<String>, _> = LazyCell::new(|| {
        let nodes = outline.named().map(|node| &node.name);
        words.deeds.keys().chain(nodes).cloned().collect()
    });
    let (kind, kinds) = if outline.has_moves() {
        ("action, node or move", "actions, nodes and moves")
    } else {
        ("action or node", "actions and nodes")
    };
    for (child, span) in outline.nodes.iter().flat_map(|node| node.mentions()) {
        if child.node.is_none() && !words.deeds.contains_key(&*child.name) {
            let name = Quoted(&child.name);
            let fault = Fault::at(span.clone(), format!("there is no {kind} named {name}"));
            if words
                .motions
                .as_ref()
                .is_some_and(|(notation, _)| notation.parse(&child.name).is_ok())
            {
                mistakes.add(fault.help(format!("this is a motion; give it a name under `[moves]`, or in a step write `press = {name}`")));
            } else {
                mistakes.add_unknown(fault, &child.name, &names, kinds);
            }
        }
    }
}

/// Counts the nodes before any is made, since a few lines can describe 2⁶⁰ of them.
fn size<S: State + ?Sized, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    mistakes: &mut Mistakes,
) {
    let mut sizes = vec![0; outline.nodes.len()];
    for &index in &outline.bottom_up {
        let children = outline.nodes[index].children.iter();
        let below = children.map(|child| match (child.node, words.deeds.get(&*child.name)) {
            (Some(node), _) => sizes[node],
            (None, Some(Deed::Subtree(tree))) => tree.nodes().len(),
            (None, _) => 1,
        });
        sizes[index] = below.fold(1, usize::saturating_add);
    }
    if let Some(root) = outline.root
        && sizes[root] > MOST_NODES
    {
        let (whole, parts) = if outline.has_moves() {
            ("character", "nodes and steps")
        } else {
            ("tree", "nodes")
        };
        let message = format!("this {whole} would have more than {MOST_NODES} {parts}");
        let help = "a node is copied, with all that is below it, under each node that names it";
        mistakes.add(Fault::at(outline.nodes[root].span.clone(), message).help(help));
    }
}
