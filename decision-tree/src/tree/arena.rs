//! A tree's shape with its closures, laid out for the walk.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use super::{
    EvalError, State,
    name::Key,
    question::{Asker, Choice, Fork, Question},
    shape::{Edge, ROOT, Shape},
};

pub struct Arena<S: State + ?Sized, R> {
    pub shape: Shape,
    /// One for each edge of the shape, so siblings are side by side.
    steps: Vec<Step<S, R>>,
}

/// All that the walk reads at a node, unless the answer is a third or later child.
struct Step<S: State + ?Sized, R> {
    code: Code<S, R>,
    fork: Fork,
    first_child: usize,
}

/// What the user gave a node.
pub enum Code<S: State + ?Sized, R> {
    Condition(Arc<Condition<S>>),
    Action(Arc<Action<S, R>>),
}

pub type Condition<S> = dyn Fn(&<S as State>::View<'_>, Question<'_>) -> Choice + Send + Sync;
pub type Action<S, R> = dyn Fn(&mut <S as State>::View<'_>) -> R + Send + Sync;

/// A leaf's node and its action.
type Reached<'a, S, R> = (usize, &'a Arc<Action<S, R>>);

impl<S: State + ?Sized, R> Arena<S, R> {
    /// `code` has an element for each node of `shape`.
    pub fn new(shape: Shape, code: &[Code<S, R>]) -> Self {
        let steps = shape.edges().iter().map(|edge| {
            let key = |position| {
                shape
                    .below(edge)
                    .get(position)
                    .map_or(Key::NONE, |child: &Edge| child.name.key)
            };
            Step {
                code: code[edge.node].clone(),
                fork: Fork {
                    node: edge.node,
                    first_two: [key(0), key(1)],
                },
                first_child: edge.children.start,
            }
        });
        Self {
            steps: steps.collect(),
            shape,
        }
    }

    #[inline]
    pub fn code(&self, node: usize) -> &Code<S, R> {
        &self.steps[self.shape.edge_index(node)].code
    }

    /// The leaf that `state` leads to from the node `start`.
    #[inline]
    pub fn walk(
        &self,
        start: usize,
        state: &S::View<'_>,
    ) -> Result<Reached<'_, S, R>, Box<EvalError>> {
        let steps = &self.steps[..];
        // The root is also the first edge, which spares the common walk a lookup.
        let mut step = &steps[if start == ROOT {
            ROOT
        } else {
            self.shape.edge_index(start)
        }];
        let asker = &Asker {
            shape: &self.shape,
            grounds: None,
        };
        loop {
            match &step.code {
                Code::Action(action) => return Ok((step.fork.node, action)),
                Code::Condition(condition) => {
                    let question = Question {
                        fork: &step.fork,
                        asker,
                    };
                    step = &steps[step.first_child + condition(state, question).0?];
                }
            }
        }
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
