//! A one-on-one sword fight in integers: its rules and its players, with no drawing and no clock.

mod beliefs;
mod bout;
pub mod cpu;
mod fighter;
mod pairing;
mod player;
mod reactor;
mod recorded;
mod scripted;
mod series;
mod sight;
mod tactics;

use std::mem;

use decision_tree::{record, roll};
use serde::{Deserialize, Serialize};

pub use self::{
    bout::{Bout, FRAMES_PER_SECOND, Phase, ROUNDS_TO_WIN},
    fighter::{Action, FULL_HEALTH, Fighter, Height, Input, REACH, STAGE, Stage, Strike},
    pairing::Pairing,
    player::{Player, Role},
    reactor::{REACTIONS, Reactor},
    scripted::{Fighters, Hands, REPERTOIRE},
    series::Series,
    tactics::{LEVELS, Tactics},
};

/// Everything that changes in a match, the CPUs' minds included. A copy of it is a snapshot.
///
/// Wherever there are two of something, the left fighter's comes first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Game {
    /// Decides every roll of the CPUs.
    pub seed: u64,
    /// The fight itself.
    pub bout: Bout,
    /// Who gives the inputs.
    pub players: [Player; 2],
}

impl Game {
    /// A match that is about to begin.
    pub fn new(roles: [Role; 2], seed: u64) -> Self {
        let bout = Bout::default();
        let players = fresh_players(roles, seed, &bout);
        Self {
            seed,
            bout,
            players,
        }
    }

    /// Plays one frame. `pressed` counts only for the sides that humans play.
    pub fn advance(&mut self, pressed: [Input; 2]) {
        self.advance_with(pressed, [None; 2]);
    }

    /// The same, with the tactics that each side's CPU plays by, if not its own.
    pub fn advance_with(&mut self, pressed: [Input; 2], tactics: [Option<&Tactics>; 2]) {
        let is_recorded = record::is_listening();
        if is_recorded {
            recorded::stage(&self.bout);
        }
        let inputs = [0, 1].map(|side| {
            record::agent(recorded::SIDES[side], || {
                let input = match self.bout.phase {
                    Phase::Fight => {
                        self.players[side].input(&self.bout, side, pressed[side], tactics[side])
                    }
                    _ => Input::Wait,
                };
                if is_recorded {
                    recorded::fighter(&self.bout, side, input);
                    if let (Phase::Fight, Player::Cpu(cpu)) = (self.bout.phase, &self.players[side])
                    {
                        cpu.record_view(side, tactics[side]);
                    }
                }
                input
            })
        });
        let round = self.bout.round;
        self.bout.advance(inputs);
        if self.bout.round != round {
            let fresh = fresh_players(self.roles(), self.seed, &self.bout);
            let earlier = mem::replace(&mut self.players, fresh);
            for pair in self.players.iter_mut().zip(&earlier) {
                if let (Player::Cpu(cpu), Player::Cpu(earlier)) = pair {
                    cpu.remember(earlier);
                }
            }
        }
    }

    /// Who plays each side.
    pub fn roles(&self) -> [Role; 2] {
        self.players.each_ref().map(Player::role)
    }
}

/// Players with no memory of earlier rounds, each with rolls of its own.
fn fresh_players(roles: [Role; 2], seed: u64, bout: &Bout) -> [Player; 2] {
    [0, 1].map(|side| {
        let seed = roll([seed, bout.round.into(), side as u64], u32::MAX);
        Player::new(roles[side], seed.into())
    })
}
