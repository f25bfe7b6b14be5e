//! Knobs, and trees and numbers from files.

mod fixtures;
mod meaning;
