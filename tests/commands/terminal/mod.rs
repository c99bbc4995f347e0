//! The real binary in a real terminal.

mod editing;
mod leaving;
mod multiplexers;
mod panics;
mod playing;
mod recording;
mod reloading;
mod remote;
mod screens;
#[path = "../../common/witness.rs"]
mod witness;

use crate::common::{Pty, Scratch, Terminal};

/// Holding `d` wins it.
const WALK: &str = "name: Short Walk\n@ o  D\n######\n";
/// Nothing wins it.
const CELL: &str = "name: Cell\nXXXXXXXXXXXX\nX@        XD\nXXXXXXXXXXXX\n";

const CTRL_C: &str = "\x03";
const FOCUS_LOST: &str = "\x1b[O";

/// A folder with `walk.map` and `cell.map`.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("walk.map", WALK);
    scratch.write("cell.map", CELL);
    scratch
}

/// Starts `play` with `arguments`, and waits for its status line.
fn play(scratch: &Scratch, arguments: &[&str]) -> Pty {
    play_in(Terminal::default(), scratch, arguments)
}

fn play_in(terminal: Terminal, scratch: &Scratch, arguments: &[&str]) -> Pty {
    let game = terminal.spawn(scratch.game(&[&["play"], arguments].concat()));
    game.wait_for("0:0");
    game
}

fn win(game: &Pty) {
    game.hold_until("d", "Level complete");
}

/// Asserts that the game ends with `code`, and leaves the terminal as it found it.
#[track_caller]
fn check_end(game: &mut Pty, code: i32) {
    assert_eq!(game.wait_for_exit().code(), Some(code), "{}", game.text());
    game.assert_restored();
}

#[track_caller]
fn quit(game: &mut Pty) {
    game.send(CTRL_C);
    check_end(game, 0);
}
