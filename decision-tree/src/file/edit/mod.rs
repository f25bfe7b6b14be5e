//! Writes presets and weights into a file's text, and moves no other byte. `toml_edit` would drop
//! CRLF and reorder keys.

mod editor;
mod presets;
mod weights;

pub use self::{presets::with_preset, weights::with_weights};
