//! Learning what an opponent tends to do, in integers.

#[cfg(feature = "serde")]
mod save;

/// What one observation adds to a count. A memory of 255 then just fits a `u16`.
const OBSERVATION: u16 = 256;

/// What an opponent has lately done in each of `SITUATIONS` situations, out of `CHOICES` things.
///
/// [`observe`](Self::observe) what it does, and give the [`weights`](Self::weights) to
/// [`chance`](crate::chance). Situations and choices are numbered from 0, as an enum is by
/// `as usize`.
///
/// It is plain data with no heap, two bytes for each choice in each situation and four more. It
/// never overflows, and its numbers are the same on every platform and in every release. With the
/// `serde` feature it can be saved.
///
/// ```
/// use decision_tree::Habits;
///
/// enum When { Standing, WakingUp }
/// enum Does { Block, Jump, Reversal }
///
/// let mut foe: Habits<2, 3> = Habits::new(8);
/// for _ in 0..5 {
///     foe.observe(When::WakingUp as usize, Does::Reversal as usize);
/// }
/// assert_eq!(foe.percent(When::WakingUp as usize, Does::Reversal as usize), 86);
/// assert_eq!(foe.percent(When::Standing as usize, Does::Reversal as usize), 33);
/// ```
///
/// To learn which of the CPU's own options pay, make each option a situation, and observe how it
/// turned out. Its share of successes starts at half, and does not grow with how often it is tried.
///
/// ```
/// let ([throw, sweep, jab], [failed, paid]) = ([0, 1, 2], [0, 1]);
/// let mut mine: decision_tree::Habits<3, 2> = decision_tree::Habits::new(8);
/// mine.observe(throw, paid);
/// for turn in 0..50 {
///     mine.observe(sweep, if turn % 3 == 0 { paid } else { failed });
/// }
/// assert_eq!([throw, sweep, jab].map(|option| mine.percent(option, paid)), [75, 34, 50]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Habits<const SITUATIONS: usize, const CHOICES: usize> {
    memory: u8,
    /// The count of the observations that the table would have guessed.
    foreseen: u16,
    /// No count is above [`Self::full`].
    counts: [[u16; CHOICES]; SITUATIONS],
}

impl<const SITUATIONS: usize, const CHOICES: usize> Habits<SITUATIONS, CHOICES> {
    /// A table that has seen nothing, and will remember about the last `memory` observations of
    /// each situation: a new one fades those before it by one part in `memory`.
    ///
    /// # Panics
    ///
    /// If `memory` is 0. `CHOICES` outside 2 to 256 is a compile error.
    #[must_use]
    #[track_caller]
    pub const fn new(memory: u8) -> Self {
        const {
            assert!(
                2 <= CHOICES && CHOICES <= OBSERVATION as usize,
                "`Habits` needs from 2 to 256 choices"
            );
        }
        assert!(memory > 0, "`Habits` needs a memory of at least 1");
        Self {
            memory,
            foreseen: 0,
            counts: [[0; CHOICES]; SITUATIONS],
        }
    }

    /// Notes that in `situation` the opponent made `choice`. Other situations forget nothing.
    ///
    /// # Panics
    ///
    /// If the table has no such situation or choice.
    #[track_caller]
    pub fn observe(&mut self, situation: usize, choice: usize) {
        let (row, count) = (*self.row(situation), self.count(situation, choice));
        let credit = if row.iter().all(|&other| other <= count) {
            OBSERVATION / row.iter().filter(|&&other| other == count).count() as u16
        } else {
            0
        };
        self.foreseen = self.faded(self.foreseen) + credit;
        self.counts[situation] = row.map(|count| self.faded(count));
        self.counts[situation][choice] += OBSERVATION;
    }

    /// A weight for each choice in `situation`, from 1 to 65,535.
    ///
    /// The choices share one imagined observation, so they start even and none is ever ruled out.
    ///
    /// # Panics
    ///
    /// If the table has no such situation.
    #[must_use]
    #[track_caller]
    pub fn weights(&self, situation: usize) -> [u32; CHOICES] {
        self.row(situation).map(Self::weight)
    }

    /// The share of `choice` in the [`weights`](Self::weights) of `situation`, rounded down.
    ///
    /// # Panics
    ///
    /// If the table has no such situation or choice.
    #[must_use]
    #[track_caller]
    pub fn percent(&self, situation: usize, choice: usize) -> u32 {
        let total: u32 = self.weights(situation).iter().sum();
        100 * Self::weight(self.count(situation, choice)) / total
    }

    /// How well the heaviest weight has foretold the latest observations, in all situations: from 0,
    /// no better than a blind guess, to 100, every time.
    ///
    /// It starts at 0, and rises and falls at the pace of the table's memory.
    #[must_use]
    pub fn predictability(&self) -> u32 {
        let (full, choices) = (u32::from(self.full()), CHOICES as u32);
        // Fading rounds up, so a count stops growing this far short of full.
        let best = full - u32::from(self.memory - 1);
        let by_luck = full / choices;
        let earned = u32::from(self.foreseen).min(best).saturating_sub(by_luck);
        100 * earned / (best - by_luck)
    }

    /// The count at which fading takes away as much as an observation adds.
    fn full(&self) -> u16 {
        OBSERVATION * u16::from(self.memory)
    }

    /// The loss is rounded up, so that a count can fade to nothing.
    fn faded(&self, count: u16) -> u16 {
        count - count.div_ceil(self.memory.into())
    }

    fn weight(count: u16) -> u32 {
        u32::from(count) + u32::from(OBSERVATION) / CHOICES as u32
    }

    #[track_caller]
    fn row(&self, situation: usize) -> &[u16; CHOICES] {
        assert!(
            situation < SITUATIONS,
            "a `Habits<{SITUATIONS}, {CHOICES}>` has no situation {situation}; they count from 0"
        );
        &self.counts[situation]
    }

    #[track_caller]
    fn count(&self, situation: usize, choice: usize) -> u16 {
        assert!(
            choice < CHOICES,
            "a `Habits<{SITUATIONS}, {CHOICES}>` has no choice {choice}; they count from 0"
        );
        self.row(situation)[choice]
    }
}
