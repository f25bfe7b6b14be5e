//! All that the library is told about the game. The CPUs themselves are files.

use decision_tree::Controls;

use super::{Fight, ROUND_FRAMES, Sight};

#[allow(missing_docs)]
impl Fight {
    pub fn sight(&self, side: usize) -> Sight {
        Sight::of(self, side)
    }

    pub fn advance(&mut self, inputs: [Controls; 2]) {
        self.step(inputs);
    }

    pub fn lead(&self) -> i32 {
        self.fighters[0].health - self.fighters[1].health
    }

    pub fn is_over(&self) -> bool {
        self.frame >= ROUND_FRAMES || self.fighters.iter().any(|fighter| fighter.health == 0)
    }
}
