//! The two ways to read a motion.

use super::{Motion, MotionError, Notation, reader};

impl Notation<'_> {
    /// Reads a motion for a `const`, where a mistake is a compile error.
    ///
    /// # Panics
    ///
    /// Where [`parse`](Self::parse) gives an error.
    #[track_caller]
    pub const fn motion(&self, text: &str) -> Motion {
        match reader::read(self, text) {
            Ok(motion) => motion,
            Err(mistake) => mistake.panic(text),
        }
    }

    /// Reads a motion from a file or a player.
    ///
    /// # Errors
    ///
    /// At the first mistake, or past 32 steps, or if a step is not from 1 to 4,095 frames long.
    pub fn parse(&self, text: &str) -> Result<Motion, MotionError> {
        reader::read(self, text).map_err(|mistake| MotionError::new(mistake, text, self))
    }
}
