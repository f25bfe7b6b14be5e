//! Turns key presses into a stick and buttons.

use std::collections::VecDeque;

use cabinet::Held;
use decision_tree::{Controls, Motion};
use examples::fighter::{Fighter, K, NOTATION, P};
use ratatui::crossterm::event::KeyCode::{self, Char};

/// One press walks for this many frames.
const WALK_FRAMES: u32 = 15;
const JUMP_FRAMES: u32 = 4;
/// Enough for any motion, and few enough that keys pressed in a pause are soon played out.
const MOST_WAITING: usize = 8;
/// The keys that enter a fighter's three specials.
pub const SPECIAL_KEYS: [char; 3] = ['u', 'i', 'o'];

/// One player's hands. 6 is to the right.
#[derive(Default)]
pub struct Hands {
    /// A slow line can bring a whole motion within one frame, so each direction waits for a frame of its own.
    waiting: VecDeque<KeyCode>,
    stick: Held<Controls>,
    buttons: u16,
    /// What a special's key is entering, and the frames of it that are played.
    motion: Option<(Motion, u32)>,
}

impl Hands {
    pub fn press(&mut self, key: KeyCode) {
        // A key that is held repeats.
        if self.waiting.back() == Some(&key) {
            return;
        }
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(key);
    }

    /// Takes the waiting keys up to a second direction.
    fn catch_up(&mut self, fighter: &Fighter) {
        let mut has_moved = false;
        while let Some(&key) = self.waiting.front() {
            match self.direction(key) {
                Some(_) if has_moved => break,
                Some(stick) => {
                    self.push(stick);
                    has_moved = true;
                }
                None => self.attack(key, fighter),
            }
            self.waiting.pop_front();
        }
    }

    fn direction(&self, key: KeyCode) -> Option<u8> {
        Some(match key {
            Char(digit @ '1'..='9') => digit as u8 - b'0',
            Char('a') | KeyCode::Left => 4,
            Char('d') | KeyCode::Right => 6,
            Char('w') | KeyCode::Up => (8 + self.stick.peek().x()) as u8,
            Char('s') | KeyCode::Down => 2,
            Char('z') => 1,
            Char('c') => 3,
            Char('x') => 5,
            _ => return None,
        })
    }

    fn attack(&mut self, key: KeyCode, fighter: &Fighter) {
        match key {
            Char('j') => self.buttons |= P,
            Char('k') => self.buttons |= K,
            Char('l') => self.buttons |= P | K,
            Char(key) if self.motion.is_none() => {
                let special = SPECIAL_KEYS.iter().position(|&special| special == key);
                self.motion = special.map(|special| (motion_of(fighter, special), 0));
            }
            _ => {}
        }
    }

    /// A crouch stays until another direction, so that a key need not be held to block or charge.
    fn push(&mut self, stick: u8) {
        let frames = match stick {
            1..=3 => u32::MAX,
            4..=6 => WALK_FRAMES,
            _ => JUMP_FRAMES,
        };
        (self.stick, self.motion) = (Held::new(Controls::new(stick, 0), frames), None);
    }

    /// The controls for this frame.
    pub fn take(&mut self, fighter: &Fighter) -> Controls {
        self.catch_up(fighter);
        let by_hand = self.stick.take() | Controls::new(5, std::mem::take(&mut self.buttons));
        let Some((motion, played)) = self.motion else {
            return by_hand;
        };
        self.motion = (played + 1 < motion.frames()).then_some((motion, played + 1));
        let controls = motion.at(played).unwrap_or_default();
        controls.mirrored_if(fighter.facing < 0)
    }
}

/// The special's real motion, less a charge that is already held.
fn motion_of(fighter: &Fighter, special: usize) -> Motion {
    let input = fighter.who.specials()[special].data().input;
    let [back, down] = fighter.stick.charges();
    NOTATION.motion(match input.split_once(']') {
        Some(("[4", rest)) if back => rest,
        Some(("[2", rest)) if down => rest,
        _ => input,
    })
}
