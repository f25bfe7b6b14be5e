//! What makes a CPU feel human and explain itself: delayed perception, habits, coverage and diagrams.

mod coverage;
mod diagram;
mod fixtures;
mod habits;
mod history;
