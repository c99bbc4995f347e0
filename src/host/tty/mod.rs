//! The local terminal.
