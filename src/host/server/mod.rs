//! Many players' games in one process, whatever carries their bytes.
//!
//! A transport turns each connection into a [`Client`] and has it [attended](attend) to. Its
//! [`game`] runs the shared loop on its [`terminal`]. Players meet in the [`lobby`], and those on
//! one level in its [`room`]. They share levels through the [`community`].

mod account;
mod client;
mod command;
mod community;
mod errands;
mod game;
mod levels;
pub(super) mod limits;
mod lobby;
mod log;
mod news;
mod parking;
mod portions;
mod reason;
mod room;
mod shared;
mod terminal;
mod visitor;

pub(super) use client::{Client, Exit, attend};
pub use community::Publishing;
pub use levels::MapFolder;
pub use limits::Limits;
pub(super) use log::Log;
pub(super) use reason::Reason;
pub use shared::{Config, Server};
pub(super) use terminal::{ClientInput, Terminal};
pub(super) use visitor::{Key, Visitor};
