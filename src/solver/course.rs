//! What a route is to do: take some items in a set order, then end in a set way.

use std::cell::RefCell;

use super::guide::{Cost, Field, Guide};
use crate::map::things::Placed;
use crate::map::{Map, Spawn};
use crate::sim::{Point, State};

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
    /// With more deaths than this.
    Death(u32),
}

/// Items in the order to take them, and what to do after the last.
pub(super) struct Course<'a> {
    guide: &'a Guide<'a>,
    legs: Vec<Leg>,
    finish: Finish,
    /// The fields of the legs that were searched last, oldest first.
    fields: RefCell<Vec<(LegsDone, Field)>>,
}

/// The way to one item.
struct Leg {
    item: Placed,
    /// Where the leg is expected to begin.
    from: Point,
    /// The cost of the whole course after this item.
    rest: Cost,
}

impl<'a> Course<'a> {
    /// A course from `from` through `items`, each with the cost of the way on from it if known.
    pub fn new(
        guide: &'a Guide<'a>,
        mut from: Point,
        items: &[(Placed, Option<Cost>)],
        finish: Finish,
    ) -> Self {
        let mut legs: Vec<Leg> = Vec::new();
        for &(item, _) in items {
            legs.push(Leg { item, from, rest: Cost::ZERO });
            from = Point::foot_of(item.at);
        }
        let mut rest = Cost::ZERO;
        for (leg, (_, cost)) in legs.iter_mut().zip(items).rev() {
            rest += cost.unwrap_or(UNKNOWN_LEG) + ITEM_BONUS;
            leg.rest = rest;
        }
        Course { guide, legs, finish, fields: RefCell::default() }
    }

    /// The course with no items on the way.
    pub fn direct(guide: &'a Guide<'a>, finish: Finish) -> Self {
        Course::new(guide, Point::default(), &[], finish)
    }

    pub fn map(&self) -> &'a Map {
        self.guide.map()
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
                Finish::Death(before) => state.deaths > before,
            }
    }

    /// The cost of the rest of the course from `state`.
    pub fn estimate(&self, legs_done: LegsDone, state: &State) -> Cost {
        let Some(leg) = self.legs.get(legs_done.0 as usize) else {
            return match self.finish {
                Finish::Win => self.guide.cost_to_goal(state),
                Finish::LastItem => Cost::ZERO,
                Finish::Death(_) => self.guide.cost_to_death(state),
            };
        };
        let mut fields = self.fields.borrow_mut();
        let index = fields.iter().rposition(|&(it, _)| it == legs_done).unwrap_or_else(|| {
            let mut size: usize = fields.iter().map(|(_, field)| field.size()).sum();
            while size > KEPT_COSTS && fields.len() > 4 {
                size -= fields.remove(0).1.size();
            }
            fields.push((legs_done, self.guide.item_from(leg.item.at, leg.from)));
            fields.len() - 1
        });
        self.guide.estimate(&fields[index].1, state) + leg.rest
    }
}

#[inline]
fn has_taken(state: &State, item: Placed) -> bool {
    state.has_collected(item.id) || (item.spawn == Spawn::Checkpoint && state.checkpoint == item.at)
}
