//! The screens of racing: choosing a room, and all that happens in one.

mod entrance;
mod heat;
mod hud;
mod preparation;
mod room;
mod tables;

pub use entrance::Entrance;
