//! Counts connections, so that those which are too many are turned away before they cost anything.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use crate::app::lock;
use crate::host::server::reason::Reason;

pub struct Connections {
    most: usize,
    most_per_address: usize,
    counts: Arc<Mutex<Counts>>,
}

/// A connection counts until its ticket is dropped.
pub struct Ticket {
    address: SocketAddr,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_origin: HashMap<IpAddr, usize>,
}

impl Connections {
    pub fn new(most: usize, most_per_address: usize) -> Self {
        Connections { most, most_per_address, counts: Arc::default() }
    }

    pub fn admit(&self, address: SocketAddr) -> Result<Ticket, Reason> {
        let mut counts = lock(&self.counts);
        if counts.all >= self.most {
            return Err(Reason::Busy);
        }
        if let Some(origin) = origin(address) {
            let count = counts.by_origin.entry(origin).or_default();
            if *count >= self.most_per_address {
                return Err(Reason::Crowded(self.most_per_address));
            }
            *count += 1;
        }
        counts.all += 1;
        Ok(Ticket { address, counts: self.counts.clone() })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.all -= 1;
        if let Some(origin) = origin(self.address)
            && let Some(count) = counts.by_origin.get_mut(&origin)
        {
            *count -= 1;
            if *count == 0 {
                counts.by_origin.remove(&origin);
            }
        }
    }
}

/// Whom an address counts against. Loopback counts against nobody, since a proxy may be there.
pub(super) fn origin(address: SocketAddr) -> Option<IpAddr> {
    match address.ip().to_canonical() {
        ip if ip.is_loopback() => None,
        // One subscriber has a whole /64 to choose from.
        IpAddr::V6(ip) => Some(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()),
        ip => Some(ip),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the last of `addresses` gets in, with room for 4 in all and 2 from one address.
    #[track_caller]
    fn check(addresses: &[&str], refusal: Option<Reason>) {
        let connections = Connections::new(4, 2);
        let admit = |ip: &&str| connections.admit(SocketAddr::new(ip.parse().unwrap(), 1));
        let (last, others) = addresses.split_last().unwrap();
        let tickets: Vec<Ticket> = others.iter().map(|ip| admit(ip).unwrap()).collect();
        assert_eq!(admit(last).err(), refusal);
        drop(tickets);
        assert!(admit(last).is_ok());
        let counts = lock(&connections.counts);
        assert_eq!((counts.all, counts.by_origin.len()), (0, 0));
    }

    #[test]
    fn connections_are_counted_by_origin() {
        let crowded = Some(Reason::Crowded(2));
        check(&["192.0.2.1", "192.0.2.1", "192.0.2.1"], crowded);
        check(&["192.0.2.1", "192.0.2.1", "192.0.2.2"], None);
        check(&["192.0.2.1", "192.0.2.1", "::ffff:192.0.2.1"], crowded);
        check(&["2001:db8::1", "2001:db8::2", "2001:db8::3"], crowded);
        check(&["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"], None);
        check(&["127.0.0.1"; 4], None);
        check(&["::1"; 4], None);
        check(&["::ffff:127.0.0.1"; 4], None);
        check(&["127.0.0.1"; 5], Some(Reason::Busy));
    }
}
