//! What the game lets a file say.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    sync::Arc,
    vec::Vec,
};
use core::fmt;

use super::fact::{Fact, Reading, Type};
use crate::{
    Controls, DecisionTree, Notation, State,
    names::{self, BadName},
    tree::arena::Action,
};

/// The names that a file may use: facts and choices to ask about, actions and subtrees to `do`, and
/// the buttons of its motions.
///
/// Needs the `toml` feature.
///
/// A name that is given twice, or a fact that no expression could name, is reported when a tree is
/// built. For a [`State`] that borrows, `S` is its marker type.
///
/// ```
/// use decision_tree::file::Vocabulary;
///
/// struct Sight { gap: u32 }
///
/// let words = Vocabulary::<Sight, &str>::new()
///     .fact("gap", |s| s.gap)
///     .action("Cut", |_| "cut")
///     .action("Advance", |_| "step");
/// let tree = words.load(r#"
///     root = "Range"
///     nodes.Range.first = [{ do = "Cut", if = "gap <= 90" }, { do = "Advance" }]
/// "#)?;
///
/// assert_eq!(tree.run(&mut Sight { gap: 200 }), "step");
/// # Ok::<(), decision_tree::file::FileError>(())
/// ```
#[must_use = "a vocabulary does nothing until a file is loaded with it"]
pub struct Vocabulary<S: State + ?Sized, R = ()> {
    pub(super) facts: BTreeMap<String, Reading<S>>,
    pub(super) deeds: BTreeMap<String, Deed<S, R>>,
    pub(super) motions: Option<Motions<S, R>>,
    /// Reported when a file is built, since adding a word cannot fail.
    pub(super) refused: Vec<BadName>,
}

/// How a file's motions are read, and how each frame of one becomes the game's input.
pub(super) type Motions<S, R> = (Notation<'static>, Arc<ToInput<S, R>>);
pub(super) type ToInput<S, R> = dyn Fn(&<S as State>::View<'_>, Controls) -> R + Send + Sync;

/// What a `do` may name, other than a node of the file.
pub(super) enum Deed<S: State + ?Sized, R> {
    Action(Arc<Action<S, R>>),
    Subtree(DecisionTree<S, R>),
}

impl<S: State + ?Sized, R> Vocabulary<S, R> {
    /// A vocabulary with no words.
    pub fn new() -> Self {
        Self {
            facts: BTreeMap::new(),
            deeds: BTreeMap::new(),
            motions: None,
            refused: Vec::new(),
        }
    }

    /// Adds something that expressions may ask about: a `bool`, or an integer of up to 64 bits.
    ///
    /// Its name starts with a letter of any script or `_`, and goes on with those, digits and `.`.
    /// It is read only when a decision needs it, and then once for each mention.
    pub fn fact<V: Fact>(
        self,
        name: impl Into<String>,
        read: impl Fn(&S::View<'_>) -> V + Send + Sync + 'static,
    ) -> Self {
        let kind = if V::IS_BOOL {
            Type::Truth
        } else {
            Type::Number
        };
        self.reading(name.into(), kind, move |state| read(state).bits())
    }

    /// Adds a fact with named values, for `foe == 'Down'` and `foe in ['Idle', 'Down']`.
    ///
    /// `read` gives a position in `values`. One that is past the list equals no name.
    ///
    /// ```
    /// use decision_tree::file::Vocabulary;
    ///
    /// #[derive(Clone, Copy)]
    /// enum Stance { Idle, Attacking, Down }
    ///
    /// let words = Vocabulary::<Stance, &str>::new()
    ///     .choice("foe", ["Idle", "Attacking", "Down"], |foe| *foe as usize)
    ///     .action("Block", |_| "block")
    ///     .action("Advance", |_| "step");
    /// let tree = words.load(r#"
    ///     root = "Turn"
    ///     nodes.Turn.first = [{ do = "Block", if = "foe == 'Attacking'" }, { do = "Advance" }]
    /// "#)?;
    /// assert_eq!(tree.run(&mut Stance::Attacking), "block");
    /// # Ok::<(), decision_tree::file::FileError>(())
    /// ```
    pub fn choice(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = impl AsRef<str>>,
        read: impl Fn(&S::View<'_>) -> usize + Send + Sync + 'static,
    ) -> Self {
        let values: Arc<[String]> = values
            .into_iter()
            .map(|value| value.as_ref().into())
            .collect();
        let mut seen = BTreeSet::new();
        let checks = values
            .iter()
            .map(|value| names::check(value, !seen.insert(value)));
        self.refused.extend(checks.filter_map(Result::err));
        self.reading(name.into(), Type::Choice(values), move |state| {
            read(state) as i64
        })
    }

    fn reading(
        mut self,
        name: String,
        kind: Type,
        read: impl Fn(&S::View<'_>) -> i64 + Send + Sync + 'static,
    ) -> Self {
        let fact = Reading {
            read: Arc::new(read),
            name: name.as_str().into(),
            kind,
        };
        self.refused
            .extend(names::define(&mut self.facts, name, fact).err());
        self
    }

    /// Lets a [`Character`](super::Character)'s moves `press` and `hold` motions in this `notation`.
    ///
    /// `to_input` turns each frame of one, as it is written for a fighter who faces right, into the
    /// game's input. A later call replaces an earlier one.
    pub fn motions(
        mut self,
        notation: Notation<'static>,
        to_input: impl Fn(&S::View<'_>, Controls) -> R + Send + Sync + 'static,
    ) -> Self {
        self.motions = Some((notation, Arc::new(to_input)));
        self
    }

    /// Adds a leaf that a `do` may name.
    pub fn action(
        self,
        name: impl Into<String>,
        action: impl Fn(&mut S::View<'_>) -> R + Send + Sync + 'static,
    ) -> Self {
        self.deed(name.into(), Deed::Action(Arc::new(action)))
    }

    /// Adds a tree that a `do` may name. It is grafted there, with `name` for its root.
    pub fn subtree(self, name: impl Into<String>, tree: DecisionTree<S, R>) -> Self {
        self.deed(name.into(), Deed::Subtree(tree))
    }

    fn deed(mut self, name: String, deed: Deed<S, R>) -> Self {
        // A deed with no name is harmless, since no `do` can ask for it.
        if !name.is_empty() {
            self.refused
                .extend(names::define(&mut self.deeds, name, deed).err());
        }
        self
    }
}

impl<S: State + ?Sized, R> Default for Vocabulary<S, R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: State + ?Sized, R> Clone for Vocabulary<S, R> {
    fn clone(&self) -> Self {
        Self {
            facts: self.facts.clone(),
            deeds: self.deeds.clone(),
            motions: self.motions.clone(),
            refused: self.refused.clone(),
        }
    }
}

impl<S: State + ?Sized, R> Clone for Deed<S, R> {
    fn clone(&self) -> Self {
        match self {
            Self::Action(action) => Self::Action(Arc::clone(action)),
            Self::Subtree(tree) => Self::Subtree(tree.clone()),
        }
    }
}

impl<S: State + ?Sized, R> fmt::Debug for Vocabulary<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vocabulary")
            .field("facts", &self.facts.keys())
            .field("actions_and_subtrees", &self.deeds.keys())
            .finish()
    }
}
