//! A rate limit that allows bursts.

use std::time::{Duration, Instant};

/// Whatever is spent is paid back as time passes.
pub struct Allowance {
    /// How far ahead of time spending may run.
    credit: Duration,
    repaid: Instant,
}

impl Allowance {
    pub fn new(now: Instant, credit: Duration) -> Self {
        Allowance { credit, repaid: now }
    }

    /// Spends what takes `cost` to pay back.
    pub fn spend(&mut self, now: Instant, cost: Duration) {
        self.repaid = self.repaid.max(now) + cost;
    }

    /// When spending may go on, if it must stop for now.
    pub fn overdrawn_until(&self, now: Instant) -> Option<Instant> {
        (self.repaid > now + self.credit).then(|| self.repaid - self.credit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Spends at each (time, cost) with a credit of 10, all in seconds, and gives the wait.
    #[track_caller]
    fn check(spending: &[(u64, u64)], wait: Option<u64>) {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let mut allowance = Allowance::new(start, seconds(10));
        let mut now = start;
        for &(time, cost) in spending {
            now = start + seconds(time);
            allowance.spend(now, seconds(cost));
        }
        assert_eq!(allowance.overdrawn_until(now), wait.map(|wait| now + seconds(wait)));
    }

    #[test]
    fn bursts_are_allowed_but_thrift_is_not_saved_up() {
        check(&[(0, 10)], None);
        check(&[(0, 10), (0, 3)], Some(3));
        check(&[(0, 10), (3, 3)], None);
        check(&[(1000, 11)], Some(1));
    }
}
