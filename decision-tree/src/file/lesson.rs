//! What a `learn` node has to learn: its rows, and the situations that it tells apart.

use alloc::{format, string::String, vec, vec::Vec};
use std::collections::HashMap;

use super::fact::Type;

pub const MOST_SITUATIONS: usize = 10_000;
/// The label of the one situation of a node with no `by`.
const ALWAYS: &str = "always";

/// Situations are numbered as the digits of a number are, with the last axis changing fastest.
pub struct Lesson {
    pub name: String,
    pub rows: Vec<String>,
    pub axes: Vec<Axis>,
}

/// One entry of `by`, as the words for each of its values.
pub struct Axis {
    phrases: Vec<String>,
    positions: HashMap<String, usize>,
    /// Bands are near only to the bands beside them. Any other two values are equally near.
    is_ordered: bool,
}

/// Situations that are all one step from each other: two bands side by side, or every value of a
/// choice. Taking them together spares a long choice the square of its length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    first: usize,
    stride: usize,
    len: usize,
}

impl Group {
    pub fn members(self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.len).map(move |nth| self.first + nth * self.stride)
    }
}

impl Axis {
    /// Saved weights are labelled with these phrases, so they never change.
    pub fn new(expression: &str, kind: &Type, bands: &[i64]) -> Self {
        let what = expression.trim();
        let phrases = match kind {
            Type::Truth if what.contains(char::is_whitespace) => {
                vec![format!("not ({what})"), what.into()]
            }
            Type::Truth => vec![format!("not {what}"), what.into()],
            Type::Choice(names) => {
                let listed = names.iter().map(|name| format!("{what} is {name}"));
                listed.chain([format!("{what} unlisted")]).collect()
            }
            Type::Number => {
                let below = bands.first().map(|first| format!("{what} below {first}"));
                let between = bands.windows(2).map(|pair| match (pair[0], pair[1] - 1) {
                    (least, most) if least == most => format!("{what} {least}"),
                    (least, most) => format!("{what} {least} to {most}"),
                });
                let above = bands.last().map(|last| format!("{what} {last} up"));
                below.into_iter().chain(between).chain(above).collect()
            }
        };
        // Commas part the phrases of a label.
        let phrases = Vec::from_iter(phrases.iter().map(|phrase| tidy(&phrase.replace(',', ";"))));
        Self {
            positions: phrases.iter().cloned().zip(0..).collect(),
            phrases,
            is_ordered: *kind == Type::Number,
        }
    }

    pub fn len(&self) -> usize {
        self.phrases.len()
    }
}

/// With one space between words, and none at the ends.
pub fn tidy(phrase: &str) -> String {
    Vec::from_iter(phrase.split_whitespace()).join(" ")
}

impl Lesson {
    pub fn situations(&self) -> usize {
        self.axes
            .iter()
            .map(Axis::len)
            .fold(1, usize::saturating_mul)
    }

    /// `foe is Idle, not cornered, gap 45 to 89`
    pub fn label(&self, situation: usize) -> String {
        if self.axes.is_empty() {
            return ALWAYS.into();
        }
        let phrases = self
            .places(situation)
            .map(|(axis, position, _)| &*axis.phrases[position]);
        Vec::from_iter(phrases).join(", ")
    }

    /// The situation with this label, whose phrases may come in any order.
    pub fn situation(&self, label: &str) -> Option<usize> {
        if self.axes.is_empty() {
            return (label.trim() == ALWAYS).then_some(0);
        }
        let mut phrases = Vec::from_iter(label.split(',').map(tidy));
        if phrases.len() != self.axes.len() {
            return None;
        }
        self.axes.iter().try_fold(0, |situation, axis| {
            let found = phrases
                .iter()
                .position(|phrase| axis.positions.contains_key(phrase))?;
            Some(situation * axis.len() + axis.positions[&phrases.remove(found)])
        })
    }

    /// The groups that a situation is in. Their other members are the situations one step away.
    pub fn groups(&self, situation: usize) -> impl Iterator<Item = Group> {
        self.places(situation)
            .flat_map(move |(axis, position, stride)| {
                let len = if axis.is_ordered { 2 } else { axis.len() };
                let starts = (position + 1).saturating_sub(len)..=position.min(axis.len() - len);
                starts.map(move |start| Group {
                    first: situation - (position - start) * stride,
                    stride,
                    len,
                })
            })
    }

    /// Each axis, with the situation's position on it and the size of a step along it.
    fn places(&self, situation: usize) -> impl Iterator<Item = (&Axis, usize, usize)> {
        self.axes
            .iter()
            .scan(self.situations(), move |stride, axis| {
                *stride /= axis.len();
                Some((axis, situation / *stride % axis.len(), *stride))
            })
    }
}
