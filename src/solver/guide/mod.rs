//! Estimates how far a moment of play is from the goal, knowing about gravity and jumps.
//!
//! The map is turned into a graph of places and the hops between them, and each place gets the
//! cost of its cheapest way to the target. A player in the air costs what the best place that
//! their flight can still end at does.

mod cost;
mod graph;
mod hops;

use std::cell::OnceCell;

pub use cost::Cost;
use graph::{Costs, Graph};
pub(super) use hops::Items;
use hops::{Hop, Hops, Place, inertia};

use super::Budget;
use super::survey::{Survey, tile_of_feet};
use crate::map::{Map, TilePos};
use crate::sim::tuning::{CUT_JUMP, DEATH, FOLLOWER_ACROSS, JUMP, PLAYER, RUN, STOMP_BOUNCE};
use crate::sim::{Footing, Kind, Length, Point, Rect, Speed, State, Ticks, things_near};

/// How much longer a way must be before a death is preferred to it.
pub(super) const DEATH_PENALTY: Cost = Cost::ticks(600);

/// Tells a search which of two moments is nearer to winning a map.
///
/// It is a good guess and no bound: it knows the terrain and the lifts, and little of baddies.
///
/// ```
/// use skyhop::map::Map;
/// use skyhop::sim::{Buttons, State, step};
/// use skyhop::solver::Guide;
///
/// let map: Map = "@........D\n##########".parse()?;
/// let guide = Guide::new(&map);
/// let mut state = State::new(&map);
/// let at_first = guide.cost_to_goal(&state);
/// (0..20).for_each(|_| drop(step(&map, &mut state, Buttons::RIGHT)));
/// assert!(guide.cost_to_goal(&state) < at_first);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Guide<'a> {
    hops: Hops<'a>,
    graph: Graph,
    goal: OnceCell<Field>,
    death: OnceCell<Field>,
    start: State,
}

/// The cost of getting to one target, from each place.
#[derive(Clone, Debug)]
pub(super) struct Field {
    target: Place,
    /// Where the target is, to steer by when no way to it is known.
    areas: Vec<Rect>,
    costs: Costs,
}

impl Field {
    /// How many costs it holds.
    pub fn size(&self) -> usize {
        self.costs.size()
    }
}

impl<'a> Guide<'a> {
    /// Surveys `map`, in time proportional to its size.
    pub fn new(map: &'a Map) -> Self {
        Guide::within(map, Items::Needed, Budget::default())
    }

    pub(super) fn within(map: &'a Map, items: Items, budget: Budget) -> Self {
        let start = State::new(map);
        let hops = Hops::new(Survey::new(map), items);
        let graph = Graph::new(&hops, (budget.0 / 2).max(1 << 20));
        Guide { hops, graph, goal: OnceCell::new(), death: OnceCell::new(), start }
    }

    /// About how long winning takes from `state`, with ten seconds more if it takes a death.
    ///
    /// Where no way is known it is above [`Cost::NO_WAY`], and still falls toward the goal.
    pub fn cost_to_goal(&self, state: &State) -> Cost {
        if state.is_won() { Cost::ZERO } else { self.estimate(self.goal(), state) }
    }

    /// About how long dying takes from `state`.
    pub(super) fn cost_to_death(&self, state: &State) -> Cost {
        self.alive(self.death(), state).unwrap_or(Cost::NO_WAY)
    }

    fn death(&self) -> &Field {
        self.death.get_or_init(|| Field {
            target: Place::Death,
            areas: Vec::new(),
            costs: self.graph.costs_to(Place::Death, usize::MAX),
        })
    }

    pub(super) fn map(&self) -> &'a Map {
        self.hops.survey.map
    }

    pub(super) fn survey(&self) -> &Survey<'a> {
        &self.hops.survey
    }

    pub(super) fn goal(&self) -> &Field {
        /// Only so many doors are steered toward where there is no way to any.
        const DOORS: usize = 16;
        self.goal.get_or_init(|| {
            let survey = &self.hops.survey;
            let mut areas: Vec<Rect> = survey.doors.tiles().map(Rect::of_tile).collect();
            areas.sort_by_key(|door| distance(door, self.start.player.feet));
            areas.truncate(DOORS);
            areas.extend(survey.goal_edge);
            self.whole_field(Place::Goal, areas)
        })
    }

    /// The field of one item, over the `most` places nearest to it.
    pub(super) fn item(&self, at: TilePos, most: usize) -> Field {
        let target = Place::Item(at);
        Field { target, areas: vec![Rect::of_tile(at)], costs: self.graph.costs_to(target, most) }
    }

    /// The field of one item, over as much of the map as it takes to lead there from `feet`.
    pub(super) fn item_from(&self, at: TilePos, feet: Point) -> Field {
        const FEWEST: usize = 2000;
        for most in std::iter::successors(Some(FEWEST), |most| Some(most * 4)) {
            let field = self.item(at, most);
            if matches!(field.costs, Costs::All(_)) {
                return self.with_dead_ends(field);
            } else if self.cost_from(&field, feet).is_some() {
                return field;
            }
        }
        unreachable!("a field of enough places is whole")
    }

    fn whole_field(&self, target: Place, areas: Vec<Rect>) -> Field {
        self.with_dead_ends(Field { target, areas, costs: self.graph.costs_to(target, usize::MAX) })
    }

    fn with_dead_ends(&self, mut field: Field) -> Field {
        self.graph.add_dead_ends(&mut field.costs, |feet| nearest(&field.areas, feet));
        field
    }

    /// The cost of getting to the target after passing through `feet` at an unknown speed.
    pub(super) fn cost_from(&self, field: &Field, feet: Point) -> Option<Cost> {
        const DOUBT: Cost = Cost::ticks(120);
        let thrown = |speed| {
            let cost = self.best_of(field, &self.hops.thrown(feet, speed), None);
            cost.filter(|&cost| cost < Cost::NO_WAY)
        };
        let standing = || self.standing(field, feet).filter(|&cost| cost < Cost::NO_WAY);
        standing().or_else(|| thrown(CUT_JUMP)).or_else(|| Some(thrown(JUMP)? + DOUBT))
    }

    /// The cost of getting to the target of `field` from `state`.
    pub(super) fn estimate(&self, field: &Field, state: &State) -> Cost {
        let alive = if state.is_dead() { None } else { self.alive(field, state) };
        if let Some(cost) = alive.filter(|&cost| cost < Cost::NO_WAY) {
            return cost;
        }
        let adrift =
            || Cost::NO_WAY * 2 + Cost::of_running(nearest(&field.areas, state.player.feet));
        let alive = alive.into_iter().chain(self.by_follower(field, state)).min();
        self.by_death(field, state, alive).or(alive).unwrap_or_else(adrift)
    }

    fn alive(&self, field: &Field, state: &State) -> Option<Cost> {
        let player = &state.player;
        let jump = || self.best_of(field, &self.hops.thrown(player.feet, JUMP), Some(state.clock));
        let (drift, lost) = inertia(player);
        let ahead = player.feet + Point::new(drift, Length::ZERO);
        let running = || Some(self.standing(field, ahead)? + Cost::of_running(drift.abs() + lost));
        match player.footing {
            Footing::Lift => self.riding(field, player.feet).into_iter().chain(jump()).min(),
            Footing::Ground | Footing::Island => running().or_else(jump),
            Footing::Air => {
                let flown = self.best_of(field, &self.hops.of_player(player), Some(state.clock));
                let late_jump = if player.ledge_grace.is_running() { jump() } else { None };
                flown.into_iter().chain(late_jump).min()
            }
        }
    }

    /// The cost for feet on a floor: between those of the tiles on either side.
    fn standing(&self, field: &Field, feet: Point) -> Option<Cost> {
        self.between(field, feet, Place::Floor)
    }

    fn riding(&self, field: &Field, feet: Point) -> Option<Cost> {
        let height = Point::foot_of(tile_of_feet(feet)).y - feet.y;
        let lower = self.between(field, feet, Place::Lift);
        let upper = self.between(field, feet - Point::new(Length::ZERO, Length::TILE), Place::Lift);
        match (lower, upper) {
            (Some(lower), Some(upper)) => Some(blend(lower, upper, height)),
            _ => lower,
        }
    }

    fn between(&self, field: &Field, feet: Point, place: fn(TilePos) -> Place) -> Option<Cost> {
        let left = tile_of_feet(feet - Point::new(Length::TILE / 2, Length::ZERO));
        let along = feet.x - Point::foot_of(left).x;
        match [left, left.offset(1, 0)].map(|at| self.cost_at(field, place(at))) {
            [Some(left), Some(right)] => Some(blend(left, right, along)),
            [left, right] => left.or(right),
        }
    }

    /// The best that `hop` leads to. Given the `clock`, a lift counts only if it will be there.
    fn best_of(&self, field: &Field, hop: &Hop, clock: Option<Ticks>) -> Option<Cost> {
        let mut best: Option<Cost> = None;
        self.hops.follow(hop, |place, first| {
            let Some(cost) = self.cost_at(field, place).map(|rest| first + rest) else { return };
            if best.is_some_and(|best| best <= cost) {
                return;
            }
            let has_lift =
                |at, soonest| clock.is_none_or(|now| self.has_lift(at, now, soonest, hop));
            best = match place {
                Place::Lift(at) if !has_lift(at, first) => best,
                Place::Item(at) if !self.hops.survives(hop, at, |lift| has_lift(lift, first)) => {
                    best.into_iter().chain([cost + DEATH_PENALTY]).min()
                }
                _ => Some(cost),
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
            let then = State { clock: clock + ticks, ..self.start.without_baddies() };
            things_near(self.map(), &then, under_feet).iter().any(|thing| thing.kind.is_lift())
        })
    }

    /// The cost by way of a bounce on a follower that is awake.
    fn by_follower(&self, field: &Field, state: &State) -> Option<Cost> {
        const DOUBT: Cost = Cost::ticks(60);
        const CONSIDERED: usize = 4;
        let player = &state.player;
        let flight = self.hops.of_player(player);
        let ways = state.baddies.awake_of(Kind::Follower).take(CONSIDERED).filter_map(|follower| {
            let head = Point::new(follower.rect.feet().x, follower.rect.top);
            let apart = (head.x - player.feet.x).abs();
            let closing = (RUN + FOLLOWER_ACROSS).per_tick();
            let can_meet = player.is_grounded()
                || (flight.rises_above(head.y)
                    && apart <= closing * flight.latest(head.y).0 as i32);
            let bounce = can_meet.then(|| self.hops.thrown(head, STOMP_BOUNCE))?;
            Some(self.best_of(field, &bounce, None)? + Cost::of_running(apart) + DOUBT)
        });
        ways.min().filter(|_| !state.is_dead())
    }

    /// The cost by way of dying and coming back at the checkpoint, if that beats `alive`.
    fn by_death(&self, field: &Field, state: &State, alive: Option<Cost>) -> Option<Cost> {
        let is_better = |cost: &Cost| alive.is_none_or(|alive| *cost < alive);
        let flag = Point::foot_of(state.checkpoint);
        let fall = || self.best_of(field, &self.hops.thrown(flag, Speed::ZERO), None);
        let delay = Cost::ticks(DEATH.0.into()) + DEATH_PENALTY;
        let afterward =
            Some(delay + self.standing(field, flag).or_else(fall)?).filter(is_better)?;
        let dying = if state.is_dead() { Cost::ZERO } else { self.alive(self.death(), state)? };
        Some(dying + afterward).filter(is_better)
    }

    #[inline]
    fn cost_at(&self, field: &Field, place: Place) -> Option<Cost> {
        match place {
            _ if place == field.target => Some(Cost::ZERO),
            Place::Item(_) | Place::Goal | Place::Death => None,
            _ => field.costs.get(self.graph.id(place)?),
        }
    }
}

/// The cost at `along` the tile's way from a place that costs `from` to one that costs `to`.
fn blend(from: Cost, to: Cost, along: Length) -> Cost {
    if (from < Cost::NO_WAY) != (to < Cost::NO_WAY) {
        return from.min(to);
    }
    from + (to - from) * i64::from(along.0) / i64::from(Length::TILE.0)
}

fn nearest(areas: &[Rect], point: Point) -> Length {
    areas.iter().map(|area| distance(area, point)).min().unwrap_or_default()
}

/// The way from `point` to `area`, along one axis and then the other.
fn distance(area: &Rect, point: Point) -> Length {
    (point.x.clamp(area.left, area.right) - point.x).abs()
        + (point.y.clamp(area.top, area.bottom) - point.y).abs()
}
