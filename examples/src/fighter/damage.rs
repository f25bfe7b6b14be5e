//! What a touch takes from a fighter's health.

use std::mem;

use super::{Action, Attack, Fighter, Pose};

/// The most times its damage that a hit does. Single hits are weak beside a combo, so a player who
/// never confirms one falls behind.
const MOST_EXPOSURE: i32 = 8;
/// Walking in from this far builds momentum, up to the most. Otherwise it pays to let the foe come.
const RUN_UP: i32 = 110;
const MOST_MOMENTUM: i32 = 75;

impl Fighter {
    pub(super) fn build_momentum(&mut self, gap: i32) {
        if gap >= RUN_UP && Pose::of(self) == Pose::Walking {
            self.momentum = (self.momentum + 1).min(MOST_MOMENTUM);
        }
    }

    /// Takes a touch of `attack`, before it is stunned by it.
    pub(super) fn suffer(&mut self, attacker: &mut Self, attack: Attack, is_blocked: bool) {
        let (damage, momentum) = (attack.data().damage, mem::take(&mut attacker.momentum));
        let chip = damage / 4 + momentum;
        let loss = if is_blocked {
            chip
        } else {
            if self.action != Action::Hit {
                let openings = &mut self.opened_by[attack as usize];
                *openings = openings.saturating_add(1);
                self.staleness = i32::from(*openings);
            }
            (self.combo, self.hit_by) = (self.exposure(), Some(attack));
            // However stale a hit is, a block must not cost more. A throw has no block.
            let least = if attack == Attack::Throw { 1 } else { chip };
            ((self.combo * damage + momentum) / self.staleness).max(least)
        };
        self.health = (self.health - loss).max(0);
    }

    /// How many times its damage a hit on it would do.
    fn exposure(&self) -> i32 {
        match self.action {
            // A jab does not double the next hit, or the safest attack would begin the strongest combo.
            Action::Hit if self.hit_by == Some(Attack::Jab) => self.combo,
            Action::Hit => (2 * self.combo).min(MOST_EXPOSURE),
            Action::Attack(attack) if attack.is_special() && self.age > attack.data().startup => 2,
            _ if self.y > 0 => 2,
            _ => 1,
        }
    }
}
