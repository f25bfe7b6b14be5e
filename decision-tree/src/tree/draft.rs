//! A tree being written, by the builder or by `tree!`.

use alloc::{borrow::Cow, boxed::Box, string::String, sync::Arc, vec::Vec};

use super::{
    Arena, BuildError, Code, DecisionTree, State,
    route::Walk,
    skeleton::{Entry, ROOT, Skeleton},
};

pub struct Draft<S: State + ?Sized, R> {
    entries: Vec<Entry>,
    code: Vec<Code<S, R>>,
    /// The node that takes the next child; `None` before there is a root.
    current: Option<usize>,
    left_the_root: bool,
}

impl<S: State + ?Sized, R> Draft<S, R> {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            code: Vec::new(),
            current: None,
            left_the_root: false,
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Appends a child, steps into it if it is a condition, and returns its index.
    pub(crate) fn push(&mut self, name: Cow<'static, str>, code: Code<S, R>) -> usize {
        let index = self.len();
        self.entries.push(Entry {
            name,
            parent: self.current,
            source: None,
        });
        if let Code::Condition(_) = code {
            self.current = Some(index);
        }
        self.code.push(code);
        index
    }

    /// Gives the node that was pushed last the text of its condition.
    #[cfg(any(feature = "macros", feature = "toml"))]
    pub fn set_source(&mut self, source: super::skeleton::Source) {
        if let Some(entry) = self.entries.last_mut() {
            entry.source = Some(source);
        }
    }

    /// Appends a copy of `tree` and returns the index of its root.
    pub fn graft(&mut self, name: Cow<'static, str>, tree: &DecisionTree<S, R>) -> usize {
        let offset = self.len();
        self.entries.push(Entry {
            name,
            parent: self.current,
            ..tree.skeleton().entry(ROOT)
        });
        self.entries.extend((1..tree.skeleton().len()).map(|node| {
            let entry = tree.skeleton().entry(node);
            Entry {
                parent: entry.parent.map(|parent| parent + offset),
                ..entry
            }
        }));
        self.code
            .extend((0..tree.skeleton().len()).map(|node| tree.arena.code(node).clone()));
        offset
    }

    pub fn step_out(&mut self) {
        match self
            .current
            .and_then(|current| self.entries[current].parent)
        {
            Some(parent) => self.current = Some(parent),
            None => self.left_the_root = true,
        }
    }

    pub fn finish(self) -> Result<DecisionTree<S, R>, BuildError> {
        // First, as it puts later children in the wrong place and so may cause the other mistakes.
        if self.left_the_root {
            return Err(BuildError::ParentOfRoot {
                path: String::from(&*self.entries[ROOT].name),
            });
        }
        let skeleton = Skeleton::new(self.entries)?;
        for (node, code) in self.code.iter().enumerate() {
            if matches!(code, Code::Condition(_)) && skeleton.children(node).is_empty() {
                return Err(BuildError::NoChildren {
                    path: skeleton.full_name(node),
                });
            }
        }
        Ok(DecisionTree {
            arena: Arc::new(Arena::new(skeleton, self.code)),
            route: Box::new(Walk),
        })
    }
}
