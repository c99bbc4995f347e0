//! The library: maps, the rules and the solver.

mod generate;
mod imports;
mod layout;
mod lint;
mod maps;
mod physics;
mod solver;
