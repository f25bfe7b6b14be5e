//! How the walk puts a question to a condition, and how answers become children.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::{
    EvalError,
    name::Key,
    observer::{Candidates, Notepad, Notes},
    skeleton::Skeleton,
};
use crate::hint;

/// The node being asked, as its answer needs to know it. Two pointers, so it travels in registers.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub(super) asked: &'a AskedNode,
    pub(super) context: &'a WalkContext<'a>,
}

pub struct AskedNode {
    pub node: usize,
    /// A shortcut to the first two children, which are all that most nodes have.
    pub first_two: [Key; 2],
}

/// What stays the same along a walk.
pub struct WalkContext<'a> {
    pub skeleton: &'a Skeleton,
    /// Only there when the walk is observed.
    pub notepad: Option<&'a Notepad>,
}

/// The position of a child among its siblings. The error is boxed so that this fits in registers.
pub struct Choice(pub(crate) Result<usize, Box<EvalError>>);

impl Question<'_> {
    /// Puts a question about `node` through `ask`, outside a walk.
    #[inline]
    pub(super) fn about<T>(
        skeleton: &Skeleton,
        node: usize,
        notepad: Option<&Notepad>,
        ask: impl FnOnce(Question<'_>) -> T,
    ) -> T {
        let asked = AskedNode {
            node,
            first_two: [Key::NONE; 2],
        };
        ask(Question {
            asked: &asked,
            context: &WalkContext { skeleton, notepad },
        })
    }

    #[inline]
    pub(crate) fn path_hash(self) -> u64 {
        self.context.skeleton.path_hash(self.asked.node)
    }

    /// Whether anyone reads the notes.
    #[cfg(feature = "toml")]
    #[inline]
    pub(crate) fn is_observed(self) -> bool {
        self.context.notepad.is_some()
    }

    /// Says what the answer is picked from. `candidates` runs only if the walk is observed.
    #[inline]
    pub(crate) fn note_candidates(self, candidates: impl FnOnce() -> Candidates) {
        self.note(|notes| notes.candidates = candidates());
    }

    /// Writes any of the notes. `note` runs only if the walk is observed.
    #[inline]
    pub(crate) fn note(self, note: impl FnOnce(&mut Notes)) {
        if let Some(notepad) = self.context.notepad {
            write(notepad, note);
        }
    }

    #[inline(always)]
    pub(super) fn find(self, name: &str) -> Result<usize, Box<EvalError>> {
        let key = Key::of(name);
        match &self.asked.first_two {
            [first, _] if key.is_whole() && *first == key => Ok(0),
            [_, second] if key.is_whole() && *second == key => Ok(1),
            _ => self.search(name),
        }
    }

    #[inline(never)]
    fn search(self, name: &str) -> Result<usize, Box<EvalError>> {
        self.context
            .skeleton
            .find_child(self.asked.node, name)
            .ok_or_else(|| self.unknown_child(name))
    }

    /// Finds the child that `list[winner]` names. Every name is looked up, so that a wrong one
    /// fails on the first call rather than on a rare roll.
    #[inline]
    pub(super) fn find_listed<N: AsRef<str>, V>(
        self,
        list: &[(N, V)],
        winner: usize,
    ) -> Result<usize, Box<EvalError>> {
        let mut chosen = None;
        for (index, (name, _)) in list.iter().enumerate() {
            let position = self.find(name.as_ref())?;
            if index == winner {
                chosen = Some(position);
            }
        }
        chosen.ok_or_else(|| self.empty_list())
    }

    #[cold]
    fn unknown_child(self, answer: &str) -> Box<EvalError> {
        let children = self.child_names();
        Box::new(EvalError::UnknownChild {
            path: self.context.skeleton.full_name(self.asked.node),
            answer: answer.into(),
            nearest: hint::nearest(answer, &children).unwrap_or_default().into(),
            children,
        })
    }

    #[cold]
    fn empty_list(self) -> Box<EvalError> {
        Box::new(EvalError::EmptyList {
            path: self.context.skeleton.full_name(self.asked.node),
            children: self.child_names(),
        })
    }

    fn child_names(self) -> Vec<String> {
        self.context
            .skeleton
            .children(self.asked.node)
            .iter()
            .map(|edge| String::from(&*edge.name.text))
            .collect()
    }
}

/// Out of line, so that a condition stays small.
#[cold]
#[inline(never)]
fn write(notepad: &Notepad, note: impl FnOnce(&mut Notes)) {
    note(&mut notepad.borrow_mut());
}
