//! The editor, and the list of an author's levels that leads to it.
//!
//! [`workbench`] changes the document, [`filing`] keeps it safe, [`check`] judges it and [`trial`]
//! plays it. A [`studio`] holds them all for one level. [`screen`] joins that to keys and the
//! mouse, and [`map_picture`] and [`bars`] draw it.

mod bars;
mod camera;
mod check;
mod choices;
mod clip;
mod command;
mod dialog;
mod dots;
mod field;
mod filing;
mod finding;
mod header_form;
mod history;
mod hotspots;
mod input;
mod make;
mod map_picture;
mod palette;
mod publisher;
mod questions;
mod screen;
mod shapes;
mod sign_words;
mod studio;
#[cfg(test)]
mod tests;
mod tiles;
mod trial;
mod trial_start;
mod workbench;

pub use make::Make;
pub use screen::Editor;
