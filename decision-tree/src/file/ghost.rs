//! A character that picks as a player was seen to.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec,
    vec::Vec,
};
use core::{fmt, iter};

use super::{
    character::Character,
    error::FileError,
    lesson::Lesson,
    mistakes::Fault,
    table::{Blender, Table},
};
use crate::{State, text::Quoted};

/// What the weights of a line add up to, but for rounding.
const WHOLE: f64 = 10_000.0;
/// A situation that was seen this often borrows nothing.
const WELL_KNOWN: f64 = 8.0;
/// What the neighbours' habits count for, in picks, where a situation was hardly seen.
const MOST_BORROWED: f64 = 1.0;

/// Watches a player, and makes a character whose `learn` nodes pick as they did.
///
/// Needs the `toml` feature.
///
/// ```
/// use decision_tree::file::{Ghost, TreeFile, Vocabulary};
///
/// let words = Vocabulary::<bool, u8>::new().fact("near", |near| *near).action("Throw", |_| 1).action("Jump", |_| 2);
/// let file: TreeFile = r#"
///     root = "Neutral"
///     nodes.Neutral = { by = ["near"], learn = ["Throw", "Jump"] }
/// "#.parse()?;
///
/// let mut ghost = Ghost::new(&file.character(&words, &file.knobs())?);
/// for row in ["Throw", "Throw", "Throw", "Jump"].repeat(5) {
///     ghost.observe("Neutral", &true, row)?;
/// }
/// assert_eq!(ghost.character().odds("Neutral", &true), Some(vec![("Throw", 0.75), ("Jump", 0.25)]));
/// # Ok::<(), decision_tree::file::FileError>(())
/// ```
pub struct Ghost<S: State + ?Sized, R = ()> {
    model: Character<S, R>,
    counts: Counts,
}

/// What a [`Ghost`] has seen. It goes by names, so it outlives edits to the character's file.
///
/// Needs the `toml` feature.
///
/// With the `serde` feature it can be [saved](crate::guide::characters_reference#a-ghosts-counts).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts(BTreeMap<Sighting, u32>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Sighting {
    node: String,
    situation: String,
    /// The rows that the player could not have picked, sorted.
    skipped: Vec<String>,
    row: String,
}

impl Counts {
    fn add(&mut self, sighting: Sighting, times: u32) {
        let count = self.0.entry(sighting).or_default();
        *count = count.saturating_add(times);
    }
}

impl<S: State + ?Sized, R> Ghost<S, R> {
    /// A ghost that has seen nothing, with the moves and knobs of `model`.
    #[must_use]
    pub fn new(model: &Character<S, R>) -> Self {
        Self {
            model: model.clone(),
            counts: Counts::default(),
        }
    }

    /// Counts that the player, who saw `state`, began the move that is this `row` of this `node`.
    ///
    /// # Errors
    ///
    /// If there is no such `learn` node, or it has no such row. Nothing is counted then.
    pub fn observe(&mut self, node: &str, state: &S::View<'_>, row: &str) -> Result<(), FileError> {
        let decider = self.model.node(node).map(|node| &node.decider);
        let Some((decider, lesson)) =
            decider.and_then(|decider| Some((decider, decider.lesson.as_ref()?)))
        else {
            let names = Vec::from_iter(
                self.model
                    .lessons()
                    .iter()
                    .map(|lesson| lesson.name.clone()),
            );
            let fault = Fault::new(format!("there is no `learn` node named {}", Quoted(node)));
            return Err(FileError::whole(
                None,
                fault.hint(node, &names, "`learn` nodes"),
            ));
        };
        if !lesson.rows.iter().any(|name| name == row) {
            let fault = Fault::new(format!(
                "the node {} has no row named {}",
                Quoted(node),
                Quoted(row)
            ));
            return Err(FileError::whole(
                None,
                fault.hint(row, &lesson.rows, "rows"),
            ));
        }
        let others = decider.rows.iter().filter(|other| *other.name != *row);
        let skipped = others.filter(|other| !other.applies(0, state, &mut ()));
        let mut skipped = Vec::from_iter(skipped.map(|other| String::from(&*other.name)));
        skipped.sort_unstable();
        let situation = lesson.label(decider.situation(state, &mut ()));
        self.counts.add(
            Sighting {
                node: node.into(),
                situation,
                skipped,
                row: row.into(),
            },
            1,
        );
        Ok(())
    }

    /// All that it has seen, to be saved.
    #[must_use]
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// Adds what another ghost has seen. Counts that do not fit this character are kept, but not used.
    pub fn add(&mut self, counts: &Counts) {
        for (sighting, &times) in &counts.0 {
            self.counts.add(sighting.clone(), times);
        }
    }

    /// The character that picks each row as often as the player did, with no noise.
    ///
    /// A situation that was seldom or never seen borrows from the nearest that were. A node that
    /// was never seen keeps the model's weights.
    #[must_use]
    pub fn character(&self) -> Character<S, R> {
        let tables = iter::zip(self.model.lessons(), self.model.tables()).map(|(lesson, old)| {
            let seen = self.picks_at(lesson);
            let mut table = if seen.is_empty() {
                old.clone()
            } else {
                imitate(lesson, &seen)
            };
            table.is_noiseless = true;
            table
        });
        self.model.with_tables(tables)
    }

    /// By situation.
    fn picks_at(&self, lesson: &Lesson) -> BTreeMap<usize, Picks> {
        let rows: BTreeMap<_, _> = lesson.rows.iter().zip(0..).collect();
        let mut seen = BTreeMap::new();
        for (sighting, &times) in &self.counts.0 {
            if sighting.node == lesson.name
                && times > 0
                && let Some(situation) = lesson.situation(&sighting.situation)
                && let Some(&row) = rows.get(&sighting.row)
            {
                let picks = seen.entry(situation).or_insert_with(|| Picks {
                    of_row: vec![0.0; rows.len()],
                    by_skipped: BTreeMap::new(),
                });
                let skipped = sighting.skipped.iter().filter_map(|name| rows.get(name));
                let skipped = skipped.copied().filter(|&other| other != row).collect();
                picks.of_row[row] += f64::from(times);
                *picks.by_skipped.entry(skipped).or_default() += f64::from(times);
            }
        }
        seen
    }
}

/// What was picked in one situation.
struct Picks {
    of_row: Vec<f64>,
    /// How many of them were made with each set of rows skipped.
    by_skipped: BTreeMap<BTreeSet<usize>, f64>,
}

fn imitate(lesson: &Lesson, seen: &BTreeMap<usize, Picks>) -> Table {
    let rows = lesson.rows.len();
    let bare = Table::new(
        lesson,
        seen.iter()
            .map(|(&situation, picks)| (situation, fit(picks, &vec![0.0; rows]))),
    );
    let mut blender = Blender::new(lesson, &bare, |_| true);
    let lines = seen.iter().map(|(&situation, picks)| {
        let times: f64 = picks.of_row.iter().sum();
        let nearby = blender.around(situation);
        let total: f64 = nearby.iter().copied().map(f64::from).sum();
        let share = MOST_BORROWED * (1.0 - times / WELL_KNOWN).max(0.0) / total.max(1.0);
        let borrowed = Vec::from_iter(nearby.iter().map(|&weight| share * f64::from(weight)));
        (situation, fit(picks, &borrowed))
    });
    Table::new(lesson, lines)
}

/// The weights under which each row is picked as often as it was, from the rows that were offered.
/// Bare counts would underrate a row with an `if`. `borrowed` are made-up picks from among all.
///
/// This is the usual iteration for a Luce model, and takes one round if no row was ever skipped.
fn fit(seen: &Picks, borrowed: &[f64]) -> Vec<u32> {
    const ROUNDS: usize = 200;
    let picked = Vec::from_iter(iter::zip(&seen.of_row, borrowed).map(|(own, more)| own + more));
    let menus = seen.by_skipped.iter().map(|(skipped, &times)| {
        let offered = (0..picked.len()).filter(|row| picked[*row] > 0.0 && !skipped.contains(row));
        (Vec::from_iter(offered), times)
    });
    let menus = Vec::from_iter(menus);
    let has_skips = seen.by_skipped.keys().any(|skipped| !skipped.is_empty());

    let mut weights = picked.clone();
    for _ in 0..if has_skips { ROUNDS } else { 0 } {
        let mut chances =
            vec![borrowed.iter().sum::<f64>() / weights.iter().sum::<f64>(); weights.len()];
        for (offered, times) in &menus {
            let total: f64 = offered.iter().map(|&row| weights[row]).sum();
            offered
                .iter()
                .for_each(|&row| chances[row] += times / total);
        }
        let fitted = iter::zip(&picked, chances)
            .map(|(&picked, chances)| if picked > 0.0 { picked / chances } else { 0.0 });
        weights = fitted.collect();
    }
    let total: f64 = weights.iter().sum();
    let rounded =
        |weight: f64| ((weight / total * WHOLE).round() as u32).max((weight > 0.0).into());
    weights.into_iter().map(rounded).collect()
}

impl<S: State + ?Sized, R> Clone for Ghost<S, R> {
    fn clone(&self) -> Self {
        Self {
            model: self.model.clone(),
            counts: self.counts.clone(),
        }
    }
}

impl<S: State + ?Sized, R> fmt::Debug for Ghost<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ghost")
            .field("model", &self.model)
            .field("counts", &self.counts)
            .finish()
    }
}

#[cfg(feature = "serde")]
mod save {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Counts, Sighting};
    use crate::file::version::Version;

    /// The saved form, which never changes.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Counts")]
    struct Saved<Seen> {
        version: Version,
        seen: Vec<(Seen, u32)>,
    }

    impl Serialize for Counts {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let seen = self
                .0
                .iter()
                .map(|(sighting, &times)| (sighting, times))
                .collect();
            Saved {
                version: Version,
                seen,
            }
            .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Counts {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let mut counts = Self::default();
            for (sighting, times) in Saved::<Sighting>::deserialize(deserializer)?.seen {
                counts.add(sighting, times);
            }
            Ok(counts)
        }
    }
}
