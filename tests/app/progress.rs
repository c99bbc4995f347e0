//! Records and settings, with a real store.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use skyhop::app::{Notice, Request, Setup, Start};
use skyhop::store::{PlayerId, Reply, Store, StoreError};

use crate::player::*;
use crate::screens::{LONG, two_levels, win};

/// Stands where a host would, and answers only when told to.
pub struct Host {
    store: Store,
    player: PlayerId,
    name: &'static str,
    answers: (Sender<Answer>, Receiver<Answer>),
}

type Answer = Result<Reply, StoreError>;

impl Host {
    pub fn new(folder: &Path, name: &'static str) -> Self {
        Host {
            store: Store::open(folder.to_owned()),
            player: PlayerId::Key(format!("SHA256:{name}KEY")),
            name,
            answers: mpsc::channel(),
        }
    }

    pub fn start(&self, setup: Setup) -> Player {
        let (sender, profile) = mpsc::channel();
        self.store.load_profile(&self.player, move |profile| sender.send(profile).unwrap());
        let profile = profile.recv().unwrap();
        Player::new(Setup { player: Some(self.player.clone()), profile, ..setup })
    }

    pub fn answer<'a>(&self, player: &'a mut Player) -> &'a mut Player {
        for request in player.app.take_requests().collect::<Vec<_>>() {
            if let Request::Compute(work) = request {
                work.run();
                player.app.notify(player.now(), Notice::Computed);
            } else if let Request::Store(job) = request {
                let sender = self.answers.0.clone();
                self.store.submit(&self.player, self.name, job, move |it| _ = sender.send(it));
            }
        }
        self.store.flush();
        for answer in self.answers.1.try_iter() {
            player.app.notify(player.now(), Notice::Stored(answer));
        }
        player.look()
    }
}

pub fn host() -> (tempfile::TempDir, Host) {
    let folder = tempfile::tempdir().unwrap();
    let host = Host::new(folder.path(), "ada");
    (folder, host)
}

#[test]
fn a_result_is_shown_as_saved_only_once_it_is() {
    let (_folder, host) = host();
    let mut player = host.start(playing(LONG));
    host.answer(win(&mut player).sees("Saving...")).sees("Saved");
}

#[test]
fn a_record_follows_the_grid_and_not_the_name() {
    let (_folder, host) = host();
    host.answer(win(&mut host.start(playing(LONG))));
    host.start(playing(&LONG.replace("name: Long", "// A note.\nname: Other"))).sees("best 0:04");
    host.answer(win(host.start(playing(&LONG.replace("@..", "@.o"))).does_not_see("best")));
    host.start(playing(LONG)).sees("best 0:04");
}

#[test]
fn the_best_run_comes_back_as_a_ghost_and_can_be_watched() {
    let (_folder, host) = host();
    host.answer(win(&mut host.start(playing(LONG))));
    let figures = |player: &mut Player| {
        host.answer(player.send(DOWN).wait(300)).wait(900).screen().matches("(oo").count()
    };
    assert_eq!(figures(&mut host.start(playing(LONG))), 2);

    let mut player = host.start(two_levels(Start::Levels));
    host.answer(player.send("jv")).sees("Long: your best").wait(8000).sees("The end");
    host.answer(player.send("qq")).app.quit();

    let mut player = host.start(playing(LONG));
    host.answer(player.send("pjj\rjjjjj\r").sees("< off >"));
    assert_eq!(figures(&mut host.start(playing(LONG))), 1);
}

#[test]
fn a_failed_save_is_reported_and_made_up_for_with_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("data");
    let host = Host::new(&blocked, "ada");
    let mut player = host.start(two_levels(Start::Levels));
    std::fs::write(&blocked, "a file where the folder should be").unwrap();
    host.answer(win(player.send(ENTER))).sees("cannot save").does_not_see("Saved");

    std::fs::remove_file(&blocked).unwrap();
    host.answer(win(player.send(ENTER).sees("cannot save"))).sees("Saved");
    host.start(two_levels(Start::Levels)).sees("$1/1 gold");
}

#[test]
fn a_failed_save_is_tried_once_more_on_leaving() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("data");
    let host = Host::new(&blocked, "ada");
    let mut player = host.start(playing(LONG));
    std::fs::write(&blocked, "a file where the folder should be").unwrap();
    host.answer(win(&mut player)).sees("cannot save");
    std::fs::remove_file(&blocked).unwrap();
    host.answer(player.send("\x03"));
    host.start(playing(LONG)).sees("best 0:04");
}

#[test]
fn a_board_that_cannot_be_loaded_does_not_say_that_saving_has_stopped() {
    let (folder, host) = host();
    let mut player = host.start(Setup { name: Some("ada".into()), ..two_levels(Start::Levels) });
    std::fs::write(folder.path().join("skyhop.db"), "not a database ".repeat(500)).unwrap();
    host.answer(player.send("b")).sees("cannot load");
    player.send("q\r").wait(10_000).does_not_see("cannot");
}

#[test]
fn a_damaged_database_is_reported_and_the_game_plays_on() {
    let (folder, host) = host();
    std::fs::write(folder.path().join("skyhop.db"), "not a database ".repeat(500)).unwrap();
    win(host
        .start(two_levels(Start::Title))
        .wait(10_000)
        .sees("the database is damaged")
        .send("\r\r"));
}

#[test]
fn an_entry_of_a_board_can_be_watched_and_raced() {
    let (folder, ada) = host();
    ada.answer(win(&mut ada.start(playing(LONG))));
    let bob = Host::new(folder.path(), "bob");
    let mut player = bob.start(Setup { name: Some("bob".into()), ..two_levels(Start::Levels) });
    bob.answer(player.send("jb")).sees("1 ada").sees("adaKEY").does_not_see(" you ");
    bob.answer(player.send("v")).sees("Long: ada").send("q").sees("adaKEY");
    bob.answer(player.send(ENTER)).wait(1200).sees("ada");
    bob.answer(win(&mut player)).send("kk\r");
    bob.answer(&mut player).sees("2 bob").sees(" you ");
    bob.answer(player.send(ENTER)).wait(100).send("q").sees("Levels");
}
