//! What the hands do on one frame.

use core::{fmt, ops::BitOr};

/// One stick position and a set of buttons: what a [`Motion`](crate::Motion) plays on each frame.
///
/// With the `serde` feature it can be [saved](crate::guide::motions#saves).
///
/// The stick is a digit of the number pad, for a fighter who faces right:
///
/// ```text
/// 7 8 9      up
/// 4 5 6    back, neutral, forward
/// 1 2 3      down
/// ```
///
/// `|` puts two together, such as a charge and a jab. Opposite directions cancel.
///
/// ```
/// use decision_tree::Controls;
///
/// let crouching_jab = Controls::new(4, 0) | Controls::new(2, 0b1);
/// assert_eq!((crouching_jab.stick(), crouching_jab.buttons()), (1, 0b1));
/// assert_eq!((crouching_jab.x(), crouching_jab.y()), (-1, -1));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Controls {
    stick: u8,
    buttons: u16,
}

impl Controls {
    /// The stick at rest and no button, which is the default.
    pub const NEUTRAL: Self = Self::new(5, 0);

    /// `buttons` are the game's own bits.
    ///
    /// # Panics
    ///
    /// Unless `stick` is from 1 to 9.
    #[track_caller]
    #[inline]
    pub const fn new(stick: u8, buttons: u16) -> Self {
        assert!(matches!(stick, 1..=9), "a stick position is from 1 to 9");
        Self { stick, buttons }
    }

    /// The stick's position, from 1 to 9.
    #[inline]
    pub const fn stick(self) -> u8 {
        self.stick
    }

    /// The bits of the buttons that are down, as the [`Notation`](crate::Notation) gave them.
    #[inline]
    pub const fn buttons(self) -> u16 {
        self.buttons
    }

    /// 1 for forward, -1 for back, or 0. Once [mirrored](Self::mirrored_if), 1 is to the right.
    #[inline]
    pub const fn x(self) -> i8 {
        (self.stick as i8 - 1) % 3 - 1
    }

    /// 1 for up, -1 for down, or 0.
    #[inline]
    pub const fn y(self) -> i8 {
        (self.stick as i8 - 1) / 3 - 1
    }

    /// Swaps left and right if `faces_left`, which turns back and forward into the screen's sides.
    #[must_use]
    #[inline]
    pub const fn mirrored_if(self, faces_left: bool) -> Self {
        let stick = if faces_left {
            [3, 2, 1, 6, 5, 4, 9, 8, 7][self.stick as usize - 1]
        } else {
            self.stick
        };
        Self { stick, ..self }
    }

    #[inline]
    const fn leaning(x: i8, y: i8, buttons: u16) -> Self {
        Self {
            stick: (5 + x.signum() + 3 * y.signum()) as u8,
            buttons,
        }
    }
}

impl Default for Controls {
    #[inline]
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl BitOr for Controls {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let buttons = self.buttons | other.buttons;
        Self::leaning(self.x() + other.x(), self.y() + other.y(), buttons)
    }
}

/// Short, for timelines: `2`, or `6+0b100`.
impl fmt::Debug for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.buttons {
            0 => write!(f, "{}", self.stick),
            buttons => write!(f, "{}+{buttons:#b}", self.stick),
        }
    }
}
