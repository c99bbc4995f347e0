//! Watches how a player's terminal behaves, and says when it has passed a limit.

use std::time::{Duration, Instant};

use super::allowance::Allowance;
use crate::app::Activity;
use crate::host::server::reason::Reason;

/// The most key events that are not a flood, and for how long a terminal may get ahead of that.
const KEYS_A_SECOND: u32 = 4 << 10;
const BURST: Duration = Duration::from_secs(4);
/// One byte can ask for a whole repaint, so input may take only one part in this many of a
/// thread's time. Beyond that, and the burst, it has to wait.
const WORK_SHARE: u32 = 10;
const WORK_BURST: Duration = Duration::from_secs(3);
/// Input that seems to have taken longer was held up by the machine, through no fault of its own.
const LONGEST_WORK: Duration = Duration::from_millis(100);
/// How long a terminal may take nothing, or answer nothing, before it is given up for lost.
const STALL: Duration = Duration::from_secs(60);

/// After this long with no answer, its game is paused.
const SILENCE: Duration = Duration::from_secs(3);

pub struct Watchdog {
    idle_limit: Duration,
    activity: Activity,
    silent_since: Option<Instant>,
    backlogged_since: Option<Instant>,
    keys: Allowance,
    work: Allowance,
}

impl Watchdog {
    pub fn new(now: Instant, idle_limit: Duration) -> Self {
        Watchdog {
            idle_limit,
            activity: Activity::new(now),
            silent_since: None,
            backlogged_since: None,
            keys: Allowance::new(now, BURST),
            work: Allowance::new(now, WORK_BURST),
        }
    }

    /// Takes note that the terminal has sent something.
    pub fn heard(&mut self) {
        self.silent_since = None;
    }

    /// Takes note of what the game has made of its input so far.
    pub fn count_input(&mut self, now: Instant, activity: Activity) {
        let keys = activity.keys - std::mem::replace(&mut self.activity, activity).keys;
        self.keys.spend(now, Duration::from_secs(1) * keys as u32 / KEYS_A_SECOND);
    }

    /// Whether the terminal is one that answers at all.
    pub fn terminal_answers(&self) -> bool {
        self.activity.answers
    }

    /// When the connection will be taken to have dropped, unless the terminal answers.
    pub fn silence_deadline(&self) -> Option<Instant> {
        Some(self.silent_since? + SILENCE)
    }

    /// Takes note of how output stands: whether an answer is awaited, and whether any is waiting.
    pub fn observe(&mut self, now: Instant, awaits_answer: bool, is_backlogged: bool) {
        self.silent_since =
            (awaits_answer && self.activity.answers).then(|| self.silent_since.unwrap_or(now));
        self.backlogged_since = is_backlogged.then(|| self.backlogged_since.unwrap_or(now));
    }

    /// Takes note of the time that some input took to deal with.
    pub fn charge(&mut self, now: Instant, work: Duration) {
        self.work.spend(now, work.min(LONGEST_WORK) * WORK_SHARE);
    }

    /// When input may next be taken, if not now.
    pub fn resting_until(&self, now: Instant) -> Option<Instant> {
        self.work.overdrawn_until(now)
    }

    /// When the player will be sent away if nothing changes, and why.
    pub fn expiry(&self, now: Instant) -> (Instant, Reason) {
        if self.keys.overdrawn_until(now).is_some() {
            return (now, Reason::Flood);
        }
        let idle = self.activity.last_used + self.idle_limit;
        match self.silent_since.into_iter().chain(self.backlogged_since).min() {
            Some(since) if since + STALL < idle => (since + STALL, Reason::Stalled(STALL)),
            _ => (idle, Reason::Idle(self.idle_limit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::app::{App, Level, Setup, Start};

    const IDLE: Duration = Duration::from_secs(600);
    const ANSWER: &str = "\x1b[0n";

    fn app(now: Instant) -> App {
        App::new(now, Setup::new(Start::Title, Arc::new(Level::campaign())))
    }

    /// Each step is a second, what is heard then, and whether the game is running and backlogged.
    #[track_caller]
    fn check(steps: &[(u64, &str, bool, bool)], second: u64, reason: Reason) {
        let start = Instant::now();
        let at = |second| start + Duration::from_secs(second);
        let (mut app, mut watchdog) = (app(start), Watchdog::new(start, IDLE));
        for &(second, heard, is_running, is_backlogged) in steps {
            if !heard.is_empty() {
                watchdog.heard();
                app.feed(at(second), heard.as_bytes());
            }
            watchdog.count_input(at(second), app.activity());
            watchdog.observe(at(second), is_running, is_backlogged);
        }
        assert_eq!(
            watchdog.expiry(at(steps.last().map_or(0, |step| step.0))),
            (at(second), reason)
        );
    }

    #[test]
    fn only_keys_put_off_being_idle() {
        check(&[], 600, Reason::Idle(IDLE));
        check(&[(5, "a", false, false)], 605, Reason::Idle(IDLE));
        check(&[(5, ANSWER, false, false), (6, "\x1b[I", false, false)], 600, Reason::Idle(IDLE));
    }

    #[test]
    fn a_terminal_that_stops_answering_or_reading_has_stalled() {
        let stalled = Reason::Stalled(STALL);
        check(&[(1, ANSWER, true, false), (9, "", true, false)], 61, stalled);
        check(&[(1, ANSWER, true, false), (9, ANSWER, true, false)], 69, stalled);
        check(&[(1, "", false, true), (9, "a", false, true)], 61, stalled);
        check(&[(1, "", false, true), (9, "", false, false)], 600, Reason::Idle(IDLE));
        check(&[(1, "a", true, false)], 601, Reason::Idle(IDLE));
    }

    #[test]
    fn keys_can_be_a_flood_but_the_mouse_cannot() {
        check(&[(1, &"z".repeat(20_000), false, false)], 1, Reason::Flood);
        let wheel = "\x1b[<65;1;1M".repeat(20_000) + "z";
        check(&[(1, &wheel, false, false)], 601, Reason::Idle(IDLE));
    }

    #[test]
    fn costly_input_has_to_wait() {
        let now = Instant::now();
        let mut watchdog = Watchdog::new(now, IDLE);
        (0..3).for_each(|_| watchdog.charge(now, Duration::from_secs(60)));
        assert_eq!(watchdog.resting_until(now), None);
        watchdog.charge(now, Duration::from_millis(10));
        assert_eq!(watchdog.resting_until(now), Some(now + Duration::from_millis(100)));
    }
}
