//! An ASCII platformer.

pub mod cli;
pub mod host;
pub mod map;
pub mod replay;
pub mod sim;
pub mod solver;
pub mod store;
pub mod term;
pub mod view;
