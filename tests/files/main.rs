//! Knobs, and trees and numbers from files.

mod choices;
mod derived;
mod expressions;
mod fingerprints;
mod fixtures;
mod fuzzed;
mod knobs;
mod meaning;
mod messages;
mod presets;
mod random_trees;
mod recording;
mod reloading;
mod size;
mod spellings;
