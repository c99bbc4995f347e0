//! Tells real releases from those that Konsole sends just before every repeat of a held key.
//!
//! A release that may be one of those is kept back for a moment. If a repeat of the same key
//! follows, the release is dropped. A terminal's first repeat shows whether this is needed at all.

use std::time::{Duration, Instant};

use super::keys_down::Code;
use crate::term::Key;

/// No keyboard repeats a key sooner than this after it went down.
const SHORTEST_REPEAT_DELAY: Duration = Duration::from_millis(150);
/// How long a release is kept back until the terminal has repeated a key.
const FIRST_WAIT: Duration = Duration::from_millis(5);
/// The same once it is known to send false releases. OpenSSH may put 20 ms between the two.
const FULL_WAIT: Duration = Duration::from_millis(25);

#[derive(Default)]
pub(super) struct Repeats {
    style: Style,
    /// The key that went down last, which is the only one that can repeat, and when it did.
    last_pressed: Option<(Code, Instant)>,
    kept: Option<KeptRelease>,
}

/// How a terminal with the kitty protocol sends a repeat.
#[derive(Clone, Copy, Default, PartialEq)]
enum Style {
    /// None has been marked as one. WezTerm sends them as presses.
    #[default]
    Unknown,
    /// As the protocol says.
    Marked,
    /// Marked, but after a false release.
    AfterRelease,
}

#[derive(Clone, Copy)]
pub(super) struct KeptRelease {
    pub code: Code,
    pub key: Option<Key>,
    until: Instant,
}

impl Repeats {
    /// Whether the terminal has been seen to mark a repeat as one.
    pub fn are_marked(&self) -> bool {
        self.style != Style::Unknown
    }

    pub fn note_press(&mut self, now: Instant, code: Code) {
        self.last_pressed = Some((code, now));
    }

    /// Takes note of a marked repeat, and drops the release that came just before it.
    pub fn note_repeat(&mut self, code: Code, is_down: bool) {
        let was_released = self.kept.take_if(|kept| kept.code == code).is_some() || !is_down;
        let was_pressed = self.last_pressed.is_some_and(|(pressed, _)| pressed == code);
        if was_pressed {
            self.style = if was_released { Style::AfterRelease } else { Style::Marked };
        }
    }

    /// Keeps a release back if a repeat may follow it. Gives whether it did.
    pub fn keep_back(&mut self, now: Instant, code: Code, key: Option<Key>) -> bool {
        let wait = match self.style {
            Style::Unknown => FIRST_WAIT,
            Style::AfterRelease => FULL_WAIT,
            Style::Marked => return false,
        };
        let may_repeat = self.last_pressed.is_some_and(|(pressed, since)| {
            pressed == code && now >= since + SHORTEST_REPEAT_DELAY
        });
        self.kept = may_repeat.then_some(KeptRelease { code, key, until: now + wait });
        may_repeat
    }

    /// When the release that is kept back counts as real.
    pub fn deadline(&self) -> Option<Instant> {
        self.kept.map(|kept| kept.until)
    }

    pub fn take_kept(&mut self) -> Option<KeptRelease> {
        self.kept.take()
    }
}
