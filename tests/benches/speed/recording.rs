//! What recording costs the duel. Only with `--features record`.

use decision_tree::record::Recorder;
use examples::duel::{FRAMES_PER_SECOND, Game, Input, Role};

use crate::contest::{Contestant, Contests, contestant};

const ROLES: [Role; 2] = [Role::HARD, Role::NORMAL];
const FRAMES_A_ROUND: u32 = 100;
const MINUTE: u32 = 60 * FRAMES_PER_SECOND;

pub fn enter(contests: &mut Contests) {
    contests.race(
        "recording a frame of the duel",
        vec![
            playing("not recorded", None),
            playing("recorded", Some(Recorder::new())),
            playing(
                "recorded, window of a second",
                Some(Recorder::with_window(FRAMES_PER_SECOND)),
            ),
        ],
    );
    contests.compare(
        "writing a recording's page",
        vec![
            writing("one minute", MINUTE),
            writing("ten minutes", 10 * MINUTE),
        ],
    );
}

/// One match after another, with frames that are numbered through them all.
struct Matches {
    game: Game,
    frame: u32,
}

impl Matches {
    fn new() -> Self {
        Self {
            game: Game::new(ROLES, 0),
            frame: 0,
        }
    }

    fn play(&mut self, frames: u32, mut recorder: Option<&mut Recorder>) {
        for _ in 0..frames {
            if self.game.bout.is_over() {
                self.game = Game::new(ROLES, self.game.seed + 1);
            }
            let mut advance = || self.game.advance([Input::Wait; 2]);
            match &mut recorder {
                Some(recorder) => recorder.frame(self.frame, advance),
                None => advance(),
            }
            self.frame = self.frame.wrapping_add(1);
        }
    }
}

fn playing(name: &'static str, mut recorder: Option<Recorder>) -> Contestant {
    let mut matches = Matches::new();
    contestant(name, FRAMES_A_ROUND as usize, move || {
        matches.play(FRAMES_A_ROUND, recorder.as_mut());
        let [left, right] = &matches.game.bout.fighters;
        left.gap(right) as u64
    })
}

fn writing(name: &'static str, frames: u32) -> Contestant {
    let mut recorder = Recorder::new();
    Matches::new().play(frames, Some(&mut recorder));
    contestant(name, 1, move || recorder.to_html().len() as u64)
}
