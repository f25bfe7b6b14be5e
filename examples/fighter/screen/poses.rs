//! The drawings, facing right.

/// Rows of ASCII, from the top.
pub type Sprite = [&'static str; 5];

pub const STAND: Sprite = [
    r"   O   ",
    r"  /|\o ",
    r"   |o  ",
    r"  / \  ",
    r" /   \ ",
];

pub const STRIDE: Sprite = [
    r"   O   ",
    r"  /|\o ",
    r"   |o  ",
    r"   |\  ",
    r"  /|   ",
];

pub const CROUCH: Sprite = [
    r"       ",
    r"       ",
    r"   O   ",
    r"  /|\o ",
    r" _/ >  ",
];

pub const COILED: Sprite = [
    r"  O    ",
    r" o/|   ",
    r"   |o  ",
    r"  / \  ",
    r" /   \ ",
];

pub const RAISED: Sprite = [
    r" o_O   ",
    r"   |\  ",
    r"   |   ",
    r"  / \  ",
    r" /   \ ",
];

pub const JUMP: Sprite = [
    r"       ",
    r"   O   ",
    r"  /|\o ",
    r"   |>  ",
    r"   >   ",
];

pub const BLOCK: Sprite = [
    r"  O ]  ",
    r"  |\]  ",
    r"  |    ",
    r"  /\   ",
    r" /  \  ",
];

pub const LOW_BLOCK: Sprite = [
    r"       ",
    r"       ",
    r"  O ]  ",
    r"  |\]  ",
    r"_/ >   ",
];

pub const HIT: Sprite = [
    r"O *    ",
    r" \\_   ",
    r"  \    ",
    r"  /\   ",
    r" /  \  ",
];

pub const DOWN: Sprite = [
    r"       ",
    r"       ",
    r"       ",
    r"       ",
    r"O__/\_ ",
];

pub const JAB: Sprite = [
    r"    O     ",
    r"  /|=====o",
    r"   |      ",
    r"  / \     ",
    r" /   \    ",
];

pub const LOW: Sprite = [
    r"           ",
    r"           ",
    r"  O        ",
    r" /|\       ",
    r" <\_======>",
];

pub const SWEEP: Sprite = [
    r"              ",
    r"              ",
    r" O            ",
    r"/\            ",
    r" <\_=========>",
];

pub const KICK: Sprite = [
    r" O              ",
    r" /\_o           ",
    r"   \===========>",
    r"   |            ",
    r"  /             ",
];

pub const CHOP: Sprite = [
    r"     O     ",
    r"   /|==\   ",
    r"   |    \\o",
    r"  / \      ",
    r" /   \     ",
];

pub const DIVE: Sprite = [
    r"         ",
    r" O       ",
    r" /\o     ",
    r"  <\==\  ",
    r"      \=>",
];

pub const GRAB: Sprite = [
    r"    O   ",
    r"   |===(",
    r"   |===(",
    r"  / \   ",
    r" /   \  ",
];

pub const RISING: Sprite = [
    r"       o",
    r"    O //",
    r"   /|/  ",
    r"    |>  ",
    r"   /    ",
];

pub const PALMS: Sprite = [
    r"    O   ",
    r"   /===(",
    r"  /     ",
    r"  /\    ",
    r" /  \   ",
];

pub const RUSH: Sprite = [
    r"          ",
    r"~~   O    ",
    r"~  /|====>",
    r"~~ /      ",
    r"  / \     ",
];
