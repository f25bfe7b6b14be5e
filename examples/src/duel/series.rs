//! Many matches between the same two players, with nobody watching.

use decision_tree::{Coverage, roll};

use super::{
    Game, Input, Player, Role, Tactics,
    cpu::{Plan, Sight, TACTICS},
};

/// The results so far of one pairing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// Who plays.
    pub roles: [Role; 2],
    /// Decides the seed of each match.
    pub seed: u64,
    /// How many matches were played.
    pub matches: u32,
    /// How many each side won. The rest were drawn.
    pub wins: [u32; 2],
    /// In how many a round ended on time.
    pub timed_out: u32,
    /// How many frames they took together.
    pub frames: u64,
    /// The decisions of both sides' CPUs, or of the one that has tactics.
    pub coverage: Coverage<Sight, Plan>,
}

impl Series {
    /// Each level against those below it, and the middle one against the reaction tree.
    pub const LADDER: [[Role; 2]; 4] = [
        [Role::NORMAL, Role::EASY],
        [Role::HARD, Role::NORMAL],
        [Role::HARD, Role::EASY],
        [Role::NORMAL, Role::Reaction],
    ];

    /// A series with no matches yet.
    pub fn new(roles: [Role; 2], seed: u64) -> Self {
        Self::new_with(roles, seed, [None; 2])
    }

    /// The same, for matches that will be played with `tactics`.
    pub fn new_with(roles: [Role; 2], seed: u64, tactics: [Option<&Tactics>; 2]) -> Self {
        let counted = tactics[1].or(tactics[0]);
        Self {
            roles,
            seed,
            matches: 0,
            wins: [0; 2],
            timed_out: 0,
            frames: 0,
            coverage: Coverage::new(counted.map_or(&TACTICS, Tactics::tree)),
        }
    }

    /// Plays one more match to its end. A human would stand still.
    pub fn play_match(&mut self) {
        self.play_match_with([None; 2]);
    }

    /// The same, with the `tactics` that the series was made for.
    pub fn play_match_with(&mut self, tactics: [Option<&Tactics>; 2]) {
        // Coverage is of one tree.
        let counted = match tactics {
            [None, None] => 0..2,
            [_, None] => 0..1,
            [_, Some(_)] => 1..2,
        };
        // Rolled rather than added, or series with neighbouring seeds would share their matches.
        let seed = roll([self.seed, self.matches.into()], u32::MAX);
        let mut game = Game::new(self.roles, seed.into());
        while !game.bout.is_over() {
            let frame = game.bout.frame;
            game.advance_with([Input::Wait; 2], tactics);
            for player in &game.players[counted.clone()] {
                if let Player::Cpu(cpu) = player
                    && let Some(decision) = cpu.decision()
                    && decision.sight.frame == frame
                {
                    self.coverage
                        .record(decision.leaf)
                        .expect("the series was made for this tree");
                }
            }
        }
        self.matches += 1;
        self.timed_out += u32::from(game.bout.timed_out);
        self.frames += u64::from(game.bout.frame);
        if let Some(winner) = game.bout.match_leader() {
            self.wins[winner] += 1;
        }
    }
}
