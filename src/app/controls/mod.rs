//! Turns keys into buttons. This is outside the simulation: replays hold buttons, never keys.

mod bindings;
mod devices;
mod focus;
mod held;

pub use bindings::{Bindings, Control};
pub use devices::{Controls, Scheme};
pub(super) use focus::Focus;

pub(super) use crate::plain::QUICK;
