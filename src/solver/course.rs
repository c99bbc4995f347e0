//! What a route is to do: take some items in a set order, then end in a set way.

use std::cell::RefCell;

use super::cost::Cost;
use super::fight;
use super::guide::{Field, Guide};
use crate::map::things::Placed;
use crate::map::{Map, Spawn};
use crate::sim::State;

/// What taking an item is worth beyond the way to it, so that a search moves on once it has one.
const ITEM_BONUS: Cost = Cost::ticks(20);
/// What a leg counts as when no way is known for it.
const UNKNOWN_LEG: Cost = Cost::ticks(1200);
/// How many costs the legs' fields may hold between them. The oldest field is dropped first.
const KEPT_COSTS: usize = 1 << 20;

/// How many items of a course are taken before the first that is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct LegsDone(pub u32);

impl LegsDone {
    pub const NONE: LegsDone = LegsDone(0);
}

/// How a course ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Win,
    /// As soon as the last item is taken.
    LastItem,
    BossBeaten,
    /// With more deaths than this.
    Death(u32),
}

/// Items in the order to take them, and what to do after the last.
#[derive(Debug)]
pub(super) struct Course<'a> {
    legs: Vec<Leg>,
    finish: Finish,
    /// The fields of the legs that were searched last, oldest first.
    fields: RefCell<Vec<(LegsDone, Field<'a>)>>,
}

/// The way to one item.
#[derive(Debug)]
struct Leg {
    item: Placed,
    /// The cost of the whole course after this item.
    rest: Cost,
}

impl<'a> Course<'a> {
    /// A course through `items`, each with the cost of the way on from it if that is known.
    pub fn new(items: &[(Placed, Option<Cost>)], finish: Finish) -> Self {
        let mut legs: Vec<Leg> =
            items.iter().map(|&(item, _)| Leg { item, rest: Cost::ZERO }).collect();
        let mut rest = Cost::ZERO;
        for (leg, (_, cost)) in legs.iter_mut().zip(items).rev() {
            rest += cost.unwrap_or(UNKNOWN_LEG) + ITEM_BONUS;
            leg.rest = rest;
        }
        Course { legs, finish, fields: RefCell::default() }
    }

    /// The course with no items on the way.
    pub fn direct(finish: Finish) -> Self {
        Course::new(&[], finish)
    }

    /// Whether a search is to stop at `state`, so that a fight can be searched on its own.
    #[inline]
    pub fn pauses_at(&self, map: &Map, state: &State) -> bool {
        matches!(self.finish, Finish::Win | Finish::LastItem)
            && state.player.is_grounded()
            && fight::is_on(map, state)
    }

    /// The legs that are done in `state`, which are known to be no fewer than `at_least`.
    #[inline]
    pub fn legs_done(&self, state: &State, at_least: LegsDone) -> LegsDone {
        let ahead = self.legs[at_least.0 as usize..].iter();
        LegsDone(at_least.0 + ahead.take_while(|leg| has_taken(state, leg.item)).count() as u32)
    }

    /// Whether `state` is the end of the course.
    #[inline]
    pub fn is_finished(&self, legs_done: LegsDone, state: &State) -> bool {
        legs_done.0 as usize == self.legs.len()
            && match self.finish {
                Finish::Win => state.is_won(),
                Finish::LastItem => true,
                Finish::BossBeaten => !fight::is_pending(state),
                Finish::Death(before) => state.deaths > before,
            }
    }

    /// The cost of the rest of the course from `state`.
    pub fn estimate(&self, guide: &Guide<'a>, legs_done: LegsDone, state: &State) -> Cost {
        let Some(leg) = self.legs.get(legs_done.0 as usize) else {
            return match self.finish {
                Finish::Win => guide.cost_to_goal(state),
                Finish::LastItem => Cost::ZERO,
                Finish::BossBeaten => fight::rest(guide.map(), state),
                Finish::Death(_) => guide.cost_to_death(state),
            };
        };
        let mut fields = self.fields.borrow_mut();
        let index = fields.iter().rposition(|&(it, _)| it == legs_done).unwrap_or_else(|| {
            let mut size: usize = fields.iter().map(|(_, field)| field.size()).sum();
            while size > KEPT_COSTS && fields.len() > 4 {
                size -= fields.remove(0).1.size();
            }
            fields.push((legs_done, guide.item(leg.item.at)));
            fields.len() - 1
        });
        guide.estimate(&fields[index].1, state) + leg.rest
    }
}

#[inline]
fn has_taken(state: &State, item: Placed) -> bool {
    state.has_collected(item.id) || (item.spawn == Spawn::Checkpoint && state.checkpoint == item.at)
}
