//! Sparring, on games whose answers are known.

mod games;
mod saves;
mod scripts;
mod search;
mod series;
mod statistics;
mod tune;
