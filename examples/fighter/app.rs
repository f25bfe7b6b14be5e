//! Rounds with a keyboard and a time machine: pause, step and rewind.

use std::cmp::Ordering;

use cabinet::{Key, Program};
use decision_tree::spar::Game;
use examples::{
    Replay,
    fighter::{Player, Round, Who, who_is},
};
use ratatui::{
    Frame,
    crossterm::event::{KeyCode, KeyEvent},
};

use crate::{ghost::GhostFile, keyboard::Hands, screen, seat::Seat};

/// All that the screen shows and the keys change.
pub struct App {
    /// `None` for the human.
    pub seats: [Option<Seat>; 2],
    pub round: Round,
    /// The round before each of its frames.
    pub past: Vec<Round>,
    pub seed: u64,
    /// In the rounds before this one.
    wins: [u32; 2],
    pub paused: bool,
    pub replay: Option<Replay>,
    /// Takes each round that the human finishes.
    ghost: Option<GhostFile>,
    ghost_has_round: bool,
    /// Why this round is not, or will not be, in the ghost's file.
    ghost_error: Option<String>,
    human: Who,
    hands: Hands,
    has_quit: bool,
}

impl App {
    /// It starts paused if a human has keys to read first.
    pub fn new(human: Who, seats: [Option<Seat>; 2], seed: u64) -> Self {
        Self {
            round: Round::new(lineup(human, &seats), seed),
            past: Vec::new(),
            paused: seats[0].is_none(),
            seats,
            seed,
            wins: [0; 2],
            replay: None,
            ghost: None,
            ghost_has_round: false,
            ghost_error: None,
            human,
            hands: Hands::default(),
            has_quit: false,
        }
    }

    /// If it cannot be saved, the fight goes on, and the screen says so from the start.
    pub fn keep_ghost(&mut self, ghost: GhostFile) {
        self.ghost_error = ghost.check_writable().err().map(|error| error.to_string());
        self.ghost = Some(ghost);
    }

    pub fn name(&self, side: usize) -> String {
        match &self.seats[side] {
            Some(seat) => seat.name.clone(),
            None => format!("{} (you)", self.human.name()),
        }
    }

    pub fn winner(&self) -> Option<usize> {
        match self.round.fight.lead().cmp(&0) {
            _ if !self.round.fight.is_over() => None,
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }

    pub fn wins(&self) -> [u32; 2] {
        [0, 1].map(|side| self.wins[side] + u32::from(self.winner() == Some(side)))
    }

    /// What went wrong with a file, under a heading.
    pub fn trouble(&self) -> Option<(&'static str, String)> {
        let mut seats = self.seats.iter().flatten();
        match seats.find_map(|seat| seat.error.as_ref()) {
            Some(error) => Some(("Not loaded. The CPU plays on as it was.", error.to_string())),
            None => Some(("Your ghost cannot be saved.", self.ghost_error.clone()?)),
        }
    }

    pub fn step(&mut self) {
        if self.round.fight.is_over() {
            return;
        }
        self.past.push(self.round);
        let players = self.seats.each_ref().map(|seat| match seat {
            Some(seat) => Player::Cpu(&seat.cpu),
            None => Player::Human(self.hands.take(&self.round.fight.fighters[0])),
        });
        let frame = self.round.fight.frame as u32;
        match &mut self.replay {
            Some(replay) => replay.frame(frame, || self.round.advance(players)),
            None => self.round.advance(players),
        }
        if let Some(ghost) = &mut self.ghost
            && self.round.fight.is_over()
            && !self.ghost_has_round
        {
            let rounds = self.past.iter().chain([&self.round]);
            let frames: Vec<_> = rounds.map(|round| round.fight).collect();
            self.ghost_error = ghost.add(&frames).err().map(|error| error.to_string());
            self.ghost_has_round = true;
        }
    }

    fn rewind(&mut self, frames: usize) {
        let start = self.past.len().saturating_sub(frames);
        if let Some(earlier) = self.past.drain(start..).next() {
            self.round = earlier;
        }
        (self.hands, self.paused) = (Hands::default(), true);
    }

    fn next_round(&mut self) {
        if let Some(replay) = &mut self.replay {
            replay.rematch();
        }
        (self.wins, self.seed) = (self.wins(), self.seed.wrapping_add(1));
        self.round = Round::new(lineup(self.human, &self.seats), self.seed);
        self.past.clear();
        (self.hands, self.paused) = (Hands::default(), false);
        (self.ghost_has_round, self.ghost_error) = (false, None);
    }
}

fn lineup(human: Who, seats: &[Option<Seat>; 2]) -> [Who; 2] {
    (seats.each_ref()).map(|seat| seat.as_ref().map_or(human, |seat| who_is(&seat.cpu)))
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
            Some(Key::Other(KeyCode::Enter)) if self.round.fight.is_over() => self.next_round(),
            Some(Key::Other(code)) => self.hands.press(code),
            None => {}
        }
    }

    fn tick(&mut self) {
        self.seats.iter_mut().flatten().for_each(Seat::poll);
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
