//! A whole CPU from a file: nodes that choose, and moves that take time.

mod make;
mod playhead;
mod report;
mod stage;
mod steps;
mod tick;

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{fmt, iter};

pub use self::playhead::Playhead;
pub(crate) use self::stage::Node;
#[cfg(feature = "spar")]
pub(crate) use self::tick::Watcher;
use self::{report::Reporter, stage::Stage, tick::Tick};
use super::{
    decide::Roll,
    error::{FileError, Mistake},
    explain::Minutes,
    lesson::Lesson,
    outline::Outline,
    source::Source,
    table::Table,
    vocabulary::Vocabulary,
};
use crate::{Coverage, Diagram, Knobs, Leaf, State, hooks};

/// A CPU that a file describes, with its knobs and weights built in. It sees an `S`, and gives an
/// input `R` on each frame.
///
/// Needs the `toml` feature.
///
/// Make one with [`TreeFile::character`](super::TreeFile::character). It never changes, so one
/// serves every player on every thread, and a clone shares it. What does change is in a
/// [`Playhead`]. [The guide](crate::guide::characters) shows how to write one.
///
/// ```
/// use decision_tree::{Controls, Notation, file::{Playhead, TreeFile, Vocabulary}};
///
/// struct Sight { hit: bool, faces_left: bool }
///
/// let words = Vocabulary::<Sight, Controls>::new()
///     .fact("hit", |s| s.hit)
///     .motions(Notation::new(&[("P", 1), ("K", 2)]), |s, pad| pad.mirrored_if(s.faces_left));
/// let file: TreeFile = r#"
///     root = "Low into fireball"
///
///     [moves]
///     "Low into fireball" = ["2K", { hold = "2", until = "hit", for = 12 }, { press = "236P", if = "hit" }]
/// "#.parse()?;
/// let cpu = file.character(&words, &file.knobs())?;
///
/// let mut playhead = Playhead::new(7);
/// let mut tick = |hit| cpu.tick(&mut playhead, &mut Sight { hit, faces_left: false });
/// assert_eq!(tick(false), Controls::new(2, 2));
/// assert_eq!([false, true, true, true].map(|hit| tick(hit).stick()), [2, 2, 3, 6]);
/// # Ok::<(), decision_tree::file::FileError>(())
/// ```
pub struct Character<S: State + ?Sized, R = ()> {
    stage: Arc<Stage<S, R>>,
    /// One for each of the stage's lessons.
    tables: Arc<[Table]>,
}

impl<S: State + ?Sized, R: Default> Character<S, R> {
    pub(super) fn new(
        source: &Source,
        outline: &Outline,
        words: &Vocabulary<S, R>,
        knobs: &Knobs,
    ) -> Result<Self, FileError>
    where
        S: 'static,
        R: 'static,
    {
        let (stage, tables) = make::stage(source, outline, words, knobs)?;
        Ok(Self {
            stage: Arc::new(stage),
            tables: tables.into(),
        })
    }

    /// Plays one frame, and gives its input. Call it once a frame, or leave it out to pause the move.
    ///
    /// It allocates nothing, and cannot fail or hang, unless the game's own closures do.
    #[inline]
    pub fn tick(&self, playhead: &mut Playhead, state: &mut S::View<'_>) -> R {
        if hooks::is_listening() {
            return self.tick_on_record(playhead, state);
        }
        self.tick_with(&self.tables, playhead, state, &mut ())
    }

    #[cold]
    #[inline(never)]
    fn tick_on_record(&self, playhead: &mut Playhead, state: &mut S::View<'_>) -> R {
        self.tick_with(
            &self.tables,
            playhead,
            state,
            &mut Reporter::new(&self.stage),
        )
    }

    #[inline]
    pub(crate) fn tick_with(
        &self,
        tables: &[Table],
        playhead: &mut Playhead,
        state: &mut S::View<'_>,
        watcher: &mut impl tick::Watcher<S>,
    ) -> R {
        let stage = &*self.stage;
        Tick {
            stage,
            tables,
            playhead,
            state,
            watcher,
        }
        .run()
    }
}

impl<S: State + ?Sized, R> Character<S, R> {
    /// The knobs that it was made with, and the derived ones, which are fixed.
    #[must_use]
    pub fn knobs(&self) -> &Knobs {
        &self.stage.knobs
    }

    /// Each row of a node, in order, with the probability that it is picked in `state`. That
    /// includes a `learn`'s noise, and is 0 for a row that is skipped.
    ///
    /// `None` if there is no such node.
    #[must_use]
    pub fn odds(&self, node: &str, state: &S::View<'_>) -> Option<Vec<(&str, f64)>> {
        let Node {
            decider, lesson, ..
        } = self.node(node)?;
        let table = lesson.map(|lesson| &self.tables[lesson]);
        let mut minutes = Minutes::default();
        let row = decider.pick(
            state,
            Roll {
                table,
                ..Roll::default()
            },
            &mut minutes,
        );
        let names = decider.rows.iter().map(|row| &*row.name);
        Some(iter::zip(names, minutes.odds(decider, row)).collect())
    }

    /// The situation that a `learn` node finds in `state`, as a line of its weights is labelled.
    ///
    /// `None` if there is no such `learn` node.
    #[must_use]
    pub fn situation(&self, node: &str, state: &S::View<'_>) -> Option<String> {
        let decider = &self.node(node)?.decider;
        Some(
            decider
                .lesson
                .as_ref()?
                .label(decider.situation(state, &mut ())),
        )
    }

    /// The weights in its files that were left out, since their node, situation or row is gone.
    #[must_use]
    pub fn unused_weights(&self) -> &[Mistake] {
        &self.stage.unused_weights
    }

    /// The `press`, `hold` or action that played the latest frame of `playhead`. Its
    /// [`path`](crate::Node::path) has the nodes, moves and steps round it.
    ///
    /// `None` before the first tick, and after one on which nothing played.
    #[must_use]
    pub fn playing(&self, playhead: &Playhead) -> Option<Leaf<'_, S, R>> {
        let tree = &self.stage.tree;
        let is_ours =
            playhead.shape == self.stage.shape && (playhead.at as usize) < self.stage.places.len();
        is_ours.then(|| {
            tree.node(tree.skeleton().id(playhead.at as usize))?
                .as_leaf()
        })?
    }

    /// What is [`playing`](Self::playing), if the latest frame was its first.
    #[must_use]
    pub fn begun(&self, playhead: &Playhead) -> Option<Leaf<'_, S, R>> {
        self.playing(playhead).filter(|_| playhead.has_begun)
    }

    /// A count of its rows, moves and steps, from zero. After each tick, record what has
    /// [`begun`](Self::begun) to count uses, or what is [`playing`](Self::playing) to count frames.
    /// A move's count is the sum of those of its steps.
    #[must_use]
    pub fn coverage(&self) -> Coverage<S, R> {
        Coverage::new(&self.stage.tree)
    }

    /// A picture of its nodes, moves and steps.
    pub fn diagram(&self) -> Diagram<'_> {
        self.stage.tree.diagram()
    }

    pub(crate) fn node(&self, name: &str) -> Option<&Node<S>> {
        self.stage.nodes.get(name).map(|node| &**node)
    }

    pub(crate) fn lessons(&self) -> &[Arc<Lesson>] {
        &self.stage.lessons
    }

    pub(crate) fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The same character, with other weights.
    pub(crate) fn with_tables(&self, tables: impl IntoIterator<Item = Table>) -> Self {
        Self {
            stage: Arc::clone(&self.stage),
            tables: tables.into_iter().collect(),
        }
    }
}

impl<S: State + ?Sized, R> Clone for Character<S, R> {
    fn clone(&self) -> Self {
        Self {
            stage: Arc::clone(&self.stage),
            tables: Arc::clone(&self.tables),
        }
    }
}

impl<S: State + ?Sized, R> fmt::Debug for Character<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Character")
            .field("root", &self.stage.tree.root().name())
            .field("knobs", &format_args!("{}", self.knobs()))
            .finish_non_exhaustive()
    }
}
