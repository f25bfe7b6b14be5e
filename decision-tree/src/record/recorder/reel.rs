//! The frames that a recorder keeps, and what a rollback does to them.

use alloc::{
    collections::{BTreeMap, VecDeque},
    vec::Vec,
};

use super::frame::{Abandoned, Bytes, Frame};

/// Of one frame. It is above the number of times that rollback netcode plays a frame.
const MAX_ABANDONED_VERSIONS: usize = 16;

/// In bytes.
const DEFAULT_BUDGET: usize = 1 << 30;

#[derive(Clone)]
pub struct Reel {
    /// The most frames that survive, and the most that are kept as abandoned.
    window: u32,
    /// By rising number.
    frames: VecDeque<Frame>,
    /// By frame number, earliest rollback first. None equals the frame that survives.
    abandoned: BTreeMap<u32, Vec<Abandoned>>,
    abandoned_count: usize,
    /// The most bytes that all the frames may take, and what each kind does take.
    pub budget: usize,
    bytes: usize,
    abandoned_bytes: usize,
}

impl Reel {
    pub fn new(window: u32) -> Self {
        Self {
            window: window.max(1),
            frames: VecDeque::new(),
            abandoned: BTreeMap::new(),
            abandoned_count: 0,
            budget: DEFAULT_BUDGET,
            bytes: 0,
            abandoned_bytes: 0,
        }
    }

    pub fn window(&self) -> u32 {
        self.window
    }

    /// Fills it with saved frames, whatever they take. `frames` are in order.
    #[cfg(feature = "serde")]
    pub fn load(&mut self, frames: Vec<Frame>, abandoned: Vec<Abandoned>) {
        let budget = core::mem::replace(&mut self.budget, usize::MAX);
        frames.into_iter().for_each(|frame| self.push(frame));
        abandoned.into_iter().for_each(|it| self.abandon(it));
        self.budget = budget.max(self.bytes + self.abandoned_bytes);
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
            self.bytes -= frame.bytes.0;
            self.abandon(Abandoned {
                rolled_back_from: latest,
                rolled_back_to: number,
                frame,
            });
        }
    }

    fn abandon(&mut self, abandoned: Abandoned) {
        self.abandoned_bytes += abandoned.frame.bytes.0;
        let versions = self.abandoned.entry(abandoned.frame.number).or_default();
        if versions.len() == MAX_ABANDONED_VERSIONS {
            self.abandoned_bytes -= versions.remove(0).frame.bytes.0;
        } else {
            self.abandoned_count += 1;
        }
        versions.push(abandoned);
    }

    /// Appends a frame that is later than all that survive, and forgets what no longer fits.
    pub fn push(&mut self, mut frame: Frame) {
        if let Some(versions) = self.abandoned.get_mut(&frame.number) {
            while let Some(same) = versions.iter().position(|it| it.frame == frame) {
                let Bytes(bytes) = versions.remove(same).frame.bytes;
                self.abandoned_count -= 1;
                self.abandoned_bytes -= bytes;
                // The replay shares what was allocated for the first play.
                frame.bytes.0 = frame.bytes.0.max(bytes);
            }
            if versions.is_empty() {
                self.abandoned.remove(&frame.number);
            }
        }

        // Once the budget is spent, abandoned frames get half of it at most.
        let (window, half) = (self.window as usize, self.budget / 2);
        self.bytes += frame.bytes.0;
        let mut forgotten = None;
        while (self.frames.len() >= window
            || self.bytes + self.abandoned_bytes.min(half) > self.budget)
            && let Some(oldest) = self.frames.pop_front()
        {
            self.bytes -= oldest.bytes.0;
            forgotten = Some(oldest.number);
        }
        self.frames.push_back(frame);

        while let Some(earliest) = self.abandoned.first_entry()
            && (Some(*earliest.key()) <= forgotten
                || self.abandoned_count > window
                || (self.abandoned_bytes > half && self.bytes + self.abandoned_bytes > self.budget))
        {
            for version in earliest.remove() {
                self.abandoned_count -= 1;
                self.abandoned_bytes -= version.frame.bytes.0;
            }
        }
    }
}
