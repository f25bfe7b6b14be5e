//! A game whose rules a test gives as one closure, and a character for it.

use decision_tree::{
    file::{Character, TreeFile, Vocabulary},
    spar::{Dojo, Game},
};

use crate::games::{character, with_actions};

pub type Player = Character<u32, usize>;

/// Gives the change of the lead, from the number that both sides see and their inputs.
pub type Rule = fn(u32, [usize; 2]) -> i32;

pub struct Scripted {
    rule: Rule,
    number: u32,
    frames_left: u32,
    lead: i32,
}

impl Game for Scripted {
    type Sight = u32;
    type Input = usize;

    fn sight(&self, _: usize) -> u32 {
        self.number
    }

    fn advance(&mut self, inputs: [usize; 2]) {
        self.lead += (self.rule)(self.number, inputs);
        self.frames_left -= 1;
    }

    fn lead(&self) -> i32 {
        self.lead
    }

    fn is_over(&self) -> bool {
        self.frames_left == 0
    }
}

/// Both sides see a number below 1,000.
pub fn dojo(frames: u32, rule: Rule) -> Dojo<'static, Scripted> {
    Dojo::new(move |seed, _| Scripted {
        rule,
        number: decision_tree::roll([seed], 1000),
        frames_left: frames,
        lead: 0,
    })
}

/// Rock, paper and scissors, as A, B and C.
pub fn hands(_: u32, [ours, theirs]: [usize; 2]) -> i32 {
    [0, 1, -1][(3 + ours - theirs) % 3]
}

pub fn words() -> Vocabulary<u32, usize> {
    with_actions(
        Vocabulary::new().fact("number", |number| *number),
        &["A", "B", "C"],
    )
}

/// A file whose root is the node `Pick`.
pub fn text(node: &str) -> String {
    format!("root = 'Pick'\n[nodes.Pick]\n{node}\n")
}

pub fn player(node: &str) -> Player {
    character(&words(), &text(node))
}

pub const EVEN: &str = "learn = ['A', 'B', 'C']";

/// The file of `node`, with the weights of `player`.
pub fn saved(node: &str, player: &Player) -> String {
    let mut file: TreeFile = text(node).parse().unwrap();
    file.set_weights(player).unwrap();
    file.to_string()
}
