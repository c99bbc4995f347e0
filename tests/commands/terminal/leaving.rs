//! However the game ends or stops, the shell gets its terminal back.

use std::time::Duration;

use rustix::process::Signal;

use super::{CTRL_C, check_end, play, play_in, quit, scratch};
use crate::common::{Emulator, Kind, Pty, Terminal, eventually};

const CTRL_Z: &str = "\x1a";

#[test]
fn keys_quit() {
    let scratch = scratch();
    for kind in [Kind::Plain, Kind::Kitty, Kind::Mute] {
        for key in ["q", CTRL_C] {
            let mut game =
                play_in(Terminal { kind, ..Terminal::default() }, &scratch, &["cell.map"]);
            assert!(!game.look(Emulator::modes_left_set).is_empty());
            game.send(key);
            check_end(&mut game, 0);
            assert_eq!(game.text().trim(), "");
        }
    }
}

#[test]
fn signals_quit() {
    let scratch = scratch();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let mut game = play(&scratch, &["cell.map"]);
        game.process().signal(signal);
        check_end(&mut game, 0);
    }
}

#[test]
fn an_error_is_told_on_the_restored_screen() {
    let scratch = scratch();
    let mut game = play(&scratch, &["cell.map", "--record", "file/run.replay"]);
    scratch.write("file", "");
    game.send("q");
    check_end(&mut game, 2);
    assert!(game.text().starts_with("error: cannot write file/run.replay"), "{}", game.text());
}

#[test]
fn a_hang_up_ends_the_game() {
    let scratch = scratch();
    // A shell that ignores SIGHUP leads the session, so none reaches the game.
    for script in ["exec \"$0\" $ARGS", "trap '' HUP; \"$0\" $ARGS; exit $?"] {
        for (keys, text) in [("", "Cell"), ("p", "Paused")] {
            let mut command = scratch.shell(script);
            command.env("ARGS", "play cell.map --data-dir data");
            let mut game = Pty::spawn(command);
            game.wait_for("Cell");
            game.send(keys);
            game.wait_for(text);
            game.hang_up();
            assert_eq!(game.wait_for_exit().code(), Some(0));
        }
    }
}

/// A game whose terminal will take no more.
fn clogged(scratch: &super::Scratch) -> Pty {
    let terminal = Terminal { columns: 200, rows: 50, kind: Kind::Mute };
    let mut game = play_in(terminal, scratch, &["cell.map"]);
    game.stall();
    eventually("the terminal to fill", || {
        game.send("\x0c");
        !game.has_room()
    });
    game
}

#[test]
fn a_clogged_terminal_does_not_keep_the_game_from_ending() {
    let scratch = scratch();
    let mut game = clogged(&scratch);
    game.hang_up();
    assert_eq!(game.wait_for_exit().code(), Some(0));

    let mut game = clogged(&scratch);
    game.process().signal(Signal::TERM);
    assert_eq!(game.wait_for_exit().code(), Some(0));
    game.unstall();
    check_end(&mut game, 0);
}

#[test]
fn late_releases_and_answers_do_not_spill_into_the_shell() {
    let scratch = scratch();
    let kitty = Terminal { kind: Kind::Kitty, ..Terminal::default() };
    let mut game = play_in(kitty, &scratch, &["cell.map"]);
    game.stall();
    game.send("\x1b[113u");
    // The link's delay, in which the key is let go.
    std::thread::sleep(Duration::from_millis(200));
    game.send("\x1b[113;1:3u");
    game.unstall();
    check_end(&mut game, 0);
}

/// Stops a game that a shell with job control has started, and brings it back.
#[track_caller]
fn check_stop(stop: impl Fn(&Pty), then: &str) {
    let scratch = scratch();
    let script = format!("set -m; \"$0\" play cell.map --data-dir data; echo Back; read x; {then}");
    let mut shell = Pty::spawn(scratch.shell(&script));
    shell.wait_for("Cell");
    stop(&shell);
    shell.wait_for("Back");
    assert!(shell.process().children()[0].is_stopped() && shell.has_first_termios());
    assert_eq!(shell.look(Emulator::modes_left_set), [""; 0]);
    shell.send("\n");
    shell.wait_for("Paused");
    assert!(shell.text().contains("Cell"));
    shell.send("p");
    shell.wait_for_no("Paused");
    quit(&mut shell);
}

#[test]
fn ctrl_z_stops_the_job_and_fg_brings_it_back_paused() {
    check_stop(|shell| shell.send(CTRL_Z), "fg");
    check_stop(|shell| shell.process().children()[0].signal(Signal::TSTP), "fg");
}

#[test]
fn in_the_background_it_stops_again() {
    let until_stopped = "until jobs > jobs; grep -q Stopped jobs; do sleep 0.01; done";
    check_stop(|shell| shell.send(CTRL_Z), &format!("bg; {until_stopped}; fg"));
}

#[test]
fn with_no_shell_ctrl_z_only_pauses() {
    let scratch = scratch();
    let mut game = play(&scratch, &["cell.map"]);
    game.send(CTRL_Z);
    game.wait_for("Paused");
    quit(&mut game);
}
