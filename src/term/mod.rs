//! Bytes to keys, and frames to bytes.
//!
//! This module knows nothing of the game, does no I/O and reads no clock, so the local terminal
//! and the SSH server share all of it.

mod decoder;
mod key;

pub use decoder::{Decoder, Input};
pub use key::{Action, Key, KeyEvent, UnknownKey};
