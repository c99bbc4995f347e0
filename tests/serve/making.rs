//! The editor over SSH.

use crate::client::key;
use crate::common::eventually;
use crate::community::{browse, wait_for_selected};
use crate::player::Player;
use crate::publishing::{ALLOW, ssh};
use crate::serve;
use crate::server::{RIGHT, Server};

const SAVE: &str = "\x13";
const PUBLISH: &str = "\x1b[<0;76;1M\x1b[<0;76;1m";

fn make(server: &Server) -> Player {
    let author = Player::join(server, "ann", Some(key(1)));
    author.choose("Make");
    author.wait_for("New level");
    author
}

fn begin(server: &Server) -> Player {
    let author = make(server);
    author.send("\r");
    author.wait_for("Finishable");
    author
}

fn reopen(server: &Server) -> Player {
    let author = make(server);
    author.wait_for("My Level 1");
    author.send("\x1b[B\r");
    author.wait_for("[Pencil]");
    author
}

#[test]
fn one_draws_and_publishes_and_another_finds_finishes_and_likes() {
    let (server, _folder) = serve(&[ALLOW]);
    let ann = begin(&server);
    ann.send(&format!("{RIGHT}{RIGHT}ooo\x05\x15Coin Row\r"));
    ann.wait_for("unsaved");
    ann.send(PUBLISH);
    ann.wait_for("Publish \"Coin Row\"");
    ann.send("\r");
    ann.wait_for("It is level 1.");
    assert!(ssh(&server, 2, "get 1", "").text().contains(".@.ooo."));

    let bob = browse(&server, "bob", Some(2));
    bob.send("/coin\r\r");
    bob.wait_for_no("[New]");
    bob.finish_level();
    bob.wait_for("Saved");
    bob.send("q");
    wait_for_selected(&bob, &["Coin", "Row", "ann", "1", "100%", "0"]);
    bob.send("+");
    wait_for_selected(&bob, &["Coin", "Row", "1+"]);
}

#[test]
fn a_level_that_cannot_be_finished_is_not_published() {
    let (server, _folder) = serve(&[ALLOW]);
    let ann = begin(&server);
    ann.send(&format!("\x1b[B{RIGHT}{}", " ".repeat(14)));
    ann.wait_for("Impossible");
    ann.send(&format!("{PUBLISH}\r"));
    ann.wait_for("Not published");
}

#[test]
fn unsaved_work_survives_a_dropped_connection() {
    let (server, _folder) = serve(&[ALLOW]);
    let ann = begin(&server);
    ann.send(&format!("{RIGHT}?Half a thou"));
    ann.wait_for("Half a thou");
    drop(ann);
    server.wait_for_log("leave", "ann");
    let ann = reopen(&server);
    ann.wait_for("Your unsaved work is back");
    ann.send(RIGHT);
    ann.wait_for("words: Half a thou");
}

#[test]
fn a_draft_that_another_connection_has_saved_is_asked_about() {
    let (server, _folder) = serve(&[ALLOW]);
    let (first, second) = (begin(&server), reopen(&server));
    second.send(&format!("{RIGHT}o{SAVE}"));
    second.wait_for("Saved ");
    first.send(&format!("{RIGHT}x{SAVE}"));
    first.wait_for("Overwrite it");
}

#[test]
fn of_two_saves_of_a_draft_in_one_instant_one_is_asked_about() {
    let (server, _folder) = serve(&[ALLOW]);
    drop(begin(&server));
    for glyphs in [["o", "x"], ["^", "s"], ["!", "="]] {
        let both = glyphs.map(|glyph| {
            let author = reopen(&server);
            author.send(&format!("{RIGHT}{RIGHT}{glyph}"));
            author.wait_for("unsaved");
            author
        });
        both.iter().for_each(|author| author.send(SAVE));
        let count = |words| both.iter().filter(|author| author.text().contains(words)).count();
        eventually("both answers", || count("Saved ") + count("Overwrite it") == 2);
        assert_eq!(count("Saved "), 1);
        let asked = both.iter().find(|author| author.text().contains("Overwrite it")).unwrap();
        asked.send("\x1b[B\r");
        asked.wait_for("Saved ");
    }
}

#[test]
fn unsaved_work_is_kept_though_another_connection_has_saved_since() {
    let (server, _folder) = serve(&[ALLOW]);
    let (first, second) = (begin(&server), reopen(&server));
    first.send(&format!("{RIGHT}?Mine\r"));
    first.wait_for("words: Mine");
    second.send(&format!("{RIGHT}o{SAVE}"));
    second.wait_for("Saved ");
    drop(first);
    server.wait_for_log("leave", "ann");
    let again = reopen(&server);
    again.send(RIGHT);
    again.wait_for("words: Mine");
}

#[test]
fn only_those_who_may_keep_drafts_are_offered_make() {
    for (options, seed) in [(&[ALLOW][..], None), (&[], Some(1))] {
        let (server, _folder) = serve(options);
        assert!(!Player::join(&server, "ann", seed.map(key)).text().contains("Make"));
    }
}
