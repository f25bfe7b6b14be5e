//! Turns key presses into one input a frame.

use cabinet::Held;
use examples::duel::{
    Fighter,
    Height::{High, Low},
    Input,
};
use ratatui::crossterm::event::KeyCode::{self, Char};

/// One press walks for this many frames.
const WALK_FRAMES: u32 = 12;
/// A cut or parry that is pressed up to this many frames too early still comes out.
const BUFFER_FRAMES: u32 = 12;

/// The keys of the left side and of the right.
pub const KEYS: [Keys; 2] = [
    Keys {
        walk: [Char('a'), Char('d')],
        cut: ['w', 's'],
        parry: ['r', 'f'],
    },
    Keys {
        walk: [KeyCode::Left, KeyCode::Right],
        cut: ['i', 'k'],
        parry: ['o', 'l'],
    },
];

/// The keys of one player.
pub struct Keys {
    /// Left and right.
    pub walk: [KeyCode; 2],
    /// High and low.
    pub cut: [char; 2],
    /// High and low.
    pub parry: [char; 2],
}

impl Keys {
    /// What `key` means to the fighter on `side`, if it is one of these keys.
    pub fn input(&self, key: KeyCode, side: usize) -> Option<Input> {
        let bindings = [
            (self.walk[side], Input::Retreat),
            (self.walk[1 - side], Input::Advance),
            (Char(self.cut[0]), Input::Cut(High)),
            (Char(self.cut[1]), Input::Cut(Low)),
            (Char(self.parry[0]), Input::Parry(High)),
            (Char(self.parry[1]), Input::Parry(Low)),
        ];
        bindings
            .into_iter()
            .find_map(|(bound, input)| (bound == key).then_some(input))
    }
}

/// A player's latest press, for as long as it counts.
#[derive(Clone, Copy, Default)]
pub struct Press(Held<Input>);

impl Press {
    pub fn new(input: Input) -> Self {
        let frames = if is_walk(input) {
            WALK_FRAMES
        } else {
            BUFFER_FRAMES
        };
        Self(Held::new(input, frames))
    }

    /// The input for this frame.
    pub fn take(&mut self, fighter: &Fighter) -> Input {
        let input = self.0.take();
        if !is_walk(input) && fighter.accepts(input) {
            *self = Self::default();
        }
        input
    }
}

fn is_walk(input: Input) -> bool {
    matches!(input, Input::Advance | Input::Retreat)
}
