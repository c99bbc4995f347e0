//! The real binary, with and without a terminal.

mod bots;
mod check;
mod check_memory;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod files;
mod generate;
mod headless;
mod lint;
mod replays;
mod terminal;

/// For the part of the library that `terminal::panics` includes.
use skyhop::term;
