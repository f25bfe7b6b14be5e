//! The fighter: its rules, and its characters.

mod rules;
