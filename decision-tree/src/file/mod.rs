//! Trees and numbers from TOML files, which a designer can edit while the game runs. Needs the
//! `toml` feature.
//!
//! The game gives a [`Vocabulary`] of facts and actions, and a [`TreeFile`] arranges them into a
//! [`DecisionTree`] like any other. Names and types are checked on loading, so a file that loads
//! cannot fail later. A [`Reloader`] loads it again whenever it is saved.
//! [The guide](crate::guide::files) has the format.
//!
//! ```
//! use decision_tree::file::{TreeFile, Vocabulary};
//!
//! struct Sight { seed: u64, attack: u32, threatened: bool }
//!
//! let words = Vocabulary::<Sight>::new()
//!     .fact("seed", |s| s.seed)
//!     .fact("attack", |s| s.attack)
//!     .fact("threatened", |s| s.threatened)
//!     .action("Parry", |_| ())
//!     .action("Wait", |_| ());
//!
//! let file: TreeFile = r#"
//!     root = "Tactics"
//!
//!     [knobs]
//!     parry = { value = 50, min = 0, max = 100 }
//!
//!     [presets.hard]
//!     parry = 100
//!
//!     [nodes.Tactics]
//!     first = [{ do = "Defend", if = "threatened" }, { do = "Wait" }]
//!
//!     [nodes.Defend]
//!     key = ["seed", "attack"]
//!     chance = [{ do = "Parry", weight = "parry" }, { do = "Wait", weight = "100 - parry" }]
//! "#.parse()?;
//!
//! let tree = file.build(&words, &file.preset("hard")?)?;
//! let sight = Sight { seed: 7, attack: 1, threatened: true };
//! assert_eq!(tree.evaluate(&sight).full_name(), "Tactics/Defend/Parry");
//! # Ok::<(), decision_tree::file::FileError>(())
//! ```

mod build;
mod decide;
mod edit;
mod error;
mod explain;
mod expression;
mod fact;
mod fingerprint;
mod mistakes;
mod outline;
mod read;
mod reload;
mod source;
mod vocabulary;

use alloc::{format, string::String, vec::Vec};
use core::{fmt, str::FromStr};
use std::path::Path;

pub use self::{
    error::{FileError, Mistake},
    fact::Fact,
    reload::Reloader,
    vocabulary::Vocabulary,
};
use self::{
    mistakes::{Fault, Mistakes},
    outline::Outline,
    source::{BYTE_ORDER_MARK, Source},
};
use crate::{DecisionTree, Knobs, State, text::Quoted};

/// A file of knobs, presets and a tree, any of which may be missing.
///
/// Needs the `toml` feature.
///
/// Get one with [`read`](Self::read) or `text.parse()`, which report the mistakes that show without
/// a vocabulary. `Display` gives the text back, comments and all.
///
/// ```
/// use decision_tree::file::TreeFile;
///
/// let mut file: TreeFile = "[knobs]\nparry = 50 # in percent\n".parse()?;
/// let mut knobs = file.knobs();
/// knobs.set("parry", 25)?;
/// file.set_preset("easy", &knobs)?;
///
/// assert_eq!(file.preset("easy")?["parry"], 25);
/// assert_eq!(file.to_string(), "[knobs]\nparry = 50 # in percent\n\n[presets.easy]\nparry = 25\n");
/// # Ok::<(), decision_tree::file::FileError>(())
/// ```
#[derive(Clone)]
pub struct TreeFile {
    source: Source,
    outline: Outline,
}

impl TreeFile {
    /// Reads and parses the file at `path`, which its messages will name.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not UTF-8, is larger than 4 MB, or has mistakes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::new(Source::decode(path, source::bytes_of(path))?)
    }

    fn new(source: Source) -> Result<Self, FileError> {
        let mut mistakes = Mistakes::default();
        let outline = read::outline(&source, &mut mistakes)?;
        mistakes.finish(&source)?;
        Ok(Self { source, outline })
    }

    /// The knobs, with the values that `[knobs]` gives them.
    #[must_use]
    pub fn knobs(&self) -> Knobs {
        self.outline.knobs.clone()
    }

    /// The knobs, with the values of a preset where it has any.
    ///
    /// # Errors
    ///
    /// If there is no preset of that name.
    pub fn preset(&self, name: &str) -> Result<Knobs, FileError> {
        let Some(values) = self.outline.presets.get(name) else {
            let names: Vec<_> = self.presets().map(String::from).collect();
            let fault = Fault::new(format!("there is no preset named {}", Quoted(name)));
            return Err(self.error(fault.hint(name, &names, "presets")));
        };
        let mut knobs = self.knobs();
        for (knob, value) in values {
            knobs.set(knob, *value)?;
        }
        Ok(knobs)
    }

    /// The names of the presets, sorted.
    pub fn presets(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.outline.presets.keys().map(String::as_str)
    }

    /// Changes or adds a preset, so that it gives the values of `knobs`. Comments and layout are
    /// kept, and a knob that has its default gets no new line. Nothing is written to disk.
    ///
    /// # Errors
    ///
    /// If the file lacks one of `knobs`, or gives it a range that its value is outside. Nothing
    /// has changed then.
    pub fn set_preset(&mut self, name: &str, knobs: &Knobs) -> Result<(), FileError> {
        let mut tried = self.knobs();
        let mut mistakes = Mistakes::default();
        for knob in knobs.iter() {
            let span = self.outline.knob_spans.get(knob.name()).cloned();
            let set = tried.set(knob.name(), knob.value());
            mistakes.take(set.map_err(|error| Fault::at(span, error)));
        }
        mistakes.finish(&self.source)?;

        let old = self.preset(name).unwrap_or_else(|_| self.knobs());
        let text = edit::with_preset(&self.source.text, name, &old, knobs);
        *self = Self::new(Source {
            has_mark: self.source.has_mark,
            ..Source::new(self.source.name.clone(), &text)?
        })?;
        Ok(())
    }

    /// Whether it has a tree, or only numbers for a tree that is written in Rust.
    #[must_use]
    pub fn has_tree(&self) -> bool {
        self.outline.root.is_some()
    }

    /// The file's tree, with the values of `knobs` built in.
    ///
    /// A knob that `knobs` lacks keeps the file's value, and expressions may use one that only
    /// `knobs` has.
    ///
    /// # Errors
    ///
    /// For an unknown name, a name with two meanings, a wrong type, a knob outside the file's range
    /// for it, no tree, or one of more than 200,000 nodes. Nodes that nothing names are checked too.
    pub fn build<S: State + ?Sized + 'static, R>(
        &self,
        words: &Vocabulary<S, R>,
        knobs: &Knobs,
    ) -> Result<DecisionTree<S, R>, FileError> {
        build::tree(
            &self.source,
            &self.outline,
            words,
            knobs,
            Mistakes::default(),
        )
    }

    /// A hash of the tree and the values that [`build`](Self::build) would give it, for peers to
    /// compare before they play. It is the same on every platform and in every release.
    ///
    /// Comments, layout, the order of tables, ranges, presets and nodes that nothing names are not
    /// part of it. Nor is the vocabulary, which is the game's code.
    #[must_use]
    pub fn fingerprint(&self, knobs: &Knobs) -> u64 {
        fingerprint::of(&self.outline, knobs)
    }

    fn error(&self, fault: Fault) -> FileError {
        FileError::whole(self.source.name.as_deref(), fault)
    }
}

impl<S: State + ?Sized, R> Vocabulary<S, R> {
    /// The tree that `text` describes, with the file's own knobs.
    ///
    /// # Errors
    ///
    /// With the mistakes of both parsing a [`TreeFile`] and building its tree.
    pub fn load(&self, text: &str) -> Result<DecisionTree<S, R>, FileError>
    where
        S: 'static,
    {
        let source = Source::new(None, text)?;
        let mut mistakes = Mistakes::default();
        let outline = read::outline(&source, &mut mistakes)?;
        build::tree(&source, &outline, self, &Knobs::new(), mistakes)
    }
}

impl FromStr for TreeFile {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        Self::new(Source::new(None, text)?)
    }
}

impl fmt::Display for TreeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.source.has_mark {
            f.write_str(BYTE_ORDER_MARK)?;
        }
        f.write_str(&self.source.text)
    }
}

impl fmt::Debug for TreeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeFile")
            .field("name", &self.source.name)
            .field("knobs", &self.outline.knobs)
            .field("presets", &self.outline.presets.keys())
            .field("nodes", &self.outline.nodes.len())
            .finish()
    }
}
