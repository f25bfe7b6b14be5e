//! The game's values as text.

use alloc::string::String;
use core::fmt::{self, Arguments, Write};

use crate::{Controls, Notation};

/// In characters. Nobody asks for a local to be recorded, so a large one must cost little, and one
/// that holds itself must come to an end.
pub const LOCAL: usize = 500;
/// The same for what a behaviour yields or returns, which timelines compare.
pub const ACTION: usize = 2000;
pub const WHOLE: usize = usize::MAX;

#[derive(Default)]
pub struct Printer {
    pub notation: Option<Notation<'static>>,
    text: String,
    /// In characters.
    room: usize,
}

impl Printer {
    /// Formats `value` no further than `longest` characters.
    pub fn print(&mut self, value: Arguments<'_>, longest: usize) -> &str {
        self.text.clear();
        self.room = longest;
        // What a failing `Debug` wrote is still the best there is, and the game must play on.
        _ = self.write_fmt(value);
        if let Some(notation) = &self.notation
            && self.text.contains(BITS)
        {
            self.text = with_button_names(&self.text, notation);
        }
        &self.text
    }
}

/// The error at the end of the room is what stops a `Debug`.
impl Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.len() <= self.room && text.is_ascii() {
            self.room -= text.len();
            self.text.push_str(text);
            return Ok(());
        }
        for c in text.chars() {
            if self.room == 0 {
                self.text.extend((!self.text.ends_with('…')).then_some('…'));
                return Err(fmt::Error);
            }
            self.room -= 1;
            self.text.push(c);
        }
        Ok(())
    }
}

/// What stands between the stick and the buttons in the `Debug` of [`Controls`].
const BITS: &str = "+0b";

/// Turns each `6+0b1` into `6P`. `Debug` cannot be handed a notation, and going by the text finds
/// the controls wherever they are: in a motion, a tuple of lanes, or a type of the game's.
fn with_button_names(mut text: &str, notation: &Notation<'_>) -> String {
    let mut spelt = String::new();
    while let Some((before, after)) = text.split_once(BITS) {
        let rest = after.trim_start_matches(['0', '1']);
        let buttons = u16::from_str_radix(&after[..after.len() - rest.len()], 2);
        let head = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
        _ = match (before[head.len()..].parse(), buttons) {
            (Ok(stick @ 1..=9), Ok(buttons)) => {
                text = rest;
                write!(
                    spelt,
                    "{head}{}",
                    notation.spell(Controls::new(stick, buttons))
                )
            }
            _ => {
                text = after;
                write!(spelt, "{before}{BITS}")
            }
        };
    }
    spelt + text
}
