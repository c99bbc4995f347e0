//! The games of players whose connections have dropped, kept for their return.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedReceiver;
use tokio_util::task::AbortOnDropHandle;

use super::news::{Mailbox, News};
use crate::app::App;
use crate::app::lock;
use crate::store::PlayerId;

const KEPT_FOR: Duration = Duration::from_secs(5 * 60);

/// A game that is paused, with the news that comes for it meanwhile.
pub struct Parked {
    pub app: App,
    pub news: UnboundedReceiver<News>,
    pub mailbox: Mailbox,
}

/// It holds one thing for each player, for a few minutes, and only so many.
pub struct Parking<T> {
    most: usize,
    places: Arc<Mutex<HashMap<PlayerId, Place<T>>>>,
}

struct Place<T> {
    kept: T,
    since: Instant,
    _expiry: AbortOnDropHandle<()>,
}

impl<T: Send + 'static> Parking<T> {
    pub fn new(most: usize) -> Self {
        Parking { most, places: Arc::default() }
    }

    /// If there is no room, what has been kept longest goes.
    pub fn park(&self, player: PlayerId, kept: T) {
        self.park_for(player, kept, KEPT_FOR);
    }

    fn park_for(&self, player: PlayerId, kept: T, time: Duration) {
        let mut places = lock(&self.places);
        if places.len() >= self.most && !places.contains_key(&player) {
            let oldest = places.iter().min_by_key(|(_, place)| place.since).map(|it| it.0.clone());
            oldest.map(|oldest| places.remove(&oldest));
        }
        let (all, owner) = (self.places.clone(), player.clone());
        let expiry = tokio::spawn(async move {
            tokio::time::sleep(time).await;
            lock(&all).remove(&owner);
        });
        let place = Place { kept, since: Instant::now(), _expiry: AbortOnDropHandle::new(expiry) };
        places.insert(player, place);
    }

    pub fn take(&self, player: &PlayerId) -> Option<T> {
        lock(&self.places).remove(player).map(|place| place.kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn what_is_kept_is_bounded_in_number_and_in_time() {
        let (parking, key) = (Parking::new(2), |name: &str| PlayerId::Key(name.into()));
        let mut dropped = Vec::new();
        for name in ["a", "b", "c"] {
            let (sender, receiver) = tokio::sync::oneshot::channel::<()>();
            parking.park_for(
                key(name),
                sender,
                if name == "c" { Duration::ZERO } else { KEPT_FOR },
            );
            dropped.push(receiver);
        }
        assert_eq!(lock(&parking.places).len(), 2);
        assert!(dropped.pop().unwrap().await.is_err());
        let found = ["a", "b", "c"].into_iter().filter(|name| parking.take(&key(name)).is_some());
        assert_eq!(found.count(), 1);
    }
}
