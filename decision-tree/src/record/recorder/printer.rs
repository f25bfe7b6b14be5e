//! The game's values as text.

use alloc::string::String;
use core::{
    fmt::{self, Arguments, Write},
    panic::AssertUnwindSafe,
    ptr,
};
use std::panic;

use crate::{Controls, Notation};

/// In characters. Nobody asks for a local to be recorded, so a large one must cost little.
pub const LOCAL: usize = 500;
/// For all else, since timelines and `first_difference` compare it.
pub const WHOLE: usize = usize::MAX;

/// In bytes of stack. A `Debug` that goes deeper is taken for that of a value that holds itself.
const DEEPEST: usize = 256 << 10;

#[derive(Default)]
pub struct Printer {
    pub notation: Option<Notation<'static>>,
    text: String,
    /// Whether a `Debug` has panicked at being stopped.
    is_wary: bool,
}

impl Printer {
    /// The first `longest` characters of `value`.
    pub fn print(&mut self, value: Arguments<'_>, longest: usize) -> &str {
        self.text.clear();
        let mut sheet = Sheet {
            text: &mut self.text,
            room: longest,
            top: stack_address(),
            may_stop: cfg!(panic = "unwind") && !self.is_wary,
            is_cut: false,
            has_stopped: false,
        };
        // What a failing `Debug` wrote is still the best there is, and the game must play on.
        match panic::catch_unwind(AssertUnwindSafe(|| sheet.write_fmt(value))) {
            Ok(_) => {}
            // It unwrapped an error that an unrecorded game would never have given it.
            Err(_) if sheet.has_stopped => self.is_wary = true,
            Err(its_own) => panic::resume_unwind(its_own),
        }
        if sheet.is_cut {
            // How far an endless one got depends on the build, and its text must not.
            let end = self.text.char_indices().nth(LOCAL);
            self.text.truncate(end.map_or(usize::MAX, |(end, _)| end));
            self.text.push('…');
        }
        if let Some(notation) = &self.notation
            && self.text.contains(BITS)
        {
            self.text = with_button_names(&self.text, notation);
        }
        &self.text
    }
}

/// What one value is written on. An error from it is the only way to stop a `Debug`.
struct Sheet<'a> {
    text: &'a mut String,
    /// In characters.
    room: usize,
    /// Where the stack was at the start.
    top: usize,
    /// Whether to stop at the end of the room, or to drop what comes after.
    may_stop: bool,
    is_cut: bool,
    has_stopped: bool,
}

impl Write for Sheet<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.len() <= self.room && text.is_ascii() {
            self.room -= text.len();
            self.text.push_str(text);
        } else {
            let mut chars = text.chars();
            let kept = chars.by_ref().take(self.room);
            self.text.extend(kept.inspect(|_| self.room -= 1));
            self.is_cut |= chars.next().is_some();
        }
        let is_endless = stack_address().abs_diff(self.top) > DEEPEST;
        self.is_cut |= is_endless;
        self.has_stopped |= is_endless || (self.is_cut && self.may_stop);
        match self.has_stopped {
            true => Err(fmt::Error),
            false => Ok(()),
        }
    }
}

fn stack_address() -> usize {
    let local = 0u8;
    ptr::from_ref(&local).addr()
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
