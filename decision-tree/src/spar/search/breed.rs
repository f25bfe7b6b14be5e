//! Random scripts, and small changes to good ones.

use alloc::vec::Vec;

use crate::spar::{
    dice::Dice,
    script::{End, Step},
};

/// A minute, at 60 frames a second.
const LONGEST_HOLD: u32 = 3600;
/// A longer script must grow from one that works: a long random one is mostly clutter.
const MOST_RANDOM_STEPS: usize = 7;

/// What there is to make steps from.
#[derive(Clone)]
pub struct Breeder {
    /// Never empty.
    pub inputs: Vec<usize>,
    pub cues: usize,
    pub most_steps: usize,
}

impl Breeder {
    /// One that never uses `input`, unless there is no other.
    pub fn without(&self, input: usize) -> Self {
        let mut breeder = self.clone();
        if breeder.inputs.len() > 1 {
            breeder.inputs.retain(|&other| other != input);
        }
        breeder
    }

    pub fn random(&self, dice: &mut Dice) -> Vec<Step> {
        let longest = (self.most_steps - 1).clamp(2, MOST_RANDOM_STEPS);
        let count = (2 + dice.below(longest - 1)).min(self.most_steps);
        tidied((0..count).map(|_| self.step(dice)).collect())
    }

    /// `parent` with one change or more. `mate` may lend it steps.
    pub fn child(&self, parent: &[Step], mate: &[Step], dice: &mut Dice) -> Vec<Step> {
        let mut steps = parent.to_vec();
        self.change(&mut steps, mate, dice);
        while dice.one_in(3) {
            self.change(&mut steps, mate, dice);
        }
        while steps.len() > self.most_steps {
            steps.remove(dice.below(steps.len()));
        }
        tidied(steps)
    }

    fn change(&self, steps: &mut Vec<Step>, mate: &[Step], dice: &mut Dice) {
        let at = dice.below(steps.len());
        let gap = dice.below(steps.len() + 1);
        match dice.below(16) {
            0..=4 => retime(steps, dice),
            5..=6 => steps[at].input = self.input(dice),
            7..=8 => steps[at].end = self.end(dice),
            9 => steps[at] = self.step(dice),
            10..=11 => steps.insert(gap, self.step(dice)),
            12 => steps.insert(gap, mate[dice.below(mate.len())]),
            13 if steps.len() > 1 => _ = steps.remove(at),
            14 => steps.rotate_left(at),
            _ => self.split(steps, at, dice),
        }
    }

    /// Gives part of a step to another input. The steps after it keep their timing.
    fn split(&self, steps: &mut Vec<Step>, at: usize, dice: &mut Dice) {
        let mut part = self.step(dice);
        if let End::Frames(frames @ 2..) = &mut steps[at].end {
            let taken = 1 + dice.below(*frames as usize - 1) as u32;
            *frames -= taken;
            part.end = End::Frames(taken);
        }
        steps.insert(at + dice.below(2), part);
    }

    fn step(&self, dice: &mut Dice) -> Step {
        let input = self.input(dice);
        let end = self.end(dice);
        Step { input, end }
    }

    fn input(&self, dice: &mut Dice) -> usize {
        self.inputs[dice.below(self.inputs.len())]
    }

    /// Short holds are likelier: a frame matters more to a tap than to a pause.
    fn end(&self, dice: &mut Dice) -> End {
        if self.cues > 0 && dice.below(5) < 2 {
            return End::Cue(dice.below(self.cues));
        }
        let longest = [2, 8, 16, 32, 64, 64, 128][dice.below(7)];
        End::Frames(1 + dice.below(longest) as u32)
    }
}

/// Makes one of the holds longer or shorter, by anything from a frame to about half.
fn retime(steps: &mut [Step], dice: &mut Dice) {
    let holds = steps.iter_mut().filter_map(|step| match &mut step.end {
        End::Frames(frames) => Some(frames),
        End::Cue(_) => None,
    });
    let mut holds: Vec<_> = holds.collect();
    let chosen = dice.below(holds.len());
    if let Some(frames) = holds.get_mut(chosen) {
        let reach = (**frames as usize / 2 + 8) >> dice.below(3);
        let change = 1 + dice.below(reach) as u32;
        **frames = match dice.one_in(2) {
            true => (**frames + change).min(LONGEST_HOLD),
            false => frames.saturating_sub(change).max(1),
        };
    }
}

/// The same play, with neighbours that are really one step joined.
pub fn tidied(mut steps: Vec<Step>) -> Vec<Step> {
    steps.dedup_by(|next, step| match (&mut step.end, next.end) {
        (End::Frames(frames), End::Frames(more)) if step.input == next.input => {
            *frames = frames.saturating_add(more);
            true
        }
        // The second is over as soon as it begins.
        (End::Cue(cue), End::Cue(again)) => *cue == again,
        _ => false,
    });
    steps
}
