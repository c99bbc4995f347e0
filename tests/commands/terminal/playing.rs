//! Playing, in terminals and with disks of every temper.

use std::time::Duration;

use super::{FOCUS_LOST, check_end, play, play_in, quit, scratch, win};
use crate::common::{Emulator, Kind, Pty, Terminal, eventually};

#[test]
fn a_level_is_played_to_its_door_and_remembered() {
    for kind in [Kind::Plain, Kind::Mute] {
        let scratch = scratch();
        let mut game = play_in(Terminal { kind, ..Terminal::default() }, &scratch, &["walk.map"]);
        assert!(game.text().contains("Short Walk") && !game.has_first_termios());
        win(&game);
        game.wait_for("Saved");
        quit(&mut game);
        play(&scratch, &["walk.map"]).wait_for("best 0:");
    }
}

#[test]
fn one_press_is_a_held_key_where_releases_are_reported() {
    let scratch = scratch();
    let kitty = Terminal { kind: Kind::Kitty, ..Terminal::default() };
    let mut game = play_in(kitty, &scratch, &["walk.map"]);
    game.send("\x1b[100u");
    game.wait_for("Level complete");
    game.send("\x1b[100;1:3u\x1b[99;5u");
    check_end(&mut game, 0);
}

#[test]
fn playing_needs_a_terminal() {
    for (redirection, stream) in [("< /dev/null", "input"), ("> out", "output")] {
        let scratch = scratch();
        let script = format!("\"$0\" play walk.map --data-dir data {redirection}");
        let mut game = Pty::spawn(scratch.shell(&script));
        check_end(&mut game, 2);
        assert!(game.text().contains(&format!("standard {stream} is not a terminal")));
    }
}

#[test]
fn a_folder_is_a_list_of_its_maps() {
    let scratch = scratch();
    scratch.write("deeper/broken.map", "@ ~ D\n#####\n");
    let mut game = Pty::spawn(scratch.game(&["play", "."]));
    for name in ["Cell", "broken", "Short Walk"] {
        game.wait_for(name);
    }
    game.send("jj\r");
    win(&game);
    game.send("q");
    game.wait_for("Levels");
    game.send("q");
    check_end(&mut game, 0);
}

#[test]
fn a_window_of_no_size_is_80_by_24() {
    let scratch = scratch();
    let game =
        play_in(Terminal { columns: 0, rows: 0, kind: Kind::Plain }, &scratch, &["walk.map"]);
    let corner_is_painted = |emulator: &Emulator| {
        emulator.terminal.screen().row(23).unwrap().cells()[79].pen().background().is_some()
    };
    assert!(game.look(corner_is_painted));
    win(&game);
}

#[test]
fn a_new_size_is_drawn_at() {
    let scratch = scratch();
    let game = play(&scratch, &["cell.map"]);
    game.resize(120, 40);
    game.wait_until("a wider status line", |emulator| {
        emulator.text().lines().next().unwrap().len() > 100
    });
}

#[test]
fn no_color_means_none() {
    let scratch = scratch();
    let mut command = scratch.game(&["play", "walk.map"]);
    command.env("NO_COLOR", "1");
    let game = Pty::spawn(command);
    game.wait_for("Short Walk");
    win(&game);
    let output = String::from_utf8(game.output()).unwrap();
    let styles = output.split("\x1b[").filter_map(|rest| {
        let (codes, rest) = rest.split_at(rest.find(char::is_alphabetic)?);
        rest.starts_with('m').then_some(codes)
    });
    for code in styles.flat_map(|codes| codes.split(';')) {
        assert!(["", "1", "2", "7", "22", "27"].contains(&code), "SGR {code} was sent");
    }
}

#[test]
fn a_stalled_terminal_neither_stops_the_game_nor_piles_up_frames() {
    for kind in [Kind::Plain, Kind::Mute] {
        let scratch = scratch();
        let terminal = Terminal { columns: 200, rows: 50, kind };
        let mut game = play_in(terminal, &scratch, &["walk.map", "--record", "won.replay"]);
        game.stall();
        let before = game.output().len();
        // Each Ctrl-L asks for a repaint of 10 kB.
        eventually("the win", || {
            game.send("d\x0c");
            scratch.path("won.replay").exists()
        });
        game.unstall();
        game.wait_for("Level complete");
        assert!(game.output().len() - before < 200_000);
        quit(&mut game);
    }
}

#[track_caller]
fn check_rest(game: &Pty) {
    eventually("a second with no bytes and no wake-ups", || {
        let before = game.output().len();
        game.process().rests_for(Duration::from_millis(1100)) && game.output().len() == before
    });
}

#[test]
fn a_pause_is_at_rest() {
    let scratch = scratch();
    for (key, kind) in [("p", Kind::Plain), (FOCUS_LOST, Kind::Mute)] {
        let game = play_in(Terminal { kind, ..Terminal::default() }, &scratch, &["cell.map"]);
        game.send(key);
        game.wait_for("Paused");
        check_rest(&game);
    }
}

#[test]
fn menus_are_at_rest() {
    let scratch = scratch();
    let game = Pty::spawn(scratch.game(&[]));
    game.wait_for("Settings");
    check_rest(&game);
    game.send("\r");
    game.wait_for("World 1");
    check_rest(&game);
}

/// The game is won all the same, and says on screen and on leaving that it cannot keep the win.
#[track_caller]
fn check_cannot_save(mut game: Pty) {
    game.wait_for("Short Walk");
    win(&game);
    game.wait_for("cannot save");
    quit(&mut game);
    assert!(game.text().contains("warning: cannot"), "{}", game.text());
}

#[test]
fn a_limit_on_file_size_is_survived() {
    let scratch = scratch();
    let limited = "ulimit -f 0; exec \"$0\" play walk.map --data-dir data";
    check_cannot_save(Pty::spawn(scratch.shell(limited)));

    let mut game = play(&scratch, &["walk.map"]);
    win(&game);
    game.wait_for("Saved");
    quit(&mut game);
    scratch.write("walk.map", "name: Short Walk\n@ D\n###\n");
    check_cannot_save(Pty::spawn(scratch.shell(limited)));
}

#[test]
fn an_unusable_data_folder_is_survived() {
    let scratch = scratch();
    scratch.write("data", "a file");
    check_cannot_save(Pty::spawn(scratch.game(&["play", "walk.map"])));
    assert_eq!(scratch.read("data"), "a file");
}

#[test]
fn a_folders_levels_are_listed_under_their_packs() {
    let scratch = crate::common::Scratch::new();
    for (name, pack) in [("1", "Caves"), ("2", "Hills"), ("10", "Caves"), ("11", "")] {
        scratch
            .write(&format!("m/{name}.map"), &format!("name: Map{name}\npack: {pack}\n@.D\n###"));
    }
    let game = Pty::spawn(scratch.game(&["play", "m"]));
    game.wait_for("Map11");
    let text = game.text();
    let order = ["Caves", "Map1 ", "Map10", "Hills", "Map2", "Other levels", "Map11"];
    assert!(order.map(|words| text.find(words).expect(words)).is_sorted(), "{text}");
    game.send("j\r");
    game.wait_for_no("Hills");
    assert!(game.text().contains("Map10"), "{}", game.text());
}

#[test]
fn daily_plays_the_level_of_the_day_in_utc() {
    let name = || {
        let today = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date();
        skyhop::generate::daily(today).header().name.clone().unwrap()
    };
    let (scratch, before) = (scratch(), name());
    let mut game = Pty::spawn(scratch.game(&["daily"]));
    game.wait_for("0:00.0");
    // Midnight may have come meanwhile, and a long name is cut short.
    let shows = |name: String| game.text().contains(&name[..name.len().min(10)]);
    assert!(shows(before) || shows(name()), "{}", game.text());
    game.send("q");
    check_end(&mut game, 0);
}
