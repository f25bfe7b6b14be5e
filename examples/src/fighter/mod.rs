//! A small stick-and-buttons fighting game, whose CPUs are the files in `fighter/characters`.

mod attacks;
mod body;
mod damage;
mod eye;
mod fight;
mod roster;
mod round;
mod sight;
mod stick;
pub mod training;
mod watch;
mod words;

pub use attacks::{Attack, CHARGE, FrameData, Guard, K, KNOCKDOWN, NOTATION, P, Trick, Who};
pub use body::{Action, Area, Contact, Fighter, GIRTH, HEALTH};
pub use eye::{FRAME_ERROR, GAP_ERROR, LONGEST_LAPSE};
pub use fight::{Fight, HITSTOP, LEAST_DELAY, MOST_DELAY, ROUND_FRAMES, STAGE, Shot};
pub use roster::{Cpu, LEVELS, Roster, check_writable, cpu, load, preset, save};
pub use round::{Player, Round, SIDES, who_is};
pub use sight::{Glimpse, NEVER, Pose, Sight};
pub use stick::Stick;
pub use watch::{Choice, choices, haunt};
pub use words::{dojo, words};
