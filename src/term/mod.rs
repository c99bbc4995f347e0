//! Bytes to keys, frames to bytes, and the pace at which to send them.
//!
//! This module knows nothing of the game, does no I/O and reads no clock, so the local terminal
//! and the SSH server share all of it.

mod decoder;
mod encoder;
mod farewell;
mod key;
pub mod modes;
mod pacer;

pub use decoder::{Decoder, Input};
pub use encoder::{Encoder, Scroll, print};
pub use farewell::Farewell;
pub use key::{Action, Key, KeyEvent, UnknownKey};
pub use pacer::{PROBE, Pacer};
