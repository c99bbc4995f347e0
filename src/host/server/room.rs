//! The players on one level, and which of them see each other.
//!
//! On a tick a player touches only their own place and those of a few neighbours. Who those are is
//! worked out for everyone a few times a second, by whichever player finds that it is due.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::app::Peer;
use crate::app::lock;
use crate::sim::{Player, Point};
use crate::view::Outfit;

/// How many others a player sees.
const NEIGHBOURS: usize = 4;
/// They are chosen from this many on either side, in a line of all the players.
const CANDIDATES: usize = 12;
const SORTING_INTERVAL: Duration = Duration::from_millis(200);

pub struct Room {
    runners: Mutex<Vec<Arc<Runner>>>,
    opened: Instant,
    /// How many intervals after it opened the neighbours were last chosen.
    sorted: AtomicU64,
}

/// A player's presence in a room, until it is dropped.
pub struct Visit {
    room: Arc<Room>,
    runner: Arc<Runner>,
}

struct Runner {
    name: Arc<str>,
    /// `None` while they are not to be seen.
    player: Mutex<Option<(Player, Outfit)>>,
    neighbours: Mutex<Vec<Arc<Runner>>>,
}

impl Room {
    pub fn new() -> Self {
        Room { runners: Mutex::default(), opened: Instant::now(), sorted: AtomicU64::new(0) }
    }

    pub fn enter(self: &Arc<Self>, name: Arc<str>) -> Visit {
        let runner = Runner { name, player: Mutex::default(), neighbours: Mutex::default() };
        let runner = Arc::new(runner);
        lock(&self.runners).push(runner.clone());
        Visit { room: self.clone(), runner }
    }

    fn choose_neighbours_if_due(&self, now: Instant) {
        let interval = ((now - self.opened).as_millis() / SORTING_INTERVAL.as_millis()) as u64;
        if self.sorted.load(Ordering::Relaxed) < interval
            && self.sorted.fetch_max(interval, Ordering::Relaxed) < interval
        {
            self.choose_neighbours();
        }
    }

    fn choose_neighbours(&self) {
        let runners = lock(&self.runners);
        let mut line: Vec<(Point, &Arc<Runner>)> = runners
            .iter()
            .filter_map(|runner| Some((lock(&runner.player).as_ref()?.0.feet, runner)))
            .collect();
        // The line runs the way that the players are spread, so that a tower works as a field does.
        let spread = |axis: fn(&Point) -> i32| {
            let places = || line.iter().map(|(feet, _)| axis(feet));
            places().max().zip(places().min()).map(|(most, least)| most.abs_diff(least))
        };
        let is_wide = spread(|feet| feet.x.0) >= spread(|feet| feet.y.0);
        line.sort_by_key(|(feet, _)| if is_wide { feet.x } else { feet.y });

        let mut candidates = Vec::new();
        for (index, (feet, runner)) in line.iter().enumerate() {
            let nearby = index.saturating_sub(CANDIDATES)..line.len().min(index + CANDIDATES + 1);
            let with_distance = |other: usize| (feet.way_to(line[other].0), other);
            candidates.clear();
            candidates.extend(nearby.filter(|&other| other != index).map(with_distance));
            candidates.sort_unstable();
            let nearest = candidates.iter().take(NEIGHBOURS);
            *lock(&runner.neighbours) = nearest.map(|&(_, other)| line[other].1.clone()).collect();
        }
    }
}

impl Visit {
    /// Shows the others where this player is, or hides them.
    pub fn show(&self, player: Option<(Player, Outfit)>) {
        *lock(&self.runner.player) = player;
    }

    pub fn has_company(&self) -> bool {
        lock(&self.room.runners).len() > 1
    }

    /// Fills `peers` with the nearest others.
    pub fn look_around(&self, now: Instant, peers: &mut Vec<Peer>) {
        self.room.choose_neighbours_if_due(now);
        let peer = |other: &Arc<Runner>| {
            let (player, outfit) = (*lock(&other.player))?;
            Some(Peer { name: other.name.clone(), player, outfit })
        };
        peers.clear();
        peers.extend(lock(&self.runner.neighbours).iter().filter_map(peer));
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.show(None);
        lock(&self.room.runners).retain(|runner| !Arc::ptr_eq(runner, &self.runner));
        // Neighbours hold each other, and would never be freed.
        lock(&self.runner.neighbours).clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Length, State};

    /// Players at these tiles, each named after their place in the list.
    fn crowd(tiles: impl IntoIterator<Item = (i32, i32)>) -> Vec<Visit> {
        let (room, start) = (Arc::new(Room::new()), State::new(&"@D\n##".parse().unwrap()).player);
        let enter = |(index, (x, y)): (usize, (i32, i32))| {
            let visit = room.enter(index.to_string().into());
            visit.show(Some((
                Player { feet: Point::new(Length::tiles(x), Length::tiles(y)), ..start },
                Outfit::default(),
            )));
            visit
        };
        tiles.into_iter().enumerate().map(enter).collect()
    }

    #[track_caller]
    fn check(visit: &Visit, seen: &[usize]) {
        let mut peers = Vec::new();
        visit.look_around(visit.room.opened + SORTING_INTERVAL, &mut peers);
        let mut names: Vec<usize> = peers.iter().map(|peer| peer.name.parse().unwrap()).collect();
        names.sort();
        assert_eq!(names, seen);
    }

    #[test]
    fn only_the_nearest_few_are_seen() {
        check(&crowd([(0, 0)])[0], &[]);
        check(&crowd([(0, 0), (900, 5)])[0], &[1]);
        check(&crowd((0..200).map(|x| (x, 0)))[0], &[1, 2, 3, 4]);
        check(&crowd((0..200).map(|x| (-x, 0)))[100], &[98, 99, 101, 102]);
        check(&crowd((0..200).map(|y| (y % 2, 3 * y)))[100], &[98, 99, 101, 102]);
    }

    #[test]
    fn those_who_leave_vanish_at_once_and_are_freed() {
        let mut visits = crowd([(0, 0), (1, 0), (2, 0)]);
        check(&visits[0], &[1, 2]);
        visits.pop();
        check(&visits[0], &[1]);
        let runners: Vec<_> = visits.iter().map(|visit| Arc::downgrade(&visit.runner)).collect();
        drop(visits);
        assert!(runners.iter().all(|runner| runner.upgrade().is_none()));
    }
}
