//! The duel: its rules, its CPU, and that both survive rollback and saving.

mod cpu;
mod rollback;
mod rules;
mod saves;
mod tactics;
