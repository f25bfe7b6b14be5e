//! The fighter: its rules, and its characters.

mod characters;
mod cheese;
mod goals;
mod rules;
mod scorecard;

use examples::fighter::{Cpu, LEVELS, Roster, Who, load};

/// The shipped characters were trained with the seed 1.
const UNSEEN: u64 = 1_000_000;

fn top(who: Who) -> Cpu {
    Roster::default().level(who, LEVELS).unwrap()
}

fn by_hand(who: Who) -> Cpu {
    load(Roster::default().variant(who, "by-hand")).unwrap()
}
