//! The screens, and the stack that they are kept on.
//!
//! A screen is a file that implements [`screen::Screen`], a line here, and a line in whatever leads
//! to it, such as `ENTRIES` in `title.rs`. It imports the screens that it opens, and never one that
//! opens it. Many lead back to playing a level, so they ask for that with [`screen::Go::Play`].

pub mod attempt;
mod board;
mod captions;
mod community;
mod daily;
mod endless;
mod fetching;
mod finale;
mod full_run;
mod game;
mod help;
mod levels;
pub mod menu;
mod pause;
mod players;
mod race;
mod results;
pub mod screen;
mod series;
mod settings;
mod share;
mod shop;
mod show_me;
mod spectate;
pub mod stack;
mod title;
mod watch;
pub mod widgets;
mod world_map;
