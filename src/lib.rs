//! An ASCII platformer for the terminal and SSH, whose maps are plain text and whose games need no
//! terminal at all:
//!
//! ```
//! use ratatui::{buffer::Buffer, layout::Rect};
//! use skyhop::{map::Map, sim::{Buttons, State, step}, view::draw_moment};
//!
//! let map: Map = "@..o...X...D\n############".parse()?;
//! let mut state = State::new(&map);
//! while !state.is_won() {
//!     let jump = if state.player.tile().column == 6 { Buttons::JUMP } else { Buttons::NONE };
//!     step(&map, &mut state, Buttons::RIGHT | jump);
//! }
//! assert_eq!(state.coins, 1);
//! draw_moment(&map, &state, &mut Buffer::empty(Rect::new(0, 0, 80, 24)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read a map | [`map::Map`] |
//! | Play it a tick at a time, or use its collision | [`sim`] |
//! | Draw it into a ratatui buffer | [`view`] |
//! | Read, write and test replays | [`replay`] |
//! | Find a route, or prove that there is none | [`solver::solve`] |
//! | Make a level from a seed | [`generate::generate`] |
//!
//! Those six modules are the library. The rest of the crate is the `skyhop` command, and may
//! change in any release. For the library alone, set `default-features = false`.

// The library has helpers that only the command calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod frame;
pub mod generate;
pub mod map;
pub mod replay;
pub mod sim;
pub mod solver;
pub mod view;

// Public only because the binary, the tests and the benchmarks are crates of their own.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod host;
#[doc(hidden)]
pub mod plain;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod store;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod term;
