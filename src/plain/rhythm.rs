//! Tells a key's repeats from new presses, by their timing alone.
//!
//! A terminal sends a held key once, is silent for a delay, then repeats it at an interval. Both
//! differ from desktop to desktop, so they are learned; until then the widest known ones serve.

use std::time::Duration;

use crate::sim::Buttons;

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Nobody taps one key this quickly, and no usual repeat is this slow.
pub const QUICK: Duration = ms(125);
/// The delays and intervals of all desktops, with jitter.
const SHORTEST_DELAY: Duration = ms(200);
const LONGEST_DELAY: Duration = ms(720);
const LONGEST_INTERVAL: Duration = ms(108);
/// How far a delay may be from the last one measured: OpenSSH alone moves each key by 20 ms.
const JITTER: Duration = ms(50);
/// How late a repeat may be before the key counts as let go.
const PATIENCE: Duration = ms(80);
/// A tap walks for at least this long, to move half a tile.
const SHORTEST_TAP: Duration = ms(300);

/// What one arrival of a key is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Press,
    /// A new press, or the first repeat of the last one. Only what follows can tell.
    Doubtful,
    Repeat,
}

#[derive(Clone, Debug, Default)]
pub struct Rhythm {
    last: Option<Heard>,
    delay: Option<Duration>,
    interval: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
struct Heard {
    key: Buttons,
    at: Duration,
    /// How many repeats in a row this makes.
    repeats: u32,
    /// The silence between the press before and the start of this series, which was the delay if
    /// the series goes on.
    silence: Option<Duration>,
}

impl Rhythm {
    pub fn hear(&mut self, now: Duration, key: Buttons) -> Arrival {
        let mut heard = Heard { key, at: now, repeats: 0, silence: None };
        let mut arrival = Arrival::Press;
        if let Some(last) = self.last.filter(|last| last.key == key) {
            let gap = now.saturating_sub(last.at);
            if gap <= QUICK {
                heard = Heard {
                    repeats: last.repeats.saturating_add(1),
                    silence: last.silence,
                    ..heard
                };
                self.learn(heard, gap);
                arrival = Arrival::Repeat;
            } else if last.repeats == 0 {
                heard.silence =
                    Some(gap).filter(|gap| (SHORTEST_DELAY..=LONGEST_DELAY).contains(gap));
                let fits =
                    |gap: Duration| self.delay.is_none_or(|delay| delay.abs_diff(gap) <= JITTER);
                arrival = if heard.silence.is_some_and(fits) {
                    Arrival::Doubtful
                } else {
                    Arrival::Press
                };
            }
        }
        self.last = Some(heard);
        arrival
    }

    /// Makes the next arrival a press, whatever it is.
    pub fn forget_last(&mut self) {
        self.last = None;
    }

    fn learn(&mut self, heard: Heard, gap: Duration) {
        // Keys that a link bunched together would make the interval seem too short.
        let gap = gap.max(ms(25));
        self.interval = Some(self.interval.map_or(gap, |interval| (interval * 7 + gap) / 8));
        // One quick pair may be a fumble; three in a row is a held key.
        if heard.repeats == 3 {
            self.delay = heard.silence.or(self.delay);
        }
    }

    /// How long after a press its first repeat may still come.
    pub fn first_repeat_within(&self) -> Duration {
        self.delay
            .map_or(LONGEST_DELAY, |delay| (delay + JITTER).clamp(SHORTEST_TAP, LONGEST_DELAY))
    }

    /// How long after a repeat the next one should have come.
    pub fn next_repeat_within(&self) -> Duration {
        self.interval.map_or(LONGEST_INTERVAL, |interval| (interval + JITTER).min(QUICK))
    }

    /// How long after a repeat the key still counts as held.
    pub fn held_for(&self) -> Duration {
        self.interval.map_or(QUICK, |interval| interval + PATIENCE)
    }
}
