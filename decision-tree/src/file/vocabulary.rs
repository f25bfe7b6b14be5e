//! What the game lets a file say.

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::fact::{Fact, Reading, Type};
use crate::{DecisionTree, State, tree::arena::Action};

/// The names that a file may use: facts to ask about, and actions and subtrees to `do`.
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
    pub(super) repeated: Vec<String>,
}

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
            repeated: Vec::new(),
        }
    }

    /// Adds something that expressions may ask about: a `bool`, or an integer of up to 64 bits.
    ///
    /// Its name starts with a letter of any script or `_`, and goes on with those, digits and `.`.
    /// It is read only when a decision needs it, and then once for each mention.
    pub fn fact<V: Fact>(
        mut self,
        name: impl Into<String>,
        read: impl Fn(&S::View<'_>) -> V + Send + Sync + 'static,
    ) -> Self {
        let name = name.into();
        let fact = Reading {
            read: Arc::new(move |state: &S::View<'_>| read(state).bits()),
            name: name.as_str().into(),
            kind: if V::IS_BOOL {
                Type::Truth
            } else {
                Type::Number
            },
        };
        if self.facts.insert(name.clone(), fact).is_some() {
            self.repeated.push(name);
        }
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
        if self.deeds.insert(name.clone(), deed).is_some() {
            self.repeated.push(name);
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
            repeated: self.repeated.clone(),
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
