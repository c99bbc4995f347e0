//! An ASCII platformer.

pub mod app;
pub mod cli;
mod host;
pub mod map;
pub mod replay;
pub mod sim;
pub mod solver;
pub mod store;
pub mod term;
pub mod view;
