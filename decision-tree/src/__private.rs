//! What the macros' output calls. Not part of the API: it changes with the macro crate.
