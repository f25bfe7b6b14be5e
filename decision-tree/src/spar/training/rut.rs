//! A side that plays a few favourite rows over and over, for one match.
//!
//! Two trained sides mix their moves, and so never meet a player who repeats one. Even exploring does
//! not do that, since it seldom makes the same pick twice running.

use crate::{hash, spar::growth::ln};

/// Words that keep these rolls apart from the others of the same seed.
const MATCHES: u64 = u64::from_le_bytes(*b"whichrut");
const PICKS: u64 = u64::from_le_bytes(*b"stickrut");
/// The picks that a side makes before it falls into its rut. In a match of so few there is no
/// repetition to punish, and a rut would only skew the odds.
const ONSET: usize = 8;
/// The favourite gets this many times the weight of all the rows together.
const FAVOUR: u32 = 3;

#[derive(Clone, Copy)]
pub struct Rut(u64);

impl Rut {
    /// That of a match, if it is among the `percent` that have one.
    pub fn of_match(seed: u64, percent: u64) -> Option<Self> {
        let key = hash::of_key(&[seed, MATCHES]);
        (hash::draw(key, MATCHES, 100) < percent).then_some(Self(key))
    }

    /// Tilts the weights that `row` was picked by, and gives the row to play by the new ones.
    /// Favourites go by name, so they are the same in every node.
    pub fn sway<'n>(
        self,
        nth_pick: usize,
        row: usize,
        offers: &mut [(u32, u32)],
        name_of: impl Fn(usize) -> &'n str,
    ) -> usize {
        if nth_pick < ONSET {
            return row;
        }
        let total: u32 = offers.iter().map(|&(_, weight)| weight).sum();
        // Of such races, each row wins its share. Other favourites would skew the odds that are learnt.
        let time = |(row, weight): (u32, u32)| {
            let luck = hash::of_path(self.0, name_of(row as usize)) as f64 / u64::MAX as f64;
            (ln(luck).abs() / f64::from(weight)).to_bits()
        };
        let Some((favourite, weight)) = offers.iter_mut().min_by_key(|offer| time(**offer)) else {
            return row;
        };
        *weight += FAVOUR * total;
        let key = hash::absorb(self.0, nth_pick as u64);
        match hash::draw(key, PICKS, u64::from(FAVOUR) + 1) {
            0 => row,
            _ => *favourite as usize,
        }
    }
}
