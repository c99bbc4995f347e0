//! What a terminal has sent, summed up so that a server need not decode it again.

use std::time::Instant;

use crate::term::Input;

/// The signs of life from one terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    /// When the player last did something. A terminal's own answers do not count.
    pub last_used: Instant,
    /// How many key events have come. Mouse reports are not typing, and are not counted.
    pub keys: u64,
    /// Whether the terminal answers when it is asked how much it has shown.
    pub answers: bool,
}

impl Activity {
    /// That of a game which begins at `now`.
    pub fn new(now: Instant) -> Self {
        Activity { last_used: now, keys: 0, answers: false }
    }

    pub(super) fn note(&mut self, now: Instant, input: &Input) {
        match input {
            Input::Key(_) => (self.last_used, self.keys) = (now, self.keys + 1),
            Input::Mouse(_) => self.last_used = now,
            Input::Acknowledged => self.answers = true,
            Input::Focus(_) | Input::Attributes => {}
        }
    }
}
