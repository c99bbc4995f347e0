//! All of a map's places and hops, and the cheapest ways through them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::hops::{Hops, Place};
use crate::map::groups::Groups;
use crate::sim::{Length, Point, Speed};

/// A place's position in [`Graph::places`].
pub(super) type PlaceId = u32;

/// The hops of a map, filed under the place that they lead to.
#[derive(Debug, Default)]
pub(super) struct Graph {
    places: Vec<Place>,
    ids: FxHashMap<Place, PlaceId>,
    /// The hops that lead to each place.
    arrivals: Groups<Link>,
}

/// The other end of a hop, and its [`Cost`].
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    place: PlaceId,
    cost: u32,
}

/// What it costs to get to one target from the places around it.
#[derive(Clone, Debug)]
pub(super) enum Costs {
    /// For every place, by its id.
    All(Vec<Option<Cost>>),
    Near(FxHashMap<PlaceId, Cost>),
}

impl Costs {
    #[inline]
    pub fn get(&self, id: PlaceId) -> Option<Cost> {
        match self {
            Costs::All(costs) => costs[id as usize],
            Costs::Near(costs) => costs.get(&id).copied(),
        }
    }

    /// Records `cost` unless a lower one is known, and tells whether it did.
    #[inline]
    fn improve(&mut self, id: PlaceId, cost: Cost) -> bool {
        let is_better = self.get(id).is_none_or(|known| cost < known);
        match self {
            Costs::All(costs) if is_better => costs[id as usize] = Some(cost),
            Costs::Near(costs) if is_better => drop(costs.insert(id, cost)),
            _ => {}
        }
        is_better
    }
}

impl Graph {
    /// Links up to about `most_hops` hops, beginning with those that the start leads to.
    pub fn new(hops: &Hops, most_hops: usize) -> Self {
        let mut graph = Graph::default();
        let start = hops.thrown(Point::foot_of(hops.terrain.map.start()), Speed::ZERO);
        hops.follow(&start, |place, _| {
            graph.enter(place);
        });
        // A stunt may lead to floors that no hop does, but hardly to those buried in the earth.
        let in_the_open = hops.floors.tiles().filter(|&at| !hops.terrain.floors.contains(at));
        let mut other_floors = in_the_open.map(Place::Floor);
        let (mut departures, mut ends) = (Vec::new(), Vec::new());
        while departures.len() < most_hops {
            let Some(&place) = graph.places.get(ends.len()) else {
                let Some(floor) = other_floors.next() else { break };
                graph.enter(floor);
                continue;
            };
            hops.after(place, |to, cost| {
                departures.push(Link { place: graph.enter(to), cost: cost.0 as u32 });
            });
            ends.push(departures.len());
        }
        graph.file_by_arrival(&departures, &ends);
        graph
    }

    #[inline]
    fn enter(&mut self, place: Place) -> PlaceId {
        *self.ids.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.places.len() as PlaceId - 1
        })
    }

    /// The departures of place `n` end at `ends[n]`.
    fn file_by_arrival(&mut self, departures: &[Link], ends: &[usize]) {
        let ranges = [0].iter().chain(ends).zip(ends);
        let arrivals = ranges.zip(0..).flat_map(|((&first, &end), from)| {
            let links = departures[first..end].iter();
            links.map(move |&link| (link.place as usize, Link { place: from, ..link }))
        });
        self.arrivals = Groups::new(self.places.len(), arrivals);
    }

    #[inline]
    pub fn id(&self, place: Place) -> Option<PlaceId> {
        self.ids.get(&place).copied()
    }

    /// The cost of getting to `target` from the `most` places nearest to it.
    pub fn costs_to(&self, target: Place, most: usize) -> Costs {
        let mut costs = if most >= self.places.len() {
            Costs::All(vec![None; self.places.len()])
        } else {
            Costs::Near(FxHashMap::default())
        };
        self.settle(&mut costs, self.id(target).map(|id| (id, Cost::ZERO)), most);
        costs
    }

    /// Gives a cost to the places with no way to the target: that of getting as near as they can.
    pub fn add_dead_ends(&self, costs: &mut Costs, distance: impl Fn(Point) -> Length) {
        // Getting nearer must be worth a long way round.
        const NEARNESS: i64 = 8;
        let seeds: Vec<_> = (0..)
            .zip(&self.places)
            .filter(|&(id, _)| costs.get(id).is_none())
            .filter_map(|(id, place)| match place {
                Place::Floor(at) => Some((id, Cost::of_running(distance(Point::foot_of(*at))))),
                _ => None,
            })
            .map(|(id, cost)| (id, Cost::NO_WAY + cost * NEARNESS))
            .collect();
        self.settle(costs, seeds, usize::MAX);
    }

    /// Dijkstra's algorithm, against the direction of the hops.
    fn settle(
        &self,
        costs: &mut Costs,
        seeds: impl IntoIterator<Item = (PlaceId, Cost)>,
        mut most: usize,
    ) {
        let seeds = seeds.into_iter().filter(|&(id, cost)| costs.improve(id, cost));
        let mut open: BinaryHeap<_> = seeds.map(|(id, cost)| Reverse((cost, id))).collect();
        while let Some(Reverse((cost, id))) = open.pop()
            && most > 0
        {
            if costs.get(id) != Some(cost) {
                continue;
            }
            most -= 1;
            for link in self.arrivals.get(id as usize) {
                let cost = cost + Cost(link.cost.into());
                if costs.improve(link.place, cost) {
                    open.push(Reverse((cost, link.place)));
                }
            }
        }
    }
}
