//! The fighter: its rules, and its characters.

mod characters;
mod rules;
