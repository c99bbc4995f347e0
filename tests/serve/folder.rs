//! `--maps`, as its folder changes under a running server.

use std::fs;

use crate::client::key;
use crate::player::Player;
use crate::publishing::{ALLOW, named, publish};
use crate::server::Server;
use crate::{FLAT, serve};

fn list(server: &Server) -> Player {
    let player = Player::join(server, "ann", None);
    player.choose("Play");
    player.wait_for("leaderboard");
    player
}

#[test]
fn the_list_follows_the_folder_and_keeps_its_selection() {
    let (server, folder) = serve(&["--no-campaign"]);
    let (maps, ann) = (folder.path().join("maps"), list(&server));
    assert!(!ann.text().contains("1-1"));
    fs::create_dir(maps.join("a")).unwrap();
    fs::write(maps.join("a/new.map"), named("Newer")).unwrap();
    ann.wait_for("Newer");
    ann.wait_for("> Flat");

    fs::write(maps.join("a/new.map"), "name: Broken\n@ Q\n###\n").unwrap();
    server.wait_for_log("warning", "new.map stays as it was");
    fs::write(maps.join("a/skyhop.legend"), "door: Q\n").unwrap();
    ann.wait_for("Broken");
    fs::remove_file(maps.join("level.map")).unwrap();
    ann.wait_for("> Broken");

    fs::rename(&maps, folder.path().join("old")).unwrap();
    server.wait_for_log("warning", "the levels stay as they were");
    fs::create_dir(&maps).unwrap();
    ann.wait_for("No levels");
    fs::write(maps.join("back.map"), named("Back")).unwrap();
    ann.wait_for("> Back");
}

#[test]
fn a_game_keeps_the_map_that_it_began_with() {
    let (server, folder) = serve(&["--no-campaign"]);
    let (file, onlooker) = (folder.path().join("maps/level.map"), list(&server));
    let players = ["bob", "cat"].map(|name| Player::join(&server, name, None));
    players.iter().for_each(Player::start_level);
    fs::write(&file, "name: Walled\n..X..\n@.X.D\n#####\n").unwrap();
    onlooker.wait_for("Walled");
    players[0].finish_level();
    fs::remove_file(&file).unwrap();
    onlooker.wait_for("No levels");
    players[1].finish_level();
    players[1].send("q");
    players[1].wait_for("No levels");
    players[1].send("\r\x03");
    players[1].assert_ends(None);
}

#[test]
fn a_server_may_have_only_what_is_published() {
    let folder = tempfile::tempdir().unwrap();
    let command = |options: &[&str]| {
        let mut command = crate::common::command(crate::common::SKYHOP, folder.path());
        command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir", "data", "--no-campaign"]);
        command.args(options);
        command
    };
    let idle = command(&[]).output().unwrap();
    assert!(String::from_utf8_lossy(&idle.stderr).contains("nothing to play"));
    assert_eq!(idle.status.code(), Some(2));

    let server = Server::spawn(command(&[ALLOW]));
    publish(&server, 1, FLAT);
    let ann = Player::join(&server, "ann", Some(key(2)));
    ann.choose("Community");
    ann.send("\r");
    ann.wait_for("0:00");
    ann.finish_level();
}
