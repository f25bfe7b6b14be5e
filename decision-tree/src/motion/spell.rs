//! From controls back to notation.

use core::fmt::{self, Debug, Display};

use super::{Controls, Notation};

impl<'a> Notation<'a> {
    /// One frame's controls as a player would write them, for an input display or a recording.
    ///
    /// The name that covers most buttons is used, and the first among equals. Bits with no name are
    /// written in binary.
    ///
    /// ```
    /// use decision_tree::{Controls, Notation};
    ///
    /// const GAME: Notation = Notation::new(&[("P", 0b01), ("K", 0b10)]);
    ///
    /// assert_eq!(GAME.spell(Controls::new(2, 0)).to_string(), "2");
    /// assert_eq!(GAME.spell(Controls::new(6, 0b11)).to_string(), "6P+K");
    /// ```
    pub fn spell(&self, controls: Controls) -> impl Display + Debug + use<'a> {
        Spelt(self.buttons, controls)
    }
}

struct Spelt<'a>(&'a [(&'a str, u16)], Controls);

impl Display for Spelt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(names, controls) = *self;
        write!(f, "{}", controls.stick())?;
        let (down, mut left) = (controls.buttons(), controls.buttons());
        while left != 0 {
            let fits = |(_, bits): &&(&str, u16)| bits & !down == 0 && bits & left != 0;
            let fitting = names.iter().rev().filter(fits);
            let Some((name, bits)) = fitting.max_by_key(|(_, bits)| (bits & left).count_ones())
            else {
                return write!(f, "+{left:#b}");
            };
            write!(f, "{}{name}", if left == down { "" } else { "+" })?;
            left &= !bits;
        }
        Ok(())
    }
}

impl Debug for Spelt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
