//! The replay format: recordings, found routes, ghosts and tests.

mod inputs;

pub use inputs::Inputs;
