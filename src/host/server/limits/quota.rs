//! How often each address may do something costly.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::time::{Duration, Instant};

use super::connections::origin;

const HOUR: Duration = Duration::from_secs(60 * 60);

pub struct HourlyQuota {
    most: NonZero<u32>,
    /// The times within the last hour, oldest first.
    taken: HashMap<IpAddr, VecDeque<Instant>>,
}

impl HourlyQuota {
    pub fn new(most: NonZero<u32>) -> Self {
        HourlyQuota { most, taken: HashMap::new() }
    }

    /// Counts one more for `address`, or gives how long it has to wait.
    pub fn take(&mut self, now: Instant, address: SocketAddr) -> Result<(), Duration> {
        self.taken.retain(|_, times| {
            times.retain(|&time| now < time + HOUR);
            !times.is_empty()
        });
        let Some(origin) = origin(address) else { return Ok(()) };
        let times = self.taken.entry(origin).or_default();
        if times.len() >= self.most.get() as usize {
            return Err(times[0] + HOUR - now);
        }
        times.push_back(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_address_has_so_many_in_any_hour() {
        let (start, mut quota) = (Instant::now(), HourlyQuota::new(NonZero::new(2).unwrap()));
        let mut take = |minute: u64, ip: &str| {
            let now = start + Duration::from_secs(60 * minute);
            let taken = quota.take(now, SocketAddr::new(ip.parse().unwrap(), 1));
            taken.map_err(|wait| wait.as_secs() / 60)
        };
        assert_eq!([0, 10, 20].map(|minute| take(minute, "192.0.2.1")), [Ok(()), Ok(()), Err(40)]);
        assert_eq!(take(20, "192.0.2.2"), Ok(()));
        assert_eq!([20; 3].map(|minute| take(minute, "127.0.0.1")), [Ok(()); 3]);
        assert_eq!([60, 61].map(|minute| take(minute, "192.0.2.1")), [Ok(()), Err(9)]);
        assert_eq!(take(999, "::1"), Ok(()));
        assert!(quota.taken.is_empty());
    }
}
