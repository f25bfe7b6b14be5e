//! Trees, numbers and whole CPUs from TOML files, which a designer can edit while the game runs.
//! Needs the `toml` feature.
//!
//! The game gives a [`Vocabulary`] of facts and actions. A [`TreeFile`] arranges them into a
//! [`DecisionTree`](crate::DecisionTree) like any other, or into a [`Character`], which also has
//! moves that take time. Names and types are checked on loading, so a file that loads cannot fail
//! later. A [`Reloader`] loads it again whenever it is saved.
//!
//! The guides to [files](crate::guide::files) and [characters](crate::guide::characters) have the format.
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
pub(crate) mod character;
mod check;
pub(crate) mod decide;
mod edit;
mod error;
mod explain;
pub(crate) mod expression;
mod fact;
mod fingerprint;
mod ghost;
mod graft;
mod include;
pub(crate) mod lesson;
mod mistakes;
mod outline;
mod read;
mod reload;
mod source;
pub(crate) mod table;
mod tree_file;
#[cfg(feature = "serde")]
mod version;
mod vocabulary;

pub use self::{
    character::{Character, Playhead},
    error::{FileError, Mistake},
    fact::Fact,
    ghost::{Counts, Ghost},
    reload::Reloader,
    tree_file::TreeFile,
    vocabulary::Vocabulary,
};
