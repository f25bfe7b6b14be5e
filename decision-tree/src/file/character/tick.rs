//! One frame of a character.

use super::{
    playhead::{NOWHERE, Playhead},
    stage::{Node, Play, Role, Stage, Step},
};
use crate::{
    Controls, State,
    file::{decide::Roll, expression::Term, table::Table},
    hash,
    tree::{observer::Nobody, skeleton::ROOT},
};

/// Why a step plays no more, or not at all.
#[derive(Clone, Copy)]
pub enum Cut {
    If,
    Until,
    For,
}

/// Makes a tick's decisions, and hears of its steps, by their places. `()` only decides.
pub trait Watcher<S: State + ?Sized> {
    #[inline]
    fn pick(
        &mut self,
        _place: usize,
        node: &Node<S>,
        state: &S::View<'_>,
        roll: Roll<'_>,
    ) -> usize {
        node.decider.pick(state, roll, &mut ())
    }

    /// The leaf that a subtree leads to.
    #[inline]
    fn walk<R>(&mut self, stage: &Stage<S, R>, place: usize, state: &S::View<'_>) -> usize {
        stage.tree.walk_from(place, state, &mut Nobody)
    }

    /// The tick goes on from `place`, unless a step round it is `cut` short.
    fn resumed(&mut self, _place: usize, _cut: Option<(usize, Cut)>) {}

    /// A step is entered. It has `frames` if its `for` was read, and runs unless it is `cut`.
    fn entered(&mut self, _place: usize, _frames: Option<u16>, _cut: Option<Cut>) {}

    /// The innermost step has come to its end.
    fn ended(&mut self) {}

    /// The frame is played, with `controls` or else by the action at `place`, if it is one.
    fn played(&mut self, _place: usize, _controls: Option<Controls>) {}
}

impl<S: State + ?Sized> Watcher<S> for () {}

pub struct Tick<'a, 'v, S: State + ?Sized, R, W> {
    pub stage: &'a Stage<S, R>,
    pub tables: &'a [Table],
    pub playhead: &'a mut Playhead,
    pub state: &'a mut S::View<'v>,
    pub watcher: &'a mut W,
}

impl<S: State + ?Sized, R: Default, W: Watcher<S>> Tick<'_, '_, S, R, W> {
    #[inline]
    pub fn run(mut self) -> R {
        let stage = self.stage;
        if self.playhead.shape != stage.shape {
            self.playhead.start_afresh(stage.shape);
        }
        let at = self.playhead.at as usize;
        let Some(place) = stage.places.get(at) else {
            return self.begin_root();
        };
        let watched = &stage.watched[place.watched.start as usize..place.watched.end as usize];
        let cut = watched
            .iter()
            .find_map(|&step| Some((step as usize, self.cut(step as usize)?)));
        self.watcher.resumed(at, cut);
        if let Some((step, _)) = cut {
            return self.go_on_after(step);
        }
        self.playhead.has_begun = false;
        match place.step().map(|step| &step.play) {
            Some(&Play::Hold(controls)) => return self.play(at, controls),
            Some(Play::Press(motion)) => match motion.at(self.playhead.played) {
                Some(controls) => {
                    self.playhead.played += 1;
                    return self.play(at, controls);
                }
                None => self.watcher.ended(),
            },
            Some(Play::Repeat) => return self.begin_pass(at),
            Some(_) => self.watcher.ended(),
            None => {}
        }
        self.go_on_after(at)
    }

    /// Whether the step at `place` must stop before this frame.
    #[inline]
    fn cut(&self, place: usize) -> Option<Cut> {
        let place = &self.stage.places[place];
        let step = place.step()?;
        if step.limit.is_some() && self.playhead.timers[usize::from(place.timers) - 1] == 0 {
            return Some(Cut::For);
        }
        step.until
            .as_ref()?
            .holds(self.state, &mut ())
            .then_some(Cut::Until)
    }

    /// Plays whatever follows `place`, which is over.
    fn go_on_after(&mut self, mut place: usize) -> R {
        let places = &self.stage.places;
        while let Some(parent) = places[place].parent.map(|parent| parent as usize) {
            match places[parent].step().map(|step| &step.play) {
                Some(Play::Repeat) => return self.begin_pass(parent),
                Some(_) => match self.begin_any(places[place].next_sibling) {
                    Some(input) => return input,
                    None => self.watcher.ended(),
                },
                None => {}
            }
            place = parent;
        }
        self.begin_root()
    }

    fn begin_root(&mut self) -> R {
        self.begin(ROOT)
            .unwrap_or_else(|| self.idle(NOWHERE as usize))
    }

    fn begin_pass(&mut self, repeat: usize) -> R {
        self.begin(repeat + 1).unwrap_or_else(|| self.idle(repeat))
    }

    /// Begins `next` and the steps after it in turn, until one of them plays a frame.
    fn begin_any(&mut self, mut next: Option<u32>) -> Option<R> {
        while let Some(place) = next {
            if let Some(input) = self.begin(place as usize) {
                return Some(input);
            }
            next = self.stage.places[place as usize].next_sibling;
        }
        None
    }

    /// The first frame of `place`, or `None` if it ends without one.
    fn begin(&mut self, mut place: usize) -> Option<R> {
        let stage = self.stage;
        loop {
            place = match &stage.places[place].role {
                Role::Node(node) => self.choose(place, node),
                Role::Subtree => self.watcher.walk(stage, place, self.state),
                Role::Step(step) => return self.begin_step(place, step),
                Role::Action => {
                    self.move_to(place);
                    self.count_frame(place, None);
                    return Some(stage.tree.act_at(place, self.state));
                }
            };
        }
    }

    #[inline]
    fn choose(&mut self, place: usize, node: &Node<S>) -> usize {
        let skeleton = self.stage.tree.skeleton();
        let roll = Roll {
            seed: if node.rolls_afresh {
                self.playhead.roll()
            } else {
                0
            },
            path: skeleton.path_hash(place),
            table: node.lesson.map(|lesson| &self.tables[lesson]),
        };
        let row = self.watcher.pick(place, node, self.state, roll);
        skeleton.children(place)[node.decider.rows[row].child].node
    }

    fn begin_step(&mut self, place: usize, step: &Step<S>) -> Option<R> {
        if step
            .guard
            .as_ref()
            .is_some_and(|guard| !guard.holds(self.state, &mut ()))
        {
            self.watcher.entered(place, None, Some(Cut::If));
            return None;
        }
        let frames = self.frames_for(step);
        if let Some(frames) = frames {
            self.playhead.timers[usize::from(self.stage.places[place].timers) - 1] = frames;
        }
        let cut = self.cut(place);
        self.watcher.entered(place, frames, cut);
        if cut.is_some() {
            return None;
        }
        let input = match &step.play {
            Play::Press(motion) => motion.at(0).map(|first| self.begin_press(place, first)),
            &Play::Hold(controls) => {
                self.move_to(place);
                Some(self.play(place, controls))
            }
            Play::Through => self.begin_any(Some(place as u32 + 1)),
            Play::Repeat => Some(self.begin_pass(place)),
            Play::Nothing => None,
        };
        if input.is_none() {
            self.watcher.ended();
        }
        input
    }

    /// Reads a step's `for`.
    #[inline]
    fn frames_for(&mut self, step: &Step<S>) -> Option<u16> {
        let read =
            |term: &Term<S>| term.value(self.state, &mut ()).clamp(0, u16::MAX.into()) as u16;
        let least = read(step.limit.as_ref()?);
        let Some(most) = step.longest.as_ref().map(read) else {
            return Some(least);
        };
        let lengths = u64::from(most.saturating_sub(least)) + 1;
        Some(least + hash::draw(self.playhead.roll(), 0, lengths) as u16)
    }

    fn begin_press(&mut self, place: usize, first: Controls) -> R {
        self.move_to(place);
        let held = self.playhead.held;
        if held.buttons() & first.buttons() != 0 {
            // The game sees a press only after it has seen the button up.
            return self.play(place, Controls::new(held.stick(), 0));
        }
        self.playhead.played = 1;
        self.play(place, first)
    }

    /// Spends the frame of a pass that played none.
    fn idle(&mut self, place: usize) -> R {
        self.move_to(place);
        self.count_frame(place, None);
        R::default()
    }

    /// Leaves no trace of the steps that have ended.
    fn move_to(&mut self, place: usize) {
        let running = self.timers_round(place);
        let playhead = &mut *self.playhead;
        playhead.timers[running..].fill(0);
        (playhead.at, playhead.played, playhead.has_begun) = (place as u32, 0, true);
    }

    #[inline]
    fn play(&mut self, place: usize, controls: Controls) -> R {
        self.count_frame(place, Some(controls));
        let (_, to_input) = self
            .stage
            .motions
            .as_ref()
            .expect("a motion was read by some notation");
        to_input(self.state, controls)
    }

    #[inline]
    fn count_frame(&mut self, place: usize, controls: Option<Controls>) {
        let running = self.timers_round(place);
        for left in &mut self.playhead.timers[..running] {
            *left = left.saturating_sub(1);
        }
        self.playhead.held = controls
            .filter(|controls| controls.buttons() != 0)
            .unwrap_or_default();
        self.watcher.played(place, controls);
    }

    #[inline]
    fn timers_round(&self, place: usize) -> usize {
        self.stage
            .places
            .get(place)
            .map_or(0, |place| place.timers.into())
    }
}
