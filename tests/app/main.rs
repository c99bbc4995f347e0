//! The game as a player meets it, on a made-up clock: bytes in, and a screen out.

mod assists;
mod campaign;
mod daily;
mod dash;
mod distant;
mod guesses;
mod held_keys;
mod late_jumps;
mod looks;
mod mouse;
mod plain_keys;
mod player;
mod progress;
mod races;
mod reload;
mod screens;
mod starting;
mod store;
mod term;
mod terminals;
mod walls;
mod wire;
