//! Which drawing shows a fighter.

use examples::fighter::{Action, Attack, Fighter};

use super::poses::*;

/// The column of a sprite that stands at the fighter's middle.
pub const BODY_COLUMN: i32 = 3;

/// A limb stays out this long after its active frames, which alone would be a flicker.
const LINGER: i32 = 6;

pub fn of(fighter: &Fighter) -> Sprite {
    let by_height = |standing, crouching| match fighter.is_crouching() {
        true => crouching,
        false => standing,
    };
    match (fighter.action, fighter.attack()) {
        _ if fighter.health == 0 => DOWN,
        (_, Some((attack, age))) => {
            let data = attack.data();
            match attack {
                _ if (data.startup..data.startup + data.active + LINGER).contains(&age) => {
                    striking(attack)
                }
                Attack::Dive => JUMP,
                Attack::Overhead if age < data.startup => RAISED,
                _ => by_height(COILED, CROUCH),
            }
        }
        (Action::Jump(_), _) if fighter.y > 0 => JUMP,
        (Action::Jump(_), _) => CROUCH,
        (Action::Block, _) => by_height(BLOCK, LOW_BLOCK),
        (Action::Hit | Action::Held, _) => HIT,
        (Action::Down, _) if fighter.left < 8 => CROUCH,
        (Action::Down, _) => DOWN,
        _ if fighter.stick.now.x() != 0 && fighter.x / 12 % 2 == 1 => by_height(STRIDE, CROUCH),
        _ => by_height(STAND, CROUCH),
    }
}

fn striking(attack: Attack) -> Sprite {
    match attack {
        Attack::Jab => JAB,
        Attack::Low => LOW,
        Attack::Sweep => SWEEP,
        Attack::Kick => KICK,
        Attack::Overhead => CHOP,
        Attack::Dive => DIVE,
        Attack::Throw => GRAB,
        Attack::Upper | Attack::Uppercut | Attack::Somersault => RISING,
        Attack::Fireball | Attack::Boom => PALMS,
        Attack::Spin | Attack::Tackle => RUSH,
    }
}

/// What a character of a sprite becomes when the fighter faces left.
pub fn mirror(symbol: char) -> char {
    let pairs = ['/', '\\', '<', '>', '(', ')', '[', ']'];
    let place = pairs.iter().position(|&half| half == symbol);
    place.map_or(symbol, |place| pairs[place ^ 1])
}
