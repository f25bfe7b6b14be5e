//! Text to a motion, in `const fn`s, which have no iterators and no `?`.
//!
//! ```text
//! motion  = { separator | input }
//! input   = stick [ ["+"] press | release ] | press | release
//! stick   = ( digit | "[" digit "]" ) [ length ]
//! press   = ( buttons | "[" buttons "]" ) [ length ]
//! release = "]" buttons "[" [ length ]
//! buttons = name { ["+"] name }
//! length  = "{" number "}"
//! ```

mod cursor;

use super::{
    Controls, Hold, LONGEST_STEP, MOST_STEPS, Motion, Notation,
    error::{Fault, Mistake},
    text::{
        SPACES, after, after_any, after_spaces, longest_button, split_first, starts_with_arrow,
        starts_with_digit, starts_with_letter,
    },
};

const SEPARATORS: &[&str] = &[",", "、", ">", "->", "~", "〜"];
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
        let_go: 0,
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
    /// The buttons that a release has let go, and that nothing has pressed since.
    let_go: u16,
}

impl<'a> Reader<'a> {
    const fn input(&mut self) -> Result<(), Mistake> {
        let start = self.at;
        let (stick, held_for) = match attempt!(self.stick()) {
            Some(found) => found,
            None if self.is_at_press() => return self.press(5, start),
            None if self.is_at("]") => return self.release(5),
            None => return Err(self.unexpected(Fault::NoInput)),
        };
        if stick != 5 && matches!(self.tapped, Some(tapped) if tapped == stick) {
            attempt!(self.push(Controls::NEUTRAL, self.notation.hold, start));
        }
        let (controls, end) = (Controls::new(stick, 0), self.at);
        self.skip_spaces();
        let has_press = self.is_at_press() || self.is_at("+");
        let has_release = self.is_at("]");
        self.at = end;
        if let Some(frames) = held_for {
            attempt!(self.push(controls, frames, start));
        } else if !has_press {
            attempt!(self.push(controls, self.notation.hold, start));
            self.tapped = Some(stick);
        }
        if has_release {
            self.skip_spaces();
            return self.release(stick);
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
        let Some((digit @ b'1'..=b'9', rest)) = split_first(self.rest()) else {
            self.at = start;
            return Ok(None);
        };
        self.skip_to(rest);
        Ok(Some((digit - b'0', attempt!(self.duration(is_charge)))))
    }

    const fn is_at_press(&self) -> bool {
        match after("[", self.rest()) {
            Some(charged) => !starts_with_digit(after_spaces(charged)),
            None => self.is_at_name(),
        }
    }

    const fn is_at_name(&self) -> bool {
        let rest = self.rest();
        starts_with_letter(rest)
            && after_any(SPACES, rest).is_none()
            && after_any(SEPARATORS, rest).is_none()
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
        self.let_go &= !buttons;
        self.push(Controls::new(stick, buttons), frames, start)
    }

    /// `]P[`, which keeps `P` down from its last press, or from the start, up to here.
    const fn release(&mut self, stick: u8) -> Result<(), Mistake> {
        let start = self.at;
        self.skip_character();
        self.skip_spaces();
        let buttons = attempt!(self.buttons_to_release(start));
        if self.let_go & buttons != 0 {
            return Err(self.mistake(Fault::ReleasedTwice, start));
        }
        self.let_go |= buttons;
        let (mut step, mut unpressed) = (self.steps, buttons);
        while step > 0 {
            step -= 1;
            unpressed &= !self.motion.slots[step].buttons;
            self.motion.slots[step].buttons |= unpressed;
        }
        let frames = match attempt!(self.duration(false)) {
            Some(frames) => frames,
            None => self.notation.hold,
        };
        self.push(Controls::new(stick, 0), frames, start)
    }

    const fn buttons_to_release(&mut self, start: usize) -> Result<u16, Mistake> {
        if self.is_at_name() {
            let buttons = attempt!(self.buttons());
            if self.take_after_spaces("[") {
                return Ok(buttons);
            }
        }
        self.at = start;
        Err(self.mistake_in_next_character(Fault::Release))
    }

    const fn buttons(&mut self) -> Result<u16, Mistake> {
        let (mut buttons, mut word) = (0, self.at);
        loop {
            if !self.is_at_name() {
                return Err(self.unexpected(Fault::NoButton));
            }
            if let Some(rest) = self.after_repeat() {
                let start = self.at;
                self.skip_to(rest);
                return Err(self.mistake(Fault::Repeat, start));
            }
            let Some((bits, rest)) = longest_button(self.notation.buttons, self.rest()) else {
                if starts_with_arrow(self.rest()) {
                    return Err(self.mistake_in_next_character(Fault::Arrow));
                }
                return Err(self.bad_word(Fault::UnknownButton, word));
            };
            if buttons | bits == buttons || after(".", rest).is_some() {
                return Err(self.bad_word(Fault::PressedTwice, word));
            }
            buttons |= bits;
            self.skip_to(rest);
            if self.take_after_spaces("+") {
                self.skip_spaces();
                word = self.at;
            } else if !self.is_at_name() {
                return Ok(buttons);
            }
        }
    }

    /// What follows a count such as `x3`. A game's button `X` would take it for a press and a direction.
    const fn after_repeat(&self) -> Option<&'a [u8]> {
        let Some(count) = after_any(&["x", "×"], self.rest()) else {
            return None;
        };
        let Some((b'2'..=b'9', rest)) = split_first(count) else {
            return None;
        };
        let is_name = matches!(
            longest_button(self.notation.buttons, self.rest()),
            Some((_, left)) if left.len() < count.len()
        );
        let ends_the_word = rest.is_empty()
            || after_any(SPACES, rest).is_some()
            || after_any(SEPARATORS, rest).is_some();
        if ends_the_word && !is_name {
            Some(rest)
        } else {
            None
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
        while let Some((digit @ b'0'..=b'9', rest)) = split_first(self.rest()) {
            frames = frames
                .saturating_mul(10)
                .saturating_add((digit - b'0') as u32);
            self.skip_to(rest);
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
        let Some(rest) = after_any(SEPARATORS, self.rest()) else {
            return self.is_at_cancel() && self.take(CANCEL);
        };
        self.skip_to(rest);
        true
    }

    /// In a game with a button `X`, only an `xx` after a space.
    const fn is_at_cancel(&self) -> bool {
        let Some(rest) = after(CANCEL, self.rest()) else {
            return false;
        };
        match longest_button(self.notation.buttons, self.rest()) {
            Some((_, left)) => left.len() > rest.len() && self.at == self.end_of_spaces,
            None => true,
        }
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
        if self.is_at("[0") {
            self.skip_character();
        }
        let fault = match (split_first(self.rest()), fault) {
            (Some((b'0', _)), _) if self.has_just_read_36_or_72() => Fault::Circle,
            (Some((b'0', _)), _) => Fault::Zero,
            (Some((b'/', _)), Fault::NoInput) => Fault::Choice,
            (Some((b'(', _)), Fault::NoInput) => Fault::Remark,
            _ => fault,
        };
        self.mistake_in_next_character(fault)
    }

    const fn has_just_read_36_or_72(&self) -> bool {
        let [.., before, _] = self.motion.slots.split_at(self.steps).0 else {
            return false;
        };
        matches!(
            (before.controls().stick(), self.tapped),
            (3, Some(6)) | (7, Some(2))
        )
    }
}
