//! What makes a CPU feel human and explain itself: delayed perception, coverage and diagrams.

mod coverage;
mod diagram;
mod fixtures;
mod history;
