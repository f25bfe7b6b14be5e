//! The fighters' poses, facing right.

use examples::duel::{Action, Fighter, Height, Stage};

use self::poses::*;

/// Rows of ASCII, from the top.
pub type Sprite = [&'static str; 5];

/// The column of a sprite that stands at the fighter's position.
pub const BODY_COLUMN: i32 = 3;

pub fn of(fighter: &Fighter) -> Sprite {
    let by_height = |high, low| {
        if fighter.height == Height::High {
            high
        } else {
            low
        }
    };
    match (fighter.action, fighter.stage()) {
        _ if fighter.health == 0 => FALLEN,
        (Action::Cut, Some(Stage::Startup)) => by_height(RAISED, CROUCHED),
        // The few active frames alone would be a flicker.
        (Action::Cut, _) if fighter.busy_for() > 16 => by_height(HIGH_CUT, LOW_CUT),
        (Action::Lunge, Some(Stage::Startup)) => COILED,
        (Action::Lunge, _) if fighter.busy_for() > 28 => LUNGE,
        (Action::Parry, _) if fighter.is_guarding() => by_height(HIGH_PARRY, LOW_PARRY),
        (Action::Cut | Action::Lunge | Action::Parry, _) => OPEN,
        (Action::Hit | Action::Reel, _) => HIT,
        (Action::Stagger, _) => STAGGER,
        (Action::Advance | Action::Retreat, _) if fighter.ground / 10 % 2 == 1 => STRIDE,
        (Action::Stand | Action::Advance | Action::Retreat, _) => GUARD,
    }
}

/// What a character of a sprite becomes when the fighter faces left.
pub fn mirror(symbol: char) -> char {
    match symbol {
        '/' => '\\',
        '\\' => '/',
        '>' => '<',
        '<' => '>',
        other => other,
    }
}

#[rustfmt::skip]
mod poses {
    use super::Sprite;

    pub const GUARD: Sprite = [
        r"            ",
        r"   O  /     ",
        r"  /|-+      ",
        r"   |        ",
        r"  / \       ",
    ];

    pub const STRIDE: Sprite = [
        r"            ",
        r"   O  /     ",
        r"  /|-+      ",
        r"   |        ",
        r"   |\       ",
    ];

    pub const RAISED: Sprite = [
        r"====+       ",
        r"   O|       ",
        r"  /|        ",
        r"   |        ",
        r"  / \       ",
    ];

    pub const HIGH_CUT: Sprite = [
        r"            ",
        r"   O_+======",
        r"  /|        ",
        r"   |\       ",
        r" _/  |      ",
    ];

    pub const CROUCHED: Sprite = [
        r"            ",
        r"            ",
        r"   O        ",
        r"  /|\       ",
        r"==+/ >      ",
    ];

    pub const LOW_CUT: Sprite = [
        r"            ",
        r"            ",
        r"    O       ",
        r"   /|\      ",
        r" __/ >+=====",
    ];

    pub const COILED: Sprite = [
        r"            ",
        r"   O        ",
        r"  +|===     ",
        r"   |        ",
        r"  / >       ",
    ];

    pub const LUNGE: Sprite = [
        r"            ",
        r"     O      ",
        r"    /--+====",
        r"   /\       ",
        r"__/  |      ",
    ];

    pub const HIGH_PARRY: Sprite = [
        r"     #      ",
        r"   O #      ",
        r"  /|-+      ",
        r"   |        ",
        r"  / \       ",
    ];

    pub const LOW_PARRY: Sprite = [
        r"            ",
        r"   O        ",
        r"  /|-+      ",
        r"   | #      ",
        r"  / \#      ",
    ];

    pub const OPEN: Sprite = [
        r"            ",
        r"   O        ",
        r"  /|\       ",
        r"   | +      ",
        r"  / \ \     ",
    ];

    pub const HIT: Sprite = [
        r"            ",
        r" O *        ",
        r" /\-+       ",
        r"   | \      ",
        r"  / \       ",
    ];

    pub const STAGGER: Sprite = [
        r"\           ",
        r" +O         ",
        r" /\         ",
        r"   |        ",
        r"  / \       ",
    ];

    pub const FALLEN: Sprite = [
        r"            ",
        r"            ",
        r"            ",
        r"            ",
        r"O--<  +--   ",
    ];
}
