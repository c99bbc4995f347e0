//! Chooses the order to take coins in.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::course::Course;
use super::guide::{Cost, Guide};
use crate::map::TilePos;
use crate::map::things::Placed;
use crate::sim::Point;

/// A coin is weighed against those this near to it in the order, which keeps long maps linear.
const WINDOW: usize = 100;
/// The places that all the coins' fields may cover between them, and the least that one does.
const PLACES: (usize, usize) = (1_000_000, 1000);
/// The longest run of coins that is moved as one.
const LONGEST_RUN: usize = 12;
const PASSES: usize = 6;

/// An order of coins.
pub(super) struct Tour<'a> {
    guide: &'a Guide<'a>,
    /// The coins, from the furthest from the goal to the nearest.
    coins: Vec<Placed>,
    /// For each stop, the cost of the way to it from others.
    ways: FxHashMap<(Stop, Stop), Cost>,
    /// From [`Stop::Start`] to [`Stop::Goal`].
    stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    /// An index into [`Tour::coins`].
    Coin(usize),
    Goal,
}

impl<'a> Tour<'a> {
    /// Plans a short way through `coins`, with as few legs as it can that need a death.
    pub fn plan(guide: &'a Guide<'a>, mut coins: Vec<Placed>) -> Self {
        let to_goal = |at: TilePos| guide.cost_from(guide.goal(), Point::foot_of(at));
        coins.sort_by_cached_key(|coin| Reverse(to_goal(coin.at)));
        let stops = vec![Stop::Start, Stop::Goal];
        let mut tour = Tour { guide, coins, ways: FxHashMap::default(), stops };
        tour.measure();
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

    fn measure(&mut self) {
        let (guide, count) = (self.guide, self.coins.len());
        let places = (PLACES.0 / count.max(1)).max(PLACES.1);
        let start = (Stop::Start, guide.map().start());
        let stop = |index: usize| (Stop::Coin(index), self.coins[index].at);
        let mut note = |(from, at): (Stop, TilePos), to: Stop, field: &_| {
            if let Some(cost) = guide.cost_from(field, Point::foot_of(at)) {
                self.ways.insert((from, to), cost);
            }
        };
        note(start, Stop::Goal, guide.goal());
        for index in 0..count {
            note(stop(index), Stop::Goal, guide.goal());
            let field = guide.coin(self.coins[index].at, places);
            let near = index.saturating_sub(WINDOW)..count.min(index + WINDOW);
            for from in near.map(stop).chain([start]) {
                note(from, Stop::Coin(index), &field);
            }
        }
    }

    fn way(&self, from: Stop, to: Stop) -> Cost {
        self.ways.get(&(from, to)).copied().unwrap_or(Cost::NO_WAY)
    }

    /// What it adds to go through a run from `first` to `last` just before the stop at `gap`.
    fn detour(&self, gap: usize, first: Stop, last: Stop) -> Cost {
        let (before, after) = (self.stops[gap - 1], self.stops[gap]);
        self.way(before, first) + self.way(last, after) - self.way(before, after)
    }

    /// Moves or reverses each run of coins wherever that is shorter. Tells whether any was.
    fn shorten(&mut self) -> bool {
        let mut changed = false;
        for first in 1..self.stops.len() - 1 {
            changed |= self.reverse_from(first);
            for end in (first + 1..self.stops.len()).take(LONGEST_RUN) {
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

    pub fn course(&self) -> Course<'a> {
        let legs = self.stops[1..].windows(2).map(|leg| self.ways.get(&(leg[0], leg[1])).copied());
        Course::new(self.guide, &self.coins(), &legs.collect::<Vec<_>>())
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
