//! A long game in which the important choice pays off only on the last frame.
//!
//! On the first frame each side sows the crop that suits the weather, or another. After that it
//! works every 20 frames, with the tool that suits the soil or another. The harvest is counted at
//! the end, with some luck.

use decision_tree::{
    file::{Character, Vocabulary},
    roll,
    spar::{Dojo, Game},
};

use super::{character, odds, with_actions};

const SHIFT: u32 = 20;

#[derive(Clone, Copy)]
pub struct Sight {
    frame: u32,
    /// The weather on the first frame, and then the soil. The right choice has the same number.
    sign: usize,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub frames: u32,
    /// What the wrong crop sells for at once, which is a bait: the right one is worth 100 at the end.
    pub bait: i32,
}

pub struct Year {
    rules: Rules,
    seed: u64,
    frame: u32,
    lead: i32,
    growing: i32,
}

impl Game for Year {
    type Sight = Sight;
    type Input = usize;

    fn sight(&self, side: usize) -> Sight {
        let sign = roll([self.seed, side as u64, (self.frame / SHIFT).into()], 3) as usize;
        Sight {
            frame: self.frame,
            sign,
        }
    }

    fn advance(&mut self, inputs: [usize; 2]) {
        for (side, sign) in [(0, 1), (1, -1)] {
            if !self.is_frozen(side) {
                let is_right = inputs[side] == self.sight(side).sign;
                match (self.frame, is_right) {
                    (0, true) => self.growing += sign * 100,
                    (0, false) => self.lead += sign * self.rules.bait,
                    _ => self.growing += sign * 2 * i32::from(is_right),
                }
            }
        }
        self.frame += 1;
        if self.is_over() {
            self.lead += self.growing + roll([self.seed], 201) as i32 - 100;
        }
    }

    fn lead(&self) -> i32 {
        self.lead
    }

    fn is_over(&self) -> bool {
        self.frame == self.rules.frames
    }

    fn is_frozen(&self, _: usize) -> bool {
        !self.frame.is_multiple_of(SHIFT)
    }
}

pub fn dojo(rules: Rules) -> Dojo<'static, Year> {
    Dojo::new(move |seed, _| Year {
        rules,
        seed,
        frame: 0,
        lead: 0,
        growing: 0,
    })
}

pub fn novice() -> Character<Sight, usize> {
    let words = Vocabulary::<Sight, usize>::new()
        .fact("frame", |s| s.frame)
        .choice("sign", ["A", "B", "C"], |s| s.sign);
    let text = "
        root = 'Year'
        nodes.Year.first = [{ do = 'Sow', if = 'frame == 0' }, { do = 'Work' }]
        nodes.Sow = { by = ['sign'], learn = ['A', 'B', 'C'] }
        nodes.Work = { by = ['sign'], learn = ['A', 'B', 'C'] }
    ";
    character(&with_actions(words, &["A", "B", "C"]), text)
}

/// How often the node makes the right choice, where it does so least.
pub fn skill(player: &Character<Sight, usize>, node: &str) -> f64 {
    let right = (0..3).map(|sign| odds(player, node, &Sight { frame: 0, sign })[sign]);
    right.fold(1.0, f64::min)
}
