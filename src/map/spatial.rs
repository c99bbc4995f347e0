//! The broad phase's spatial grid: finds what is near a place without looking at the rest.

use super::tile::{TileArea, TilePos};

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
    /// Bucket `n` holds `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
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
        let mut starts = vec![0; ((last.column + 1) * (last.row + 1)) as usize + 1];

        // A counting sort: sizes, then ends, then fill each bucket backwards to its start.
        for item in &items {
            each_bucket(last, item.area(), |_, slot| starts[slot] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut members = vec![0; total as usize];
        for (number, item) in items.iter().enumerate().rev() {
            each_bucket(last, item.area(), |_, slot| {
                starts[slot] -= 1;
                members[starts[slot] as usize] = number as u32;
            });
        }
        SpatialGrid { items, last, starts, members }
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
        each_bucket(self.last, area, |here, slot| {
            for &number in &self.members[self.starts[slot] as usize..self.starts[slot + 1] as usize]
            {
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
        let mut is_occupied = vec![false; ((last.column + 1) * (last.row + 1)) as usize];
        areas.for_each(|area| each_bucket(last, area, |_, slot| is_occupied[slot] = true));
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

#[inline]
fn each_bucket(last: TilePos, area: TileArea, mut visit: impl FnMut(TilePos, usize)) {
    let (from, to) = (bucket(area.first), bucket(area.last));
    for row in from.row.max(0)..to.row.min(last.row) + 1 {
        for column in from.column.max(0)..to.column.min(last.column) + 1 {
            visit(TilePos::new(column, row), (row * (last.column + 1) + column) as usize);
        }
    }
}
