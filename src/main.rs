//! The `skyhop` command.

fn main() {}
