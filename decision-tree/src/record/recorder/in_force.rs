//! Which of an agent's past decisions still explain what it does.

use alloc::{collections::BTreeMap, vec::Vec};
use core::iter;
use std::collections::HashSet;

use super::{
    frame::{Call, Decision, Event, Turn},
    reel::Reel,
    renames,
};

/// The latest of each tree, unless a step of a character made it and has ended since. The latest of
/// all is always in force.
pub struct InForce<'r> {
    first_names: BTreeMap<&'r str, &'r str>,
    trees: HashSet<&'r str>,
    /// The behaviours that have run without a break from the turn at hand to the latest tick.
    unbroken: Option<HashSet<Path<'r>>>,
}

/// The lane and name of a call, and of each that encloses it.
type Path<'r> = Vec<(u32, &'r str)>;

impl<'r> InForce<'r> {
    pub fn new(reel: &'r Reel) -> Self {
        Self {
            first_names: renames::first_names(reel),
            trees: HashSet::new(),
            unbroken: None,
        }
    }

    /// Those of `turn`, latest first. Give it the agent's turns in that order too.
    pub fn among(&mut self, turn: &'r Turn) -> Vec<&'r Decision> {
        if self.unbroken.is_none() && !turn.calls.is_empty() {
            self.unbroken = Some(turn.running().map(|call| path(turn, call)).collect());
        }
        let mut found = Vec::new();
        for event in turn.events.iter().rev() {
            match (event, &mut self.unbroken) {
                (Event::Started { call }, Some(unbroken)) if !unbroken.is_empty() => {
                    unbroken.remove(&path(turn, turn.call(*call)));
                }
                (Event::Decided { within, decision }, unbroken) => {
                    let step = within.map(|it| turn.call(it)).filter(|it| it.is_a_step());
                    let has_ended = (step.zip(unbroken.as_ref()))
                        .is_some_and(|(step, unbroken)| !unbroken.contains(&path(turn, step)));
                    let root = decision.root();
                    let tree = self.first_names.get(root).copied().unwrap_or(root);
                    if (self.trees.is_empty() || !has_ended) && self.trees.insert(tree) {
                        found.push(decision);
                    }
                }
                _ => {}
            }
        }
        found
    }
}

fn path<'r>(turn: &'r Turn, call: &'r Call) -> Path<'r> {
    let calls = iter::successors(Some(call), |call| Some(turn.call(call.parent?)));
    calls.map(|call| (call.lane, &*call.name)).collect()
}
