//! Watches how a player's terminal behaves, and says when it has passed a limit.

use std::time::{Duration, Instant};

use super::allowance::Allowance;
use super::reason::Reason;
use crate::term::{Decoder, Input};

/// The most input that is not a flood, and for how long a terminal may get ahead of that.
const BYTES_A_SECOND: u32 = 4 << 10;
const BURST: Duration = Duration::from_secs(4);
/// One byte can ask for a whole repaint, so input may take only one part in this many of a
/// thread's time. Beyond that, and the burst, it has to wait.
const WORK_SHARE: u32 = 10;
const WORK_BURST: Duration = Duration::from_secs(3);
/// Input that seems to have taken longer was held up by the machine, through no fault of its own.
const LONGEST_WORK: Duration = Duration::from_millis(100);
/// How long a terminal may take nothing, or answer nothing, before it is given up for lost.
const STALL: Duration = Duration::from_secs(60);

pub struct Conduct {
    idle_limit: Duration,
    /// Tells keys from the answers that a terminal gives with nobody there.
    decoder: Decoder,
    last_key: Instant,
    answers: bool,
    silent_since: Option<Instant>,
    backlogged_since: Option<Instant>,
    bytes: Allowance,
    work: Allowance,
}

impl Conduct {
    pub fn new(now: Instant, idle_limit: Duration) -> Self {
        Conduct {
            idle_limit,
            decoder: Decoder::default(),
            last_key: now,
            answers: false,
            silent_since: None,
            backlogged_since: None,
            bytes: Allowance::new(now, BURST),
            work: Allowance::new(now, WORK_BURST),
        }
    }

    /// Takes note of input, unless it is too much.
    pub fn hear(&mut self, now: Instant, bytes: &[u8]) -> Result<(), Reason> {
        self.bytes.spend(now, Duration::from_secs(1) * bytes.len() as u32 / BYTES_A_SECOND);
        if self.bytes.overdrawn_until(now).is_some() {
            return Err(Reason::Flood);
        }
        let mut inputs = Vec::new();
        self.decoder.feed(now, bytes, &mut inputs);
        // A lone Esc is not known to be a key until later.
        if bytes == b"\x1b" || inputs.iter().any(|input| matches!(input, Input::Key(_))) {
            self.last_key = now;
        }
        self.answers |= inputs.contains(&Input::Acknowledged);
        self.silent_since = None;
        Ok(())
    }

    /// Takes note of how output stands. A game that is running keeps asking its terminal questions.
    pub fn observe(&mut self, now: Instant, is_running: bool, is_backlogged: bool) {
        self.silent_since = (is_running && self.answers).then(|| self.silent_since.unwrap_or(now));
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
    pub fn expiry(&self) -> (Instant, Reason) {
        let idle = self.last_key + self.idle_limit;
        match self.silent_since.into_iter().chain(self.backlogged_since).min() {
            Some(since) if since + STALL < idle => (since + STALL, Reason::Stalled(STALL)),
            _ => (idle, Reason::Idle(self.idle_limit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDLE: Duration = Duration::from_secs(600);
    const ANSWER: &str = "\x1b[0n";

    /// Each step is a second, what is heard then, and whether the game is running and backlogged.
    #[track_caller]
    fn check(steps: &[(u64, &str, bool, bool)], second: u64, reason: Reason) {
        let start = Instant::now();
        let at = |second| start + Duration::from_secs(second);
        let mut conduct = Conduct::new(start, IDLE);
        for &(second, heard, is_running, is_backlogged) in steps {
            if !heard.is_empty() {
                conduct.hear(at(second), heard.as_bytes()).unwrap();
            }
            conduct.observe(at(second), is_running, is_backlogged);
        }
        assert_eq!(conduct.expiry(), (at(second), reason));
    }

    #[test]
    fn only_keys_put_off_being_idle() {
        check(&[], 600, Reason::Idle(IDLE));
        check(&[(5, "a", false, false)], 605, Reason::Idle(IDLE));
        check(&[(5, "\x1b", false, false)], 605, Reason::Idle(IDLE));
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
    fn costly_input_has_to_wait() {
        let now = Instant::now();
        let mut conduct = Conduct::new(now, IDLE);
        (0..3).for_each(|_| conduct.charge(now, Duration::from_secs(60)));
        assert_eq!(conduct.resting_until(now), None);
        conduct.charge(now, Duration::from_millis(10));
        assert_eq!(conduct.resting_until(now), Some(now + Duration::from_millis(100)));
    }
}
