//! A game in which two characters can meet.

use alloc::boxed::Box;
use core::fmt;

use crate::{
    Knobs, State,
    file::{Character, Playhead},
    hash,
    spar::error::{MOST_FRAMES, SparError, or_panic},
};

/// Words that keep the dojo's rolls apart from whatever the game rolls from the same seed.
const SIDES: u64 = u64::from_le_bytes(*b"thesides");
const SEATS: u64 = u64::from_le_bytes(*b"theseats");

/// One match between sides 0 and 1, as training needs to know it.
///
/// Needs the `spar` and `toml` features.
///
/// It is one round, or counts the rounds won into its lead. [`Dojo`] has an example.
pub trait Game {
    /// What a side sees. For a sight that borrows, this is the [`State`]'s marker type.
    type Sight: State + ?Sized;
    /// What a side does on one frame.
    type Input: Clone + Default;

    /// What `side` sees now.
    fn sight(&self, side: usize) -> <Self::Sight as State>::View<'_>;

    /// Plays one frame, with the inputs of sides 0 and 1.
    fn advance(&mut self, inputs: [Self::Input; 2]);

    /// How far side 0 is ahead, in any unit, such as health. It never resets, and training seeks
    /// to make its last value as large as it can for side 0, and as small for side 1.
    fn lead(&self) -> i32;

    /// Whether the match has ended.
    fn is_over(&self) -> bool;

    /// Whether `side` stands still on this frame, as in hitstop. Its character is then not ticked,
    /// and its last input repeats.
    fn is_frozen(&self, side: usize) -> bool {
        _ = side;
        false
    }
}

/// A character that can play the game `G`.
pub type Fighter<G> = Character<<G as Game>::Sight, <G as Game>::Input>;
pub type View<'a, G> = <<G as Game>::Sight as State>::View<'a>;

/// Starts matches of a [`Game`], and plays characters against each other in them.
///
/// Needs the `spar` and `toml` features.
///
/// ```
/// use decision_tree::{file::{TreeFile, Vocabulary}, spar::{Dojo, Game, Sparring}};
///
/// /// Rock, paper, scissors, in which a win with rock counts double.
/// struct Hands(Option<i32>);
///
/// impl Game for Hands {
///     type Sight = ();
///     type Input = usize;
///     fn sight(&self, _: usize) {}
///     fn advance(&mut self, [a, b]: [usize; 2]) { self.0 = Some([[0, -1, 2], [1, 0, -1], [-2, 1, 0]][a][b]) }
///     fn lead(&self) -> i32 { self.0.unwrap_or(0) }
///     fn is_over(&self) -> bool { self.0.is_some() }
/// }
///
/// let words = Vocabulary::<(), usize>::new().action("Rock", |_| 0).action("Paper", |_| 1).action("Scissors", |_| 2);
/// let file: TreeFile = "root = 'Hand'\nnodes.Hand.learn = ['Rock', 'Paper', 'Scissors']".parse()?;
/// let novice = file.character(&words, &file.knobs())?;
///
/// let dojo = Dojo::new(|_seed, _knobs| Hands(None));
/// let [master] = Sparring::new(20_000, 1).train(&dojo, [&novice]);
///
/// // Nothing beats paper half the time, and each of the others a quarter.
/// let (_, paper) = master.odds("Hand", &()).unwrap()[1];
/// assert!((paper - 0.5).abs() < 0.05);
/// # Ok::<(), decision_tree::file::FileError>(())
/// ```
pub struct Dojo<'a, G> {
    start: Box<Start<'a, G>>,
}

type Start<'a, G> = dyn Fn(u64, [&Knobs; 2]) -> G + Send + Sync + 'a;

/// Plays the two seats of a match. Whichever side it is on, the lead is that of the first.
pub trait Seats<G: Game> {
    fn tick(&mut self, seat: usize, playhead: &mut Playhead, sight: &mut View<'_, G>) -> G::Input;

    /// Is told the lead before each frame, and at the end.
    fn note_lead(&mut self, _lead: i32) {}
}

impl<G: Game> Seats<G> for [&Fighter<G>; 2] {
    #[inline]
    fn tick(&mut self, seat: usize, playhead: &mut Playhead, sight: &mut View<'_, G>) -> G::Input {
        self[seat].tick(playhead, sight)
    }
}

impl<'a, G: Game> Dojo<'a, G> {
    /// `start` makes a match from its seed, and from the [knobs](Character::knobs) of the characters
    /// on sides 0 and 1. Those can tell it who plays, and how late each sees.
    pub fn new(start: impl Fn(u64, [&Knobs; 2]) -> G + Send + Sync + 'a) -> Self {
        Self {
            start: Box::new(start),
        }
    }

    /// Plays one match, and gives the lead of `first` at its end. The seed picks the sides.
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_play`](Self::try_play) would return.
    #[track_caller]
    pub fn play(
        &self,
        first: &Character<G::Sight, G::Input>,
        second: &Character<G::Sight, G::Input>,
        seed: u64,
    ) -> i32 {
        or_panic(self.try_play(first, second, seed))
    }

    /// Like [`play`](Self::play), for a game that may never end.
    ///
    /// # Errors
    ///
    /// If the match is not over after 1,000,000 frames.
    pub fn try_play(
        &self,
        first: &Character<G::Sight, G::Input>,
        second: &Character<G::Sight, G::Input>,
        seed: u64,
    ) -> Result<i32, SparError> {
        self.run(seed, [first.knobs(), second.knobs()], &mut [first, second])
    }

    /// `knobs` are by seat.
    pub(super) fn run(
        &self,
        seed: u64,
        knobs: [&Knobs; 2],
        seats: &mut impl Seats<G>,
    ) -> Result<i32, SparError> {
        let is_swapped = hash::draw(hash::of_key(&[seed]), SIDES, 2) == 1;
        let seat_of = |side: usize| side ^ usize::from(is_swapped);
        let mut game = (self.start)(seed, [0, 1].map(|side| knobs[seat_of(side)]));
        let mut playheads = [0, 1].map(|seat| Playhead::new(hash::of_key(&[seed, SEATS, seat])));
        let mut inputs: [G::Input; 2] = Default::default();
        for _ in 0..=MOST_FRAMES {
            let lead = if is_swapped {
                game.lead().saturating_neg()
            } else {
                game.lead()
            };
            seats.note_lead(lead);
            if game.is_over() {
                return Ok(lead);
            }
            for (side, input) in inputs.iter_mut().enumerate() {
                if !game.is_frozen(side) {
                    let seat = seat_of(side);
                    *input = seats.tick(seat, &mut playheads[seat], &mut game.sight(side));
                }
            }
            game.advance(inputs.clone());
        }
        Err(SparError::EndlessGame { seed })
    }
}

impl<G> fmt::Debug for Dojo<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dojo").finish_non_exhaustive()
    }
}
