//! The duel: its rules, its CPU, and that both survive rollback and saving.

mod cpu;
mod desyncs;
mod learning;
mod peers;
mod rollback;
mod rules;
mod saves;
mod sparring;
mod tactics;
mod varied;
