//! A stand-in for a decent human, against whom the CPU must stay beatable.

use decision_tree::{History, roll};
use examples::duel::{
    Action, Fighter, Game,
    Height::{High, Low},
    Input, Phase, REACH, Role, Stage, Tactics,
};

const DELAY: u8 = 20;

/// Varies its heights, ranges and pauses, sees 20 frames late, and parries half of the cuts that it
/// is free to. It follows up every hit and parry.
pub struct Varied {
    seed: u64,
    /// `None` for a turtle, who stands still and only answers.
    longest_pause: Option<u32>,
    seen: History<Fighter, { DELAY as usize }>,
    /// The gap to walk in to before the next cut.
    range: i32,
    /// What to hold before walking in, and for how many more frames.
    pause: (Input, u32),
    was_guarding: bool,
}

impl Varied {
    /// Plays a match against `cpu`, and says whether it won.
    pub fn beats(
        cpu: Role,
        tactics: Option<&Tactics>,
        longest_pause: Option<u32>,
        seed: u64,
    ) -> bool {
        let mut game = Game::new([Role::Human, cpu], seed);
        let mut player = Self {
            seed,
            longest_pause,
            seen: History::default(),
            range: REACH,
            pause: (Input::Wait, 0),
            was_guarding: false,
        };
        while !game.bout.is_over() {
            let [me, foe] = game.bout.fighters;
            player.seen.push(foe);
            let input = match game.bout.phase {
                Phase::Fight => player.input(game.bout.frame, me),
                _ => Input::Wait,
            };
            game.advance_with([input, Input::Wait], [None, tactics]);
        }
        game.bout.match_leader() == Some(0)
    }

    fn input(&mut self, frame: u32, me: Fighter) -> Input {
        let foe = *self.seen.ago(DELAY.into());
        let has_parried = self.was_guarding && me.action == Action::Stand && me.connected;
        self.was_guarding = me.action == Action::Parry;
        if has_parried || (me.can_follow_up() && me.connected) {
            return Input::Cut(High);
        }
        if !me.is_free() {
            return Input::Wait;
        }

        let by_now = Fighter {
            frame: foe.frame.saturating_add(DELAY),
            ..foe
        };
        let is_coming = foe.action == Action::Cut && by_now.stage() == Some(Stage::Startup);
        if is_coming && me.gap(&foe) <= REACH {
            let began = frame - u32::from(foe.frame);
            return match roll([self.seed, began.into()], 2) {
                0 => Input::Parry(foe.height),
                _ => Input::Wait,
            };
        }
        let Some(longest_pause) = self.longest_pause else {
            return Input::Wait;
        };
        if let (input, frames @ 1..) = &mut self.pause {
            *frames -= 1;
            return *input;
        }
        if me.gap(&foe) > self.range {
            return Input::Advance;
        }

        let die = |which: u64, sides| roll([self.seed, frame.into(), which], sides);
        self.range = REACH - die(0, 25) as i32;
        let idling = [Input::Wait, Input::Retreat][die(1, 2) as usize];
        self.pause = (idling, die(2, longest_pause + 1));
        Input::Cut([High, Low][die(3, 2) as usize])
    }
}
