//! A tree's skeleton with its closures, laid out for the walk.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use super::{
    EvalError, State,
    name::Key,
    observer::{Notepad, Observer},
    question::{AskedNode, Choice, Question, WalkContext},
    skeleton::{Edge, ROOT, Skeleton},
};

pub struct Arena<S: State + ?Sized, R> {
    /// Shared with the recordings of its decisions.
    pub skeleton: Arc<Skeleton>,
    /// One for each edge of the skeleton, so siblings are side by side.
    junctions: Vec<Junction<S>>,
    /// One for each node.
    code: Vec<Code<S, R>>,
}

/// All that the walk reads at a node, unless the answer is a third or later child.
struct Junction<S: State + ?Sized> {
    /// `None` at a leaf.
    condition: Option<Arc<Condition<S>>>,
    asked: AskedNode,
    first_child: usize,
}

/// What the user gave a node.
pub enum Code<S: State + ?Sized, R> {
    Condition(Arc<Condition<S>>),
    Action(Arc<Action<S, R>>),
}

pub type Condition<S> = dyn Fn(&<S as State>::View<'_>, Question<'_>) -> Choice + Send + Sync;
pub type Action<S, R> = dyn Fn(&mut <S as State>::View<'_>) -> R + Send + Sync;

/// The node of the leaf at which a walk ended. The error is boxed so that this fits in registers.
pub type Reached = Result<usize, Box<EvalError>>;

impl<S: State + ?Sized, R> Arena<S, R> {
    /// `code` has an element for each node of `skeleton`.
    pub fn new(skeleton: Skeleton, code: Vec<Code<S, R>>) -> Self {
        let junctions = skeleton.edges().iter().map(|edge| {
            let key = |position| {
                skeleton
                    .below(edge)
                    .get(position)
                    .map_or(Key::NONE, |child: &Edge| child.name.key)
            };
            Junction {
                condition: match &code[edge.node] {
                    Code::Condition(condition) => Some(Arc::clone(condition)),
                    Code::Action(_) => None,
                },
                asked: AskedNode {
                    node: edge.node,
                    first_two: [key(0), key(1)],
                },
                first_child: edge.children.start,
            }
        });
        Self {
            junctions: junctions.collect(),
            code,
            skeleton: Arc::new(skeleton),
        }
    }

    #[inline]
    pub fn code(&self, node: usize) -> &Code<S, R> {
        &self.code[node]
    }

    #[inline]
    pub fn act(&self, leaf: usize, state: &mut S::View<'_>) -> R {
        match &self.code[leaf] {
            Code::Action(action) => action(state),
            Code::Condition(_) => unreachable!("a leaf has an action"),
        }
    }

    /// The leaf that `state` leads to from the node `start`. Each condition on the way runs once.
    #[inline]
    pub fn walk<O: Observer>(
        &self,
        start: usize,
        state: &S::View<'_>,
        observer: &mut O,
    ) -> Reached {
        let junctions = &self.junctions[..];
        // The root is also the first edge, which spares the common walk a lookup.
        let mut junction = &junctions[if start == ROOT {
            ROOT
        } else {
            self.skeleton.edge_index(start)
        }];
        let notepad = O::LISTENS.then(Notepad::default);
        let context = &WalkContext {
            skeleton: &self.skeleton,
            notepad: notepad.as_ref(),
        };
        while let Some(condition) = &junction.condition {
            let question = Question {
                asked: &junction.asked,
                context,
            };
            let position = condition(state, question).0;
            let next = position.map(|position| &junctions[junction.first_child + position]);
            if let Some(notepad) = &notepad {
                let child = next.as_ref().ok().map(|next| next.asked.node);
                observer.answered(junction.asked.node, child, notepad.take());
            }
            junction = next?;
        }
        Ok(junction.asked.node)
    }
}

impl<S: State + ?Sized, R> Clone for Code<S, R> {
    fn clone(&self) -> Self {
        match self {
            Self::Condition(condition) => Self::Condition(Arc::clone(condition)),
            Self::Action(action) => Self::Action(Arc::clone(action)),
        }
    }
}
