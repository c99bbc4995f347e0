//! The commands that publish, list, fetch and remove levels, and their limits.

use std::fs;

use crate::client::{self, key};
use crate::errand::{Output, errand};
use crate::player::{Player, log_in, run};
use crate::server::{self, Server};
use crate::{FLAT, serve};

pub const ALLOW: &str = "--allow-publish";

/// Runs `words` as the holder of the key `seed`, who is called `user` and that number.
pub fn ssh(server: &Server, seed: u8, words: &str, input: impl AsRef<[u8]>) -> Output {
    run(errand(server.address, (&format!("user{seed}"), Some(key(seed))), words, input.as_ref()))
}

pub fn named(name: &str) -> String {
    FLAT.replace("Flat", name)
}

/// Gives the new level's ID.
#[track_caller]
pub fn publish(server: &Server, seed: u8, map: impl AsRef<[u8]>) -> String {
    ssh(server, seed, "publish", map).text().split_whitespace().last().unwrap().to_owned()
}

fn listed(server: &Server, words: &str) -> Vec<String> {
    let table = ssh(server, 9, words, "").text();
    table.lines().skip(1).map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn a_level_and_its_records_survive_kill_9_and_come_back_as_sent() {
    let (server, folder) = serve(&[ALLOW]);
    let sent = "\u{feff}// Caf\u{e9}\r\nname: Mine\r\n@    D\r\n######";
    let id = publish(&server, 1, sent);
    assert_eq!(publish(&server, 1, sent), id);
    server.wait_for_log("publish", "user1 SHA256:");
    let bob = Player::with_command(&server, "bob", Some(key(2)), &format!("play {id}"));
    bob.wait_for("Mine");
    bob.finish_level();
    bob.wait_for("Saved");
    drop(server);

    // They are still served, though no more are taken.
    let server = Server::start(folder.path(), &[]);
    assert_eq!(ssh(&server, 2, &format!("get {id}"), "").text(), sent);
    let table = ssh(&server, 2, "levels", "").text();
    let words: Vec<&str> = table.lines().nth(1).unwrap().split_whitespace().collect();
    assert!(
        matches!(words[..], ["1", "user1", "1", "100%", time, "0", "Mine"] if time.starts_with("0:")),
        "{table}"
    );
    Player::join(&server, "ann", None).wait_for("Community");
    ssh(&server, 1, "publish", FLAT).assert_refused(ALLOW);
}

#[test]
fn nothing_is_stored_unless_it_is_allowed_and_there_is_a_key() {
    let (server, folder) = serve(&[]);
    ssh(&server, 1, "publish", FLAT).assert_refused(ALLOW);
    assert!(!Player::join(&server, "ann", Some(key(1))).text().contains("Community"));
    let server = Server::start(folder.path(), &[ALLOW]);
    run(errand(server.address, ("ann", None), "publish", FLAT.as_bytes()))
        .assert_refused("SSH key");
    assert_eq!(listed(&server, "levels"), [""; 0]);
    assert!(!folder.path().join("data/skyhop.db").exists());
}

#[test]
fn a_map_that_is_refused_is_told_why() {
    let (server, _folder) = serve(&[ALLOW]);
    let row = |glyph: &str, count| format!("@.D{}\n###\n", glyph.repeat(count));
    for (map, cause) in [
        (String::new(), "<stdin>: invalid"),
        ("@ Q D\n#####".into(), "<stdin>:1:3"),
        (format!("@{0}D\n#{0}#", ".".repeat(40)), "<stdin>: impossible"),
        (format!("@{0}D\n#{0}#", ".".repeat(40)), "<stdin>:2:2: this pit is 40 wide"),
        (named("\x1b]0;title\x07"), "no control character"),
        (format!("// \u{9b}2J\n{FLAT}"), "no control character"),
        (row(".", 200_000), "limit of 128 KiB"),
        (row(".", 1000) + &"#\n".repeat(200), "202606 tiles, and this server's limit is 100000"),
        (row("o", 10_000), "10001 things"),
        (row("F", 501), "501 things that move"),
    ] {
        let output = ssh(&server, 1, "publish", map);
        output.assert_refused(cause);
        assert!(!output.errors.contains(|it: char| it.is_control() && it != '\n'), "{output:?}");
    }
    assert_eq!(listed(&server, "levels"), [""; 0]);
}

#[test]
fn a_map_that_is_cut_off_is_not_published() {
    let (mut server, folder) = serve(&[ALLOW]);
    let connection = log_in(&server, "ann", Some(key(1))).unwrap();
    run(async {
        let mut channel = connection.channel_open_session().await.unwrap();
        channel.exec(true, "publish").await.unwrap();
        channel.data_bytes(FLAT).await.unwrap();
        channel.close().await.unwrap();
        while channel.wait().await.is_some() {}
    });
    drop(connection);
    assert!(server.stop().success());
    assert!(!folder.path().join("data/skyhop.db").exists());
}

#[test]
fn levels_are_limited_and_an_id_is_never_used_again() {
    let (server, _folder) = serve(&[ALLOW, "--max-per-key", "2", "--max-levels", "3"]);
    let ids = ["A", "B"].map(|name| publish(&server, 1, named(name)));
    ssh(&server, 1, "publish", named("C")).assert_refused("a key may have 2");
    let last = publish(&server, 2, named("C"));
    ssh(&server, 3, "publish", named("D")).assert_refused("full, with 3");
    ssh(&server, 1, &format!("remove {last}"), "").assert_refused("another key");
    ssh(&server, 2, &format!("remove {last}"), "").text();
    for command in ["get", "remove"] {
        ssh(&server, 2, &format!("{command} {last}"), "").assert_refused("there is no level");
    }
    Player::with_command(&server, "bob", None, &format!("play {last}"))
        .assert_ends(Some("no level"));
    let next = publish(&server, 3, named("Dune Run"));
    assert_ne!(next, last);
    assert_eq!(listed(&server, "levels"), [&*next, &ids[1], &ids[0]]);
    assert_eq!(listed(&server, "levels DUNE run"), [next]);
    assert_eq!(listed(&server, "levels %"), [""; 0]);
}

#[test]
fn an_admin_removes_any_level_and_bars_its_author() {
    let folder = server::folder_with(FLAT);
    fs::write(folder.path().join("admins"), key(7).public_key().to_openssh().unwrap()).unwrap();
    let server = Server::start(folder.path(), &[ALLOW, "--admin-keys", "admins"]);
    let id = publish(&server, 1, FLAT);
    ssh(&server, 2, &format!("bar {id}"), "").assert_refused("--admin-keys");
    let fingerprint = client::key(1).fingerprint(Default::default()).to_string();
    assert!(ssh(&server, 7, &format!("bar {id}"), "").text().contains(&fingerprint));
    ssh(&server, 7, &format!("remove {id}"), "").text();
    ssh(&server, 1, "publish", FLAT).assert_refused("barred");
    ssh(&server, 7, &format!("unbar {fingerprint}"), "").text();
    publish(&server, 1, FLAT);
}

#[test]
fn a_released_database_takes_levels() {
    let folder = server::folder_with(FLAT);
    fs::create_dir(folder.path().join("data")).unwrap();
    let released = include_bytes!("../fixtures/store/version-1.db");
    fs::write(folder.path().join("data/skyhop.db"), released).unwrap();
    let server = Server::start(folder.path(), &[ALLOW]);
    let id = publish(&server, 1, FLAT);
    assert_eq!(listed(&server, "levels"), [id]);
}
