//! Bytes to keys, frames to bytes, and the pace at which frames are sent.

mod decoder;
mod encoder;
mod pacing;
