//! Estimates how far a moment of play is from the goal, knowing about gravity and jumps.
//!
//! The map is turned into a graph of places and the hops between them, and each place gets the
//! cost of its cheapest way to the target. A player in the air costs what the best place that
//! their flight can still end at does.
//!
//! A key, a lock, a switch, boots or a boss is an errand. Doing it leads into another layer of
//! costs, over the map as it then is, so a way may go through several layers.

mod atlas;
mod errands;
mod graph;
mod hop;
mod hops;
mod layer;
mod place;
mod strides;

use std::sync::Arc;

pub(super) use atlas::Field;
use atlas::{Atlas, SHIELD_PENALTY};
use errands::Situation;
pub(super) use layer::Layer;
use layer::distance;
use place::Place;

use super::cost::{Cost, DEATH_PENALTY};
use super::fight;
use super::halt::Halt;
use super::options::Budget;
use super::survey::{Blocks, goal_edge, is_roamer};
use crate::map::{Goal, Map, TilePos};
use crate::sim::tuning::{DEATH, RUN};
use crate::sim::{Access, Kind, Point, Rect, Speed, State, Touch};

/// Which items the guide can lead to. Each one makes its graphs larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Items {
    /// Those that open a way.
    Needed,
    All,
}

/// Tells a search which of two moments is nearer to a target.
///
/// It is a good guess and no bound: it knows the terrain and the lifts, and little of baddies.
#[derive(Debug)]
pub(super) struct Guide<'a> {
    atlas: Atlas<'a>,
    goal: Field<'a>,
    death: Field<'a>,
    /// Ends the searches that it steers.
    pub halt: Halt,
}

impl<'a> Guide<'a> {
    /// A guide that surveys `map` when it is first asked, in time proportional to its size.
    pub fn new(map: &'a Map, items: Items, budget: Budget) -> Self {
        /// Only so many doors are steered toward where there is no way to any.
        const DOORS: usize = 16;
        let touched = |wanted: fn(Touch) -> bool| {
            let fixtures = map.things.fixtures.all().iter();
            fixtures
                .filter(move |it| wanted(Kind::of(it.spawn).description().touch))
                .map(|it| it.at)
        };
        let mut areas: Vec<Rect> =
            touched(|touch| touch == Touch::Wins).map(Rect::of_tile).collect();
        areas.sort_by_key(|door| distance(door, Point::foot_of(map.start())));
        areas.truncate(DOORS);
        areas.extend(goal_edge(map));
        let others = touched(|touch| matches!(touch, Touch::Gives(_) | Touch::MarksCheckpoint));
        let others = others.take_while(|_| items == Items::All);
        Guide {
            atlas: Atlas::new(map, others, (budget.0 / 2).max(1 << 20)),
            goal: Field::new(Place::Goal, areas),
            death: Field::new(Place::Death, Vec::new()),
            halt: Halt::default(),
        }
    }

    pub fn map(&self) -> &'a Map {
        self.atlas.map
    }

    /// About how long it takes from `state` to beat any boss and get to the goal, with ten seconds
    /// more if that takes a death. It takes no account of coins that the goal asks for.
    ///
    /// Where no way is known it is above [`Cost::NO_WAY`], and still falls toward the goal.
    pub fn cost_to_goal(&self, state: &State) -> Cost {
        let map = self.map();
        if state.is_won() || (map.goal() == Goal::Coins && !fight::is_pending(state)) {
            return Cost::ZERO;
        }
        let Some(arena) = map.things.arena.filter(|_| fight::is_pending(state)) else {
            return self.estimate(&self.goal, state);
        };
        if !fight::is_on(map, state) {
            return self.estimate(&self.goal, state) - fight::done(state);
        }
        let beaten = Situation { has_boss: false, ..Situation::of(state) };
        let onward = self.atlas.layer(&self.goal, beaten, Point::foot_of(arena.home));
        onward.cost_after(arena.home).unwrap_or_default() + fight::rest(map, state)
    }

    /// The same for a player who has done what `state` has, and stands in the tile `at`.
    pub fn cost_to_goal_from(&self, state: &State, at: TilePos) -> Option<Cost> {
        self.layer(&self.goal, state).cost_from(Point::foot_of(at))
    }

    /// About how long dying takes from `state`.
    pub fn cost_to_death(&self, state: &State) -> Cost {
        self.layer(&self.death, state).alive(state).unwrap_or(Cost::NO_WAY)
    }

    /// The field of the item in the tile `at`.
    pub fn item(&self, at: TilePos) -> Field<'a> {
        Field::new(Place::Item(at), vec![Rect::of_tile(at)])
    }

    /// With every way open at once, the costs to an `item`, or else to the goal, from the `most`
    /// places nearest to it.
    pub fn overview(&self, item: Option<TilePos>, most: usize) -> Layer<'a> {
        let chart = self.atlas.chart(&self.atlas.errands.all_done());
        Layer::near(chart, item.map_or(Place::Goal, Place::Item), most)
    }

    /// The cost of getting to the target of `field` from `state`.
    pub fn estimate(&self, field: &Field<'a>, state: &State) -> Cost {
        let layer = self.layer(field, state);
        let alive = if state.is_dead() { None } else { layer.alive(state) };
        if let Some(cost) = alive
            .filter(|&cost| cost < SHIELD_PENALTY || (cost < Cost::NO_WAY && !is_shielded(state)))
        {
            return cost;
        }
        let adrift = || {
            let ways = field.areas.iter().map(|area| distance(area, state.player.feet));
            Cost::NO_WAY * 2 + Cost::of_running(ways.min().unwrap_or_default())
        };
        let alive = [alive, self.by_roamer(&layer, state), self.by_shield(field, state)];
        let alive = alive.into_iter().flatten().min();
        self.by_death(field, state, alive).or(alive).unwrap_or_else(adrift)
    }

    fn layer(&self, field: &Field<'a>, state: &State) -> Arc<Layer<'a>> {
        self.atlas.layer(field, Situation::of(state), state.player.feet)
    }

    /// The cost by way of going through spikes.
    fn by_shield(&self, field: &Field<'a>, state: &State) -> Option<Cost> {
        let mut situation = is_shielded(state).then(|| Situation::of(state))?;
        situation.setting.is_shielded = true;
        Some(self.atlas.layer(field, situation, state.player.feet).alive(state)? + SHIELD_PENALTY)
    }

    /// The cost by way of a bounce on a roamer that is awake.
    fn by_roamer(&self, layer: &Layer, state: &State) -> Option<Cost> {
        const DOUBT: Cost = Cost::ticks(60);
        const CONSIDERED: usize = 4;
        let player = &state.player;
        let flight = layer.chart.hops.of_player(player);
        let awake = state.baddies.awake.iter().map(|actor| &actor.thing);
        let ways =
            awake.filter(|it| is_roamer(self.map(), it)).take(CONSIDERED).filter_map(|roamer| {
                let description = roamer.kind.description();
                let Access::Launch(launch) = description.access else { return None };
                let head = Point::new(roamer.rect.feet().x, roamer.rect.top);
                let apart = (head.x - player.feet.x).abs();
                let closing =
                    (RUN + (description.behaviour.path)(*roamer, self.map()).speed).per_tick();
                let can_meet = player.is_grounded()
                    || (flight.rises_above(head.y)
                        && apart <= closing * flight.latest(head.y).0 as i32);
                let bounce = can_meet.then(|| layer.chart.hops.thrown(head, launch.speed()))?;
                Some(layer.best_of(&bounce, None)? + Cost::of_running(apart) + DOUBT)
            });
        ways.min().filter(|_| !state.is_dead())
    }

    /// The cost by way of dying and coming back at the checkpoint, if that beats `alive`.
    fn by_death(&self, field: &Field<'a>, state: &State, alive: Option<Cost>) -> Option<Cost> {
        let is_better = |cost: &Cost| alive.is_none_or(|alive| *cost < alive);
        let (mut situation, flag) = (Situation::of(state), Point::foot_of(state.checkpoint));
        situation.setting.blocks = Blocks::swapped_if(state.changes.is_swapped_at_checkpoint());
        let layer = self.atlas.layer(field, situation, flag);
        let fall = || layer.best_of(&layer.chart.hops.thrown(flag, Speed::ZERO), None);
        let delay = Cost::ticks(DEATH.0.into()) + DEATH_PENALTY;
        let afterward = Some(delay + layer.standing(flag).or_else(fall)?).filter(is_better)?;
        let dying = match state.is_dead() {
            true => Cost::ZERO,
            false => self.layer(&self.death, state).alive(state)?,
        };
        Some(dying + afterward).filter(is_better)
    }
}

fn is_shielded(state: &State) -> bool {
    !state.is_dead() && (state.has_shield || state.is_safe())
}
