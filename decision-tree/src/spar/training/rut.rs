//! A side that plays a few favourite rows over and over, for one match.
//!
//! Two trained sides mix their moves, and so never meet a player who repeats one. Even exploring does
//! not do that, since it seldom makes the same pick twice running.

use crate::hash;

/// Words that keep these rolls apart from the others of the same seed.
const MATCHES: u64 = u64::from_le_bytes(*b"whichrut");
const PICKS: u64 = u64::from_le_bytes(*b"stickrut");
/// The picks that a side makes before it falls into its rut. In a match of so few there is no
/// repetition to punish, and a rut would only skew the odds.
const ONSET: usize = 8;
/// The favourite gets this many times the weight of all the rows together.
const FAVOUR: u32 = 3;
/// A favourite has at least one part in so many of the odds. A foe who repeated its blunders too would
/// teach answers that fail against anyone else.
const PARTS: u32 = 16;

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
        let rank = |&&mut (row, _): &&mut (u32, u32)| hash::of_path(self.0, name_of(row as usize));
        let sound = offers
            .iter_mut()
            .filter(|(_, weight)| *weight >= total / PARTS);
        let Some((favourite, weight)) = sound.max_by_key(rank) else {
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
