//! Racing over real connections, and coming back after one has dropped. The rules of a room are
//! tested on a made-up clock, in `tests/app/races.rs`.

use crate::client::key;
use crate::common::eventually;
use crate::community::{browse, wait_for_selected};
use crate::player::Player;
use crate::publishing::{ALLOW, publish};
use crate::serve;
use crate::server::{self, RIGHT, Server};

const LONG: &str = "name: Long\n@.............................D\n###############################\n";

fn enter(server: &Server, name: &str, seed: Option<u8>) -> Player {
    let player = Player::with_command(server, name, seed.map(key), "race friday");
    player.wait_for("Room friday");
    player
}

/// The lines of the podium's table.
fn standings(player: &Player) -> Vec<String> {
    let text = player.text();
    let table =
        text.lines().filter_map(|line| line.split('|').find(|part| part.contains(" points")));
    table.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn three_run_a_cup_in_which_one_drops_and_returns_and_all_see_the_same_standings() {
    let (server, _folder) = serve(&["--no-campaign"]);
    let [ann, bob, cat] = [("ann", Some(1)), ("bob", Some(2)), ("cat", None)]
        .map(|(name, seed)| enter(&server, name, seed));
    ann.wait_for("cat (guest)");
    ann.wait_for(&format!("ssh -t -p {} 127.0.0.1 race friday", server.address.port()));
    [&ann, &bob, &cat].iter().for_each(|player| player.send("\r"));
    bob.wait_for("race 1 of 3");
    drop(bob);
    server.wait_for_log("leave", "bob");
    let bob = Player::ask_for_shell(&server, "bob", Some(key(2)));
    bob.wait_for("race 1 of 3");

    let all = [&ann, &bob, &cat];
    let run_until = |text: &str| {
        ann.run_until(|| {
            [&bob, &cat].iter().for_each(|player| player.send(RIGHT));
            ann.text().contains(text)
        });
    };
    for round in [1, 2] {
        run_until(&format!("Race {round} of 3"));
        all.iter().for_each(|player| player.send("\r"));
    }
    run_until("wins the cup");
    all.iter().for_each(|player| player.wait_for("rematch"));
    let seen = all.map(standings);
    assert!(seen[0].len() == 3 && seen.iter().all(|table| *table == seen[0]), "{seen:#?}");
    // Third place is worth 6, so each has finished all three races.
    let points =
        |line: &String| line.split_whitespace().nth_back(1).unwrap().parse::<u32>().unwrap();
    assert!(seen[0].iter().all(|line| points(line) >= 18), "{seen:#?}");
}

#[test]
fn a_published_level_is_raced_and_its_board_has_both_finishes() {
    let (server, _folder) = serve(&["--no-campaign", ALLOW]);
    let id = publish(&server, 3, "name: Sprint\n@....D\n######\n");
    let [ann, bob] = [("ann", 1), ("bob", 2)].map(|(name, seed)| enter(&server, name, Some(seed)));
    ann.wait_for("bob");
    ann.send(RIGHT);
    bob.wait_for("community levels");
    [&ann, &bob].iter().for_each(|player| player.send("\r"));
    bob.wait_for("Sprint");
    ann.run_until(|| {
        bob.send(RIGHT);
        ann.text().contains("Race 1 of 3")
    });
    let cat = browse(&server, "cat", None);
    wait_for_selected(&cat, &[&id, "Sprint"]);
    cat.send("b");
    ["ann", "bob"].iter().for_each(|name| cat.wait_for(name));
}

fn in_mid_level() -> (Server, tempfile::TempDir, Player) {
    let folder = server::folder_with(&LONG.replace('D', "XD").replace("@", "@o"));
    let server = Server::start(folder.path(), &[]);
    let ann = Player::join(&server, "ann", Some(key(1)));
    ann.start_level();
    ann.run_until(|| ann.text().contains("1/1"));
    (server, folder, ann)
}

#[test]
fn a_key_comes_back_to_its_paused_level_and_no_other_does() {
    let (server, _folder, ann) = in_mid_level();
    drop(ann);
    server.wait_for_log("leave", "ann");
    Player::join(&server, "ann", Some(key(2)));
    let ann = Player::ask_for_shell(&server, "ann", Some(key(1)));
    ann.wait_for("1/1");
    ann.wait_for("Paused");
    ann.send("\x03");
    ann.assert_ends(None);
    Player::join(&server, "ann", Some(key(1)));
}

#[test]
fn the_same_command_comes_back_to_the_same_game() {
    let (server, _folder) = serve(&[]);
    let connect =
        |name, seed, command| Player::with_command(&server, name, Some(key(seed)), command);
    let ann = connect("ann", 1, "daily");
    ann.wait_for("0:00.0");
    ann.send(" ");
    ann.wait_for_no("0:00.0");
    let bob = connect("bob", 2, "race Fri!day");
    bob.wait_for("Room friday");
    bob.send("\r");
    bob.wait_for("race 1 of 3");
    drop((ann, bob));
    for (name, seed, command) in [("ann", 1, "daily"), ("bob", 2, "race Fri!day")] {
        server.wait_for_log("leave", name);
        connect(name, seed, command).wait_for("Welcome back");
    }
}

#[test]
fn a_connection_that_has_gone_silent_gives_its_game_to_the_next() {
    let (server, _folder, ann) = in_mid_level();
    let _silence = ann.stall();
    // On a slow machine the server may give up waiting to find out. The next try then finds it.
    eventually("the game to come back", || {
        let again = Player::ask_for_shell(&server, "ann", Some(key(1)));
        let has = |text| again.text().contains(text);
        eventually("a first screen", || has("Settings") || has("1/1"));
        has("1/1")
    });
}

#[test]
fn others_are_watched_joined_and_ranked_and_a_beaten_record_is_told_once() {
    let (server, folder) = serve(&["--no-campaign"]);
    let ann = Player::join(&server, "ann", Some(key(1)));
    ann.start_level();
    ann.send(" ");
    let bob = Player::join(&server, "bob", Some(key(2)));
    bob.choose("Players");
    bob.wait_for("v watch");
    bob.wait_for("Flat");
    bob.send("v");
    bob.wait_for("Watching ann");
    bob.send("\r");
    bob.finish_level();
    bob.wait_for("You are 1st of 1");
    bob.send("\x03");
    bob.assert_ends(None);

    // However slow bob was, this is quicker.
    let database = rusqlite::Connection::open(folder.path().join("data/skyhop.db")).unwrap();
    database.execute_batch("UPDATE records SET ticks = 999999").unwrap();
    ann.finish_level();
    ann.wait_for("You are 1st of 2");
    let bob = Player::ask_for_shell(&server, "bob", Some(key(2)));
    bob.wait_for("Your record was beaten: Flat, by ann");
    let count = |row: &rusqlite::Row| row.get::<_, u32>(0);
    eventually("it to be forgotten", || {
        database.query_one("SELECT count(*) FROM beaten", [], count) == Ok(0)
    });
    bob.choose("Players");
    bob.send("\t");
    bob.wait_for("9 points you");
}
