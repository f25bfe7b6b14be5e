//! The children of one node, and the errors for an answer that names none or a child that none names.

use std::{collections::HashMap, iter};

use syn::LitStr;
use textdistance::{Algorithm, Levenshtein};

use super::{Entry, Node};
use crate::diagnostics::Diagnostics;

/// The names a condition may answer with, and which of them it has.
#[derive(Clone)]
pub struct Children<'a> {
    /// The full name of their parent.
    path: &'a str,
    names: Vec<String>,
    positions: HashMap<String, usize>,
    /// Named by an answer, or part of an error already.
    accounted_for: Vec<bool>,
    /// False where an error has left the list in doubt.
    is_complete: bool,
}

impl<'a> Children<'a> {
    pub fn new(node: &Node, path: &'a str, diagnostics: &mut Diagnostics) -> Self {
        let names: Vec<_> = node
            .children
            .iter()
            .map(|child| child.name.value())
            .collect();
        let mut accounted_for: Vec<_> = names.iter().map(String::is_empty).collect();
        let mut positions = HashMap::new();
        for (position, name) in names.iter().enumerate() {
            if *positions.entry(name.clone()).or_insert(position) != position {
                accounted_for[position] = true;
                let message = format!(
                    "{path:?} has two children named {name:?}; siblings need different names"
                );
                diagnostics.error(&node.children[position].name, message);
            }
        }
        let is_complete = !node.lost_a_child && !names.is_empty();
        Self {
            path,
            names,
            positions,
            accounted_for,
            is_complete,
        }
    }

    /// The position of the child that `answer` names.
    pub fn find(&mut self, answer: &LitStr, diagnostics: &mut Diagnostics) -> Option<usize> {
        let typed = answer.value();
        if let Some(&position) = self.positions.get(&typed) {
            self.accounted_for[position] = true;
            return Some(position);
        }
        if self.is_complete {
            let slips = self.names.iter().enumerate().filter_map(|(child, name)| {
                Some((slip(&typed, name)?, self.accounted_for[child], child))
            });
            let question = if let Some((_, _, meant)) = slips.min() {
                self.accounted_for[meant] = true;
                format!("; did you mean {:?}?", self.names[meant])
            } else {
                // Any of them may have been meant.
                self.accounted_for.fill(true);
                ".".into()
            };
            let message = format!(
                "{:?} has no child named {typed:?}{question} Its children are {}",
                self.path,
                self.listed(),
            );
            diagnostics.error(answer, message);
        }
        None
    }

    pub fn are_all_named(&self) -> bool {
        self.accounted_for.iter().all(|&named| named)
    }

    pub fn report_unnamed(&self, entries: &[Entry], diagnostics: &mut Diagnostics) {
        for (entry, _) in iter::zip(entries, &self.accounted_for).filter(|(_, named)| !**named) {
            let (name, path) = (entry.name.value(), self.path);
            diagnostics.error(
                &entry.name,
                format!("{name:?} can never be reached: no answer of {path:?} names it"),
            );
        }
    }

    fn listed(&self) -> String {
        const SHOWN: usize = 32;
        let shown: Vec<_> = self
            .names
            .iter()
            .take(SHOWN)
            .map(|name| format!("{name:?}"))
            .collect();
        match self.names.len() - shown.len() {
            0 => shown.join(", "),
            rest => format!("{} and {rest} more", shown.join(", ")),
        }
    }
}

/// The edits from `typed` to `name`, if at most one letter in three is wrong. The rule is that of
/// the runtime's `hint`, which this crate cannot call: case does not count, and a swap is one edit.
fn slip(typed: &str, name: &str) -> Option<usize> {
    // Edit distance is quadratic, so it gets only a window from the first difference on.
    const WINDOW: usize = 32;
    let [typed, name] = [typed, name].map(|text| text.chars().flat_map(char::to_lowercase));
    let pairs = iter::zip(typed.clone(), name.clone());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let [typed, name] = [typed, name].map(|text| Vec::from_iter(text.skip(shared).take(WINDOW)));
    let edits = match (&*typed, &*name) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b, rest) == (d, c, others) => 1,
        _ => Levenshtein::default().for_vec(&typed, &name).val(),
    };
    (edits * 3 <= shared + typed.len().max(name.len())).then_some(edits)
}
