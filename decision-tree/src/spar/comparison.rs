//! Two players on the same seeds.

use core::fmt;

use super::tally::{Tally, Z_95, places};

/// What [`Sparring::compare`](super::Sparring::compare) found.
///
/// Needs the `spar` feature.
///
/// ```
/// use decision_tree::{roll, spar::{Sparring, Verdict}};
///
/// let aiming = |aim| move |seed| if roll([seed], 100) < aim { 1 } else { -1 };
/// let comparison = Sparring::new(1_000, 7).compare(aiming(53), aiming(50));
///
/// // The two intervals overlap, but no seed went better for the second.
/// assert!(comparison.first().interval().0 < comparison.second().interval().1);
/// assert_eq!(comparison.verdict(), Verdict::Better);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    first: Tally,
    second: Tally,
    /// The sum of the squares of each seed's difference, in half points.
    squares: u64,
}

/// How the first side of a [`Comparison`] stands to the second.
///
/// Needs the `spar` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The whole interval of the difference is above 0.
    Better,
    /// The whole interval is below 0.
    Worse,
    /// The interval holds 0. The sides may differ by anything else that it holds.
    Unclear,
}

impl Comparison {
    pub(super) const NONE: Self = Self {
        first: Tally::new(0, 0, 0),
        second: Tally::new(0, 0, 0),
        squares: 0,
    };

    /// Of the two leads on one seed.
    pub(super) fn of(first: i32, second: i32) -> Self {
        Self {
            first: Tally::of(first),
            second: Tally::of(second),
            squares: first.signum().abs_diff(second.signum()).pow(2).into(),
        }
    }

    /// Of two players' leads on the same seeds.
    pub(super) fn of_all(first: &[i32], second: &[i32]) -> Self {
        let pairs = first.iter().zip(second);
        pairs.fold(Self::NONE, |all, (&first, &second)| {
            all.merged(Self::of(first, second))
        })
    }

    pub(super) fn merged(self, other: Self) -> Self {
        Self {
            first: self.first + other.first,
            second: self.second + other.second,
            squares: self.squares + other.squares,
        }
    }

    /// Whether there were matches, and each ended the same way for both.
    pub(super) fn is_alike(&self) -> bool {
        self.squares == 0 && self.first.matches() > 0
    }

    /// The first side's results.
    #[must_use]
    pub fn first(&self) -> &Tally {
        &self.first
    }

    /// The second side's results.
    #[must_use]
    pub fn second(&self) -> &Tally {
        &self.second
    }

    /// The first side's rate minus the second's, from -1 to 1.
    #[must_use]
    pub fn difference(&self) -> f64 {
        self.first.rate() - self.second.rate()
    }

    /// The lowest and highest true difference that fit these results, with 95% confidence.
    ///
    /// It is Bonett and Price's interval for pairs, which adds a made-up seed in favour of each side.
    #[must_use]
    pub fn interval(&self) -> (f64, f64) {
        let seeds = self.first.matches() as f64;
        let padded = seeds + 2.0;
        let centre = self.difference() * seeds / padded;
        let variance = (self.squares as f64 / 4.0 + 2.0) / padded - centre * centre;
        let reach = Z_95 * (variance / padded).sqrt();
        ((centre - reach).max(-1.0), (centre + reach).min(1.0))
    }

    /// Whether the difference is more than luck. Between equals, it says so about one time in
    /// twenty, and less often if they seldom differ on a seed.
    ///
    /// That holds for one look. Comparing again with more matches, until there is a verdict, gives
    /// luck many chances, so choose the budget beforehand.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        match self.interval() {
            (low, _) if low > 0.0 => Verdict::Better,
            (_, high) if high < 0.0 => Verdict::Worse,
            _ => Verdict::Unclear,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        let shares = [self.difference(), low, high];
        let (places, [difference, low, high]) = (places(shares), shares.map(|share| 100.0 * share));
        let verdict = self.verdict();
        writeln!(f, "first:  {}", self.first)?;
        writeln!(f, "second: {}", self.second)?;
        write!(
            f,
            "{verdict}: {difference:+.places$} points ({low:+.places$} to {high:+.places$})"
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Better => "the first is better",
            Self::Worse => "the first is worse",
            Self::Unclear => "no clear difference",
        })
    }
}
