//! Counts connections, and turns away those that are too many before they cost anything.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use super::reason::Reason;
use super::{lock, wire};

/// How many clients may be being told why they are refused, and for how long each.
const MOST_EXPLANATIONS: usize = 64;
const EXPLANATION_TIME: Duration = Duration::from_secs(2);

pub struct Door {
    most: usize,
    most_per_address: usize,
    inside: Arc<Mutex<Inside>>,
    explanations: Arc<Semaphore>,
}

/// A connection counts until its ticket is dropped.
pub struct Ticket {
    pub address: SocketAddr,
    inside: Arc<Mutex<Inside>>,
}

#[derive(Default)]
struct Inside {
    all: usize,
    by_origin: HashMap<IpAddr, usize>,
}

impl Door {
    pub fn new(most: usize, most_per_address: usize) -> Self {
        let explanations = Arc::new(Semaphore::new(MOST_EXPLANATIONS));
        Door { most, most_per_address, inside: Arc::default(), explanations }
    }

    pub fn admit(&self, address: SocketAddr) -> Result<Ticket, Reason> {
        let mut inside = lock(&self.inside);
        if inside.all >= self.most {
            return Err(Reason::Busy);
        }
        if let Some(origin) = origin(address) {
            let count = inside.by_origin.entry(origin).or_default();
            if *count >= self.most_per_address {
                return Err(Reason::Crowded(self.most_per_address));
            }
            *count += 1;
        }
        inside.all += 1;
        Ok(Ticket { address, inside: self.inside.clone() })
    }

    /// Closes `socket`, after saying why unless too many others are being told.
    pub fn turn_away(&self, mut socket: TcpStream, reason: Reason) {
        let Ok(permit) = self.explanations.clone().try_acquire_owned() else { return };
        tokio::spawn(tokio::time::timeout(EXPLANATION_TIME, async move {
            let _permit = permit;
            socket.write_all(&wire::refusal(reason)).await?;
            // Closing with input unread would reset the connection, and lose the message.
            let mut greeting = tokio::io::AsyncReadExt::take(socket, 16 << 10);
            tokio::io::copy(&mut greeting, &mut tokio::io::sink()).await
        }));
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut inside = lock(&self.inside);
        inside.all -= 1;
        if let Some(origin) = origin(self.address)
            && let Some(count) = inside.by_origin.get_mut(&origin)
        {
            *count -= 1;
            if *count == 0 {
                inside.by_origin.remove(&origin);
            }
        }
    }
}

/// Whom an address counts against. Loopback counts against nobody, since a proxy may be there.
fn origin(address: SocketAddr) -> Option<IpAddr> {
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
        let door = Door::new(4, 2);
        let admit = |ip: &&str| door.admit(SocketAddr::new(ip.parse().unwrap(), 1));
        let (last, others) = addresses.split_last().unwrap();
        let tickets: Vec<Ticket> = others.iter().map(|ip| admit(ip).unwrap()).collect();
        assert_eq!(admit(last).err(), refusal);
        drop(tickets);
        assert!(admit(last).is_ok());
        let inside = lock(&door.inside);
        assert_eq!((inside.all, inside.by_origin.len()), (0, 0));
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
