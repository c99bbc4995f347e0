//! Turns keys and clicks into buttons. This is outside the simulation: replays hold only buttons.

mod bindings;
mod devices;
mod focus;
mod held;
mod late;
mod wording;

pub use bindings::{Bindings, Control};
pub use devices::{Controls, MouseUse, Scheme};
pub(super) use focus::Focus;
pub(super) use late::LateJumps;
pub(super) use wording::with_keys;

pub(super) use crate::plain::QUICK;
