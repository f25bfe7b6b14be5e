//! Reads motions and charges from the stick and buttons.

use decision_tree::Controls;

use super::{Attack, CHARGE, K, P, Who};

/// The most frames from the first direction of a motion to its button.
const MOTION_WINDOW: i32 = 24;
/// A charge lasts this long after the stick leaves it.
const CHARGE_GRACE: i32 = 10;
const LONG_AGO: i32 = -1000;

/// What one player's hands have done lately. 6 is towards the foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stick {
    /// The latest frame's controls.
    pub now: Controls,
    /// The attack that a press on that frame asked for.
    pub asked: Option<Attack>,
    frame: i32,
    /// For each direction, the last frame on which it was held.
    held_on: [i32; 10],
    back: Charge,
    down: Charge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Charge {
    held_for: i32,
    grace: i32,
}

impl Charge {
    fn hold(&mut self, is_held: bool) {
        self.held_for = if is_held { self.held_for + 1 } else { 0 };
        self.grace = match self.held_for {
            CHARGE.. => CHARGE_GRACE,
            _ => (self.grace - 1).max(0),
        };
    }
}

impl Default for Stick {
    fn default() -> Self {
        Self {
            now: Controls::NEUTRAL,
            asked: None,
            frame: 0,
            held_on: [LONG_AGO; 10],
            back: Charge::default(),
            down: Charge::default(),
        }
    }
}

impl Stick {
    /// Takes one frame.
    pub(super) fn read(&mut self, now: Controls, who: Who, may_shoot: bool) {
        let pressed = now.buttons() & !self.now.buttons() & (P | K);
        self.now = now;
        self.frame += 1;
        self.held_on[usize::from(now.stick())] = self.frame;
        self.back.hold(now.x() < 0);
        self.down.hold(now.y() < 0);
        self.asked = (pressed != 0).then(|| self.attack(who, may_shoot));
    }

    fn attack(&self, who: Who, may_shoot: bool) -> Attack {
        match (who, self.now.buttons() & (P | K), self.now.stick()) {
            (_, buttons, _) if buttons == P | K => Attack::Throw,
            (Who::Ember, P, 3) if self.went_through(6, 2) => Attack::Uppercut,
            (Who::Ember, P, 6) if self.went_through(2, 3) && may_shoot => Attack::Fireball,
            (Who::Ember, K, 4) if self.went_through(2, 1) => Attack::Spin,
            (Who::Flint, K, 7..=9) if self.down.grace > 0 => Attack::Somersault,
            (Who::Flint, P, 6) if self.back.grace > 0 && may_shoot => Attack::Boom,
            (Who::Flint, K, 6) if self.went_through(2, 3) => Attack::Tackle,
            (_, P, 1..=3) => Attack::Upper,
            (_, P, 6) => Attack::Overhead,
            (_, P, _) => Attack::Jab,
            (_, _, 3) => Attack::Sweep,
            (_, _, 1 | 2) => Attack::Low,
            _ => Attack::Kick,
        }
    }

    /// Whether a charge back, and one down, would still count on the next frame.
    pub fn charges(&self) -> [bool; 2] {
        [self.back.grace > 1, self.down.grace > 1]
    }

    fn went_through(&self, first: usize, second: usize) -> bool {
        self.frame - self.held_on[first] <= MOTION_WINDOW
            && self.held_on[first] < self.held_on[second]
    }
}
