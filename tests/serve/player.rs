//! A library client with a terminal emulator, for tests that are not themselves `async`.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use russh::client::Msg;
use russh::keys::PrivateKey;
use russh::{Channel, ChannelMsg, ChannelWriteHalf};
use tokio::runtime::Runtime;
use tokio::sync::OwnedMutexGuard;
use tokio::task::JoinHandle;

use crate::client::{self, Connection};
use crate::common::{Emulator, Kind, PATIENCE, poll};
use crate::server::{RIGHT, Server, TO_THE_LEVEL, keys_to_choose};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[track_caller]
pub fn run<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(async { tokio::time::timeout(PATIENCE, future).await }).expect("no answer")
}

pub fn log_in(server: &Server, user: &str, key: Option<PrivateKey>) -> Option<Connection> {
    run(client::log_in(server.address, user, key))
}

/// Dropping it hangs up.
pub struct Player {
    pub connection: Connection,
    pub channel: Arc<ChannelWriteHalf<Msg>>,
    seen: Arc<Mutex<Seen>>,
    /// Nothing is read while this is held.
    tap: Arc<tokio::sync::Mutex<()>>,
    reader: JoinHandle<()>,
}

pub struct Seen {
    pub emulator: Emulator,
    /// What came on standard error.
    pub message: String,
    /// Whether a mode of the game's was set when it came.
    pub was_message_hidden: bool,
    pub failures: usize,
    pub status: Option<u32>,
    pub is_closed: bool,
}

impl Player {
    /// A player at the title screen.
    pub fn join(server: &Server, user: &str, key: Option<PrivateKey>) -> Player {
        let player = Player::ask_for_shell(server, user, key);
        player.wait_for("Settings");
        player
    }

    pub fn ask_for_shell(server: &Server, user: &str, key: Option<PrivateKey>) -> Player {
        let connection = log_in(server, user, key).expect("the login was refused");
        let channel = run(client::shell(&connection));
        Player::on(connection, channel, Emulator::new(80, 24, Kind::Plain))
    }

    /// As `ssh -t HOST WORDS` is.
    pub fn with_command(
        server: &Server,
        user: &str,
        key: Option<PrivateKey>,
        words: &str,
    ) -> Player {
        let connection = log_in(server, user, key).expect("the login was refused");
        let channel = run(client::command(&connection, words));
        Player::on(connection, channel, Emulator::new(80, 24, Kind::Plain))
    }

    /// A guest with an open channel, on which nothing has been asked for.
    pub fn with_bare_channel(server: &Server, emulator: Emulator) -> Player {
        let connection = log_in(server, "ann", None).unwrap();
        let channel = run(connection.channel_open_session()).unwrap();
        Player::on(connection, channel, emulator)
    }

    pub fn on(connection: Connection, channel: Channel<Msg>, emulator: Emulator) -> Player {
        let (mut messages, channel) = channel.split();
        let seen = Seen {
            emulator,
            message: String::new(),
            was_message_hidden: false,
            failures: 0,
            status: None,
            is_closed: false,
        };
        let (channel, seen) = (Arc::new(channel), Arc::new(Mutex::new(seen)));
        let tap = Arc::new(tokio::sync::Mutex::new(()));
        let shared = (channel.clone(), seen.clone(), tap.clone());
        let reader = RUNTIME.spawn(async move {
            let (channel, seen, tap) = shared;
            while let Some(message) = messages.wait().await {
                drop(tap.lock().await);
                let (answers, channel) = (seen.lock().unwrap().take(message), channel.clone());
                if !answers.is_empty() {
                    tokio::spawn(async move { channel.data_bytes(answers).await });
                }
            }
            seen.lock().unwrap().is_closed = true;
        });
        Player { connection, channel, seen, tap, reader }
    }

    pub fn send(&self, keys: &str) {
        run(self.channel.data_bytes(keys.to_owned())).unwrap();
    }

    pub fn look<T>(&self, look: impl FnOnce(&Seen) -> T) -> T {
        look(&self.seen.lock().unwrap())
    }

    pub fn text(&self) -> String {
        self.look(|seen| seen.emulator.text())
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Seen) -> bool) {
        let is_so = |seen: &Seen| !seen.emulator.is_mid_frame() && holds(seen);
        let found = poll(|| self.look(is_so).then_some(()));
        assert!(found.is_some(), "waited in vain for {what}:\n{}", self.text());
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |seen| seen.emulator.text().contains(text));
    }

    #[track_caller]
    pub fn wait_for_no(&self, text: &str) {
        self.wait_until(&format!("{text} to go"), |seen| !seen.emulator.text().contains(text));
    }

    /// Goes down the title screen's menu to `entry`, and opens it.
    #[track_caller]
    pub fn choose(&self, entry: &str) {
        self.wait_for(entry);
        self.send(&keys_to_choose(&self.text(), entry));
    }

    /// From the title screen, starts the test's own level.
    #[track_caller]
    pub fn start_level(&self) {
        self.send(&format!("{TO_THE_LEVEL}\r"));
        self.wait_for("0:0");
        self.wait_for_no("leaderboard");
    }

    /// Holds right until `is_there`.
    #[track_caller]
    pub fn run_until(&self, mut is_there: impl FnMut() -> bool) {
        let arrived = poll(|| {
            self.send(RIGHT);
            std::thread::sleep(Duration::from_millis(30));
            is_there().then_some(())
        });
        assert!(arrived.is_some(), "ran in vain:\n{}", self.text());
    }

    #[track_caller]
    pub fn finish_level(&self) {
        self.run_until(|| self.text().contains("Level complete"));
    }

    /// Reads nothing until the result is dropped.
    pub fn stall(&self) -> OwnedMutexGuard<()> {
        run(self.tap.clone().lock_owned())
    }

    /// Asserts that the channel ends with the terminal restored: with status 1 and a message that
    /// has `reason` in it, or with neither.
    #[track_caller]
    pub fn assert_ends(&self, reason: Option<&str>) {
        self.wait_until("the end", |seen| seen.is_closed);
        let seen = self.seen.lock().unwrap();
        assert_eq!(seen.emulator.modes_left_set(), [""; 0]);
        assert!(!seen.was_message_hidden);
        let is_told = reason.map_or(seen.message.is_empty(), |part| seen.message.contains(part));
        assert!(is_told, "the message is {:?}", seen.message);
        assert_eq!(seen.status, Some(reason.is_some().into()));
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.reader.abort();
        let hang_up = self.connection.disconnect(russh::Disconnect::ByApplication, "", "");
        _ = RUNTIME.block_on(async { tokio::time::timeout(Duration::from_secs(1), hang_up).await });
    }
}

impl Seen {
    /// Gives the terminal's answers.
    fn take(&mut self, message: ChannelMsg) -> Vec<u8> {
        match message {
            ChannelMsg::Data { data } => return self.emulator.feed(&data),
            ChannelMsg::ExtendedData { data, .. } => {
                self.message += &String::from_utf8_lossy(&data);
                self.was_message_hidden |= !self.emulator.modes_left_set().is_empty();
            }
            ChannelMsg::ExitStatus { exit_status } => self.status = Some(exit_status),
            ChannelMsg::Failure => self.failures += 1,
            _ => {}
        }
        Vec::new()
    }
}
