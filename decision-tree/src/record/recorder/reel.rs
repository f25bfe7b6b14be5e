//! The frames that a recorder keeps, and what a rollback does to them.

use alloc::{
    collections::{BTreeMap, VecDeque},
    vec::Vec,
};

use super::frame::{Abandoned, Frame};

/// Of one frame. It is above the number of times that rollback netcode plays a frame.
const MAX_ABANDONED_VERSIONS: usize = 16;

#[derive(Clone)]
pub struct Reel {
    /// The most frames that survive, and the most that are kept as abandoned.
    window: u32,
    /// By rising number.
    frames: VecDeque<Frame>,
    /// By frame number, earliest rollback first. None equals the frame that survives.
    abandoned: BTreeMap<u32, Vec<Abandoned>>,
    abandoned_count: usize,
}

impl Reel {
    pub fn new(window: u32) -> Self {
        Self {
            window: window.max(1),
            frames: VecDeque::new(),
            abandoned: BTreeMap::new(),
            abandoned_count: 0,
        }
    }

    pub fn window(&self) -> u32 {
        self.window
    }

    pub fn frames(&self) -> &VecDeque<Frame> {
        &self.frames
    }

    pub fn abandoned(&self) -> impl Iterator<Item = &Abandoned> {
        self.abandoned.values().flatten()
    }

    /// The place of frame `number`, or the place where it would be.
    pub fn position(&self, number: u32) -> Result<usize, usize> {
        self.frames
            .binary_search_by_key(&number, |frame| frame.number)
    }

    /// Abandons frame `number` and those after it.
    pub fn roll_back_to(&mut self, number: u32) {
        let Some(latest) = self.frames.back().map(|frame| frame.number) else {
            return;
        };
        if latest < number {
            return;
        }
        let (Ok(first) | Err(first)) = self.position(number);
        for frame in self.frames.split_off(first) {
            self.abandon(Abandoned {
                rolled_back_from: latest,
                rolled_back_to: number,
                frame,
            });
        }
    }

    pub fn abandon(&mut self, abandoned: Abandoned) {
        let versions = self.abandoned.entry(abandoned.frame.number).or_default();
        if versions.len() == MAX_ABANDONED_VERSIONS {
            versions.remove(0);
        } else {
            self.abandoned_count += 1;
        }
        versions.push(abandoned);
    }

    /// Appends a frame that is later than all that survive.
    pub fn push(&mut self, frame: Frame) {
        if let Some(versions) = self.abandoned.get_mut(&frame.number) {
            let same = versions.extract_if(.., |abandoned| abandoned.frame == frame);
            self.abandoned_count -= same.count();
            if versions.is_empty() {
                self.abandoned.remove(&frame.number);
            }
        }

        let is_full = self.frames.len() >= self.window as usize;
        let forgotten = is_full.then(|| self.frames.pop_front()).flatten();
        self.frames.push_back(frame);

        let forgotten = forgotten.map(|frame| frame.number);
        while let Some(earliest) = self.abandoned.first_entry()
            && (Some(*earliest.key()) <= forgotten || self.abandoned_count > self.window as usize)
        {
            self.abandoned_count -= earliest.remove().len();
        }
    }
}
