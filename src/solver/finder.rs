//! Routes from any moment of play.

use std::cell::OnceCell;

use super::attempts::Attempts;
use super::cost::Cost;
use super::course::{Course, Finish, LegsDone};
use super::guide::{Guide, Items};
use super::options::Budget;
use super::search::inputs_of;
use super::tour::Tour;
use crate::map::things::Placed;
use crate::map::{Map, Spawn, TilePos};
use crate::replay::Inputs;
use crate::sim::{State, step};

/// Finds routes through one map from any moment of play. It keeps what it has surveyed, so use one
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
    guide: Guide<'a>,
    /// The way through the coins that the goal asks for.
    course: OnceCell<Course<'a>>,
}

/// Where a route is to lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// To the win.
    Goal,
    /// To the win, with every coin and gem.
    Everything,
    /// To the first checkpoint on the way to the goal, or to the win if there is none.
    NextCheckpoint,
    /// To the checkpoint, or the coin or other thing to take, that is in this tile.
    Item(TilePos),
    /// To a death, and back to life at the checkpoint.
    Death,
}

impl<'a> RouteFinder<'a> {
    /// A finder for `map`. Its first route takes a survey, in time proportional to the map's size.
    pub fn new(map: &'a Map) -> Self {
        RouteFinder {
            guide: Guide::new(map, Items::All, Budget::default()),
            course: OnceCell::new(),
        }
    }

    /// A finder that, where the goal asks for coins, steers through them and the keys in the order
    /// of `route`. An order of its own would take no account of keys.
    pub(super) fn in_order_of(map: &'a Map, route: &Inputs) -> Self {
        let finder = RouteFinder::new(map);
        if map.header().needs_coins {
            finder.course.get_or_init(|| finder.course_of(route));
        }
        finder
    }

    /// The buttons that lead from `from` to `target`, if they are found within `budget`.
    pub fn route(&self, from: &State, target: Target, budget: Budget) -> Option<Inputs> {
        let attempts = || Attempts::new(&self.guide, from, budget);
        let follow = |course: Course<'a>| {
            let outcome = attempts().follow(&course, || true);
            course.is_finished(outcome.legs_done, &outcome.end).then(|| inputs_of(&outcome.moves))
        };
        let to_item = |item| follow(Course::new(&[(item, Some(Cost::ZERO))], Finish::LastItem));
        let win_with = |spawns: &[Spawn]| {
            let items = self.untaken(from, spawns);
            if items.is_empty() {
                return follow(Course::direct(Finish::Win));
            }
            let (moves, mut end) = (attempts().collect(items), from.clone());
            moves.iter().for_each(|next| _ = next.play(self.map(), &mut end));
            (end.is_won() && self.untaken(&end, spawns).is_empty()).then(|| inputs_of(&moves))
        };
        let win = || win_with(self.needed());
        match target {
            Target::Goal => win(),
            Target::Everything => win_with(&[Spawn::Coin, Spawn::Gem]),
            Target::NextCheckpoint => self.next_checkpoint(from).and_then(to_item).or_else(win),
            Target::Item(at) => to_item(self.fixtures().find(|item| item.at == at)?),
            Target::Death => follow(Course::direct(Finish::Death(from.deaths))),
        }
    }

    /// Where the player stands when they have got as near to the item `at` as a short search can.
    pub(super) fn nearest_to(&self, from: &State, at: TilePos) -> Option<State> {
        let item = self.fixtures().find(|item| item.at == at)?;
        let course = Course::new(&[(item, Some(Cost::ZERO))], Finish::LastItem);
        Some(Attempts::new(&self.guide, from, Budget::default()).follow(&course, || false).end)
    }

    pub(super) fn map(&self) -> &'a Map {
        self.guide.map()
    }

    /// About how long winning takes from `state`, with all that the goal asks for on the way.
    pub(super) fn cost_to_goal(&self, state: &State) -> Cost {
        let course = self.course();
        course.estimate(&self.guide, course.legs_done(state, LegsDone::NONE), state)
    }

    /// How far `state` is through the coins that the goal asks for.
    pub(super) fn legs_done(&self, state: &State) -> LegsDone {
        self.course().legs_done(state, LegsDone::NONE)
    }

    fn course(&self) -> &Course<'a> {
        self.course.get_or_init(|| {
            let start = State::new(self.map());
            match self.untaken(&start, self.needed()) {
                coins if coins.is_empty() => Course::direct(Finish::Win),
                coins => Tour::plan(&self.guide, &start, coins).course(),
            }
        })
    }

    fn course_of(&self, route: &Inputs) -> Course<'a> {
        let (map, mut state) = (self.map(), State::new(self.map()));
        let mut left = self.untaken(&state, &[Spawn::Coin, Spawn::Key]);
        let mut taken: Vec<(Placed, State)> = Vec::new();
        for buttons in route.ticks() {
            let before = (state.coins, state.keys);
            step(map, &mut state, buttons);
            if (state.coins, state.keys) != before {
                let items = left.extract_if(.., |item| state.has_collected(item.id));
                taken.extend(items.map(|item| (item, state.clone())));
            }
        }
        let leg = |(index, (item, state)): (usize, &(Placed, State))| {
            let onward = match taken.get(index + 1) {
                Some((next, _)) => self.guide.estimate(&self.guide.item(next.at), state),
                None => self.guide.cost_to_goal(state),
            };
            (*item, Some(onward).filter(|&cost| cost < Cost::NO_WAY))
        };
        Course::new(&taken.iter().enumerate().map(leg).collect::<Vec<_>>(), Finish::Win)
    }

    /// What the goal asks for.
    fn needed(&self) -> &'static [Spawn] {
        if self.map().header().needs_coins { &[Spawn::Coin] } else { &[] }
    }

    fn untaken(&self, state: &State, spawns: &[Spawn]) -> Vec<Placed> {
        self.fixtures()
            .filter(|it| spawns.contains(&it.spawn) && !state.has_collected(it.id))
            .collect()
    }

    /// Of the checkpoints that are nearer to the goal than the player is, the furthest from it.
    fn next_checkpoint(&self, from: &State) -> Option<Placed> {
        let to_go = self.guide.cost_to_goal(from);
        self.fixtures()
            .filter(|flag| flag.spawn == Spawn::Checkpoint && flag.at != from.checkpoint)
            .filter_map(|flag| Some((self.guide.cost_to_goal_from(from, flag.at)?, flag)))
            .filter(|&(rest, _)| rest < to_go)
            .max_by_key(|&(rest, _)| rest)
            .map(|(_, flag)| flag)
    }

    fn fixtures(&self) -> impl Iterator<Item = Placed> {
        self.guide.map().things.fixtures.all().iter().copied()
    }
}
