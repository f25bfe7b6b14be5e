//! An outline, a vocabulary and knobs into a tree.

use alloc::{borrow::Cow, format, string::String, sync::Arc, vec, vec::Vec};
use core::cell::LazyCell;

use super::{
    FileError, Source, Vocabulary,
    decide::Decider,
    explain,
    expression::{Scope, is_name},
    mistakes::{Fault, Mistakes},
    outline::Outline,
    vocabulary::Deed,
};
use crate::{
    DecisionTree, Knobs, State,
    hint::near,
    text::Quoted,
    tree::{
        arena::{Code, Condition},
        draft::Draft,
    },
};

const MOST_NODES: usize = 200_000;

/// `mistakes` has those that were found in reading `outline`.
pub fn tree<S: State + ?Sized + 'static, R>(
    source: &Source,
    outline: &Outline,
    words: &Vocabulary<S, R>,
    given: &Knobs,
    mut mistakes: Mistakes,
) -> Result<DecisionTree<S, R>, FileError> {
    if outline.root.is_none() && mistakes.is_empty() {
        let help = "a tree needs a `root`, and a table such as `[nodes.Tactics]` that it names";
        mistakes.add(Fault::new("the file has no tree").help(help));
    }
    let knobs = merge(outline, given, &mut mistakes);
    check_meanings(outline, words, &knobs, &mut mistakes);
    check_targets(outline, words, &mut mistakes);
    check_size(outline, words, &mut mistakes);
    let scope = Scope::new(&words.facts, &knobs);
    let nodes = outline.nodes.iter();
    let deciders = nodes.map(|node| Decider::compile(node, &scope, &mut mistakes));
    let deciders = Vec::from_iter(deciders);
    mistakes.finish(source)?;
    let conditions = Vec::from_iter(deciders.into_iter().map(Decider::into_condition));
    Ok(graft(outline, words, &conditions))
}

/// The file's knobs with the values of `given`, and those of `given` that the file lacks.
fn merge(outline: &Outline, given: &Knobs, mistakes: &mut Mistakes) -> Knobs {
    let mut knobs = outline.knobs.clone();
    let left_out: LazyCell<Vec<String>, _> = LazyCell::new(|| {
        let names = outline.knob_spans.keys();
        names
            .filter(|name| given.get(name).is_none())
            .cloned()
            .collect()
    });
    for knob in given.iter() {
        let name = knob.name();
        if let Some(span) = outline.knob_spans.get(name) {
            let set = knobs.set(name, knob.value());
            mistakes.take(set.map_err(|error| Fault::at(span.clone(), error)));
        } else if let Some(meant) = near(name, &left_out) {
            // Otherwise the slip would go unseen, and the file's own value be used.
            let message = format!(
                "the game gave a knob named {}, which the file lacks",
                Quoted(name)
            );
            let fault = Fault::at(outline.knob_spans[meant].clone(), message);
            mistakes.add(fault.hint(name, &left_out, "knobs"));
        } else {
            knobs = knobs.with_fixed(name, knob.value());
        }
    }
    knobs
}

/// Each name must have one meaning where it is used.
fn check_meanings<S: State + ?Sized, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    knobs: &Knobs,
    mistakes: &mut Mistakes,
) {
    for name in &words.repeated {
        let message = format!(
            "{} has two meanings: the game's vocabulary defines it twice",
            Quoted(name)
        );
        mistakes.add(Fault::new(message));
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
    for node in &outline.nodes {
        let other = match words.deeds.get(&node.name) {
            Some(Deed::Action(_)) => "an action",
            Some(Deed::Subtree(_)) => "a subtree",
            None => continue,
        };
        let message = format!(
            "{} has two meanings: a node, and {other} of the game",
            Quoted(&node.name)
        );
        mistakes.add(Fault::at(node.span.clone(), message).help("rename the node"));
    }
}

fn check_targets<S: State + ?Sized, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    mistakes: &mut Mistakes,
) {
    let names: LazyCell<Vec<String>, _> = LazyCell::new(|| {
        let nodes = outline.nodes.iter().map(|node| &node.name);
        words.deeds.keys().chain(nodes).cloned().collect()
    });
    for node in &outline.nodes {
        for (position, span) in node.rows.iter().filter_map(|row| row.child.as_ref()) {
            let child = &node.children[*position];
            if child.node.is_none() && !words.deeds.contains_key(&*child.name) {
                let message = format!("there is no action or node named {}", Quoted(&child.name));
                let fault = Fault::at(span.clone(), message);
                mistakes.add_unknown(fault, &child.name, &names, "actions and nodes");
            }
        }
    }
}

/// Counts the nodes before any is made, since a few lines can describe 2⁶⁰ of them.
fn check_size<S: State + ?Sized, R>(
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
        let message = format!("this tree would have more than {MOST_NODES} nodes");
        mistakes
            .add(Fault::at(outline.nodes[root].span.clone(), message).help(
                "a node is copied, with all that is below it, under each node that names it",
            ));
    }
}

/// Writes out the tree of a checked outline. The copies of a node share its condition.
fn graft<S: State + ?Sized + 'static, R>(
    outline: &Outline,
    words: &Vocabulary<S, R>,
    conditions: &[Arc<Condition<S>>],
) -> DecisionTree<S, R> {
    let sources: Vec<_> = outline.nodes.iter().map(explain::source).collect();
    let mut draft = Draft::new();
    let enter = |draft: &mut Draft<S, R>, index: usize| {
        let node = &outline.nodes[index];
        let code = Code::Condition(Arc::clone(&conditions[index]));
        draft.push(Cow::Owned(node.name.clone()), code);
        draft.set_source(Arc::clone(&sources[index]));
        node.children.iter()
    };
    let mut path = Vec::from_iter(outline.root.map(|root| enter(&mut draft, root)));
    while let Some(children) = path.last_mut() {
        let Some(child) = children.next() else {
            path.pop();
            if !path.is_empty() {
                draft.step_out();
            }
            continue;
        };
        if let Some(node) = child.node {
            path.push(enter(&mut draft, node));
            continue;
        }
        let name = Cow::Owned(String::from(&*child.name));
        match &words.deeds[&*child.name] {
            Deed::Action(action) => draft.push(name, Code::Action(Arc::clone(action))),
            Deed::Subtree(tree) => draft.graft(name, tree),
        };
    }
    draft.finish().expect("the outline was checked")
}
