//! The editor, and the list of an author's levels that leads to it.
//!
//! [`bench`] changes the document, [`filing`] keeps it safe, [`check`] judges it and [`trial`]
//! plays it. [`screen`] joins them to keys and the mouse, and [`picture`] and [`bars`] draw them.

mod bars;
mod bench;
mod buttons;
mod camera;
mod check;
mod choices;
mod clip;
mod command;
mod details;
mod dialog;
mod field;
mod filing;
mod finding;
mod history;
mod input;
mod make;
mod palette;
mod path;
mod picture;
mod publisher;
mod screen;
mod shapes;
mod studio;
#[cfg(test)]
mod tests;
mod tiles;
mod trial;

pub use make::Make;
pub use screen::Editor;
