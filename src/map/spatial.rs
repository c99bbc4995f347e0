//! The broad phase's spatial grid: finds what is near a place without looking at the rest.

use super::grid::{TileArea, TilePos};
use super::groups::Groups;

/// A bucket is 8 tiles on a side: small enough to hold few things, large enough that the player
/// is seldom in more than one.
const BUCKET_SHIFT: u32 = 3;

/// Something that stays within a known area.
pub(crate) trait Bounded {
    fn area(&self) -> TileArea;
}

/// Items filed under every bucket that their area touches.
#[derive(Clone, Debug)]
pub(crate) struct SpatialGrid<T> {
    items: Vec<T>,
    /// The bottom-right bucket.
    last: TilePos,
    /// The numbers of the items in each bucket.
    buckets: Groups<u32>,
}

impl<T: Bounded> SpatialGrid<T> {
    /// Files `items`, none of which may lie above or left of the origin.
    pub fn new(items: Vec<T>) -> Self {
        let last = items
            .iter()
            .map(|item| bucket(item.area().last))
            .fold(TilePos::new(-1, -1), |most, at| {
                TilePos::new(most.column.max(at.column), most.row.max(at.row))
            });
        let filed = items.iter().zip(0..).flat_map(|(item, number)| {
            buckets(last, item.area()).tiles().map(move |at| (slot(last, at), number))
        });
        let buckets = Groups::new(slots(last), filed);
        SpatialGrid { items, last, buckets }
    }

    pub fn all(&self) -> &[T] {
        &self.items
    }

    /// Visits, once each, the items whose area overlaps `area`.
    #[inline]
    pub fn near(&self, area: TileArea, mut visit: impl FnMut(&T)) {
        if self.items.is_empty() {
            return;
        }
        let TileArea { first, last } = buckets(self.last, area);
        for row in first.row..last.row + 1 {
            for column in first.column..last.column + 1 {
                let here = TilePos::new(column, row);
                for &number in self.buckets.get(slot(self.last, here)) {
                    let item = &self.items[number as usize];
                    // An item in several buckets is reported by the one where the overlap begins.
                    let own = item.area();
                    if own.overlaps(&area) && bucket(own.nearest(area.first)) == here {
                        visit(item);
                    }
                }
            }
        }
    }
}

/// The buckets that any of some areas touch. One look here saves a look in each of several grids.
#[derive(Clone, Debug)]
pub(crate) struct Occupancy {
    last: TilePos,
    is_occupied: Vec<bool>,
}

impl Occupancy {
    /// For a grid whose bottom-right tile is `corner`.
    pub fn new(corner: TilePos, areas: impl Iterator<Item = TileArea>) -> Self {
        let last = bucket(corner);
        let mut is_occupied = vec![false; slots(last)];
        let touched = areas.flat_map(|area| buckets(last, area).tiles());
        touched.for_each(|at| is_occupied[slot(last, at)] = true);
        Occupancy { last, is_occupied }
    }

    /// A tile beyond the grid counts as in the nearest bucket.
    #[inline]
    pub fn is_occupied(&self, at: TilePos) -> bool {
        let TilePos { column, row } = bucket(at);
        let (column, row) = (column.max(0).min(self.last.column), row.max(0).min(self.last.row));
        self.is_occupied[slot(self.last, TilePos::new(column, row))]
    }
}

fn bucket(at: TilePos) -> TilePos {
    TilePos::new(at.column >> BUCKET_SHIFT, at.row >> BUCKET_SHIFT)
}

/// How many buckets there are up to `last`.
fn slots(last: TilePos) -> usize {
    ((last.column + 1) * (last.row + 1)) as usize
}

/// The buckets up to `last` that `area` touches.
#[inline]
fn buckets(last: TilePos, area: TileArea) -> TileArea {
    let (from, to) = (bucket(area.first), bucket(area.last));
    TileArea {
        first: TilePos::new(from.column.max(0), from.row.max(0)),
        last: TilePos::new(to.column.min(last.column), to.row.min(last.row)),
    }
}

/// The number of the bucket `at`, among those up to `last`.
#[inline]
fn slot(last: TilePos, at: TilePos) -> usize {
    (at.row * (last.column + 1) + at.column) as usize
}
