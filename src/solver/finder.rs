//! Routes from any moment of play.

use super::Budget;
use super::attempts::Attempts;
use super::course::{Course, Finish};
use super::guide::{Cost, Guide, Items};
use super::search::inputs_of;
use crate::map::things::Placed;
use crate::map::{Map, Spawn, TilePos};
use crate::replay::Inputs;
use crate::sim::{Point, State};

/// Finds routes through one map from any moment of play. Making one surveys the map, so keep it
/// for all the questions about that map.
///
/// ```
/// use skyhop::map::Map;
/// use skyhop::sim::{State, step};
/// use skyhop::solver::{Budget, RouteFinder, Target};
///
/// let map: Map = "@....!....D\n##..###..##".parse()?;
/// let mut state = State::new(&map);
/// let route = RouteFinder::new(&map).route(&state, Target::NextCheckpoint, Budget(50_000));
/// route.unwrap().ticks().for_each(|buttons| drop(step(&map, &mut state, buttons)));
/// assert_eq!(state.checkpoint.column, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RouteFinder<'a> {
    pub(super) guide: Guide<'a>,
}

/// Where a route is to lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// To the win.
    Goal,
    /// To the first checkpoint on the way to the goal, or to the win if there is none.
    NextCheckpoint,
    /// To the checkpoint, or the coin or other thing to take, that is in this tile.
    Item(TilePos),
    /// To a death, and back to life at the checkpoint.
    Death,
}

impl<'a> RouteFinder<'a> {
    /// Surveys `map`, in time proportional to its size.
    pub fn new(map: &'a Map) -> Self {
        RouteFinder { guide: Guide::within(map, Items::All, Budget::default()) }
    }

    /// The buttons that lead from `from` to `target`, if they are found within `budget`.
    pub fn route(&self, from: &State, target: Target, budget: Budget) -> Option<Inputs> {
        let direct = |finish| Course::direct(&self.guide, finish);
        let to_item = |item| {
            let items = [(item, Some(Cost::ZERO))];
            Course::new(&self.guide, from.player.feet, &items, Finish::LastItem)
        };
        let follow = |course: Course| {
            let outcome = Attempts::new(&self.guide, from, budget).follow(&course, || true);
            course.is_finished(outcome.legs_done, &outcome.end).then(|| inputs_of(&outcome.moves))
        };
        match target {
            Target::Goal => follow(direct(Finish::Win)),
            Target::NextCheckpoint => (self.next_checkpoint(from).map(to_item).and_then(follow))
                .or_else(|| follow(direct(Finish::Win))),
            Target::Item(at) => follow(to_item(self.fixtures().find(|item| item.at == at)?)),
            Target::Death => follow(direct(Finish::Death(from.deaths))),
        }
    }

    /// Of the checkpoints that are nearer to the goal than the player is, the furthest from it.
    fn next_checkpoint(&self, from: &State) -> Option<Placed> {
        let to_go = self.guide.cost_to_goal(from);
        self.fixtures()
            .filter(|flag| flag.spawn == Spawn::Checkpoint && flag.at != from.checkpoint)
            .filter_map(|flag| {
                Some((self.guide.cost_from(self.guide.goal(), Point::foot_of(flag.at))?, flag))
            })
            .filter(|&(rest, _)| rest < to_go)
            .max_by_key(|&(rest, _)| rest)
            .map(|(_, flag)| flag)
    }

    fn fixtures(&self) -> impl Iterator<Item = Placed> {
        self.guide.map().things.fixtures.all().iter().copied()
    }
}
