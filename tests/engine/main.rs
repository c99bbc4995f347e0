//! The library: maps, the rules and the solver.

mod layout;
mod lint;
mod maps;
mod physics;
mod solver;
