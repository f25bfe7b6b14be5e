//! Delayed perception. The ring is written out here because the ring-buffer crates all implement
//! `Drop`, which would keep a history out of a `Copy` game state or behaviour.

#[cfg(feature = "serde")]
mod save;

use core::{
    array, fmt,
    hash::{Hash, Hasher},
    iter, mem,
};

/// What was observed now and on each of the `N` frames before, for a CPU that reacts late.
///
/// [`push`](Self::push) one observation a frame, then read the one from exactly some frames
/// [`ago`](Self::ago), up to `N` included.
///
/// It is plain data with no heap: `Copy`, `Clone`, `Eq`, `Hash` and `Default` when `T` is. Two
/// histories are equal when they give the same answers. With the `serde` feature it is saved as a
/// sequence of `N + 1` observations, newest first.
///
/// ```
/// use decision_tree::History;
///
/// let mut foe: History<&str, 30> = History::new("idle");
/// let delay = 2;
///
/// let seen = ["wind-up", "cut", "recover", "idle"].map(|pose| {
///     foe.push(pose);
///     *foe.ago(delay)
/// });
/// assert_eq!(seen, ["idle", "idle", "wind-up", "cut"]);
/// ```
#[derive(Clone, Copy)]
pub struct History<T, const N: usize> {
    /// Apart from the ring, since stable Rust cannot write `[T; N + 1]`.
    now: T,
    /// Older to the right of `newest`, wrapping round.
    past: [T; N],
    newest: usize,
}

impl<T, const N: usize> History<T, N> {
    /// A history in which every frame so far showed `initial`, which is therefore what a delay
    /// sees until the first observation is old enough.
    pub fn new(initial: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(|| initial.clone())
    }

    /// Fills the history from the newest observation to the oldest.
    fn from_fn(mut next: impl FnMut() -> T) -> Self {
        Self {
            now: next(),
            past: array::from_fn(|_| next()),
            newest: 0,
        }
    }

    /// Starts a frame with `observation`, and forgets the oldest. Call it once a frame, before
    /// reading, even while the agent cannot act.
    #[inline]
    pub fn push(&mut self, observation: T) {
        let previous = mem::replace(&mut self.now, observation);
        if N > 0 {
            self.newest = (self.newest + N - 1) % N;
            self.past[self.newest] = previous;
        }
    }

    /// The observation from exactly `frames` pushes before the latest, which is `ago(0)`.
    ///
    /// # Panics
    ///
    /// If `frames` is more than `N`: any answer would let the agent see something early. Clamp a
    /// delay that comes from a settings file to [`capacity`](Self::capacity).
    #[inline]
    #[track_caller]
    pub fn ago(&self, frames: u32) -> &T {
        assert!(
            frames <= self.capacity(),
            "a delay of {frames} is above this history's capacity of {N}; \
             lower the delay, or use `History<_, {frames}>`"
        );
        match frames.checked_sub(1) {
            None => &self.now,
            Some(older) => &self.past[(self.newest + older as usize) % N],
        }
    }

    /// The longest delay there is an answer for: `N`.
    pub fn capacity(&self) -> u32 {
        u32::try_from(N).unwrap_or(u32::MAX)
    }

    /// All `N + 1` observations, newest first: `ago(0)`, `ago(1)` and so on.
    ///
    /// Skip as many as the agent's delay, or it sees early.
    ///
    /// ```
    /// let mut foe = decision_tree::History::<&str, 3>::new("idle");
    /// for pose in ["jump", "jump", "cut"] {
    ///     foe.push(pose);
    /// }
    /// assert!(foe.iter().eq(&["cut", "jump", "jump", "idle"]));
    /// assert_eq!(foe.iter().skip(2).filter(|&&pose| pose == "jump").count(), 1);
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        let (older, newer) = self.past.split_at(self.newest);
        iter::once(&self.now).chain(newer).chain(older)
    }
}

impl<T: Default, const N: usize> Default for History<T, N> {
    fn default() -> Self {
        Self::from_fn(T::default)
    }
}

// Derives would see how far the ring has turned, which a save does not keep.
impl<T: PartialEq, const N: usize> PartialEq for History<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Eq, const N: usize> Eq for History<T, N> {}

impl<T: Hash, const N: usize> Hash for History<T, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.iter().for_each(|seen| seen.hash(hasher));
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for History<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("History ")?;
        f.debug_list().entries(self.iter()).finish()
    }
}
