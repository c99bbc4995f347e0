//! The game as a player meets it, on a made-up clock: bytes in, and a screen out.

mod guesses;
mod held_keys;
mod plain_keys;
mod player;
mod progress;
mod reload;
mod screens;
mod store;
mod term;
mod terminals;
mod walls;
