//! No input is known to make the game panic, so this test takes over a terminal with the game's
//! own code, in a copy of itself, and panics there.

#[allow(dead_code, reason = "only taking over and waiting are used")]
#[path = "../../../src/host/tty/mod.rs"]
mod tty;

use super::check_end;
use crate::common::{Pty, Scratch};
use crate::term;

/// Set for the copy, to the thread that is to panic.
const PANICKING: &str = "SKYHOP_TEST_PANICKING";

#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    if let Ok(thread) = std::env::var(PANICKING) {
        return panic_on(&thread);
    }
    let (scratch, this) = (Scratch::new(), std::env::current_exe().unwrap());
    for (thread, code) in [("this", 101), ("another", 0)] {
        let mut command = scratch.command(this.to_str().unwrap(), &["panics::", "--nocapture"]);
        command.env(PANICKING, thread).env("RUST_BACKTRACE", "0");
        let mut copy = Pty::spawn(command);
        check_end(&mut copy, code);
        let entered = term::modes::ENTER;
        assert!(copy.output().windows(entered.len()).any(|bytes| bytes == entered));
        assert!(copy.text().contains("on purpose"), "{}", copy.text());
    }
}

fn panic_on(thread: &str) {
    let mut tty = tty::Tty::open().unwrap();
    assert!(thread == "another", "on purpose");
    let panicking = std::thread::spawn(|| panic!("on purpose"));
    // Nothing else wakes a game at rest.
    while tty.wait(None).unwrap() != tty::TtyEvent::Stop {}
    panicking.join().unwrap_err();
}
