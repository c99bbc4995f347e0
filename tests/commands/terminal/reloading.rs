//! A map that is saved while it is played.

use std::fs;
use std::os::unix::fs::symlink;

use super::{CELL, FOCUS_LOST, WALK, play, quit, scratch, win};
use crate::common::{Pty, Scratch};

/// Plays `map`, which must show each of two saves.
#[track_caller]
fn check_saves(scratch: &Scratch, map: &str, save: impl Fn(&str)) {
    let game = play(scratch, &[map]);
    for name in ["Second", "Third"] {
        save(&CELL.replace("Cell", name));
        game.wait_for(name);
    }
}

fn save_by_renaming(scratch: &Scratch, file: &str, text: &str) {
    let draft = format!("{file}.draft");
    scratch.write(&draft, text);
    fs::rename(scratch.path(&draft), scratch.path(file)).unwrap();
}

#[test]
fn written_in_place() {
    let scratch = scratch();
    check_saves(&scratch, "cell.map", |text| scratch.write("cell.map", text));
}

#[test]
fn renamed_into_place() {
    let scratch = scratch();
    check_saves(&scratch, "cell.map", |text| save_by_renaming(&scratch, "cell.map", text));
}

#[test]
fn moved_to_a_backup_and_written_anew() {
    let scratch = scratch();
    check_saves(&scratch, "cell.map", |text| {
        fs::rename(scratch.path("cell.map"), scratch.path("cell.map~")).unwrap();
        scratch.write("cell.map", text);
    });
}

#[test]
fn through_a_link() {
    let scratch = scratch();
    scratch.write("far/real.map", CELL);
    symlink("far/real.map", scratch.path("link.map")).unwrap();
    check_saves(&scratch, "link.map", |text| scratch.write("link.map", text));
    scratch.write("far/real.map", CELL);
    check_saves(&scratch, "link.map", |text| save_by_renaming(&scratch, "far/real.map", text));
}

#[test]
fn a_link_that_is_turned_to_another_file_is_followed() {
    let scratch = scratch();
    scratch.write("far/other.map", WALK);
    symlink("cell.map", scratch.path("link.map")).unwrap();
    let game = play(&scratch, &["link.map"]);
    fs::remove_file(scratch.path("link.map")).unwrap();
    symlink("far/other.map", scratch.path("link.map")).unwrap();
    game.wait_for("Short Walk");
    scratch.write("far/other.map", &WALK.replace("Short", "Other"));
    game.wait_for("Other Walk");
}

#[test]
fn a_link_that_is_turned_to_another_folder_is_followed() {
    let scratch = scratch();
    scratch.write("one/deep/a.map", CELL);
    scratch.write("two/deep/a.map", WALK);
    symlink("one", scratch.path("current")).unwrap();
    let game = play(&scratch, &["current/deep/a.map"]);
    symlink("two", scratch.path("next")).unwrap();
    fs::rename(scratch.path("next"), scratch.path("current")).unwrap();
    game.wait_for("Short Walk");
    scratch.write("two/deep/a.map", &WALK.replace("Short", "Other"));
    game.wait_for("Other Walk");
}

/// As on NFS, the watch succeeds and hears nothing.
#[test]
fn a_save_that_the_system_does_not_report() {
    let scratch = scratch();
    fs::create_dir(scratch.path("far")).unwrap();
    fs::hard_link(scratch.path("cell.map"), scratch.path("far/same.map")).unwrap();
    check_saves(&scratch, "cell.map", |text| scratch.write("far/same.map", text));
}

#[test]
fn a_folders_legend() {
    let scratch = scratch();
    scratch.write("deep/odd.map", "@  Q Q D\n########\n");
    scratch.write("skyhop.legend", "sky: Q\n");
    let game = play(&scratch, &["deep/odd.map"]);
    scratch.write("skyhop.legend", "coin: Q\n");
    game.wait_for("0/2");
    scratch.write("deep/skyhop.legend", "name: Odd One\n");
    game.wait_for("Odd One");
}

#[test]
fn a_folder_that_is_made_anew_is_followed() {
    let scratch = scratch();
    scratch.write("made/cell.map", CELL);
    let game = play(&scratch, &["made/cell.map"]);
    fs::remove_dir_all(scratch.path("made")).unwrap();
    game.wait_for("has errors");
    for name in ["Second", "Third"] {
        scratch.write("made/cell.map", &CELL.replace("Cell", name));
        game.wait_for(name);
    }
}

#[test]
fn the_legend() {
    let scratch = scratch();
    scratch.write("odd.map", "@  * * D\n########\n");
    scratch.write("odd.legend", "sky: *\n");
    let game = play(&scratch, &["odd.map", "--legend", "odd.legend"]);
    scratch.write("odd.legend", "coin: *\n");
    game.wait_for("0/2");
}

#[test]
fn a_broken_save_is_shown_until_it_is_mended() {
    let scratch = scratch();
    let game = play(&scratch, &["cell.map"]);
    scratch.write("cell.map", &CELL.replace("@ ", "@Q"));
    game.wait_for("has errors");
    assert!(game.text().contains("Cell") && game.text().contains("line 3"), "{}", game.text());
    scratch.write("cell.map", WALK);
    game.wait_for("Short Walk");
    game.wait_for_no("has errors");
}

#[test]
fn out_of_focus_it_shows_and_stays_paused() {
    let scratch = scratch();
    let game = play(&scratch, &["cell.map"]);
    game.send(format!("p{FOCUS_LOST}"));
    game.wait_for("Restart");
    scratch.write("cell.map", WALK);
    game.wait_for("Short Walk");
    assert!(game.text().contains("Paused") && !game.text().contains("Restart"), "{}", game.text());
}

#[test]
fn a_map_in_a_folder() {
    let scratch = scratch();
    let game = Pty::spawn(scratch.game(&["play", "."]));
    game.wait_for("Short Walk");
    scratch.write("walk.map", &WALK.replace("Short", "Other"));
    game.wait_for("Other Walk");
}

#[test]
fn a_reloaded_run_is_neither_saved_nor_recorded() {
    let scratch = scratch();
    let mut game = play(&scratch, &["cell.map", "--record", "run.replay"]);
    scratch.write("cell.map", &CELL.replace("XD", " D"));
    game.wait_for("not recorded");
    win(&game);
    quit(&mut game);
    assert!(!scratch.path("run.replay").exists());
    assert!(!play(&scratch, &["cell.map"]).text().contains("best"));
}
