use alloc::{format, string::String, vec::Vec};
use core::{fmt, slice};

use crate::{
    hint::near,
    text::{Listed, Quoted},
};

/// Why [`DecisionTreeBuilder::build`](crate::DecisionTreeBuilder::build) refused a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Two siblings have one name.
    #[error(
        "{} has two children named {}; siblings need different names",
        Quoted(.path),
        Quoted(.name)
    )]
    #[non_exhaustive]
    DuplicateName {
        /// The full name of their parent.
        path: String,
        /// The name they share.
        name: String,
    },

    /// A condition has nothing to choose from.
    #[error("the node {} has no children; add some, or make it a leaf", Quoted(.path))]
    #[non_exhaustive]
    NoChildren {
        /// The full name of the node.
        path: String,
    },

    /// A name is the empty string.
    #[error(fmt = empty_name)]
    #[non_exhaustive]
    EmptyName {
        /// The full name of the node's parent, or `None` for the root.
        parent: Option<String>,
    },

    /// `parent` was called at the root.
    #[error(
        "`parent()` was called at the root, {}; only `add_node` steps into a child, so only it needs one",
        Quoted(.path)
    )]
    #[non_exhaustive]
    ParentOfRoot {
        /// The name of the root.
        path: String,
    },
}

fn empty_name(parent: &Option<String>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match parent {
        Some(parent) => write!(f, "a child of {} has an empty name", Quoted(parent)),
        None => write!(f, "the root has an empty name"),
    }
}

/// Why a walk reached no leaf. Only a condition given to the builder can cause one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    /// A condition answered with, or listed, a name that none of its children has.
    #[error(
        "{} has no child named {}{} Its children are {}",
        Quoted(.path),
        Quoted(.answer),
        ask_if_near(.answer,
        .nearest),
        Listed(.children)
    )]
    #[non_exhaustive]
    UnknownChild {
        /// The full name of the condition's node.
        path: String,
        /// The name it gave.
        answer: String,
        /// The child whose name is most like it. The message offers it only if it is near.
        nearest: String,
        /// The names of all its children.
        children: Vec<String>,
    },

    /// A condition gave [`chance`](crate::chance) or [`best`](crate::best) nothing to pick from.
    #[error(
        "{} answered with an empty list. Its children are {}",
        Quoted(.path),
        Listed(.children)
    )]
    #[non_exhaustive]
    EmptyList {
        /// The full name of the condition's node.
        path: String,
        /// The names of all its children.
        children: Vec<String>,
    },
}

/// Ends the sentence about a wrong answer.
fn ask_if_near(answer: &str, nearest: &String) -> String {
    let meant = near(answer, slice::from_ref(nearest));
    meant.map_or_else(
        || ".".into(),
        |name| format!("; did you mean {}?", Quoted(name)),
    )
}
