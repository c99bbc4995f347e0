//! Gives a terminal back to the shell, with its modes undone and no input left unread.

use std::time::{Duration, Instant};

use super::{Decoder, Input, modes};

/// Terminals answer in order, so once this is answered, nothing that the game caused is still to come.
const LAST_QUERY: &[u8] = b"\x1b[c";
/// How long to wait for a terminal that has answered before, which may be behind a slow link.
const LONG_WAIT: Duration = Duration::from_secs(2);
/// How long to wait for one that has never answered, and probably never will.
const SHORT_WAIT: Duration = Duration::from_millis(100);

/// Undoes the modes, and says how long to go on reading so that no key release or answer that is
/// still on its way spills into the shell.
///
/// A host lets it [`observe`](Self::observe) all input from the start. To leave, it sends what
/// [`begin`](Self::begin) gives, and reads until the [`deadline`](Self::deadline) is gone or past.
///
/// ```
/// let (mut restorer, now) = (skyhop::term::Restorer::default(), std::time::Instant::now());
/// restorer.begin(now, &mut Vec::new());
/// restorer.observe(now, b"\x1b[113;1:3u");
/// assert!(restorer.deadline().is_some());
/// restorer.observe(now, b"\x1b[?62c");
/// assert_eq!(restorer.deadline(), None);
/// ```
#[derive(Default)]
pub struct Restorer {
    decoder: Decoder,
    has_answered: bool,
    begun: Option<Instant>,
}

impl Restorer {
    /// Takes note of bytes from the terminal.
    pub fn observe(&mut self, now: Instant, bytes: &[u8]) {
        if self.has_answered && self.begun.is_none() {
            return;
        }
        let mut inputs = Vec::new();
        self.decoder.feed(now, bytes, &mut inputs);
        let is_answered = inputs.contains(&Input::Attributes);
        self.has_answered |=
            is_answered || inputs.contains(&Input::Acknowledged) || self.decoder.reports_releases();
        if is_answered {
            self.begun = None;
        }
    }

    /// Adds [`modes::LEAVE`] and a last query to `out`.
    pub fn begin(&mut self, now: Instant, out: &mut Vec<u8>) {
        out.extend_from_slice(modes::LEAVE);
        out.extend_from_slice(LAST_QUERY);
        self.begun = Some(now);
    }

    /// When to give up on the last answer, or `None` if it is not awaited.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.begun? + if self.has_answered { LONG_WAIT } else { SHORT_WAIT })
    }
}
