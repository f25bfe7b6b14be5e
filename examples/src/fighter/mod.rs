//! A small stick-and-buttons fighting game, whose CPUs are the files in `fighter/characters`.

mod attacks;
mod body;
mod fight;
mod sight;
mod stick;
mod words;

pub use attacks::{Attack, CHARGE, FrameData, Guard, K, KNOCKDOWN, NOTATION, P, Trick, Who};
pub use body::{Action, Area, Contact, Fighter, GIRTH, HEALTH};
pub use fight::{Fight, HITSTOP, LEAST_DELAY, MOST_DELAY, ROUND_FRAMES, STAGE, Shot};
pub use sight::{Glimpse, NEVER, Pose, Sight};
pub use stick::Stick;
