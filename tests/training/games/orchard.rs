//! A game against the clock, in which the row that brings more also takes longer.

use decision_tree::{
    file::{Character, Vocabulary},
    spar::{Dojo, Game},
};

use super::{character, with_actions};

const FRAMES: u32 = 600;
/// What a frame of each action brings: a rest, a picked apple, and a shaken tree.
const APPLES: [i32; 3] = [0, 1, 5];

#[derive(Default)]
pub struct Orchard {
    frame: u32,
    lead: i32,
}

impl Game for Orchard {
    type Sight = ();
    type Input = usize;

    fn sight(&self, _: usize) {}

    fn advance(&mut self, [left, right]: [usize; 2]) {
        self.lead += APPLES[left] - APPLES[right];
        self.frame += 1;
    }

    fn lead(&self) -> i32 {
        self.lead
    }

    fn is_over(&self) -> bool {
        self.frame == FRAMES
    }
}

pub fn dojo() -> Dojo<'static, Orchard> {
    Dojo::new(|_, _| Orchard::default())
}

/// One who learns whether to pick or to climb, which takes ten frames, and one who only rests.
pub fn novice_and_idler() -> [Character<(), usize>; 2] {
    let words = with_actions(Vocabulary::new(), &["Rest", "Pick", "Shake"]);
    let novice = "
        root = 'Work'
        moves.Climb = [{ do = 'Shake' }, { repeat = 'Rest', for = 9 }]
        nodes.Work.learn = ['Pick', 'Climb']
    ";
    [novice, "root = 'Idle'\nmoves.Idle = { do = 'Rest' }"].map(|text| character(&words, text))
}
