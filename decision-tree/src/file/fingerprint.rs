//! Hashes of what a file means. Peers on different builds compare them, and playheads are saved
//! with one, so they never change.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::{
    expression::{Form, Formula, Syntax},
    lesson::tidy,
    outline::{Body, Child, Menu, Node, Outline, Step, Weights},
};
use crate::{
    Knobs,
    hash::{EMPTY, absorb, of_key, of_path},
};

/// All that decides how the file plays.
pub fn of(outline: &Outline, given: &Knobs) -> u64 {
    let knobs = outline.knobs.iter().chain(given.iter());
    let values = knobs.map(|knob| (knob.name(), knob.value().cast_unsigned()));
    let derived = outline
        .derived
        .iter()
        .map(|(name, formula)| (&**name, of_formula(formula)));
    let values: BTreeMap<_, _> = values.chain(derived).collect();
    let tree = of_tree(outline, true);
    values.into_iter().fold(tree, |hash, (name, value)| {
        absorb(of_path(hash, name), value)
    })
}

/// The moves and rows alone, with no knob and nothing that sets the odds.
pub fn of_shape(outline: &Outline) -> u64 {
    of_tree(outline, false)
}

fn of_tree(outline: &Outline, with_odds: bool) -> u64 {
    let mut hashes = vec![EMPTY; outline.nodes.len()];
    for &index in &outline.bottom_up {
        let node = &outline.nodes[index];
        let of_child = |child: &Child| match child.node {
            Some(node) => hashes[node],
            None => of_path(EMPTY, &child.name),
        };
        let hash = match &node.body {
            Body::Step(step) => node
                .children
                .iter()
                .map(of_child)
                .fold(of_step(node, step), absorb),
            Body::Menu(menu) => {
                let rows = menu.rows.iter().map(|row| {
                    let child = node.child(row).map_or(EMPTY, of_child);
                    let amount = row.amount.as_ref().filter(|_| with_odds);
                    of_key(&[child, of_optional(row.guard.as_ref()), of_optional(amount)])
                });
                let head = of_key(&[menu.kind as u64, menu.key.len() as u64]);
                let key = menu.key.iter().map(of_formula);
                let weights = outline.weights.get(&node.name);
                let learnt = (with_odds && node.learns()).then(|| of_learning(menu, weights));
                key.chain(rows)
                    .chain(learnt)
                    .fold(of_path(head, &node.name), absorb)
            }
        };
        hashes[index] = hash;
    }
    outline.root.map_or(EMPTY, |root| hashes[root])
}

fn of_step(node: &Node, step: &Step) -> u64 {
    let [guard, until, limit] =
        [&step.guard, &step.until, &step.limit].map(|formula| of_optional(formula.as_ref()));
    let head = of_key(&[step.verb as u64, guard, until, limit]);
    let longest = step.longest.iter().map(|to| of_optional(Some(to)));
    let head = longest.fold(head, absorb);
    let motion = step.motion.as_ref().map_or("", |(text, _)| text);
    let name = if node.is_named { &node.name } else { "" };
    of_path(of_path(head, name), &tidy(motion))
}

fn of_learning(menu: &Menu, weights: Option<&Weights>) -> u64 {
    let by = menu.by.iter().map(|aspect| {
        let bands = aspect.bands.iter().map(|start| start.cast_unsigned());
        // Labels quote it as it is written, so its spelling decides which lines fit.
        bands.fold(of_path(EMPTY, &tidy(&aspect.formula.text)), absorb)
    });
    let lines = weights
        .iter()
        .flat_map(|weights| &weights.lines)
        .map(|line| {
            let rows = line
                .rows
                .iter()
                .map(|(name, _, weight)| of_path((*weight).into(), name));
            absorb(of_path(EMPTY, &line.label), in_any_order(rows))
        });
    let is_noiseless = weights.is_some_and(|weights| weights.is_noiseless);
    of_key(&[
        by.fold(EMPTY, absorb),
        of_optional(menu.noise.as_ref()),
        is_noiseless.into(),
        in_any_order(lines),
    ])
}

fn in_any_order(hashes: impl Iterator<Item = u64>) -> u64 {
    let mut hashes = Vec::from_iter(hashes);
    hashes.sort_unstable();
    of_key(&hashes)
}

fn of_optional(formula: Option<&Formula>) -> u64 {
    formula.map_or(EMPTY, of_formula)
}

fn of_formula(formula: &Formula) -> u64 {
    of_syntax(&formula.syntax, &formula.text)
}

fn of_syntax(syntax: &Syntax, text: &str) -> u64 {
    match &syntax.form {
        Form::Number(number) => of_key(&[1, number.cast_unsigned()]),
        Form::Truth(truth) => of_key(&[2, (*truth).into()]),
        Form::Name(span) => of_path(3, &text[span.clone()]),
        Form::Unary(operator, operand) => of_key(&[4, *operator as u64, of_syntax(operand, text)]),
        Form::Chain(first, rest) => rest
            .iter()
            .fold(of_syntax(first, text), |left, (operator, right)| {
                of_key(&[5, *operator as u64, left, of_syntax(right, text)])
            }),
        Form::Text(span) => of_path(6, &text[span.clone()]),
        Form::List(items) => items
            .iter()
            .map(|item| of_syntax(item, text))
            .fold(of_key(&[7]), absorb),
    }
}
