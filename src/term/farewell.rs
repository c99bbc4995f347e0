//! Leaving a terminal with nothing unread.

use std::time::{Duration, Instant};

use super::{Decoder, Input, modes};

/// Terminals answer in order, so its answer is the last thing that the game has caused.
const FENCE: &[u8] = b"\x1b[c";
/// How long to wait for a terminal that has answered before, which may be behind a slow link.
const LONG_WAIT: Duration = Duration::from_secs(2);
/// How long to wait for one that has never answered, and probably never will.
const SHORT_WAIT: Duration = Duration::from_millis(100);

/// Undoes the modes, and says how long to go on reading so that no key release or answer that is
/// still on its way spills into the shell.
///
/// A host lets it [`hear`](Self::hear) all input from the start. To leave, it sends what
/// [`begin`](Self::begin) gives, and reads until the [`deadline`](Self::deadline) is gone or past.
///
/// ```
/// let (mut farewell, now) = (skyhop::term::Farewell::default(), std::time::Instant::now());
/// farewell.begin(now, &mut Vec::new());
/// farewell.hear(now, b"\x1b[113;1:3u");
/// assert!(farewell.deadline().is_some());
/// farewell.hear(now, b"\x1b[?62c");
/// assert_eq!(farewell.deadline(), None);
/// ```
#[derive(Default)]
pub struct Farewell {
    decoder: Decoder,
    answers: bool,
    begun: Option<Instant>,
}

impl Farewell {
    /// Takes note of bytes from the terminal.
    pub fn hear(&mut self, now: Instant, bytes: &[u8]) {
        if self.answers && self.begun.is_none() {
            return;
        }
        let mut inputs = Vec::new();
        self.decoder.feed(now, bytes, &mut inputs);
        let fenced = inputs.contains(&Input::Attributes);
        self.answers |=
            fenced || inputs.contains(&Input::Acknowledged) || self.decoder.reports_releases();
        if fenced {
            self.begun = None;
        }
    }

    /// Adds [`modes::LEAVE`] and a last query to `out`.
    pub fn begin(&mut self, now: Instant, out: &mut Vec<u8>) {
        out.extend_from_slice(modes::LEAVE);
        out.extend_from_slice(FENCE);
        self.begun = Some(now);
    }

    /// When to give up on the last answer, or `None` if it is not awaited.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.begun? + if self.answers { LONG_WAIT } else { SHORT_WAIT })
    }
}
