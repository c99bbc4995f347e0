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
            buckets(last, item.area()).map(move |(_, slot)| (slot, number))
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
        buckets(self.last, area).for_each(|(here, slot)| {
            for &number in self.buckets.get(slot) {
                let item = &self.items[number as usize];
                let own = item.area();
                // An item in several buckets is reported by the one where the overlap begins.
                let begins = TilePos::new(
                    own.first.column.max(area.first.column),
                    own.first.row.max(area.first.row),
                );
                if own.overlaps(&area) && bucket(begins) == here {
                    visit(item);
                }
            }
        });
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
        areas.flat_map(|area| buckets(last, area)).for_each(|(_, slot)| is_occupied[slot] = true);
        Occupancy { last, is_occupied }
    }

    /// A tile beyond the grid counts as in the nearest bucket.
    #[inline]
    pub fn is_occupied(&self, at: TilePos) -> bool {
        let TilePos { column, row } = bucket(at);
        let (column, row) = (column.max(0).min(self.last.column), row.max(0).min(self.last.row));
        self.is_occupied[(row * (self.last.column + 1) + column) as usize]
    }
}

fn bucket(at: TilePos) -> TilePos {
    TilePos::new(at.column >> BUCKET_SHIFT, at.row >> BUCKET_SHIFT)
}

/// How many buckets there are up to `last`.
fn slots(last: TilePos) -> usize {
    ((last.column + 1) * (last.row + 1)) as usize
}

/// The buckets up to `last` that `area` touches, each with its slot.
#[inline]
fn buckets(last: TilePos, area: TileArea) -> impl Iterator<Item = (TilePos, usize)> + Clone {
    let (from, to) = (bucket(area.first), bucket(area.last));
    (from.row.max(0)..to.row.min(last.row) + 1).flat_map(move |row| {
        (from.column.max(0)..to.column.min(last.column) + 1).map(move |column| {
            (TilePos::new(column, row), (row * (last.column + 1) + column) as usize)
        })
    })
}
