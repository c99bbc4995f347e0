//! The real binary, serving on a free port of loopback from a scratch folder.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use rustix::process::Signal;
use tempfile::TempDir;

use crate::common::{self, Process, SKYHOP, poll};

/// From the title screen, these keys select the last level, which is the one in the folder.
pub const TO_THE_LEVEL: &str = "\r\x1b[F";
pub const RIGHT: &str = "\x1b[C";

/// The keys that go down the menu on `screen` to `entry`, and open it.
pub fn keys_to_choose(screen: &str, entry: &str) -> String {
    let is_selected =
        |line: &str| line.split('|').skip(1).any(|it| it.trim_start().starts_with("> "));
    let mut below = screen.lines().skip_while(|line| !is_selected(line));
    "\x1b[B".repeat(below.position(|line| line.contains(entry)).unwrap()) + "\r"
}

/// A folder whose `maps` has `map` in it.
pub fn folder_with(map: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/level.map"), map).unwrap();
    folder
}

/// The command that serves `folder`, with more `options`.
pub fn command(folder: &Path, options: &[&str]) -> Command {
    let mut command = common::command(SKYHOP, folder);
    command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir", "data", "--maps", "maps"]);
    command.args(options);
    command
}

/// Dropping it kills the server.
pub struct Server {
    pub address: SocketAddr,
    /// What it printed on starting.
    pub greeting: String,
    child: Child,
    log: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(folder: &Path, options: &[&str]) -> Server {
        Server::spawn(command(folder, options))
    }

    pub fn spawn(mut command: Command) -> Server {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let log = Arc::new(Mutex::new(String::new()));
        let (errors, kept) = (BufReader::new(child.stderr.take().unwrap()), log.clone());
        let reader = thread::spawn(move || {
            errors.lines().for_each(|line| *kept.lock().unwrap() += &(line.unwrap() + "\n"));
        });
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let greeting: String = lines.take(2).map(|line| line.unwrap() + "\n").collect();
        let Some(address) = greeting.split([' ', ',']).find_map(|word| word.parse().ok()) else {
            _ = (child.kill(), child.wait(), reader.join());
            panic!("the server did not start: {greeting}{}", log.lock().unwrap());
        };
        Server { address, greeting, child, log, reader: Some(reader) }
    }

    pub fn process(&self) -> Process {
        Process(self.child.id())
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    /// Waits for a line of the log that starts with `start` and has `part` in it.
    #[track_caller]
    pub fn wait_for_log(&self, start: &str, part: &str) {
        let is_wanted = |line: &str| line.starts_with(start) && line.contains(part);
        let found = poll(|| self.log().lines().any(is_wanted).then_some(()));
        assert!(found.is_some(), "no {start:?} with {part:?} in the log:\n{}", self.log());
    }

    /// Sends SIGTERM, and waits for the exit and the whole log.
    pub fn stop(&mut self) -> ExitStatus {
        self.process().signal(Signal::TERM);
        let status = poll(|| self.child.try_wait().unwrap()).expect("the server does not stop");
        self.reader.take().unwrap().join().unwrap();
        status
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}
