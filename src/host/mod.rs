//! What does the I/O.

pub mod tty;
