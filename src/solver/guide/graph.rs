//! All of a map's places and hops, and the cheapest ways through them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::hops::Hops;
use super::place::Place;
use crate::map::TilePos;
use crate::map::groups::Groups;
use crate::sim::{Length, Point, Speed};
use crate::solver::cost::Cost;

/// A place's position in [`Graph::places`].
pub(super) type PlaceId = u32;

/// The hops of a map, filed under the place that they lead to.
#[derive(Debug, Default)]
pub(super) struct Graph {
    places: Vec<Place>,
    ids: FxHashMap<Place, PlaceId>,
    /// The hops that lead to each place.
    arrivals: Groups<Link>,
    hops: usize,
    /// The places with lower numbers are those that the origins lead to.
    in_reach: PlaceId,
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

    pub fn size(&self) -> usize {
        match self {
            Costs::All(costs) => costs.len(),
            Costs::Near(costs) => costs.len(),
        }
    }

    /// Records `cost` unless a lower one is known, and tells whether it did.
    #[inline]
    fn improve(&mut self, id: PlaceId, cost: Cost) -> bool {
        let is_better = self.get(id).is_none_or(|known| cost < known);
        match self {
            Costs::All(costs) if is_better => costs[id as usize] = Some(cost),
            Costs::Near(costs) if is_better => drop(costs.insert(id, cost)),
            Costs::All(_) | Costs::Near(_) => {}
        }
        is_better
    }
}

impl Graph {
    /// Links up to about `most_hops` hops, beginning with those that `origins` lead to.
    pub fn new(hops: &Hops, origins: impl Iterator<Item = TilePos>, most_hops: usize) -> Self {
        let (mut graph, mut pending) = (Graph::default(), VecDeque::new());
        for at in origins.filter(|&at| !hops.survey.closed.contains(at)) {
            hops.follow(&hops.thrown(Point::foot_of(at), Speed::ZERO), |place, _| {
                graph.enter(place, &mut pending);
            });
        }
        graph.in_reach = PlaceId::MAX;
        // A stunt may lead to floors that no hop does, but hardly to those buried in the earth.
        let in_the_open = hops.floors.tiles().filter(|&at| !hops.is_buried(at));
        let mut other_floors = in_the_open.map(Place::Floor);
        let (mut departures, mut groups) = (Vec::new(), Vec::new());
        while departures.len() < most_hops {
            let Some(from) = pending.pop_front() else {
                graph.in_reach = graph.in_reach.min(graph.places.len() as PlaceId);
                let Some(floor) = other_floors.next() else { break };
                graph.enter(floor, &mut pending);
                continue;
            };
            let first = departures.len();
            hops.after(graph.places[from as usize], |to, cost| {
                departures.push(Link { place: graph.enter(to, &mut pending), cost: cost.0 as u32 });
            });
            groups.push((from, first..departures.len()));
        }
        let arrivals = groups.iter().flat_map(|(from, range)| {
            let links = departures[range.clone()].iter();
            links.map(move |&link| (link.place as usize, Link { place: *from, ..link }))
        });
        graph.hops = departures.len();
        graph.arrivals = Groups::new(graph.places.len(), arrivals);
        graph
    }

    #[inline]
    fn enter(&mut self, place: Place, pending: &mut VecDeque<PlaceId>) -> PlaceId {
        *self.ids.entry(place).or_insert_with(|| {
            let id = self.places.len() as PlaceId;
            self.places.push(place);
            // Floors go first, so that a sky full of springs cannot crowd them out of the graph.
            match matches!(place, Place::Floor(_)) {
                true => pending.push_front(id),
                false => pending.push_back(id),
            }
            id
        })
    }

    #[inline]
    pub fn id(&self, place: Place) -> Option<PlaceId> {
        self.ids.get(&place).copied()
    }

    pub fn places(&self) -> usize {
        self.places.len()
    }

    pub fn hops(&self) -> usize {
        self.hops
    }

    /// Whether hops lead to `place` from one of the origins.
    pub fn is_in_reach(&self, place: Place) -> bool {
        self.id(place).is_some_and(|id| id < self.in_reach)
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
            .filter_map(|(id, place)| {
                let Place::Floor(at) = place else { return None };
                Some((id, Cost::of_running(distance(Point::foot_of(*at)))))
            })
            .map(|(id, cost)| (id, Cost::NO_WAY + cost * NEARNESS))
            .collect();
        self.settle(costs, seeds, usize::MAX);
    }

    /// Dijkstra's algorithm, against the direction of the hops. Tells whether any seed was cheaper
    /// than what was known.
    pub fn settle(
        &self,
        costs: &mut Costs,
        seeds: impl IntoIterator<Item = (PlaceId, Cost)>,
        mut most: usize,
    ) -> bool {
        let seeds = seeds.into_iter().filter(|&(id, cost)| costs.improve(id, cost));
        let mut open: BinaryHeap<_> = seeds.map(|(id, cost)| Reverse((cost, id))).collect();
        let is_cheaper = !open.is_empty();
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
        is_cheaper
    }
}
