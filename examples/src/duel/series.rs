//! Many matches between the same two players, with nobody watching.

use std::sync::Mutex;

use decision_tree::{
    Coverage, roll,
    spar::{Sparring, Tally},
};

use super::{
    Bout, Pairing, Player, Role, Tactics,
    cpu::{Plan, Sight, TACTICS},
    pairing::{game_seed, lead_of},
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
        Self::of(&roles.into(), seed)
    }

    fn of(pairing: &Pairing, seed: u64) -> Self {
        let [left, right] = pairing.tactics.each_ref().map(Option::as_ref);
        Self {
            roles: pairing.roles,
            seed,
            matches: 0,
            wins: [0; 2],
            timed_out: 0,
            frames: 0,
            coverage: Coverage::new(right.or(left).map_or(&TACTICS, Tactics::tree)),
        }
    }

    /// Plays `matches` on every core.
    pub fn play(pairing: &Pairing, matches: u32, seed: u64) -> Self {
        // A match adds only counts, so the order in which they end does not matter.
        let total = Mutex::new(Self::of(pairing, seed));
        Sparring::new(matches.into(), seed).series(|match_seed| {
            let mut single = Self::of(pairing, seed);
            let bout = single.record(pairing, game_seed(match_seed));
            total.lock().expect("adding does not panic").add(&single);
            lead_of(0, &bout)
        });
        total.into_inner().expect("adding does not panic")
    }

    /// Plays one more match to its end. A human would stand still.
    pub fn play_match(&mut self) {
        // Rolled rather than added, or series with neighbouring seeds would share their matches.
        let seed = roll([self.seed, self.matches.into()], u32::MAX);
        self.record(&self.roles.into(), seed.into());
    }

    /// The left side's results.
    pub fn tally(&self) -> Tally {
        let [won, lost] = self.wins;
        Tally::new(won.into(), (self.matches - won - lost).into(), lost.into())
    }

    fn record(&mut self, pairing: &Pairing, seed: u64) -> Bout {
        // Coverage is of one tree.
        let counted = match pairing.tactics {
            [None, None] => 0..2,
            [_, None] => 0..1,
            [_, Some(_)] => 1..2,
        };
        let bout = pairing.play(seed, |game| {
            for player in &game.players[counted.clone()] {
                if let Player::Cpu(cpu) = player
                    && let Some(decision) = cpu.decision()
                    && decision.sight.frame + 1 == game.bout.frame
                {
                    self.coverage
                        .record(decision.leaf)
                        .expect("the series was made for this tree");
                }
            }
        });
        self.matches += 1;
        self.timed_out += u32::from(bout.timed_out);
        self.frames += u64::from(bout.frame);
        if let Some(winner) = bout.match_leader() {
            self.wins[winner] += 1;
        }
        bout
    }

    fn add(&mut self, other: &Self) {
        self.matches += other.matches;
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        self.timed_out += other.timed_out;
        self.frames += other.frames;
        self.coverage
            .merge(&other.coverage)
            .expect("both count the same tree");
    }
}
