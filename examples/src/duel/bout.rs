//! The rules between two fighters: walking, hits, rounds and the clock.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Action, Fighter, Input};

/// The speed at which the game is meant to be played.
pub const FRAMES_PER_SECOND: u32 = 60;
/// Best of three.
pub const ROUNDS_TO_WIN: u8 = 2;

/// Nobody scores in a drawn round, so without this a match could go on for ever.
const LAST_ROUND: u8 = 5;
const ROUND_FRAMES: u32 = 60 * FRAMES_PER_SECOND;
const BREAK_FRAMES: u32 = 75;
const NARROWEST_GAP: i32 = 60;

/// A match as the rules see it. They take two [`Input`]s a frame, and never learn who gave them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bout {
    /// The left fighter and the right one.
    pub fighters: [Fighter; 2],
    /// Frames since the match began.
    pub frame: u32,
    /// The number of this round, from 1.
    pub round: u8,
    /// The rounds each side has won.
    pub wins: [u8; 2],
    /// Whether any round has ended on time.
    pub timed_out: bool,
    /// The part of the round that is being played.
    pub phase: Phase,
    /// Frames until that part ends.
    pub frames_left: u32,
}

/// The parts of a round, and the end of the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// The fighters wait on their marks.
    Ready,
    /// The only phase in which inputs count.
    Fight,
    /// The round has ended.
    RoundOver,
    /// The match has ended, and nothing changes any more.
    MatchOver,
}

impl Default for Bout {
    fn default() -> Self {
        Self {
            fighters: Default::default(),
            frame: 0,
            round: 1,
            wins: [0; 2],
            timed_out: false,
            phase: Phase::Ready,
            frames_left: BREAK_FRAMES,
        }
    }
}

impl Bout {
    /// Plays one frame.
    pub fn advance(&mut self, inputs: [Input; 2]) {
        if self.is_over() {
            return;
        }
        self.frame += 1;
        self.frames_left -= 1;
        if self.phase == Phase::Fight {
            self.fight(inputs);
        } else if self.frames_left == 0 {
            self.end_break();
        }
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::MatchOver
    }

    /// The side with more health, which wins the round if it ends now.
    pub fn round_leader(&self) -> Option<usize> {
        greater(self.fighters.map(|fighter| fighter.health))
    }

    /// The side with more rounds, which wins the match if it ends now.
    pub fn match_leader(&self) -> Option<usize> {
        greater(self.wins)
    }

    fn fight(&mut self, inputs: [Input; 2]) {
        for (fighter, input) in self.fighters.iter_mut().zip(inputs) {
            fighter.obey(input);
        }
        self.walk();
        self.cross_swords();
        self.fighters.iter_mut().for_each(Fighter::end_frame);

        let knockout = self.fighters.iter().any(|fighter| fighter.health == 0);
        if knockout || self.frames_left == 0 {
            self.timed_out |= !knockout;
            if let Some(winner) = self.round_leader() {
                self.wins[winner] += 1;
            }
            self.enter(Phase::RoundOver, BREAK_FRAMES);
        }
    }

    /// Steps forwards are all refused if together they would bring the fighters too close.
    fn walk(&mut self) {
        let steps = self
            .fighters
            .map(|fighter| fighter.speed().max(-fighter.ground));
        let [left, right] = &self.fighters;
        let blocked = left.gap(right) - steps[0] - steps[1] < NARROWEST_GAP;
        for (fighter, step) in self.fighters.iter_mut().zip(steps) {
            fighter.ground += if blocked { step.min(0) } else { step };
        }
    }

    /// Both blades are judged on the same picture, so two strikes on one frame both hit.
    fn cross_swords(&mut self) {
        let before = self.fighters;
        for (side, other) in [(0, 1), (1, 0)] {
            let (attacker, defender) = (&before[side], &before[other]);
            let Some(strike) = attacker.strike() else {
                continue;
            };
            if !attacker.reaches(defender) {
                continue;
            }
            if defender.stops(attacker) {
                self.fighters[side].start(Action::Stagger);
                self.fighters[other].start(Action::Stand);
                self.fighters[other].connected = true;
            } else {
                let lunged = attacker.action == Action::Lunge;
                self.fighters[side].connected = true;
                self.fighters[other].start(if lunged { Action::Reel } else { Action::Hit });
                self.fighters[other].health = defender.health.saturating_sub(strike.damage);
            }
        }
    }

    fn end_break(&mut self) {
        if self.phase == Phase::Ready {
            self.enter(Phase::Fight, ROUND_FRAMES);
        } else if self.wins.contains(&ROUNDS_TO_WIN) || self.round == LAST_ROUND {
            self.enter(Phase::MatchOver, 0);
        } else {
            self.round += 1;
            self.fighters = Default::default();
            self.enter(Phase::Ready, BREAK_FRAMES);
        }
    }

    fn enter(&mut self, phase: Phase, frames: u32) {
        self.phase = phase;
        self.frames_left = frames;
    }
}

fn greater([left, right]: [u8; 2]) -> Option<usize> {
    match left.cmp(&right) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    }
}
