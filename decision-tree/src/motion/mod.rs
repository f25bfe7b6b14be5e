//! Motions: inputs in numpad notation, as plain data that a behaviour plays.

mod controls;
mod error;
mod notation;
mod parse;
mod player;
mod reader;
#[cfg(feature = "serde")]
mod save;
mod spell;
mod text;

use core::fmt;

pub use controls::Controls;
pub use error::MotionError;
pub use notation::Notation;
pub use player::{Perform, perform};

const MOST_STEPS: usize = 32;
const LONGEST_STEP: u32 = (1 << 12) - 1;

/// A sequence of [`Controls`], one a frame, read from text such as `236P` by a [`Notation`].
///
/// It is 128 bytes of plain data, with no heap and no tie to its notation. With the `serde` feature
/// it is saved as a list of `(stick, buttons, frames)`. [`perform()`] plays it.
///
/// ```
/// use decision_tree::{Controls, Motion, Notation};
///
/// const PUNCH: u16 = 1;
/// const UPPERCUT: Motion = Notation::new(&[("P", PUNCH)]).motion("623P");
///
/// assert_eq!(UPPERCUT.frames(), 3);
/// assert_eq!(UPPERCUT.at(2), Some(Controls::new(3, PUNCH)));
/// assert_eq!(UPPERCUT.mirrored_if(true).at(2), Some(Controls::new(1, PUNCH)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Motion {
    /// The steps, and then as many [`Hold::UNUSED`] as fill it.
    slots: [Hold; MOST_STEPS],
}

impl Motion {
    const EMPTY: Self = Self {
        slots: [Hold::UNUSED; MOST_STEPS],
    };

    /// How many frames it takes to play.
    pub const fn frames(&self) -> u32 {
        let (mut frames, mut index) = (0, 0);
        while index < MOST_STEPS {
            frames += self.slots[index].frames();
            index += 1;
        }
        frames
    }

    /// The controls on `frame`, which counts from 0, or `None` past the end.
    #[inline]
    pub fn at(&self, mut frame: u32) -> Option<Controls> {
        for step in self.slots.iter().take_while(|step| step.frames() > 0) {
            match frame.checked_sub(step.frames()) {
                Some(later) => frame = later,
                None => return Some(step.controls()),
            }
        }
        None
    }

    /// Swaps left and right throughout if `faces_left`. That fixes the facing for the whole motion;
    /// to follow a side switch, use [`Controls::mirrored_if`] on each frame instead.
    #[must_use]
    pub fn mirrored_if(mut self, faces_left: bool) -> Self {
        for step in self.slots.iter_mut().filter(|step| step.frames() > 0) {
            *step = Hold::new(step.controls().mirrored_if(faces_left), step.frames());
        }
        self
    }

    #[cfg(feature = "toml")]
    pub(crate) fn step_count(&self) -> usize {
        self.steps().len()
    }

    fn steps(&self) -> &[Hold] {
        &self.slots[..self.slots.partition_point(|step| step.frames() > 0)]
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Motion ")?;
        f.debug_list().entries(self.steps()).finish()
    }
}

/// One step of a motion: the same controls for some frames.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hold {
    buttons: u16,
    /// The frames in the high 12 bits, and the stick in the low 4.
    frames_and_stick: u16,
}

impl Hold {
    const UNUSED: Self = Self::new(Controls::NEUTRAL, 0);

    /// `frames` is at most [`LONGEST_STEP`].
    const fn new(controls: Controls, frames: u32) -> Self {
        Self {
            buttons: controls.buttons(),
            frames_and_stick: (frames as u16) << 4 | controls.stick() as u16,
        }
    }

    const fn frames(self) -> u32 {
        self.frames_and_stick as u32 >> 4
    }

    const fn controls(self) -> Controls {
        Controls::new(self.frames_and_stick as u8 & 0xF, self.buttons)
    }
}

/// Like the notation, with the buttons' bits for their names: `6+0b100{2}`.
impl fmt::Debug for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{{{}}}", self.controls(), self.frames())
    }
}
