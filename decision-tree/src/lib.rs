//! Game AI that survives rollback: trees choose, behaviours act, and everything that changes is
//! plain data.

#![no_std]

extern crate alloc;

#[doc(hidden)]
pub mod __private;
