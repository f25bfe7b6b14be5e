//! How the walk puts a question to a condition, and how answers become children.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::{EvalError, name::Key, shape::Shape, text};

/// The node being asked, as its answer needs to know it.
pub struct Question<'a> {
    shape: &'a Shape,
    node: usize,
    /// A shortcut to the first two children, which are all that most nodes have.
    first_two: &'a [Key; 2],
    /// Where `trace` and `odds` want the answer's list written down.
    grounds: Option<&'a mut Grounds>,
}

/// The position of a child among its siblings. The error is boxed so that this fits in registers.
pub struct Choice(pub(super) Result<usize, Box<EvalError>>);

/// What a choice was made from.
#[derive(Debug)]
pub enum Grounds {
    Name,
    Weights(Vec<(String, u32)>),
    /// The scores as they print, since they may be of any number type.
    Scores(Vec<(String, String)>),
}

impl<'a> Question<'a> {
    #[inline]
    pub(super) fn new(shape: &'a Shape, node: usize) -> Self {
        Self {
            shape,
            node,
            first_two: &[Key::NONE; 2],
            grounds: None,
        }
    }

    #[inline]
    pub(super) fn move_to(&mut self, node: usize, first_two: &'a [Key; 2]) {
        (self.node, self.first_two) = (node, first_two);
    }

    /// Puts the question through `ask`, and keeps the grounds of the answer.
    pub(super) fn explained(
        shape: &Shape,
        node: usize,
        ask: impl FnOnce(&mut Question<'_>) -> Choice,
    ) -> (Result<usize, EvalError>, Grounds) {
        let mut grounds = Grounds::Name;
        let choice = ask(&mut Question {
            grounds: Some(&mut grounds),
            ..Question::new(shape, node)
        });
        (choice.0.map_err(|error| *error), grounds)
    }

    #[inline]
    pub(super) fn path_hash(&self) -> u64 {
        self.shape.path_hash(self.node)
    }

    #[inline]
    pub(super) fn note(&mut self, grounds: impl FnOnce() -> Grounds) {
        if let Some(wanted) = &mut self.grounds {
            **wanted = grounds();
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, name: &str) -> Result<usize, Box<EvalError>> {
        let key = Key::of(name);
        match self.first_two {
            [first, _] if key.is_whole() && *first == key => Ok(0),
            [_, second] if key.is_whole() && *second == key => Ok(1),
            _ => self.search(name),
        }
    }

    #[inline(never)]
    fn search(&self, name: &str) -> Result<usize, Box<EvalError>> {
        self.shape
            .find_child(self.node, name)
            .ok_or_else(|| self.unknown_child(name))
    }

    /// Finds the child that `list[winner]` names. Every name is looked up, so that a wrong one
    /// fails on the first call rather than on a rare roll.
    #[inline]
    pub(super) fn find_listed<N: AsRef<str>, V>(
        &self,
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
    fn unknown_child(&self, answer: &str) -> Box<EvalError> {
        let children = self.child_names();
        Box::new(EvalError::UnknownChild {
            path: self.shape.full_name(self.node),
            answer: answer.into(),
            nearest: text::nearest(answer, &children).into(),
            children,
        })
    }

    #[cold]
    fn empty_list(&self) -> Box<EvalError> {
        Box::new(EvalError::EmptyList {
            path: self.shape.full_name(self.node),
            children: self.child_names(),
        })
    }

    fn child_names(&self) -> Vec<String> {
        self.shape
            .children(self.node)
            .iter()
            .map(|edge| String::from(&*edge.name.text))
            .collect()
    }
}
