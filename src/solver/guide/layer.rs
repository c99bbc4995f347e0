//! What it costs to get to one target while nothing opens or closes.

use std::sync::Arc;

use super::graph::{Costs, Graph};
use super::hop::Hop;
use super::hops::{Hops, drifting_speed, inertia};
use super::place::Place;
use crate::map::TilePos;
use crate::sim::tuning::{CUT_JUMP, PLAYER, SWIM};
use crate::sim::{Footing, Launch, Length, Point, Rect, State, Ticks, lifts_in};
use crate::solver::cost::{Cost, DEATH_PENALTY};
use crate::solver::survey::{tile_of_feet, tiles_between};

/// The places and hops of a map in one setting.
#[derive(Debug)]
pub(super) struct Chart<'a> {
    pub hops: Hops<'a>,
    pub graph: Graph,
}

/// The cost from each place of a chart.
#[derive(Debug)]
pub(in crate::solver) struct Layer<'a> {
    pub(super) chart: Arc<Chart<'a>>,
    /// None while touching the target would do nothing.
    pub(super) target: Option<Place>,
    pub(super) costs: Costs,
}

impl<'a> Layer<'a> {
    /// The costs of getting to `target` from the `most` places nearest to it.
    pub(super) fn near(chart: Arc<Chart<'a>>, target: Place, most: usize) -> Self {
        Layer { costs: chart.graph.costs_to(target, most), target: Some(target), chart }
    }

    /// Lets ways end at `seeds`, each with the cost of going on. Tells whether any was cheaper.
    pub(super) fn settle(&mut self, seeds: impl IntoIterator<Item = (Place, Cost)>) -> bool {
        let graph = &self.chart.graph;
        let seeds = seeds.into_iter().filter_map(|(place, cost)| Some((graph.id(place)?, cost)));
        graph.settle(&mut self.costs, seeds, usize::MAX)
    }

    pub(super) fn add_dead_ends(&mut self, distance: impl Fn(Point) -> Length) {
        self.chart.graph.add_dead_ends(&mut self.costs, distance);
    }

    /// The cost after passing through `feet` at an unknown speed, if a way is known.
    pub fn cost_from(&self, feet: Point) -> Option<Cost> {
        const DOUBT: Cost = Cost::ticks(120);
        let known = |cost: Option<Cost>| cost.filter(|&cost| cost < Cost::NO_WAY);
        let thrown = |speed| known(self.best_of(&self.chart.hops.thrown(feet, speed), None));
        (known(self.standing(feet)).or_else(|| thrown(CUT_JUMP)))
            .or_else(|| Some(thrown(Launch::Jump.speed())? + DOUBT))
    }

    /// The cost after touching the tile `at`, even if it is only that of a dead end.
    pub(super) fn cost_after(&self, at: TilePos) -> Option<Cost> {
        let feet = Point::foot_of(at);
        self.cost_from(feet).or_else(|| self.best_of(&self.chart.hops.thrown(feet, CUT_JUMP), None))
    }

    /// The cost from `state`, in which the player is alive, without dying.
    pub(super) fn alive(&self, state: &State) -> Option<Cost> {
        let (player, hops) = (&state.player, &self.chart.hops);
        let jump = || {
            self.best_of(
                &self.chart.hops.thrown(player.feet, Launch::Jump.speed()),
                Some(state.clock),
            )
        };
        let (drift, lost) = inertia(player);
        let ahead = player.feet + Point::new(drift, Length::ZERO);
        let running = || {
            Some(
                self.standing(ahead)?
                    + Cost::of_going(drift.abs(), drifting_speed(player, hops.pace))
                    + Cost::of_running(lost),
            )
        };
        if player.is_swimming {
            let is_afloat = !hops.survey.water.contains(player.tile().offset(0, -1));
            let leap = || self.best_of(&hops.thrown(player.feet, Launch::Leap.speed()), None);
            let centre = player.rect().centre()
                + Point::new(player.velocity.x.per_tick() * 2, player.velocity.y.per_tick() * 4);
            let swim = self.among(player.tile(), Place::Water, |at| {
                let way = Rect::of_tile(at).centre() - centre;
                let (across, upright) = (way.x.abs(), way.y.abs());
                Cost::of_going(across.max(upright) + across.min(upright) / 2, SWIM)
            });
            return swim.into_iter().chain(is_afloat.then(leap).flatten()).min();
        }
        match player.footing {
            Footing::Lift => self.riding(player.feet).into_iter().chain(jump()).min(),
            Footing::Ground | Footing::Island => running().or_else(jump),
            Footing::Air => {
                let flown = self.best_of(&self.chart.hops.of_player(player), Some(state.clock));
                let late_jump = if player.ledge_grace.is_running() { jump() } else { None };
                flown.into_iter().chain(late_jump).min()
            }
        }
    }

    /// The cost for feet on a floor: between those of the tiles on either side.
    pub(super) fn standing(&self, feet: Point) -> Option<Cost> {
        let (hops, tile) = (&self.chart.hops, tile_of_feet(feet));
        if hops.near_slopes.contains(tile) {
            return self.among(tile, Place::Floor, |at| {
                match hops.is_buried(at) && !hops.is_buried(tile) {
                    true => Cost::NO_WAY,
                    false => {
                        Cost::of_going((Point::foot_of(at).x - feet.x).abs(), hops.pace) * 5 / 4
                            + Cost::ticks((at.row - tile.row).abs())
                    }
                }
            });
        }
        self.between(feet, Place::Floor)
    }

    /// The best of the places in and around `tile`, given the cost of the `way` to each.
    fn among(
        &self,
        tile: TilePos,
        place: fn(TilePos) -> Place,
        way: impl Fn(TilePos) -> Cost,
    ) -> Option<Cost> {
        let around = tiles_between(tile.offset(-1, -1), tile.offset(1, 1));
        around.filter_map(|at| Some(self.cost_at(place(at))? + way(at))).min()
    }

    fn riding(&self, feet: Point) -> Option<Cost> {
        let height = Point::foot_of(tile_of_feet(feet)).y - feet.y;
        let lower = self.between(feet, Place::Lift);
        let upper = self.between(feet - Point::new(Length::ZERO, Length::TILE), Place::Lift);
        match (lower, upper) {
            (Some(lower), Some(upper)) => Some(blend(lower, upper, height)),
            _ => lower,
        }
    }

    fn between(&self, feet: Point, place: fn(TilePos) -> Place) -> Option<Cost> {
        let left = tile_of_feet(feet - Point::new(Length::TILE / 2, Length::ZERO));
        let along = feet.x - Point::foot_of(left).x;
        match [left, left.offset(1, 0)].map(|at| self.cost_at(place(at))) {
            [Some(left), Some(right)] => Some(blend(left, right, along)),
            [left, right] => left.or(right),
        }
    }

    /// The best that `hop` leads to. Given the `clock`, a lift counts only if it will be there.
    pub(super) fn best_of(&self, hop: &Hop, clock: Option<Ticks>) -> Option<Cost> {
        let mut best: Option<Cost> = None;
        self.chart.hops.follow(hop, |place, first| {
            let Some(cost) = self.cost_at(place).map(|rest| first + rest) else { return };
            if best.is_some_and(|best| best <= cost) {
                return;
            }
            let has_lift =
                |at, soonest| clock.is_none_or(|now| self.has_lift(at, now, soonest, hop));
            best = match place {
                Place::Lift(at) if !has_lift(at, first) => best,
                Place::Item(at)
                    if !self.chart.hops.survives(hop, at, |lift| has_lift(lift, first)) =>
                {
                    best.into_iter().chain([cost + DEATH_PENALTY]).min()
                }
                Place::Floor(_)
                | Place::Lift(_)
                | Place::Bounce(_)
                | Place::Wall(..)
                | Place::Air(_)
                | Place::Water(_)
                | Place::Item(_)
                | Place::Goal
                | Place::Death => Some(cost),
            };
        });
        best
    }

    /// Whether a lift is under `tile` when `hop` can first or last land there.
    fn has_lift(&self, tile: TilePos, clock: Ticks, soonest: Cost, hop: &Hop) -> bool {
        let feet = Point::foot_of(tile);
        let top = Rect { top: feet.y - Length::TILE / 2, ..Rect::standing(feet, PLAYER) };
        let under_feet = top.moved(Point::new(Length::ZERO, Length::TILE / 4));
        [soonest.in_ticks(), hop.latest(feet.y)].into_iter().any(|ticks| {
            let mut has_lift = false;
            lifts_in(self.chart.hops.survey.map, clock + ticks, &under_feet, |_| has_lift = true);
            has_lift
        })
    }

    #[inline]
    fn cost_at(&self, place: Place) -> Option<Cost> {
        if Some(place) == self.target {
            return Some(Cost::ZERO);
        }
        self.costs.get(self.chart.graph.id(place)?)
    }
}

/// The cost at `along` the tile's way from a place that costs `from` to one that costs `to`.
fn blend(from: Cost, to: Cost, along: Length) -> Cost {
    if (from < Cost::NO_WAY) != (to < Cost::NO_WAY) {
        return from.min(to);
    }
    from + (to - from) * i64::from(along.0) / i64::from(Length::TILE.0)
}

/// The way from `point` to `area`, along one axis and then the other.
pub(super) fn distance(area: &Rect, point: Point) -> Length {
    (point.x.clamp(area.left, area.right) - point.x).abs()
        + (point.y.clamp(area.top, area.bottom) - point.y).abs()
}
