//! Training, counters and ladders, on games of several kinds. The fighter has a suite of its own.

mod counters;
mod dojos;
mod games;
mod goals;
mod ladders;
mod learning;
mod refusals;
mod scripted;
