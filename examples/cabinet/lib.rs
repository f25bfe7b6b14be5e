//! What the duel and the fighter share: the terminal, the game loop and the keyboard.

mod keyboard;
mod screen;
mod terminal;

pub use keyboard::{Held, Key};
pub use screen::{panel, playfield};
pub use terminal::{Program, has_terminal, play, short_seed};
