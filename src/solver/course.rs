//! What a route is to do: take some coins in a set order, then reach the goal.

use std::cell::OnceCell;

use super::guide::{Cost, Field, Guide};
use crate::map::Map;
use crate::map::things::Placed;
use crate::sim::{Point, State};

/// What taking a coin is worth beyond the way to it, so that a search moves on once it has one.
const COIN_BONUS: Cost = Cost::ticks(20);
/// What a leg counts as when no way is known for it.
const UNKNOWN_LEG: Cost = Cost::ticks(1200);

/// How many coins of a course are taken before the first that is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Stage(pub u32);

impl Stage {
    pub const FIRST: Stage = Stage(0);
}

/// Coins in the order to take them, each with the field that leads to it.
pub(super) struct Course<'a> {
    guide: &'a Guide<'a>,
    legs: Vec<Leg>,
}

struct Leg {
    coin: Placed,
    /// Where the leg is expected to begin.
    from: Point,
    field: OnceCell<Field>,
    /// The cost of the whole course after this coin.
    rest: Cost,
}

impl<'a> Course<'a> {
    /// `costs` has that of the way on from each of `coins`, if it is known.
    pub fn new(guide: &'a Guide<'a>, coins: &[Placed], costs: &[Option<Cost>]) -> Self {
        let mut from = Point::foot_of(guide.map().start());
        let mut legs: Vec<Leg> = Vec::new();
        for &coin in coins {
            legs.push(Leg { coin, from, field: OnceCell::new(), rest: Cost::ZERO });
            from = Point::foot_of(coin.at);
        }
        let mut rest = Cost::ZERO;
        for (leg, cost) in legs.iter_mut().zip(costs).rev() {
            rest += cost.unwrap_or(UNKNOWN_LEG) + COIN_BONUS;
            leg.rest = rest;
        }
        Course { guide, legs }
    }

    /// The course straight to the goal.
    pub fn direct(guide: &'a Guide<'a>) -> Self {
        Course::new(guide, &[], &[])
    }

    pub fn map(&self) -> &'a Map {
        self.guide.map()
    }

    /// The stage of `state`, which is known to be no earlier than `earliest`.
    #[inline]
    pub fn stage(&self, state: &State, earliest: Stage) -> Stage {
        let ahead = self.legs[earliest.0 as usize..].iter();
        Stage(earliest.0 + ahead.take_while(|leg| state.has_collected(leg.coin.id)).count() as u32)
    }

    /// Whether only the goal is left.
    pub fn is_last(&self, stage: Stage) -> bool {
        stage.0 as usize == self.legs.len()
    }

    /// The cost of the rest of the course from `state`.
    pub fn estimate(&self, stage: Stage, state: &State) -> Cost {
        let Some(leg) = self.legs.get(stage.0 as usize) else {
            return self.guide.cost_to_goal(state);
        };
        let field = leg.field.get_or_init(|| self.guide.coin_from(leg.coin.at, leg.from));
        self.guide.estimate(field, state) + leg.rest
    }
}
