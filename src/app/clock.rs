//! When each tick is due.

use std::time::Instant;

use crate::sim::Ticks;

/// After a stall, only this many ticks are made up for: the player saw none of the rest.
const MOST_CATCHING_UP: Ticks = Ticks(6);

/// A fixed 60 Hz clock that a key can pull one tick forward.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    start: Instant,
    taken: Ticks,
    hurried: bool,
}

impl Clock {
    pub fn starting(now: Instant) -> Self {
        Clock { start: now, taken: Ticks::ZERO, hurried: false }
    }

    /// Makes the next tick due a tick early, so that a key shows at once. The one after it is due
    /// when it always was, so however fast keys come the game is never more than a tick ahead.
    pub fn hurry(&mut self) {
        self.hurried = true;
    }

    pub fn next_due(&self) -> Instant {
        self.start + (self.taken + Ticks(u32::from(!self.hurried))).duration()
    }

    /// Takes the next tick if it is due, and gives the time that it stands for.
    pub fn take(&mut self, now: Instant) -> Option<Instant> {
        let late = now.checked_duration_since(self.next_due())?;
        self.start += late.saturating_sub(MOST_CATCHING_UP.duration());
        self.taken += Ticks::ONE;
        self.hurried = false;
        Some(now.min(self.start + self.taken.duration()))
    }
}
