//! Counts of results, and what they say of the true rate.

use core::{
    cmp::Ordering,
    fmt,
    iter::Sum,
    ops::{Add, AddAssign},
};

/// How many standard errors either way hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// How many matches were won, drawn and lost. Tallies add up, with `+` or `sum`.
///
/// Needs the `spar` feature.
///
/// With the `serde` feature it is saved as a struct of `won`, `drawn` and `lost`, in that order.
///
/// ```
/// use decision_tree::spar::Tally;
///
/// let tally = Tally::new(50, 4, 16) + Tally::new(10, 0, 20);
/// assert_eq!(tally.to_string(), "62.0% (52.4% to 70.7%) of 100 matches");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    won: u64,
    drawn: u64,
    lost: u64,
}

impl Tally {
    /// A tally of matches that were counted elsewhere.
    #[must_use]
    pub const fn new(won: u64, drawn: u64, lost: u64) -> Self {
        Self { won, drawn, lost }
    }

    pub(super) fn of(lead: i32) -> Self {
        match lead.cmp(&0) {
            Ordering::Greater => Self::new(1, 0, 0),
            Ordering::Equal => Self::new(0, 1, 0),
            Ordering::Less => Self::new(0, 0, 1),
        }
    }

    /// How many ended with a lead above 0.
    #[must_use]
    pub const fn won(&self) -> u64 {
        self.won
    }

    /// How many ended with a lead of 0.
    #[must_use]
    pub const fn drawn(&self) -> u64 {
        self.drawn
    }

    /// How many ended with a lead below 0.
    #[must_use]
    pub const fn lost(&self) -> u64 {
        self.lost
    }

    /// How many were played.
    #[must_use]
    pub const fn matches(&self) -> u64 {
        let not_lost = self.won.saturating_add(self.drawn);
        not_lost.saturating_add(self.lost)
    }

    /// The share that was won, from 0 to 1, with a draw as half. With no matches it is 0.5.
    #[must_use]
    pub fn rate(&self) -> f64 {
        if self.matches() == 0 {
            return 0.5;
        }
        let [won, drawn, lost] = self.counts();
        (won + drawn / 2.0) / (won + drawn + lost)
    }

    /// The lowest and highest true rate that fit these results, with 95% confidence.
    ///
    /// It is Wilson's score interval, narrowed for draws, which vary less than wins and losses do.
    /// It stays within 0 to 1, and keeps a width when every match went one way.
    #[must_use]
    pub fn interval(&self) -> (f64, f64) {
        self.interval_at(Z_95)
    }

    /// The interval that reaches `z` standard errors either way.
    pub(super) fn interval_at(&self, z: f64) -> (f64, f64) {
        if self.matches() == 0 {
            return (0.0, 1.0);
        }
        let [won, drawn, lost] = self.counts();
        let (matches, rate) = (won + drawn + lost, self.rate());

        // The variance as a share of a coin's. Wilson's made-up results keep it above 0.
        let padded = matches + z * z;
        let middle = (won + (drawn + z * z) / 2.0) / padded;
        let variance_share = 1.0 - drawn / padded / (4.0 * middle * (1.0 - middle));

        let pull = z * z * variance_share.max(0.0) / matches;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (rate * (1.0 - rate) + pull / 4.0)).sqrt() / (1.0 + pull);
        // Rounding could leave the rate just outside.
        let (low, high) = (centre - reach, centre + reach);
        (low.clamp(0.0, rate), high.clamp(rate, 1.0))
    }

    fn counts(&self) -> [f64; 3] {
        [self.won, self.drawn, self.lost].map(|count| count as f64)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            won: self.won.saturating_add(other.won),
            drawn: self.drawn.saturating_add(other.drawn),
            lost: self.lost.saturating_add(other.lost),
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Tally {
    fn sum<T: Iterator<Item = Self>>(tallies: T) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for Tally {
    fn sum<T: Iterator<Item = &'a Self>>(tallies: T) -> Self {
        tallies.copied().sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        let shares = [self.rate(), low, high];
        let (places, [rate, low, high]) = (places(shares), shares.map(|share| 100.0 * share));
        match self.matches() {
            0 => f.write_str("no matches"),
            n => {
                let matches = if n == 1 { "match" } else { "matches" };
                write!(
                    f,
                    "{rate:.places$}% ({low:.places$}% to {high:.places$}%) of {n} {matches}"
                )
            }
        }
    }
}

/// The decimal places for a share and the ends of its interval, as percentages. There is one, unless
/// that would make the ends look the same, or the share look like all or none when it is not.
pub(super) fn places([share, low, high]: [f64; 3]) -> usize {
    const MOST: usize = 12;
    let is_enough = |&places: &usize| {
        let scale = 10_u64.pow(places as u32 + 2) as f64;
        // Printing rounds a tie to the even digit.
        let shown = |share: f64| (share * scale).round_ties_even();
        let differ = |a, b| a == b || shown(a) != shown(b);
        differ(low, high) && differ(share, 0.0) && differ(share.abs(), 1.0)
    };
    (1..MOST).find(is_enough).unwrap_or(MOST)
}
