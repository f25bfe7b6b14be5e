//! An outline, a vocabulary and knobs into a tree.

use alloc::{format, sync::Arc, vec::Vec};

use super::{
    check,
    decide::{Decider, Roll, Row},
    error::FileError,
    explain::Minutes,
    expression::{Expr, Scope, Term},
    graft::graft,
    mistakes::{Fault, Mistakes},
    outline::{Kind, Outline},
    source::Source,
    vocabulary::Vocabulary,
};
use crate::{
    DecisionTree, Knobs, State,
    text::Quoted,
    tree::{
        arena::{Code, Condition},
        question::{Choice, Question},
    },
};

/// `mistakes` has those that were found in reading `outline`.
pub fn tree<S: State + ?Sized + 'static, R>(
    source: &Source,
    outline: &Outline,
    words: &Vocabulary<S, R>,
    given: &Knobs,
    mut mistakes: Mistakes,
) -> Result<DecisionTree<S, R>, FileError> {
    let knobs = check::all(outline, words, given, &mut mistakes);
    refuse_what_needs_a_playhead(outline, &mut mistakes);
    let scope = Scope::new(&words.facts, &knobs);
    let nodes = outline.nodes.iter();
    let deciders =
        nodes.filter_map(|node| Some(Decider::compile(node, node.menu()?, &scope, &mut mistakes)));
    let deciders = Vec::from_iter(deciders);
    mistakes.finish(source)?;
    let code = Vec::from_iter(
        deciders
            .into_iter()
            .map(|node| Code::Condition(condition(node))),
    );
    Ok(graft(outline, words, &code, |_, _| {}))
}

fn refuse_what_needs_a_playhead(outline: &Outline, mistakes: &mut Mistakes) {
    let keyless = outline
        .nodes
        .iter()
        .filter_map(|node| node.menu()?.keyless.clone());
    keyless.for_each(|span| mistakes.add(Fault::keyless(span)));
    if let Some(node) = outline.named().find(|node| node.is_step() || node.learns()) {
        let what = if node.is_step() {
            "a move"
        } else {
            "a `learn` node"
        };
        let message = format!("{} is {what}, which a tree cannot have", Quoted(&node.name));
        let help = "make a character of this file, with `TreeFile::character`";
        mistakes.add(Fault::at(node.span.clone(), message).help(help));
    }
}

/// The commonest nodes get functions of their own, so that the walk does not ask which they are.
fn condition<S: State + ?Sized + 'static>(node: Decider<S>) -> Arc<Condition<S>> {
    match (node.kind, &node.rows[..]) {
        (
            Kind::First,
            [
                Row {
                    guard:
                        Some(Term {
                            code: Expr::Test(fact, band),
                            ..
                        }),
                    ..
                },
                Row { child: 1, .. },
            ],
        ) => {
            let (read, band) = (Arc::clone(&fact.read), *band);
            read.fork(
                band,
                Arc::new(move |state, question| explain(&node, state, question)),
            )
        }
        (Kind::First, _) => unless_observed(node, |node, state, _| node.first(state, &mut ())),
        _ => unless_observed(node, |node, state, question| {
            node.pick(state, roll(question), &mut ())
        }),
    }
}

fn unless_observed<S: State + ?Sized + 'static>(
    node: Decider<S>,
    pick: impl Fn(&Decider<S>, &S::View<'_>, Question<'_>) -> usize + Send + Sync + 'static,
) -> Arc<Condition<S>> {
    Arc::new(move |state, question| {
        if question.is_observed() {
            return explain(&node, state, question);
        }
        Choice(Ok(node.rows[pick(&node, state, question)].child))
    })
}

#[cold]
#[inline(never)]
fn explain<S: State + ?Sized>(
    node: &Decider<S>,
    state: &S::View<'_>,
    question: Question<'_>,
) -> Choice {
    let mut minutes = Minutes::default();
    let row = node.pick(state, roll(question), &mut minutes);
    question.note(|notes| *notes = minutes.notes(node, row));
    Choice(Ok(node.rows[row].child))
}

fn roll(question: Question<'_>) -> Roll<'static> {
    Roll {
        path: question.path_hash(),
        ..Roll::default()
    }
}
