//! Motions: their notation, how they play, and their saves.

mod notation;
mod playing;
mod recogniser;
mod recording;
mod saves;
mod shoto;

use decision_tree::{Controls, Motion, Notation};

const LP: u16 = 1;
const MP: u16 = 2;
const HP: u16 = 4;
const LK: u16 = 8;
const MK: u16 = 16;
const HK: u16 = 1 << 15;

const BUTTONS: &[(&str, u16)] = &[
    ("LP", LP),
    ("MP", MP),
    ("HP", HP),
    ("LK", LK),
    ("MK", MK),
    ("HK", HK),
    ("P", LP),
    ("PP", LP | MP),
];
const GAME: Notation = Notation::new(BUTTONS).with_charge(4);

fn frames_of(motion: Motion) -> Vec<Controls> {
    (0..).map_while(|frame| motion.at(frame)).collect()
}
