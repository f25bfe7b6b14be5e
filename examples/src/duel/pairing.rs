//! Who plays whom, and a match between them as sparring sees it: a seed in, and a lead out.

use decision_tree::spar::Script;

use super::{Bout, FULL_HEALTH, Fighters, Game, Hands, Input, Role, Tactics};

/// The two sides of a match, the left first.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// The kind of player on each side. A script's is [`Role::Human`].
    pub roles: [Role; 2],
    /// What plays in place of each human.
    pub scripts: [Option<Script<Fighters, Input>>; 2],
    /// What each CPU plays by, if not its own.
    pub tactics: [Option<Tactics>; 2],
}

impl From<[Role; 2]> for Pairing {
    fn from(roles: [Role; 2]) -> Self {
        Self {
            roles,
            scripts: [None, None],
            tactics: [None, None],
        }
    }
}

impl Pairing {
    /// The same, with a script on one side.
    pub fn with_script(mut self, side: usize, script: &Script<Fighters, Input>) -> Self {
        self.roles[side] = Role::Human;
        self.scripts[side] = Some(script.clone());
        self
    }

    /// The same, with the CPU on one side playing by `tactics`.
    pub fn with_tactics(mut self, side: usize, tactics: Tactics) -> Self {
        self.tactics[side] = Some(tactics);
        self
    }

    /// What a side is called on the screen and in results.
    pub fn name(&self, side: usize) -> &'static str {
        match self.scripts[side] {
            Some(_) => "script",
            None => self.roles[side].name(),
        }
    }

    /// Whether a side is played from the keyboard.
    pub fn is_human(&self, side: usize) -> bool {
        self.roles[side] == Role::Human && self.scripts[side].is_none()
    }

    /// A match that is about to begin, and the hands that play its scripts.
    pub fn start(&self, seed: u64) -> (Game, Hands) {
        (
            Game::new(self.roles, seed),
            Hands::new(self.scripts.clone()),
        )
    }

    /// Plays a match to its end, and shows `watch` the game after each frame. A human would stand
    /// still.
    pub fn play(&self, seed: u64, mut watch: impl FnMut(&Game)) -> Bout {
        let (mut game, mut hands) = self.start(seed);
        let tactics = self.tactics.each_ref().map(Option::as_ref);
        while !game.bout.is_over() {
            game.advance_with(hands.press(&game.bout, [Input::Wait; 2]), tactics);
            watch(&game);
        }
        game.bout
    }

    /// Plays the match for one of sparring's seeds, and gives the lead of `side`.
    pub fn lead(&self, side: usize, seed: u64) -> i32 {
        lead_of(side, &self.play(game_seed(seed), |_| ()))
    }
}

/// One of sparring's seeds, scaled down as `roll` scales. So a series has the same matches whether
/// [`Series::play`](super::Series::play) or [`Series::play_match`](super::Series::play_match) plays it.
pub(super) fn game_seed(seed: u64) -> u64 {
    ((u128::from(seed) * u128::from(u32::MAX)) >> 64) as u64
}

/// Rounds decide who won. The health that is left tells a near miss from a rout, which guides a
/// search.
pub(super) fn lead_of(side: usize, bout: &Bout) -> i32 {
    let ahead = |counts: [u8; 2]| i32::from(counts[side]) - i32::from(counts[1 - side]);
    let health = ahead(bout.fighters.map(|fighter| fighter.health));
    match ahead(bout.wins) {
        0 => 0,
        rounds => rounds * (i32::from(FULL_HEALTH) + 1) + health,
    }
}
