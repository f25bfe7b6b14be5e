//! The macros in a strict host: no `std`, the dependency under another name, and every warning an
//! error. Most of the test is that this crate compiles and passes clippy.

#![no_std]
#![deny(warnings, clippy::pedantic, unused_qualifications, unused_results)]

pub mod behaviors;
pub mod trees;
