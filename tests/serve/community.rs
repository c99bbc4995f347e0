//! The Community screen.

use crate::client::key;
use crate::player::Player;
use crate::publishing::{ALLOW, named, publish};
use crate::serve;
use crate::server::{RIGHT, Server};

pub fn browse(server: &Server, user: &str, seed: Option<u8>) -> Player {
    let player = Player::join(server, user, seed.map(key));
    player.choose("Community");
    player.wait_for("[New]");
    player
}

/// Waits until the selected line has these `words` in it, in order.
#[track_caller]
pub fn wait_for_selected(player: &Player, words: &[&str]) {
    player.wait_until(&format!("{words:?} to be selected"), |seen| {
        seen.emulator.text().lines().filter(|line| line.starts_with(" > ")).any(|line| {
            let mut found = line.split_whitespace();
            words.iter().all(|word| found.any(|found| found == *word))
        })
    });
}

#[test]
fn a_level_is_found_finished_and_liked_once() {
    let (server, _folder) = serve(&[ALLOW]);
    for name in ["Alpha", "Beta", "Gamma"] {
        publish(&server, 1, named(name));
    }
    let bob = browse(&server, "bob", Some(2));
    bob.send("/bet\r\r");
    bob.wait_for_no("[New]");
    bob.finish_level();
    bob.wait_for("Saved");
    bob.choose("Like this level");
    bob.wait_for("You like this level");
    bob.send("\rq");
    wait_for_selected(&bob, &["*", "Beta", "user1", "1", "100%", "1+"]);
    bob.send("b");
    bob.wait_for("1 bob");

    let again = browse(&server, "robert", Some(2));
    again.send(RIGHT);
    wait_for_selected(&again, &["Beta", "1+"]);
    again.send("+");
    wait_for_selected(&again, &["Beta", "100%", "0"]);

    let guest = browse(&server, "cat", None);
    guest.send("+");
    guest.wait_for("connect with an SSH key");
}

#[test]
fn a_long_list_is_paged_and_its_selection_keeps_to_its_level() {
    let (server, folder) = serve(&[ALLOW]);
    publish(&server, 1, named("First"));
    let copy = "WITH RECURSIVE ids(n) AS (SELECT 2 UNION SELECT n + 1 FROM ids WHERE n < 700)
        INSERT INTO published SELECT n, 'key x', 'x', 'Copy', 'copy', level, 0, 0, 0 FROM ids, published;
        INSERT INTO published_files SELECT published.id, bytes FROM published, published_files
        WHERE published.id > 1";
    let database = rusqlite::Connection::open(folder.path().join("data/skyhop.db")).unwrap();
    database.execute_batch(copy).unwrap();
    assert_eq!(crate::publishing::ssh(&server, 1, "levels", "").text().lines().count(), 701);

    let ann = browse(&server, "ann", Some(1));
    ann.wait_for("1 of 700");
    ann.send("\x1b[F");
    wait_for_selected(&ann, &["1", "First"]);
    publish(&server, 2, named("Latest"));
    ann.send("+");
    ann.wait_for("701 of 701");
    wait_for_selected(&ann, &["First", "1+"]);
    ann.send("xn");
    ann.send("xy");
    ann.wait_for("700 of 700");
    wait_for_selected(&ann, &["2", "Copy"]);
    assert!(!ann.text().contains("remove"));
}
