//! A tick as a recording shows it: each step as a behaviour, and each choice as a tree's decision.

use alloc::{format, sync::Arc, vec, vec::Vec};
use core::{fmt::Display, iter};

use super::{
    stage::{Node, Role, Stage, Step},
    tick::{Cut, Watcher},
};
use crate::{
    Controls, State,
    file::{decide::Roll, explain::Minutes},
    hooks::{self, Call, Stop, Visit},
    tree::{
        observer::{Notes, Observer, Recorded},
        skeleton::{Entry, ROOT, Skeleton},
    },
};

pub struct Reporter<'a, S: State + ?Sized, R> {
    stage: &'a Stage<S, R>,
    /// The steps that are running, from the outermost, each with its line.
    open: Vec<(Visit, u32)>,
    decision: Option<Decision>,
}

/// A decision that has not yet reached a move or an action.
struct Decision {
    recorded: Recorded,
    tree: Arc<Skeleton>,
    /// How far it has got, in that tree.
    reached: usize,
}

impl<'a, S: State + ?Sized, R> Reporter<'a, S, R> {
    pub fn new(stage: &'a Stage<S, R>) -> Self {
        Self {
            stage,
            open: Vec::new(),
            decision: None,
        }
    }

    fn step(&self, place: usize) -> Option<&'a Step<S>> {
        self.stage.places[place].step()
    }

    fn enter(&mut self, place: usize, step: &Step<S>, call: Call<'_>) {
        let skeleton = self.stage.tree.skeleton();
        if !self.open.is_empty() {
            // The steps of a list each have a lane, and all that a node chooses share one.
            let list = skeleton
                .parent(place)
                .filter(|&parent| self.step(parent).is_some());
            hooks::lane(list.map_or(0, |_| skeleton.position(place)));
        }
        self.open.push((
            hooks::enter(skeleton.name(place), &step.file, call),
            step.line,
        ));
    }

    /// Reports that a step is cut short, with the steps that run `within` it.
    fn stop(&mut self, place: usize, step: &Step<S>, cut: Cut, within: &[usize]) {
        let term = match cut {
            Cut::If => &step.guard,
            Cut::Until => &step.until,
            Cut::For => &step.limit,
        };
        let text = term.as_ref().map_or("", |term| &term.text);
        let failed = format!("not ({text})");
        let range = (step.longest.as_ref()).map(|longest| format!("{text} to {}", longest.text));
        let cause = match cut {
            Cut::If => Stop::Guard(&failed),
            Cut::Until => Stop::Guard(text),
            Cut::For => Stop::Limit(range.as_deref().unwrap_or(text), place as u32),
        };
        let outer = self.open.len();
        self.enter(place, step, Call::Stop(cause));
        for &inner in within {
            if let Some(step) = self.step(inner) {
                self.enter(inner, step, Call::Cancel);
            }
        }
        self.open
            .drain(outer..)
            .rev()
            .for_each(|(visit, _)| visit.cancelled());
    }

    /// The node that was asked last chose its child at `position`.
    fn answer(&mut self, position: usize, notes: Notes) {
        let Some(Decision {
            recorded,
            tree,
            reached,
        }) = &mut self.decision
        else {
            return;
        };
        let child = tree.children(*reached)[position].node;
        recorded.answered(*reached, Some(child), notes);
        *reached = child;
        if tree.children(child).is_empty() {
            self.decision = None;
        }
    }

    fn begin_decision(&mut self, tree: Arc<Skeleton>) {
        self.decision = Recorded::new(&tree).map(|recorded| Decision {
            recorded,
            tree,
            reached: ROOT,
        });
    }

    /// The places from `root` down to the nearest steps, as a tree of their own.
    fn tree_from(&self, root: usize) -> Arc<Skeleton> {
        let whole = self.stage.tree.skeleton();
        let (mut entries, mut pending) = (Vec::new(), vec![(root, None)]);
        while let Some((place, parent)) = pending.pop() {
            if self.step(place).is_none() {
                let children = whole.children(place).iter().rev();
                pending.extend(children.map(|child| (child.node, Some(entries.len()))));
            }
            entries.push(Entry {
                parent,
                ..whole.entry(place)
            });
        }
        Arc::new(Skeleton::new(entries).expect("its names were checked in the whole"))
    }
}

impl<S: State + ?Sized, R> Watcher<S> for Reporter<'_, S, R> {
    fn pick(&mut self, place: usize, node: &Node<S>, state: &S::View<'_>, roll: Roll<'_>) -> usize {
        if self.decision.is_none() {
            self.begin_decision(Arc::clone(
                node.recorded_as.get_or_init(|| self.tree_from(place)),
            ));
        }
        let mut minutes = Minutes::default();
        let row = node.decider.pick(state, roll, &mut minutes);
        self.answer(
            node.decider.rows[row].child,
            minutes.notes(&node.decider, row),
        );
        row
    }

    fn walk<T>(&mut self, stage: &Stage<S, T>, place: usize, state: &S::View<'_>) -> usize {
        if self.decision.is_none() {
            self.begin_decision(self.tree_from(place));
        }
        stage.tree.walk_from(place, state, self)
    }

    fn resumed(&mut self, place: usize, cut: Option<(usize, Cut)>) {
        let path = self.stage.tree.skeleton().path(place);
        for (depth, &place) in path.iter().enumerate() {
            match (self.step(place), cut) {
                (Some(step), Some((stopped, cut))) if stopped == place => {
                    return self.stop(place, step, cut, &path[depth + 1..]);
                }
                (Some(step), _) => self.enter(place, step, Call::Resume),
                (None, _) => {}
            }
        }
    }

    fn entered(&mut self, place: usize, frames: Option<u16>, cut: Option<Cut>) {
        let Some(step) = self.step(place) else { return };
        if let Some(frames) = frames {
            hooks::limit(place as u32, frames.into());
        }
        match cut {
            Some(cut) => self.stop(place, step, cut, &[]),
            None => self.enter(place, step, Call::Start),
        }
    }

    fn ended(&mut self) {
        if let Some((visit, _)) = self.open.pop() {
            visit.returned(None);
        }
    }

    fn played(&mut self, place: usize, controls: Option<Controls>) {
        let stage = self.stage;
        let spelt = controls
            .zip(stage.motions.as_ref())
            .map(|(controls, (notation, _))| notation.spell(controls));
        let input: &dyn Display = match (&spelt, stage.places.get(place).map(|place| &place.role)) {
            (Some(spelt), _) => spelt,
            (None, Some(Role::Action)) => &stage.tree.skeleton().name(place),
            (None, _) => &"nothing",
        };
        hooks::input(input);
        for (visit, line) in self.open.drain(..).rev() {
            visit.yielded(line, Some(&format_args!("{input}")), &mut iter::empty());
        }
    }
}

/// The game's subtrees answer into the decision that led to them.
impl<S: State + ?Sized, R> Observer for Reporter<'_, S, R> {
    fn answered(&mut self, _: usize, child: Option<usize>, notes: Notes) {
        if let Some(child) = child {
            self.answer(self.stage.tree.skeleton().position(child), notes);
        }
    }
}
