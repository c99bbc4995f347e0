//! Whatever an SSH client sends in place of a shell command is refused, or means what its words
//! say. What goes on to a screen, the log or the database is fit for it.

#![no_main]

// The server keeps its parser private, so the file is compiled here too. No socket is opened.
#[path = "../../src/host/server/command.rs"]
#[allow(dead_code)]
mod command;

use command::{Command, Destination, Errand, Suspect};
use skyhop::app::{LONGEST_NAME, plain_name};
use skyhop::store;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(command) = Command::parse(&String::from_utf8_lossy(bytes)) else { return };
    assert_eq!(Command::parse(&spell(&command)).as_ref(), Some(&command));
    match command {
        Command::Game(Destination::Race(Some(room))) => {
            let name = plain_name(&room, LONGEST_NAME).unwrap_or_default();
            assert!(name.len() <= LONGEST_NAME && is_visible(&name));
        }
        Command::Errand(Errand::Bar { suspect: Suspect::Fingerprint(key), .. }) => {
            assert!(is_visible(&key));
        }
        _ => {}
    }
});

fn spell(command: &Command) -> String {
    match command {
        Command::Game(Destination::Title) => unreachable!("only a client with no command goes there"),
        Command::Game(Destination::Daily) => "daily".to_owned(),
        Command::Game(Destination::Race(room)) => format!("race {}", room.as_deref().unwrap_or("")),
        Command::Game(Destination::Published(id)) => format!("play {id}"),
        Command::Errand(Errand::Publish) => "publish".to_owned(),
        Command::Errand(Errand::Levels(search)) => format!("levels {search}"),
        Command::Errand(Errand::Get(id)) => format!("get {id}"),
        Command::Errand(Errand::Remove(id)) => format!("remove {id}"),
        Command::Errand(Errand::Bar { suspect, is_barred }) => {
            let verb = if *is_barred { "bar" } else { "unbar" };
            match suspect {
                Suspect::AuthorOf(id) => format!("{verb} {id}"),
                Suspect::Fingerprint(key) => format!("{verb} {key}"),
            }
        }
    }
}

fn is_visible(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic())
}
