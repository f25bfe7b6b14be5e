//! A game's dialect of numpad notation.

use super::text;

/// How a game writes its motions: the names of its buttons, and how long its inputs last.
///
/// | Text | Plays |
/// |---|---|
/// | `236P` | down, down-forward, then forward with `P` |
/// | `LP+LK` | both buttons at once |
/// | `2LK, 2LK` | one after the other, letting go in between |
/// | `66` | forward, neutral, forward |
/// | `[4]6P` | back for the charge time, then forward with `P` |
/// | `[P]236]P[` | `P` stays down through the quarter circle, and is then let go |
/// | `5{12}` | neutral for 12 frames |
///
/// [The guide](crate::guide::motions) has every rule.
///
/// ```
/// use decision_tree::{Motion, Notation};
///
/// const GAME: Notation = Notation::new(&[("P", 0b01), ("K", 0b10)]).with_charge(45);
/// const BOOM: Motion = GAME.motion("[4]6P");
///
/// assert_eq!(BOOM.frames(), 46);
/// assert_eq!(GAME.parse("[4] 6+p"), Ok(BOOM));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Notation<'a> {
    pub(super) buttons: &'a [(&'a str, u16)],
    pub(super) hold: u32,
    pub(super) charge: u32,
}

impl<'a> Notation<'a> {
    /// A notation with a hold of 1 frame and a charge of 60.
    ///
    /// Each button has a name and the bits that it sets in [`Controls`](crate::Controls). Names may
    /// share bits, so `"P"` can stand for one of the punches and `"PP"` for two.
    ///
    /// # Panics
    ///
    /// If a button has no bits, if a name is not a letter followed by letters and digits, or if two
    /// differ only in case. Anything outside ASCII counts as a letter.
    #[track_caller]
    pub const fn new(buttons: &'a [(&'a str, u16)]) -> Self {
        let mut rest = buttons;
        while let [(name, bits), later @ ..] = rest {
            assert!(*bits != 0, "a button must set at least one bit");
            assert!(
                text::is_name(name),
                "a button's name must be a letter followed by letters and digits"
            );
            let namesake = text::longest_button(later, name.as_bytes());
            assert!(
                !matches!(namesake, Some((_, []))),
                "two buttons have the same name, case aside"
            );
            rest = later;
        }
        Self {
            buttons,
            hold: 1,
            charge: 60,
        }
    }

    /// Sets how many frames each direction, press and release lasts.
    #[must_use]
    pub const fn with_hold(self, frames: u32) -> Self {
        Self {
            hold: frames,
            ..self
        }
    }

    /// Sets how many frames an input in square brackets lasts.
    #[must_use]
    pub const fn with_charge(self, frames: u32) -> Self {
        Self {
            charge: frames,
            ..self
        }
    }
}
