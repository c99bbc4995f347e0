//! Results that the database cannot take at once.

use std::path::Path;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::client::key;
use crate::common::eventually;
use crate::player::Player;
use crate::serve;
use crate::server::{Server, TO_THE_LEVEL};

fn database(folder: &Path) -> Connection {
    Connection::open(folder.join("data/skyhop.db")).unwrap()
}

fn records(folder: &Path) -> u32 {
    database(folder).query_one("SELECT count(*) FROM records", [], |row| row.get(0)).unwrap()
}

fn win(server: &Server, seed: u8) -> Player {
    let player = Player::join(server, "ann", Some(key(seed)));
    player.start_level();
    player.finish_level();
    player
}

/// A server with one record, and a second player who has won while its database is locked.
fn locked() -> (Server, TempDir, Connection, Player) {
    let (server, folder) = serve(&[]);
    win(&server, 1).wait_for("Saved");
    let lock = database(folder.path());
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let player = win(&server, 2);
    (server, folder, lock, player)
}

#[test]
fn one_who_quits_while_saving_is_told_and_loses_nothing() {
    let (mut server, folder, lock, player) = locked();
    player.send("\x03");
    player.assert_ends(Some("not saved yet: another program has locked the database"));
    server.wait_for_log("warning", "left with results unsaved");

    let again = Player::join(&server, "ann", Some(key(2)));
    again.send(TO_THE_LEVEL);
    again.wait_for("watch your best");
    drop(lock);
    eventually("the record to be saved", || records(folder.path()) == 2);
    assert!(server.stop().success());
}

#[test]
fn a_server_that_must_stop_with_a_save_unmade_says_so_to_all() {
    let (mut server, _folder, _lock, player) = locked();
    assert_eq!(server.stop().code(), Some(1));
    player.assert_ends(Some("could not be saved: another program has locked the database"));
    server.wait_for_log("error", "lost: cannot save: another program has locked");
}

#[test]
fn a_full_server_tells_a_new_player_and_still_saves_for_the_old() {
    let (mut server, folder) = serve(&["--max-data", "1"]);
    win(&server, 1).wait_for("Saved");
    let ballast = "INSERT INTO replays (text) VALUES (hex(zeroblob(600000)))";
    database(folder.path()).execute_batch(ballast).unwrap();
    win(&server, 2).wait_for("the server has no room");
    win(&server, 1).wait_for("Saved");
    server.wait_for_log("warning", "--max-data");
    assert!(server.stop().success());
    assert_eq!(records(folder.path()), 1);
}
