//! A game with a keyboard and a time machine: pause, step and rewind.

use std::collections::VecDeque;

use cabinet::{Key, Program};
use examples::{
    Replay,
    duel::{FRAMES_PER_SECOND, Game, Hands, Pairing, Role},
};
use ratatui::{
    Frame,
    crossterm::event::{KeyCode, KeyEvent},
};

use crate::{
    keyboard::{KEYS, Press},
    screen,
    tactics::{self, TacticsFile},
};

const LONGEST_REWIND: usize = 60 * FRAMES_PER_SECOND as usize;

/// All that the screen shows and the keys change.
pub struct App {
    pub pairing: Pairing,
    pub game: Game,
    pub paused: bool,
    pub has_quit: bool,
    /// The side whose mind is on show.
    pub watched: usize,
    /// Rules and not state, so rewinding leaves it alone.
    pub tactics: Option<TacticsFile>,
    /// Outside the game too, so that it sees a rewind as a rollback.
    pub replay: Option<Replay>,
    hands: Hands,
    /// Clones from before each frame, which is all that rewinding takes.
    past: VecDeque<(Game, Hands)>,
    presses: [Press; 2],
}

impl App {
    /// It starts paused if a human has keys to read first.
    pub fn new(pairing: impl Into<Pairing>, seed: u64) -> Self {
        let pairing = pairing.into();
        let (game, hands) = pairing.start(seed);
        Self {
            paused: pairing.is_human(0) || pairing.is_human(1),
            has_quit: false,
            watched: usize::from(pairing.roles[1] != Role::Human),
            tactics: None,
            replay: None,
            pairing,
            game,
            hands,
            past: VecDeque::new(),
            presses: Default::default(),
        }
    }

    /// Gives one side the tactics of a file, and shows its mind.
    pub fn play_by(&mut self, file: TacticsFile) {
        self.watched = file.side;
        self.tactics = Some(file);
    }

    /// How many sides are played from the keyboard.
    pub fn humans(&self) -> usize {
        (0..2).filter(|&side| self.pairing.is_human(side)).count()
    }

    /// A lone human has both sets of keys, and so can use both hands.
    fn press_for_fighter(&mut self, code: KeyCode) {
        for side in 0..2 {
            let sets = if self.humans() == 2 {
                &KEYS[side..=side]
            } else {
                &KEYS
            };
            if let Some(input) = sets.iter().find_map(|keys| keys.input(code, side)) {
                self.presses[side] = Press::new(input);
            }
        }
    }

    fn step(&mut self) {
        if self.game.bout.is_over() {
            return;
        }
        if self.past.len() == LONGEST_REWIND {
            self.past.pop_front();
        }
        self.past.push_back((self.game.clone(), self.hands.clone()));
        let pressed = [0, 1].map(|side| self.presses[side].take(&self.game.bout.fighters[side]));
        let pressed = self.hands.press(&self.game.bout, pressed);
        let (frame, tactics) = (
            self.game.bout.frame,
            tactics::by_side(self.tactics.as_ref()),
        );
        let mut advance = || self.game.advance_with(pressed, tactics);
        match &mut self.replay {
            Some(replay) => replay.frame(frame, advance),
            None => advance(),
        }
    }

    fn rewind(&mut self, frames: usize) {
        let start = self.past.len().saturating_sub(frames);
        if let Some(earlier) = self.past.drain(start..).next() {
            (self.game, self.hands) = earlier;
        }
        self.presses = Default::default();
        self.paused = true;
    }

    fn rematch(&mut self) {
        if let Some(replay) = &mut self.replay {
            replay.rematch();
        }
        let fresh = Self::new(self.pairing.clone(), self.game.seed.wrapping_add(1));
        *self = Self {
            paused: false,
            watched: self.watched,
            tactics: self.tactics.take(),
            replay: self.replay.take(),
            ..fresh
        };
    }
}

impl Program for App {
    fn draw(&self, frame: &mut Frame) {
        screen::draw(frame, self);
    }

    fn press(&mut self, key: KeyEvent) {
        match Key::of(key) {
            Some(Key::Quit) => self.has_quit = true,
            Some(Key::Pause) => self.paused = !self.paused,
            Some(Key::Step) => {
                self.paused = true;
                self.step();
            }
            Some(Key::Rewind(frames)) => self.rewind(frames),
            Some(Key::Other(KeyCode::Tab)) if self.humans() == 0 => self.watched = 1 - self.watched,
            Some(Key::Other(KeyCode::Enter)) if self.game.bout.is_over() => self.rematch(),
            Some(Key::Other(code)) => self.press_for_fighter(code),
            None => {}
        }
    }

    fn tick(&mut self) {
        if let Some(file) = &mut self.tactics {
            file.poll();
        }
        if !self.paused {
            self.step();
        }
    }

    fn pause(&mut self) {
        self.paused = true;
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}
