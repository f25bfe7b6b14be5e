//! An outline, a vocabulary and knobs into a character.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    sync::Arc,
    vec,
    vec::Vec,
};
use core::cell::LazyCell;
use std::sync::OnceLock;

use super::{
    playhead::TIMERS,
    stage::{Node, Place, Play, Role, Stage},
    steps::StepMaker,
};
use crate::{
    Controls, DecisionTree, Knobs, State,
    file::{
        check,
        decide::Decider,
        error::{FileError, located},
        expression::Scope,
        fingerprint,
        graft::graft,
        lesson::Lesson,
        mistakes::{Fault, Mistakes},
        outline::{Body, Outline},
        source::Source,
        table::Table,
        vocabulary::Vocabulary,
    },
    hash,
    text::Quoted,
    tree::{arena::Code, question::Choice},
};

/// It bounds the recursion of a tick.
const DEEPEST: usize = 64;
/// For all the `learn` nodes together: their situations times their rows.
const MOST_WEIGHTS: usize = 10_000_000;

pub fn stage<S: State + ?Sized + 'static, R: Default + 'static>(
    source: &Source,
    outline: &Outline,
    words: &Vocabulary<S, R>,
    given: &Knobs,
) -> Result<(Stage<S, R>, Vec<Table>), FileError> {
    let mut mistakes = Mistakes::default();
    let knobs = check::all(outline, words, given, &mut mistakes);
    check_depth(outline, &mut mistakes);
    let roles = roles(source, outline, words, &knobs, &mut mistakes);
    let nodes = outline
        .nodes
        .iter()
        .zip(&roles)
        .filter_map(|(node, role)| match role {
            Role::Node(made) => Some((node.name.clone(), Arc::clone(made))),
            _ => None,
        });
    let nodes = BTreeMap::from_iter(nodes);
    let lessons = Vec::from_iter(
        nodes
            .values()
            .filter_map(|node| node.decider.lesson.clone()),
    );
    let sizes = lessons
        .iter()
        .map(|lesson| lesson.situations().saturating_mul(lesson.rows.len()));
    if mistakes.is_empty() && sizes.fold(0, usize::saturating_add) > MOST_WEIGHTS {
        let fault = Fault::new(format!(
            "the `learn` nodes would have more than {MOST_WEIGHTS} weights"
        ));
        mistakes.add(fault.help("each has one for every row in every situation"));
    }
    mistakes.finish(source)?;

    let code = Vec::from_iter(roles.iter().map(|role| code(role, words)));
    let mut copies = Vec::new();
    let tree = graft(outline, words, &code, |place, node| {
        copies.push((place, &roles[node]))
    });
    let (places, watched) = lay_out(&tree, copies);
    let (tables, unused) = tables(outline, &lessons);
    let stage = Stage {
        shape: shape(outline, &tree, &places),
        tree,
        places,
        watched,
        motions: words.motions.clone(),
        nodes,
        lessons,
        knobs,
        unused_weights: located(source, unused)
            .map(|(mistake, _)| mistake)
            .collect(),
    };
    Ok((stage, tables))
}

fn check_depth(outline: &Outline, mistakes: &mut Mistakes) {
    // The most levels from each node down, and the most of them with a `for`.
    let mut depths = vec![(0, 0); outline.nodes.len()];
    for &index in &outline.bottom_up {
        let node = &outline.nodes[index];
        let below = node
            .children
            .iter()
            .filter_map(|child| Some(depths[child.node?]));
        let (levels, timers) = below.fold((0, 0), |most, next| {
            (next.0.max(most.0), next.1.max(most.1))
        });
        let has_timer = matches!(&node.body, Body::Step(step) if step.limit.is_some());
        depths[index] = (levels + 1, timers + usize::from(has_timer));
    }
    let Some(root) = outline.root else { return };
    let message = match depths[root] {
        (levels, _) if levels > DEEPEST => {
            format!("this character has more than {DEEPEST} levels of nodes and steps")
        }
        (_, timers) if timers > TIMERS => {
            format!("this character has more than {TIMERS} steps with a `for` within each other")
        }
        _ => return,
    };
    mistakes.add(Fault::at(outline.nodes[root].span.clone(), message));
}

/// One for each node of the outline.
fn roles<S: State + ?Sized, R>(
    source: &Source,
    outline: &Outline,
    words: &Vocabulary<S, R>,
    knobs: &Knobs,
    mistakes: &mut Mistakes,
) -> Vec<Role<S>> {
    let scope = Scope::new(&words.facts, knobs);
    let names = LazyCell::new(|| BTreeSet::from_iter(outline.named().map(|node| &*node.name)));
    let can_do = |name: &str| names.contains(name) || words.deeds.contains_key(name);
    let notation = words.motions.as_ref().map(|&(notation, _)| notation);
    let mut steps = StepMaker::new(source, &scope, notation, &can_do);
    let mut learners = Vec::from_iter(
        outline
            .named()
            .filter(|node| node.learns())
            .map(|node| &node.name),
    );
    learners.sort_unstable();

    let roles = outline.nodes.iter().map(|node| match &node.body {
        Body::Step(step) => Role::Step(Arc::new(steps.make(node, step, mistakes))),
        Body::Menu(menu) => Role::Node(Arc::new(Node {
            decider: Decider::compile(node, menu, &scope, mistakes),
            lesson: learners.binary_search(&&node.name).ok(),
            rolls_afresh: node.learns() || menu.keyless.is_some(),
            recorded_as: OnceLock::new(),
        })),
    });
    roles.collect()
}

/// A step with nothing below it is a leaf of the tree, whose action is its first frame.
fn code<S: State + ?Sized + 'static, R: Default + 'static>(
    role: &Role<S>,
    words: &Vocabulary<S, R>,
) -> Code<S, R> {
    let play = match role {
        Role::Step(step) => step.play,
        _ => Play::Through,
    };
    let first: Option<Controls> = match play {
        Play::Through | Play::Repeat => return Code::Condition(Arc::new(|_, _| Choice(Ok(0)))),
        Play::Press(motion) => motion.at(0),
        Play::Hold(controls) => Some(controls),
        Play::Nothing => None,
    };
    let frame = first.zip(words.motions.clone().map(|(_, to_input)| to_input));
    Code::Action(Arc::new(move |state| {
        frame
            .as_ref()
            .map_or_else(R::default, |(controls, to_input)| {
                to_input(state, *controls)
            })
    }))
}

/// `copies` are the places that come from the outline, in order. The rest are the game's.
fn lay_out<S: State + ?Sized, R>(
    tree: &DecisionTree<S, R>,
    copies: Vec<(usize, &Role<S>)>,
) -> (Vec<Place<S>>, Vec<u32>) {
    let mut places: Vec<Place<S>> = Vec::with_capacity(tree.nodes().len());
    let mut watched = Vec::new();
    let mut last_child = vec![None; tree.nodes().len()];
    let mut copies = copies.into_iter().peekable();
    for (node, index) in tree.nodes().zip(0..) {
        let role = match copies.next_if(|&(place, _)| place == index as usize) {
            Some((_, role)) => role.share(),
            None if node.is_leaf() => Role::Action,
            None => Role::Subtree,
        };
        let mut place = Place {
            role,
            parent: None,
            next_sibling: None,
            watched: 0..0,
            timers: 0,
        };
        if let Some(parent) = node.parent().map(|parent| parent.id().index()) {
            place.parent = Some(parent as u32);
            (place.watched, place.timers) = (places[parent].watched.clone(), places[parent].timers);
            if let Some(elder) = last_child[parent].replace(index as usize) {
                places[elder].next_sibling = Some(index);
            }
        }
        let (until, limit) = place.step().map_or((false, false), |step| {
            (step.until.is_some(), step.limit.is_some())
        });
        if until || limit {
            let start = watched.len() as u32;
            watched.extend_from_within(place.watched.start as usize..place.watched.end as usize);
            watched.push(index);
            place.watched = start..watched.len() as u32;
            place.timers += u8::from(limit);
        }
        places.push(place);
    }
    (places, watched)
}

/// The game's subtrees take up places too, so it covers where each of them branches.
fn shape<S: State + ?Sized, R>(
    outline: &Outline,
    tree: &DecisionTree<S, R>,
    places: &[Place<S>],
) -> u32 {
    let subtrees = tree
        .nodes()
        .zip(places)
        .filter(|(_, place)| matches!(place.role, Role::Subtree));
    let branches = subtrees
        .map(|(node, _)| hash::of_key(&[node.id().index() as u64, node.children().len() as u64]));
    (branches.fold(fingerprint::of_shape(outline), hash::absorb) >> 32) as u32
}

/// A table for each lesson, and the weights that fit none.
fn tables(outline: &Outline, lessons: &[Arc<Lesson>]) -> (Vec<Table>, Vec<Fault>) {
    let mut unused = Vec::new();
    let tables = lessons
        .iter()
        .map(|lesson| match outline.weights.get(&lesson.name) {
            Some(written) => Table::written(lesson, written, &mut unused),
            None => Table::new(lesson, []),
        });
    let tables = tables.collect();
    for (name, written) in &outline.weights {
        if lessons
            .binary_search_by_key(&name, |lesson| &lesson.name)
            .is_err()
        {
            unused.push(Fault::at(
                written.span.clone(),
                format!("there is no `learn` node named {}", Quoted(name)),
            ));
        }
    }
    (tables, unused)
}
