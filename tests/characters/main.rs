//! Whole CPUs from files: moves, includes, learnt weights and ghosts.

mod explaining;
mod fixtures;
mod fuzzed;
mod ghosts;
mod golden;
mod includes;
mod messages;
mod model;
mod playheads;
mod random;
mod rollback;
mod rolls;
mod shipped;
mod size;
mod steps;
mod weights;
mod writing;
