//! The hash behind `chance`, `roll` and ids. Replays and saves depend on every bit of it, so it
//! never changes; docs/chance.md specifies it.

/// The hash of the path with no names, and of the key with no words.
pub const EMPTY: u64 = 0;

/// Takes one more word into `hash`, with a step of SplitMix64.
#[inline]
pub fn absorb(hash: u64, word: u64) -> u64 {
    let mut z = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[inline]
pub fn of_key(key: &[u64]) -> u64 {
    key.iter().copied().fold(EMPTY, absorb)
}

/// The hash of the path that goes on from `parent` to `name`. The length goes in first, so that
/// no two lists of names are the same words.
pub fn of_path(parent: u64, name: &str) -> u64 {
    let words = name.as_bytes().chunks(8).map(|chunk| {
        let mut bytes = [0; 8];
        bytes[..chunk.len()].copy_from_slice(chunk);
        u64::from_le_bytes(bytes)
    });
    words.fold(absorb(parent, name.len() as u64), absorb)
}

/// A point in `0..total`. It is scaled, so it stays at the same share of a total that drifts.
#[inline]
pub fn draw(key: u64, path: u64, total: u64) -> u64 {
    ((u128::from(absorb(key, path)) * u128::from(total)) >> 64) as u64
}

/// The position of the weight that [`draw`] lands on. `None` if their `total` is 0.
#[inline(always)]
pub fn pick(
    key: u64,
    path: u64,
    total: u64,
    mut weights: impl Iterator<Item = u64>,
) -> Option<usize> {
    let (point, mut reached) = (draw(key, path, total), 0);
    weights.position(|weight| {
        reached += weight;
        point < reached
    })
}
