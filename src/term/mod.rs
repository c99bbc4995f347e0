//! Bytes to keys, frames to bytes, and the pace at which to send them.
//!
//! This module knows nothing of the game, does no I/O and reads no clock, so the local terminal
//! and the SSH server share all of it.

mod decoder;
mod encoder;
mod key;
pub mod modes;
mod mouse;
mod pacer;
mod restorer;

pub use decoder::{Decoder, Input};
pub use encoder::{Allowance, Encoder, Scroll, print};
pub use key::{Key, KeyAction, KeyEvent, UnknownKey};
pub use mouse::{MouseAction, MouseButton, MouseEvent, MouseReports, Wheel};
pub use pacer::{PROBE, Pacer};
pub use restorer::Restorer;
