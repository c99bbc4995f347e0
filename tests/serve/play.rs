//! Playing: alone, together, and from one day to the next.

use std::fs;
use std::time::Duration;

use crate::client::key;
use crate::common::{self, Emulator, Kind, eventually};
use crate::player::{Player, run};
use crate::server::{self, Server, TO_THE_LEVEL};
use crate::{FLAT, serve};

/// The part of a key's fingerprint that boards show.
fn tag(seed: u8) -> String {
    key(seed).fingerprint(Default::default()).to_string()["SHA256:".len()..][..10].to_owned()
}

/// The line of the screen that has `text` in it.
#[track_caller]
fn line_with(player: &Player, text: &str) -> String {
    player.wait_for(text);
    player.text().lines().find(|line| line.contains(text)).unwrap().to_owned()
}

fn time_on_results(player: &Player) -> String {
    let line = line_with(player, "Time ");
    line.split_once("Time ").unwrap().1.split_whitespace().next().unwrap().to_owned()
}

#[test]
fn two_players_see_each_other_and_find_their_records_after_a_restart() {
    let (mut server, folder) = serve(&[]);
    let ann = Player::join(&server, "ann", Some(key(1)));
    let bob = Player::join(&server, "bob", Some(key(2)));
    assert!(line_with(&ann, "bob").contains("in the menus"));
    bob.start_level();
    assert!(line_with(&ann, "Flat").contains("bob"));
    ann.start_level();
    ann.run_until(|| bob.text().contains("ann") && ann.text().contains("bob"));
    let times = [&ann, &bob].map(|player| {
        player.finish_level();
        player.wait_for("Saved");
        time_on_results(player)
    });
    assert!(server.stop().success());

    let server = Server::start(folder.path(), &[]);
    for (seed, time) in (1..).zip(&times) {
        let player = Player::join(&server, "renamed", Some(key(seed)));
        player.send(TO_THE_LEVEL);
        assert!(line_with(&player, time).contains("Flat"));
        player.send("b");
        assert!(line_with(&player, " you ").contains(&tag(seed)));
        assert!(line_with(&player, &tag(1)).contains("ann"));
        assert!(line_with(&player, &tag(2)).contains("bob"));
    }
}

#[test]
fn players_see_each_other_even_paused_and_vanish_on_leaving() {
    let (server, _folder) = serve(&[]);
    let [ann, bob] = ["ann", "bob"].map(|name| Player::join(&server, name, None));
    ann.start_level();
    ann.send("\x1b[O");
    ann.wait_for("Paused");
    bob.start_level();
    bob.wait_for("ann (guest)");
    ann.wait_for("bob (guest)");
    ann.send("q");
    bob.wait_for_no("ann");
    ann.send("\r");
    ann.run_until(|| bob.text().contains("ann (guest)"));
    drop(ann);
    bob.wait_for_no("ann");
    bob.send("qq");
    bob.wait_for("Settings");
    bob.wait_for_no("online");
    server.wait_for_log("leave", "ann (guest) after");
}

#[test]
fn a_guest_watches_and_races_the_board_but_is_never_on_it() {
    let (mut server, folder) = serve(&[]);
    let guest = Player::join(&server, "ann", None);
    guest.wait_for("You are a guest");
    guest.start_level();
    guest.finish_level();
    guest.wait_for("not kept");
    guest.send("qb");
    guest.wait_for("No times yet");
    assert!(!folder.path().join("data/skyhop.db").exists());

    let ann = Player::join(&server, "ann", Some(key(1)));
    ann.start_level();
    ann.finish_level();
    ann.wait_for("Saved");
    ann.send("\x03");
    ann.assert_ends(None);
    guest.send("qb");
    assert!(!line_with(&guest, &tag(1)).contains(" you"));
    guest.send("v");
    guest.wait_for("Flat: ann");
    guest.wait_for("The end");
    guest.send("q");
    guest.wait_for(&tag(1));
    guest.send("\r");
    guest.wait_for_no(&tag(1));
    guest.wait_for("ann");

    server.stop();
    let starts: Vec<_> = server.log().lines().map(|line| line[..4].to_owned()).collect();
    assert_eq!(starts, ["join", "join", "leav", "leav", "stop"]);
}

#[test]
fn taking_a_name_gives_neither_its_records_nor_its_looks() {
    let (server, _folder) = serve(&[]);
    let ann = Player::join(&server, "ann", Some(key(1)));
    ann.start_level();
    ann.finish_level();
    ann.wait_for("Saved");
    let other = Player::join(&server, "a\u{200b}n\x1bn", Some(key(2)));
    let onlooker = Player::join(&server, "bob", None);
    onlooker.wait_for(&format!("ann#{}", &tag(2)[..4]));
    other.send(&format!("{TO_THE_LEVEL}b"));
    assert!(!line_with(&other, &tag(1)).contains(" you"));
    assert!(!other.text().contains("watch your best"));
    assert!(server.log().chars().all(|letter| letter == '\n' || matches!(letter, ' '..='~')));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn menus_at_rest_cost_no_wake_ups_and_no_bytes() {
    let (server, _folder) = serve(&[]);
    let players = ["ann", "bob"].map(|name| Player::join(&server, name, None));
    players.iter().for_each(|player| player.wait_for("1 other online"));
    let received = || players.each_ref().map(|one| one.look(|seen| seen.emulator.output.len()));
    let before = received();
    eventually("the server to rest", || server.process().rests_for(Duration::from_secs(2)));
    assert_eq!(received(), before);
}

#[test]
fn ctrl_z_does_not_stop_the_server() {
    let (server, _folder) = serve(&[]);
    let ann = Player::join(&server, "ann", None);
    ann.send("\x1a\r");
    ann.wait_for("leaderboard");
    assert!(!server.process().is_stopped());
}

/// Checks how many colours the title screen has for a client with `term` and a `variable` set.
#[track_caller]
fn check_colours(server: &Server, term: &str, variable: &str, colours: u32) {
    let player = Player::with_bare_channel(server, Emulator::new(80, 24, Kind::Plain));
    run(player.channel.request_pty(false, term, 80, 24, 0, 0, &[])).unwrap();
    run(player.channel.set_env(false, variable, "1")).unwrap();
    run(player.channel.request_shell(false)).unwrap();
    player.wait_for("Settings");
    let output = player.look(|seen| String::from_utf8(seen.emulator.output.clone()).unwrap());
    let styles = output.split("\x1b[").filter_map(|sequence| sequence.split_once('m'));
    let mut codes = styles.flat_map(|(codes, _)| codes.split(';')).flat_map(str::parse::<u8>);
    let has_basic = codes.any(|code| (30..48).contains(&code));
    assert_eq!(if output.contains("8;5;") { 256 } else { 16 * u32::from(has_basic) }, colours);
}

#[test]
fn colour_comes_from_the_client() {
    let folder = server::folder_with(FLAT);
    let mut command = server::command(folder.path(), &[]);
    command.env("NO_COLOR", "1");
    let server = Server::spawn(command);
    check_colours(&server, "xterm-256color", "LANG", 256);
    check_colours(&server, "xterm", "LANG", 16);
    check_colours(&server, "xterm", "COLORTERM", 256);
    check_colours(&server, "vt100", "LANG", 0);
    check_colours(&server, "xterm-256color", "NO_COLOR", 0);
    let (server, _folder) = serve(&["--color", "always"]);
    check_colours(&server, "xterm", "NO_COLOR", 16);
}

#[test]
fn size_comes_from_the_client() {
    let (server, _folder) = serve(&[]);
    let player = Player::with_bare_channel(&server, Emulator::new(400, 120, Kind::Plain));
    let wait_for_height = |rows: usize| {
        player.wait_until(&format!("{rows} rows"), |seen| {
            let text = seen.emulator.text();
            text.contains("Settings") && text.trim_end().lines().count() == rows
        })
    };
    run(player.channel.request_pty(false, "xterm", 0, 0, 0, 0, &[])).unwrap();
    run(player.channel.request_shell(false)).unwrap();
    wait_for_height(24);
    run(player.channel.window_change(100, 30, 0, 0)).unwrap();
    wait_for_height(30);
    run(player.channel.window_change(u32::MAX, 1 << 16, 0, 0)).unwrap();
    player.wait_for("draws at most 320x100");
    wait_for_height(100);
}

#[test]
fn a_broken_map_is_logged_and_left_out() {
    let folder = server::folder_with(FLAT);
    fs::write(folder.path().join("maps/z.map"), "name: Broken\n@ Q\n###\n").unwrap();
    let server = Server::start(folder.path(), &[]);
    server.wait_for_log("error", "unknown glyph `Q`");
    server.wait_for_log("warning", "maps/z.map is left out");
    let ann = Player::join(&server, "ann", None);
    ann.start_level();
    ann.wait_for("Flat");
}

#[test]
fn a_save_that_fails_is_logged_once_and_play_goes_on() {
    let folder = server::folder_with(FLAT);
    let serve = server::command(folder.path(), &[]);
    let mut command = common::command("sh", folder.path());
    command.args(["-c", r#"ulimit -f 2 && exec "$@""#, "sh"]);
    command.arg(serve.get_program()).args(serve.get_args());
    let mut server = Server::spawn(command);
    for seed in [1, 2] {
        let player = Player::join(&server, "ann", Some(key(seed)));
        player.start_level();
        player.finish_level();
        player.wait_for("cannot save: ");
    }
    assert_eq!(server.stop().code(), Some(1));
    assert_eq!(server.log().matches("warning: cannot save").count(), 1, "{}", server.log());
}

#[test]
fn daily_and_endless_levels_are_made_on_the_server() {
    let (server, _folder) = serve(&[]);
    let ann = Player::with_command(&server, "ann", None, "daily");
    ann.wait_for("0:00.0");
    ann.send("q");
    ann.assert_ends(None);
    let bob = Player::join(&server, "bob", None);
    bob.choose("Endless");
    bob.wait_for("<3 <3 <3 #1");
}
