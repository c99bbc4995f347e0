//! Chooses the order to take coins in.

use std::cmp::Reverse;
use std::num::NonZeroU32;
use std::ops::Range;

use super::cost::Cost;
use super::course::{Course, Finish};
use super::guide::{Guide, Layer};
use crate::map::Goal;
use crate::map::things::Placed;
use crate::sim::{Point, State};

/// A coin is weighed against those this near to it in the order, which keeps long maps linear.
const WINDOW: usize = 100;
/// The places that all the coins' fields may cover between them, and the least that one does.
const PLACES: (usize, usize) = (1_000_000, 1000);
/// The most ways between coins that are measured. With very many coins, it narrows the window.
const WAYS: usize = 2_000_000;
/// The longest stretch of coins that is moved as one.
const LONGEST_STRETCH: usize = 12;
const PASSES: usize = 6;

/// An order of coins.
pub(super) struct Tour {
    /// The coins, from the furthest from the goal to the nearest.
    coins: Vec<Placed>,
    start: Point,
    /// For each stop but the start, the ways to it: the coins, then the goal.
    ways: Vec<WaysTo>,
    /// From [`Stop::Start`] to [`Stop::Goal`].
    stops: Vec<Stop>,
}

/// The costs of the ways to one stop. They are kept small, as there may be millions.
struct WaysTo {
    from_start: Option<Cost>,
    /// The coin that `from_coins` begins with.
    first: usize,
    /// One more than each cost.
    from_coins: Box<[Option<NonZeroU32>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    Start,
    /// An index into [`Tour::coins`].
    Coin(usize),
    Goal,
}

impl Tour {
    /// Plans a short way through `coins`, with as few legs as it can that need a death.
    pub fn plan(guide: &Guide, start: &State, mut coins: Vec<Placed>) -> Self {
        let goal = guide.overview(None, usize::MAX);
        coins.sort_by_cached_key(|coin| {
            (Reverse(goal.cost_from(Point::foot_of(coin.at))), coin.at.column)
        });
        let stops = vec![Stop::Start, Stop::Goal];
        let mut tour = Tour { coins, start: start.player.feet, ways: Vec::new(), stops };
        tour.ways = tour.measure(guide, &goal);
        for coin in (0..tour.coins.len()).map(Stop::Coin) {
            let last = tour.stops.len() - 1;
            let gaps = (last.saturating_sub(WINDOW).max(1)..=last).rev();
            let gap = gaps.min_by_key(|&gap| tour.detour(gap, coin, coin)).unwrap_or(last);
            tour.stops.insert(gap, coin);
        }
        for _ in 0..PASSES {
            if !tour.shorten() {
                break;
            }
        }
        tour
    }

    fn measure(&self, guide: &Guide, goal: &Layer) -> Vec<WaysTo> {
        let count = self.coins.len();
        let places = (PLACES.0 / count.max(1)).max(PLACES.1);
        let window = (WAYS / 2 / count.max(1)).clamp(1, WINDOW);
        let ways_to = |layer: &Layer, from: Range<usize>| {
            let packed = |coin: &Placed| {
                let cost = layer.cost_from(Point::foot_of(coin.at))?;
                NonZeroU32::new(u32::try_from(cost.0 + 1).ok()?)
            };
            let from_start = layer.cost_from(self.start);
            WaysTo {
                from_start,
                first: from.start,
                from_coins: self.coins[from].iter().map(packed).collect(),
            }
        };
        let to_coins = self.coins.iter().enumerate().map(|(index, coin)| {
            let near = index.saturating_sub(window)..count.min(index + window + 1);
            ways_to(&guide.overview(Some(coin.at), places), near)
        });
        let mut to_goal = ways_to(goal, 0..count);
        if guide.map().goal() == Goal::Coins {
            // The last coin wins, wherever it is.
            to_goal.from_start = Some(Cost::ZERO);
            to_goal.from_coins.fill(Some(NonZeroU32::MIN));
        }
        to_coins.chain([to_goal]).collect()
    }

    fn known_way(&self, from: Stop, to: Stop) -> Option<Cost> {
        let ways = match to {
            Stop::Start => return None,
            Stop::Coin(index) => &self.ways[index],
            Stop::Goal => &self.ways[self.coins.len()],
        };
        match from {
            Stop::Start => ways.from_start,
            Stop::Coin(index) => {
                let packed = (*ways.from_coins.get(index.checked_sub(ways.first)?)?)?;
                Some(Cost(i64::from(packed.get()) - 1))
            }
            Stop::Goal => None,
        }
    }

    fn way(&self, from: Stop, to: Stop) -> Cost {
        self.known_way(from, to).unwrap_or(Cost::NO_WAY)
    }

    /// What it adds to go through a stretch from `first` to `last` just before the stop at `gap`.
    fn detour(&self, gap: usize, first: Stop, last: Stop) -> Cost {
        let (before, after) = (self.stops[gap - 1], self.stops[gap]);
        self.way(before, first) + self.way(last, after) - self.way(before, after)
    }

    /// Moves or reverses each stretch of coins wherever that is shorter. Tells whether any was.
    fn shorten(&mut self) -> bool {
        let mut changed = false;
        for first in 1..self.stops.len() - 1 {
            changed |= self.reverse_from(first);
            for end in (first + 1..self.stops.len()).take(LONGEST_STRETCH) {
                changed |= self.relocate(first, end);
            }
        }
        changed
    }

    fn relocate(&mut self, first: usize, end: usize) -> bool {
        let (before, after) = (self.stops[first - 1], self.stops[end]);
        let (head, tail) = (self.stops[first], self.stops[end - 1]);
        let saved = self.way(before, head) + self.way(tail, after) - self.way(before, after);
        if saved <= Cost::ZERO {
            return false;
        }
        let earlier = first.saturating_sub(WINDOW).max(1)..first;
        let later = (end + 1..self.stops.len()).take(WINDOW);
        match earlier.chain(later).map(|gap| (self.detour(gap, head, tail), gap)).min() {
            Some((added, gap)) if added < saved && gap < first => {
                self.stops[gap..end].rotate_right(end - first);
            }
            Some((added, gap)) if added < saved => self.stops[first..gap].rotate_left(end - first),
            _ => return false,
        }
        true
    }

    fn reverse_from(&mut self, first: usize) -> bool {
        let (before, head) = (self.stops[first - 1], self.stops[first]);
        let mut turned = Cost::ZERO;
        for last in (first + 1..self.stops.len() - 1).take(WINDOW) {
            let [previous, tail, after] = [last - 1, last, last + 1].map(|at| self.stops[at]);
            turned += self.way(tail, previous) - self.way(previous, tail);
            let ends = self.way(before, tail) + self.way(head, after);
            if ends + turned < self.way(before, head) + self.way(tail, after) {
                self.stops[first..=last].reverse();
                return true;
            }
        }
        false
    }

    /// The coins in order.
    pub fn coins(&self) -> Vec<Placed> {
        let coin = |stop: &Stop| match stop {
            Stop::Coin(index) => Some(self.coins[*index]),
            Stop::Start | Stop::Goal => None,
        };
        self.stops.iter().filter_map(coin).collect()
    }

    pub fn course<'a>(&self) -> Course<'a> {
        let onward = self.stops[1..].windows(2).map(|leg| self.known_way(leg[0], leg[1]));
        let items: Vec<_> = self.coins().into_iter().zip(onward).collect();
        Course::new(&items, Finish::Win)
    }

    /// Moves the coin at `position` to the best place before `limit`, and gives that place.
    pub fn bring_forward(&mut self, position: usize, limit: usize) -> Option<usize> {
        let coin = self.stops[position + 1];
        let gap = (1..=limit.min(position)).min_by_key(|&gap| self.detour(gap, coin, coin))?;
        self.stops[gap..=position + 1].rotate_right(1);
        Some(gap - 1)
    }

    /// Leaves out the coin at `position`.
    pub fn skip(&mut self, position: usize) {
        self.stops.remove(position + 1);
    }
}
