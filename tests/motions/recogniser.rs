//! Motions as a game would see them. The recogniser knows nothing of the notation: it reads four
//! switches and some buttons, and looks back from each new press, as an input buffer does.

use decision_tree::{Behavior, Controls, Motion, Notation, perform};

use crate::{BUTTONS, HK, HP, LK, LP, MK};

const CHARGE: usize = 30;
/// The most frames from one direction of a command to the next.
const LENIENCY: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
struct Switches {
    up: bool,
    down: bool,
    left: bool,
    right: bool,
    buttons: u16,
}

impl From<Controls> for Switches {
    fn from(controls: Controls) -> Self {
        let is = |digits: [u8; 3]| digits.contains(&controls.stick());
        let switches = Self {
            up: is([7, 8, 9]),
            down: is([1, 2, 3]),
            left: is([1, 4, 7]),
            right: is([3, 6, 9]),
            buttons: controls.buttons(),
        };
        let axis = |less, more| i8::from(more) - i8::from(less);
        assert_eq!(controls.x(), axis(switches.left, switches.right));
        assert_eq!(controls.y(), axis(switches.down, switches.up));
        switches
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Rest,
    Down,
    DownToward,
    Toward,
    DownAway,
    Away,
    Up,
}
use Way::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Super,
    Uppercut,
    Fireball,
    Hurricane,
    Boom,
    FlashKick,
    Stomp,
    Throw,
    Dash,
    Standing(u16),
    Crouching(u16),
}
use Move::*;

#[derive(Default)]
struct Recogniser {
    ways: Vec<Way>,
    buttons: u16,
}

impl Recogniser {
    fn read(&mut self, now: Switches, faces_left: bool) -> Option<Move> {
        let (toward, away) = if faces_left {
            (now.left, now.right)
        } else {
            (now.right, now.left)
        };
        let way = match (now.up, now.down, toward, away) {
            (true, ..) => Up,
            (_, true, true, _) => DownToward,
            (_, true, _, true) => DownAway,
            (_, true, ..) => Down,
            (_, _, true, _) => Toward,
            (.., true) => Away,
            _ => Rest,
        };
        let has_moved = self.ways.last() != Some(&way);
        self.ways.push(way);
        let pressed = now.buttons & !self.buttons;
        self.buttons = now.buttons;

        let (punch, kick) = (pressed & (LP | HP) != 0, pressed & (LK | MK | HK) != 0);
        let quarter_circle = [Down, DownToward, Toward];
        Some(match pressed {
            0 if has_moved && self.ends_with(&[Toward, Rest, Toward]) => Dash,
            0 => return None,
            _ if pressed == LP | LK => Throw,
            _ if punch && self.ends_with(&quarter_circle.repeat(2)) => Super,
            _ if punch && self.ends_with(&[Toward, Down, DownToward]) => Uppercut,
            _ if punch && self.ends_with(&quarter_circle) => Fireball,
            _ if punch && self.is_released_charge([Away, DownAway], Toward) => Boom,
            _ if kick && self.is_released_charge([Down, DownAway], Up) => FlashKick,
            _ if kick && self.ends_with(&[Down, DownAway, Away]) => Hurricane,
            _ if kick && self.ends_with(&[Down, Rest, Down]) => Stomp,
            _ if now.down => Crouching(pressed),
            _ => Standing(pressed),
        })
    }

    fn ends_with(&self, command: &[Way]) -> bool {
        let mut runs = self.ways.chunk_by(PartialEq::eq).rev();
        command.iter().enumerate().rev().all(|(nth, way)| {
            let run = runs.next();
            run.is_some_and(|run| run[0] == *way && (nth == 0 || run.len() <= LENIENCY))
        })
    }

    fn is_released_charge(&self, charging: [Way; 2], release: Way) -> bool {
        let before = self.ways.iter().rev().skip_while(|way| **way == release);
        self.ends_with(&[release])
            && before.take_while(|way| charging.contains(way)).count() >= CHARGE
    }
}

/// What comes out when `motion` is played through `turn`, for a fighter who faces as `faces_left` says.
fn moves(
    motion: Motion,
    faces_left: impl Fn(u32) -> bool,
    turn: impl Fn(Controls, bool) -> Controls,
) -> Vec<Move> {
    let (mut player, mut game) = (perform(motion), Recogniser::default());
    let frames = (0..).map_while(|frame| Some((player.tick(&mut ())?, faces_left(frame))));
    frames
        .filter_map(|(now, left)| game.read(turn(now, left).into(), left))
        .collect()
}

const GAME: Notation = Notation::new(BUTTONS).with_charge(CHARGE as u32);

#[test]
fn each_motion_comes_out_as_its_move_at_any_speed_and_on_either_side() {
    let list: [(&str, &[Move]); 14] = [
        ("236P", &[Fireball]),
        ("623HP", &[Uppercut]),
        ("214LK", &[Hurricane]),
        ("236236HP", &[Super]),
        ("[4]6P", &[Boom]),
        ("[1]6HP", &[Boom]),
        ("[2]8HK", &[FlashKick]),
        ("22MK", &[Stomp]),
        ("66", &[Dash]),
        ("LP+LK", &[Throw]),
        ("2LK, 2LK, 2LK", &[Crouching(LK); 3]),
        ("LP, LP+LK", &[Standing(LP), Throw]),
        ("2MK xx 236HP", &[Crouching(MK), Fireball]),
        ("236P, 5{20}, 66, 623P", &[Fireball, Dash, Dash, Uppercut]),
    ];
    for (text, expected) in list {
        for (hold, left) in (1..=4).flat_map(|hold| [(hold, false), (hold, true)]) {
            let motion = GAME.with_hold(hold).motion(text);
            let fixed = moves(motion.mirrored_if(left), |_| left, |now, _| now);
            assert_eq!(fixed, expected, "{text}, hold {hold}");
            assert_eq!(moves(motion, |_| left, Controls::mirrored_if), expected);
        }
    }
}

#[test]
fn a_short_charge_a_slow_motion_or_the_wrong_side_gives_a_plain_attack() {
    for motion in [
        GAME.with_charge(CHARGE as u32 - 1).motion("[4]6P"),
        GAME.with_hold(LENIENCY as u32 + 1).motion("236P"),
        GAME.motion("236P").mirrored_if(true),
    ] {
        assert_eq!(moves(motion, |_| false, |now, _| now), [Standing(LP)]);
    }
}

#[test]
fn across_a_side_switch_only_following_the_facing_keeps_the_move() {
    let (fireball, crossed_up) = (GAME.motion("236P"), |frame| frame >= 2);
    assert_eq!(
        moves(fireball, crossed_up, Controls::mirrored_if),
        [Fireball]
    );
    assert_eq!(moves(fireball, crossed_up, |now, _| now), [Standing(LP)]);
}
