//! Text to a motion, in `const fn`s, which have no iterators and no `?`.
//!
//! ```text
//! motion  = { separator | input }
//! input   = stick [ ["+"] press ] | press
//! stick   = ( digit | "[" digit "]" ) [ length ]
//! press   = ( buttons | "[" buttons "]" ) [ length ]
//! buttons = name { ["+"] name }
//! length  = "{" number "}"
//! ```

use super::{
    Controls, Hold, LONGEST_STEP, MOST_STEPS, Motion, Notation,
    error::{Fault, Mistake},
};

/// The last three come with text that is pasted from a web page or read from a file.
const SPACES: &[&str] = &[" ", "\t", "\r", "\n", "\u{a0}", "\u{3000}", "\u{feff}"];
const SEPARATORS: &[&str] = &[",", ">", "->", "~"];
const CANCEL: &str = "xx";

/// `?`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(mistake) => return Err(mistake),
        }
    };
}

pub const fn read(notation: &Notation<'_>, text: &str) -> Result<Motion, Mistake> {
    let mut reader = Reader {
        notation,
        text: text.as_bytes(),
        at: 0,
        end_of_spaces: 0,
        motion: Motion::EMPTY,
        steps: 0,
        tapped: None,
    };
    loop {
        reader.skip_spaces();
        if reader.rest().is_empty() && reader.steps > 0 {
            return Ok(reader.motion);
        }
        if !reader.take_separator() {
            attempt!(reader.input());
        }
    }
}

struct Reader<'a> {
    notation: &'a Notation<'a>,
    text: &'a [u8],
    at: usize,
    end_of_spaces: usize,
    motion: Motion,
    steps: usize,
    /// The direction of the last step, if it was a bare digit.
    tapped: Option<u8>,
}

impl<'a> Reader<'a> {
    const fn input(&mut self) -> Result<(), Mistake> {
        let start = self.at;
        let (stick, held_for) = match attempt!(self.stick()) {
            Some(found) => found,
            None if self.is_at_press() => return self.press(5, start),
            None => return Err(self.unexpected(Fault::NoInput)),
        };
        if stick != 5 && matches!(self.tapped, Some(tapped) if tapped == stick) {
            attempt!(self.push(Controls::NEUTRAL, self.notation.hold, start));
        }
        let (controls, end) = (Controls::new(stick, 0), self.at);
        self.skip_spaces();
        let has_press = self.is_at_press() || matches!(self.rest(), [b'+', ..]);
        self.at = end;
        if let Some(frames) = held_for {
            attempt!(self.push(controls, frames, start));
        } else if !has_press {
            attempt!(self.push(controls, self.notation.hold, start));
            self.tapped = Some(stick);
        }
        if !has_press {
            return Ok(());
        }
        self.take_after_spaces("+");
        self.skip_spaces();
        self.press(stick, start)
    }

    /// A direction, with its frames if it is charged or has a length.
    const fn stick(&mut self) -> Result<Option<(u8, Option<u32>)>, Mistake> {
        let start = self.at;
        let is_charge = self.take("[");
        self.skip_spaces();
        let &[digit @ b'1'..=b'9', ..] = self.rest() else {
            self.at = start;
            return Ok(None);
        };
        self.at += 1;
        Ok(Some((digit - b'0', attempt!(self.duration(is_charge)))))
    }

    const fn is_at_press(&self) -> bool {
        match self.rest() {
            [b'[', charged @ ..] => !matches!(after_spaces(charged), [b'0'..=b'9', ..]),
            _ => self.is_at_name(),
        }
    }

    const fn is_at_name(&self) -> bool {
        let rest = self.rest();
        matches!(rest, [first, ..] if is_letter(*first))
            && length_of_any(SPACES, rest).is_none()
            && !self.is_at_cancel()
    }

    const fn press(&mut self, stick: u8, start: usize) -> Result<(), Mistake> {
        let is_charge = self.take("[");
        self.skip_spaces();
        let buttons = attempt!(self.buttons());
        let frames = match attempt!(self.duration(is_charge)) {
            Some(frames) => frames,
            None => self.notation.hold,
        };
        if let [.., last] = self.motion.slots.split_at(self.steps).0
            && last.buttons & buttons != 0
        {
            let released = Controls::new(last.controls().stick(), 0);
            attempt!(self.push(released, self.notation.hold, start));
        }
        self.push(Controls::new(stick, buttons), frames, start)
    }

    const fn buttons(&mut self) -> Result<u16, Mistake> {
        let (mut buttons, mut word) = (0, self.at);
        loop {
            if !self.is_at_name() {
                return Err(self.unexpected(Fault::NoButton));
            }
            let Some((length, bits)) = longest_button(self.notation.buttons, self.rest()) else {
                return Err(self.bad_word(Fault::UnknownButton, word));
            };
            if buttons | bits == buttons || matches!(self.rest().split_at(length).1, [b'.', ..]) {
                return Err(self.bad_word(Fault::PressedTwice, word));
            }
            buttons |= bits;
            self.at += length;
            if self.take_after_spaces("+") {
                self.skip_spaces();
                word = self.at;
            } else if !self.is_at_name() {
                return Ok(buttons);
            }
        }
    }

    /// The end of a charge and a length, and the frames that they come to.
    const fn duration(&mut self, is_charge: bool) -> Result<Option<u32>, Mistake> {
        if is_charge && !self.take_after_spaces("]") {
            self.skip_spaces();
            return Err(self.unexpected(Fault::OpenCharge));
        }
        if !self.take_after_spaces("{") {
            return Ok(if is_charge {
                Some(self.notation.charge)
            } else {
                None
            });
        }
        self.skip_spaces();
        let (digits, mut frames) = (self.at, 0_u32);
        while let &[digit @ b'0'..=b'9', ..] = self.rest() {
            frames = frames
                .saturating_mul(10)
                .saturating_add((digit - b'0') as u32);
            self.at += 1;
        }
        if self.at == digits || !self.take_after_spaces("}") {
            self.skip_spaces();
            return Err(self.mistake_in_next_character(Fault::BadLength));
        }
        Ok(Some(frames))
    }

    /// Adds a step for the text from `start` on.
    const fn push(&mut self, controls: Controls, frames: u32, start: usize) -> Result<(), Mistake> {
        if frames == 0 || frames > LONGEST_STEP {
            return Err(self.mistake(Fault::StepLength, start));
        }
        if self.steps == MOST_STEPS {
            return Err(self.mistake(Fault::TooManySteps, start));
        }
        self.motion.slots[self.steps] = Hold::new(controls, frames);
        self.steps += 1;
        self.tapped = None;
        Ok(())
    }

    const fn take_separator(&mut self) -> bool {
        match length_of_any(SEPARATORS, self.rest()) {
            Some(length) => self.at += length,
            None if self.is_at_cancel() => self.at += CANCEL.len(),
            None => return false,
        }
        true
    }

    /// In a game with a button `X`, only an `xx` after a space.
    const fn is_at_cancel(&self) -> bool {
        starts_with(self.rest(), CANCEL)
            && match longest_button(self.notation.buttons, self.rest()) {
                Some((length, _)) => length < CANCEL.len() && self.at == self.end_of_spaces,
                None => true,
            }
    }

    const fn rest(&self) -> &'a [u8] {
        self.text.split_at(self.at).1
    }

    const fn skip_spaces(&mut self) {
        let end = self.text.len() - after_spaces(self.rest()).len();
        if end > self.at {
            (self.at, self.end_of_spaces) = (end, end);
        }
    }

    const fn take(&mut self, sign: &str) -> bool {
        let is_next = starts_with(self.rest(), sign);
        if is_next {
            self.at += sign.len();
        }
        is_next
    }

    /// Leaves the spaces if `sign` does not follow them, since they part two presses.
    const fn take_after_spaces(&mut self, sign: &str) -> bool {
        let is_next = starts_with(after_spaces(self.rest()), sign);
        if is_next {
            self.skip_spaces();
        }
        is_next && self.take(sign)
    }

    const fn mistake(&self, fault: Fault, start: usize) -> Mistake {
        let end = self.at;
        Mistake { fault, start, end }
    }

    /// Blames the word that began at `start`. Before a full stop, it is a prefix.
    const fn bad_word(&mut self, fault: Fault, start: usize) -> Mistake {
        while self.is_at_name() {
            self.skip_character();
        }
        let fault = if self.take(".") { Fault::Prefix } else { fault };
        self.mistake(fault, start)
    }

    const fn unexpected(&mut self, fault: Fault) -> Mistake {
        let is_zero = matches!(self.rest(), [b'0', ..] | [b'[', b'0', ..]);
        self.mistake_in_next_character(if is_zero { Fault::Zero } else { fault })
    }

    const fn mistake_in_next_character(&mut self, fault: Fault) -> Mistake {
        let start = self.at;
        self.skip_character();
        self.mistake(fault, start)
    }

    const fn skip_character(&mut self) {
        if let [first, ..] = self.rest() {
            self.at += if first.is_ascii() {
                1
            } else {
                first.leading_ones() as usize
            };
        }
    }
}

/// The length and the bits of the longest name that `text` starts with.
pub const fn longest_button(mut buttons: &[(&str, u16)], text: &[u8]) -> Option<(usize, u16)> {
    let mut longest = None;
    while let [(name, bits), later @ ..] = buttons {
        if starts_with(text, name) && !matches!(longest, Some((length, _)) if length > name.len()) {
            longest = Some((name.len(), *bits));
        }
        buttons = later;
    }
    longest
}

pub const fn is_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    if !matches!(rest, [first, ..] if is_letter(*first)) {
        return false;
    }
    while let [first, later @ ..] = rest
        && (is_letter(*first) || first.is_ascii_digit())
    {
        rest = later;
    }
    rest.is_empty()
}

const fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

const fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let Some(length) = length_of_any(SPACES, text) {
        text = text.split_at(length).1;
    }
    text
}

/// The length of the one of `signs` that `text` starts with.
const fn length_of_any(mut signs: &[&str], text: &[u8]) -> Option<usize> {
    while let [sign, later @ ..] = signs {
        if starts_with(text, sign) {
            return Some(sign.len());
        }
        signs = later;
    }
    None
}

/// Whatever the case.
const fn starts_with(text: &[u8], start: &str) -> bool {
    let Some((mut text, _)) = text.split_at_checked(start.len()) else {
        return false;
    };
    let mut start = start.as_bytes();
    while let ([ours, more @ ..], [theirs, later @ ..]) = (text, start)
        && ours.eq_ignore_ascii_case(theirs)
    {
        (text, start) = (more, later);
    }
    start.is_empty()
}
