//! Scripts at the controls: the words they are made of, and the hands that play them.

use std::sync::LazyLock;

use decision_tree::spar::{Repertoire, Script, ScriptPlayer};

use super::{
    Bout, Fighter,
    Height::{High, Low},
    Input, Phase, REACH,
};

/// What a script sees: its own fighter, and then the opponent.
pub type Fighters = [Fighter; 2];

/// Every input, and the cues that a player needs no reflexes for: none tells what the opponent is
/// doing.
pub static REPERTOIRE: LazyLock<Repertoire<Fighters, Input>> = LazyLock::new(|| {
    Repertoire::<Fighters, Input>::new()
        .input("wait", Input::Wait)
        .input("advance", Input::Advance)
        .input("retreat", Input::Retreat)
        .input("cut high", Input::Cut(High))
        .input("cut low", Input::Cut(Low))
        .input("parry high", Input::Parry(High))
        .input("parry low", Input::Parry(Low))
        .cue("in reach", |[me, foe]| me.gap(foe) <= REACH)
        .cue("free", |[me, _]| me.is_free())
        .cue("swing over", |[me, _]| {
            me.can_follow_up() || me.is_free() || me.is_stunned()
        })
});

/// Plays the scripts of a match, outside the game as a human is. Clone it with the game to rewind.
#[derive(Clone, Debug)]
pub struct Hands {
    scripts: [Option<Script<Fighters, Input>>; 2],
    players: [Option<ScriptPlayer<Fighters, Input>>; 2],
    /// The round in which the players were started.
    round: Option<u8>,
}

impl Hands {
    pub(super) fn new(scripts: [Option<Script<Fighters, Input>>; 2]) -> Self {
        Self {
            scripts,
            players: [None, None],
            round: None,
        }
    }

    /// `pressed`, with the input of each side that a script plays. A script starts afresh as each
    /// round's fighting does.
    pub fn press(&mut self, bout: &Bout, mut pressed: [Input; 2]) -> [Input; 2] {
        if bout.phase != Phase::Fight {
            return pressed;
        }
        if self.round.replace(bout.round) != Some(bout.round) {
            self.players = self
                .scripts
                .each_ref()
                .map(|script| script.as_ref().map(Script::player));
        }
        for (side, player) in self.players.iter_mut().enumerate() {
            if let Some(player) = player {
                pressed[side] = player.input(&[bout.fighters[side], bout.fighters[1 - side]]);
            }
        }
        pressed
    }
}
