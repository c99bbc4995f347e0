//! Remembers which keys are down, so that a repeat or a release names the key that was pressed.

use std::time::{Duration, Instant};

use crate::term::{Key, KeyAction, KeyEvent};

/// More keys than fingers: past this, releases are not coming.
const MOST_KEYS: usize = 16;
/// Longer than any keyboard's repeat delay. After this much silence, a release was lost.
const LONGEST_REPEAT_DELAY: Duration = Duration::from_millis(1500);

/// A protocol's own name for a key, which Shift and Ctrl do not change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Code {
    /// A sequence's last character and first parameter.
    Sequence(char, u16),
    Virtual(u16),
}

#[derive(Default)]
pub(super) struct KeysDown(Vec<Down>);

struct Down {
    code: Code,
    key: Key,
    seen: Instant,
}

impl KeysDown {
    /// Notes a key that went down or repeats. Gives its event, after a release if the same
    /// physical key was down under another name.
    pub fn down(
        &mut self,
        now: Instant,
        code: Code,
        mut event: KeyEvent,
    ) -> (Option<KeyEvent>, KeyEvent) {
        let mut release = None;
        match self.up(code, None) {
            Some(key) if key == event.key => {}
            Some(key) if event.action == KeyAction::Repeat && event.key != Key::Ctrl('c') => {
                event.key = key;
            }
            Some(key) => {
                release = Some(KeyEvent::new(key, KeyAction::Release));
                event.action = KeyAction::Press;
            }
            None => {}
        }
        if self.0.len() == MOST_KEYS {
            self.0.remove(0);
        }
        self.0.push(Down { code, key: event.key, seen: now });
        (release, event)
    }

    /// Lets go of a key, found by its code or else by its name. Gives the name it was pressed as.
    pub fn up(&mut self, code: Code, key: Option<Key>) -> Option<Key> {
        let by_code = self.0.iter().position(|down| down.code == code);
        let index = by_code.or_else(|| self.0.iter().position(|down| Some(down.key) == key))?;
        Some(self.0.remove(index).key)
    }

    /// How long ago the key went down or repeated, if it can still be repeating.
    pub fn since(&self, now: Instant, code: Code) -> Option<Duration> {
        let down = self.0.iter().find(|down| down.code == code)?;
        Some(now.duration_since(down.seen)).filter(|&since| since < LONGEST_REPEAT_DELAY)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
