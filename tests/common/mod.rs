//! Runs real programs in a terminal, for the tests and the benchmarks.

#![allow(dead_code, unused_imports, reason = "each test and benchmark uses its own part")]

mod emulator;
mod process;
mod pty;
mod scratch;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

pub use emulator::{Emulator, Kind};
pub use process::Process;
pub use pty::{Pty, Terminal};
pub use scratch::Scratch;

/// The binary under test.
pub const SKYHOP: &str = env!("CARGO_BIN_EXE_skyhop");

/// How long anything is waited for. Only a failure takes this long, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Any program, working in `folder`. Whatever it starts keeps its data there, and sees a
/// terminal of 256 colours.
pub fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("XDG_DATA_HOME", folder).env("TERM", "xterm-256color");
    for name in ["NO_COLOR", "COLORTERM", "TMUX", "SSH_AUTH_SOCK"] {
        command.env_remove(name);
    }
    command
}

/// Asks again and again until there is an answer, or gives `None` when patience runs out.
pub fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(answer) = ask() {
            return Some(answer);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    None
}

/// Waits until `holds`, and fails with `what` if it never does.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    assert!(poll(|| holds().then_some(())).is_some(), "waited in vain for {what}");
}
