//! An ASCII platformer.

pub mod host;
pub mod term;
