//! A hash of what a file means. Peers on different builds compare it, so it never changes.

use alloc::{collections::BTreeMap, vec};

use super::{
    expression::{Form, Formula, Syntax},
    outline::Outline,
};
use crate::{
    Knobs,
    hash::{EMPTY, absorb, of_key, of_path},
};

pub fn of(outline: &Outline, given: &Knobs) -> u64 {
    let mut hashes = vec![EMPTY; outline.nodes.len()];
    for &index in &outline.bottom_up {
        let node = &outline.nodes[index];
        let head = of_key(&[node.kind as u64, node.key.len() as u64]);
        let key = node
            .key
            .iter()
            .map(|part| of_syntax(&part.syntax, &part.text));
        let rows = node.rows.iter().map(|row| {
            let child = node.child(row).map_or(EMPTY, |child| match child.node {
                Some(node) => hashes[node],
                None => of_path(EMPTY, &child.name),
            });
            of_key(&[child, of_formula(&row.guard), of_formula(&row.amount)])
        });
        hashes[index] = key.chain(rows).fold(of_path(head, &node.name), absorb);
    }

    let tree = outline.root.map_or(EMPTY, |root| hashes[root]);
    let knobs = outline.knobs.iter().chain(given.iter());
    let values: BTreeMap<_, _> = knobs.map(|knob| (knob.name(), knob.value())).collect();
    values.into_iter().fold(tree, |hash, (name, value)| {
        absorb(of_path(hash, name), value.cast_unsigned())
    })
}

fn of_formula(formula: &Option<Formula>) -> u64 {
    formula
        .as_ref()
        .map_or(EMPTY, |formula| of_syntax(&formula.syntax, &formula.text))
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
    }
}
