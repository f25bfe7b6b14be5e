//! A file that has been read, and all that can be made of it.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, iter, str::FromStr};
use std::{io, path::Path};

use super::{
    build,
    character::Character,
    check, edit,
    error::FileError,
    fingerprint, include,
    mistakes::{Fault, Mistakes},
    outline::Outline,
    read,
    source::{self, BYTE_ORDER_MARK, Source},
    vocabulary::Vocabulary,
};
use crate::{DecisionTree, Knobs, State, text::Quoted};

/// A file of knobs, presets, nodes, moves and weights, with the files that it includes.
///
/// Needs the `toml` feature.
///
/// Get one with [`read`](Self::read) or `text.parse()`, which report the mistakes that show without
/// a vocabulary. `Display` gives the outer file's text back, comments and all.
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
    /// Reads and parses the file at `path`, which its messages will name, and those that it includes.
    ///
    /// # Errors
    ///
    /// If one of them cannot be read, is not UTF-8, is larger than 4 MB, or has mistakes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::new(include::gather(path.as_ref(), &mut source::bytes_of)?)
    }

    /// Like [`read`](Self::read), for a game with no file system. `supply` gives the text at `path`
    /// and then at each path that is included, written with `/` and from where `path` starts.
    ///
    /// ```
    /// use decision_tree::file::TreeFile;
    ///
    /// let file = TreeFile::read_with("cast/ember.toml", |path| match path {
    ///     "cast/ember.toml" => Some("include = ['../common.toml']"),
    ///     "common.toml" => Some("knobs.reach = 90"),
    ///     _ => None,
    /// })?;
    /// assert_eq!(file.knobs()["reach"], 90);
    /// # Ok::<(), decision_tree::file::FileError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `read`. A file for which `supply` gives `None` cannot be read.
    pub fn read_with<T: AsRef<[u8]>>(
        path: &str,
        mut supply: impl FnMut(&str) -> Option<T>,
    ) -> Result<Self, FileError> {
        let mut fetch = |path: &Path| {
            let text = supply(
                &path
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/"),
            );
            let missing = || io::Error::new(io::ErrorKind::NotFound, "the game has no such file");
            text.map(|text| text.as_ref().to_vec()).ok_or_else(missing)
        };
        Self::new(include::gather(Path::new(path), &mut fetch)?)
    }

    pub(super) fn new(source: Source) -> Result<Self, FileError> {
        let mut mistakes = Mistakes::default();
        let outline = read::outline(&source, &mut mistakes)?;
        mistakes.finish(&source)?;
        Ok(Self { source, outline })
    }

    /// The knobs, with the values that `[knobs]` gives them. Derived knobs are left out.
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
    /// If the file lacks one of `knobs`, gives it a range that its value is outside, or derives
    /// another value for it. Nothing has changed then.
    pub fn set_preset(&mut self, name: &str, knobs: &Knobs) -> Result<(), FileError> {
        let mut mistakes = Mistakes::default();
        let tried = check::knobs(&self.outline, knobs, &mut Mistakes::default());
        let names = Vec::from_iter(self.outline.knob_spans.keys().cloned());
        let (mut whole, mut own) = (self.knobs(), Knobs::new());
        for knob in knobs.iter() {
            let (name, value) = (knob.name(), knob.value());
            match self.outline.knob_spans.get(name).cloned() {
                Some(span) if self.outline.is_derived(name) => {
                    if tried[name] != value {
                        mistakes.add(Fault::derived(span, name));
                    }
                }
                None if !mistakes.can_search(&names) => {
                    mistakes.add(Fault::new(format!(
                        "there is no knob named {}",
                        Quoted(name)
                    )));
                }
                span => {
                    mistakes.take(
                        whole
                            .set(name, value)
                            .map_err(|error| Fault::at(span, error)),
                    );
                    own = own.with_fixed(name, value);
                }
            }
        }
        mistakes.finish(&self.source)?;

        let old = self.preset(name).unwrap_or_else(|_| self.knobs());
        self.rewrite(&edit::with_preset(self.source.text_of(0), name, &old, &own))
    }

    /// Writes the weights of `character` in place of those that the file has for the same nodes, so
    /// that it loads as that character. Comments and line endings are kept, and files that are
    /// included are left alone. Nothing is written to disk.
    ///
    /// # Errors
    ///
    /// If the file lacks one of the character's `learn` nodes, or would be larger than 4 MB. Nothing
    /// has changed then.
    pub fn set_weights<S: State + ?Sized, R>(
        &mut self,
        character: &Character<S, R>,
    ) -> Result<(), FileError> {
        let learners = self.outline.named().filter(|node| node.learns());
        let mut learners = Vec::from_iter(learners.map(|node| node.name.clone()));
        learners.sort_unstable();
        let mut names = character.lessons().iter().map(|lesson| &lesson.name);
        if let Some(name) = names.find(|name| learners.binary_search(name).is_err()) {
            let fault = Fault::new(format!(
                "the character has weights for {}, which is no `learn` node of this file",
                Quoted(name)
            ));
            return Err(self.error(fault.hint(name, &learners, "`learn` nodes")));
        }
        let nodes = iter::zip(character.lessons(), character.tables())
            .map(|(lesson, table)| (&**lesson, table));
        // A node with no weights needs a table only to replace one.
        let nodes = nodes.filter(|(lesson, table)| {
            table.own().next().is_some()
                || table.is_noiseless
                || self.outline.weights.contains_key(&lesson.name)
        });
        self.rewrite(&edit::with_weights(self.source.text_of(0), nodes))
    }

    fn rewrite(&mut self, text: &str) -> Result<(), FileError> {
        let source = self.source.with_outer(text);
        *self = Self::new(source.map_err(|fault| self.error(fault))?)?;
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
    /// Moves, `learn` nodes and a `chance` with no `key` need a [`character`](Self::character).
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

    /// The file's CPU, with the values of `knobs` built in as for [`build`](Self::build).
    ///
    /// # Errors
    ///
    /// For the mistakes that `build` finds in a tree, a motion that cannot be read, or a character
    /// past [the limits](crate::guide::characters_reference#limits).
    pub fn character<S: State + ?Sized + 'static, R: Default + 'static>(
        &self,
        words: &Vocabulary<S, R>,
        knobs: &Knobs,
    ) -> Result<Character<S, R>, FileError> {
        Character::new(&self.source, &self.outline, words, knobs)
    }

    /// A hash of the nodes, moves, weights and knobs, from every included file, for peers to
    /// compare before they play. It is the same on every platform and in every release.
    ///
    /// Comments, layout, the order of tables, ranges, presets and nodes that nothing names are not
    /// part of it. Nor is the vocabulary, which is the game's code.
    #[must_use]
    pub fn fingerprint(&self, knobs: &Knobs) -> u64 {
        fingerprint::of(&self.outline, knobs)
    }

    fn error(&self, fault: Fault) -> FileError {
        FileError::one(&self.source, fault)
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
        let source = include::alone(text)?;
        let mut mistakes = Mistakes::default();
        let outline = read::outline(&source, &mut mistakes)?;
        build::tree(&source, &outline, self, &Knobs::new(), mistakes)
    }
}

impl FromStr for TreeFile {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        Self::new(include::alone(text)?)
    }
}

impl fmt::Display for TreeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.source.parts[0].has_mark {
            f.write_str(BYTE_ORDER_MARK)?;
        }
        f.write_str(self.source.text_of(0))
    }
}

impl fmt::Debug for TreeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeFile")
            .field("name", &self.source.name_of(0))
            .field("knobs", &self.outline.knobs)
            .field("presets", &self.outline.presets.keys())
            .field("nodes", &self.outline.nodes.len())
            .finish()
    }
}
