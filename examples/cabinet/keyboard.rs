//! Key presses. Most terminals never report that a key was let go.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// What a key means in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// `q`, or Ctrl-C.
    Quit,
    /// Space.
    Pause,
    /// `.`
    Step,
    /// This many frames: `,` for one and `b` for a second.
    Rewind(usize),
    /// The game's own, in lower case.
    Other(KeyCode),
}

impl Key {
    /// `None` for a control key that means nothing.
    pub fn of(key: KeyEvent) -> Option<Self> {
        let code = match key.code {
            // Caps Lock should not disarm anyone.
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return (code == KeyCode::Char('c')).then_some(Self::Quit);
        }
        Some(match code {
            KeyCode::Char('q') => Self::Quit,
            KeyCode::Char(' ') => Self::Pause,
            KeyCode::Char('.') => Self::Step,
            KeyCode::Char(',') => Self::Rewind(1),
            KeyCode::Char('b') => Self::Rewind(60),
            other => Self::Other(other),
        })
    }
}

/// An input that one press holds for some frames. A held key repeats, and so keeps it held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held<Input> {
    input: Input,
    frames_left: u32,
}

impl<Input: Copy + Default> Held<Input> {
    /// From the next frame on.
    pub fn new(input: Input, frames: u32) -> Self {
        Self {
            input,
            frames_left: frames,
        }
    }

    /// The input for the next frame, or the default once it has run out.
    pub fn peek(&self) -> Input {
        match self.frames_left {
            0 => Input::default(),
            _ => self.input,
        }
    }

    /// The same, and that frame passes.
    pub fn take(&mut self) -> Input {
        let input = self.peek();
        self.frames_left = self.frames_left.saturating_sub(1);
        input
    }
}
