//! What is around each tile, so that a tick skips every rule that has nothing there to act on.

use bitflags::bitflags;

use super::grid::{Grid, TileArea, TilePos};
use super::regions::Regions;
use super::spatial::Bounded;
use super::things::{ACTOR_STRAYS, Things};
use super::tile::Terrain;

bitflags! {
    /// What may be within reach of a box. What is not named is surely out of its reach.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Near: u8 {
        const FIXTURE = 1;
        const PATROL = 1 << 1;
        /// One that is asleep, and so in or around its own tile.
        const ACTOR = 1 << 2;
        const TRACK = 1 << 3;
        const SLOPE = 1 << 4;
        /// Ice or a belt.
        const GRIP = 1 << 5;
        const WATER = 1 << 6;
        /// A crumble, a lock or a hidden room.
        const DISTURBABLE = 1 << 7;
    }
}

/// For each tile, what is near a box that is smaller than a tile and has its top-left corner there.
#[derive(Clone, Debug)]
pub(crate) struct Vicinity {
    /// The bottom-right tile.
    last: TilePos,
    /// The bits of a [`Near`]. As plain zeros, the empty parts of a large map take no memory.
    tiles: Vec<u8>,
}

impl Vicinity {
    pub fn of(grid: &Grid, things: &Things, regions: &Regions) -> Self {
        let last = TilePos::new(grid.width() - 1, grid.height() - 1);
        let mut vicinity = Vicinity { last, tiles: vec![0; grid.tiles().len()] };
        things.fixtures.all().iter().for_each(|it| vicinity.mark(it.area(), Near::FIXTURE));
        things.patrols.all().iter().for_each(|it| vicinity.mark(it.area(), Near::PATROL));
        // A platform overhangs its track, and is looked for before the player moves.
        things.tracks.all().iter().for_each(|it| vicinity.mark(it.area().grown(1), Near::TRACK));
        for actor in things.actors.iter().flat_map(|(_, all)| all.all()) {
            vicinity.mark(actor.area().grown(ACTOR_STRAYS), Near::ACTOR);
        }
        if !regions.is_plain() {
            vicinity.mark_terrain(grid, regions);
        }
        vicinity
    }

    /// A `corner` beyond the grid counts as in the nearest tile.
    #[inline(always)]
    pub fn at(&self, corner: TilePos) -> Near {
        Near::from_bits_retain(self.tiles[self.index(corner)])
    }

    fn mark_terrain(&mut self, grid: &Grid, regions: &Regions) {
        for (at, tile) in grid.features() {
            let (area, index) = (TileArea::single(at), self.index(at));
            match tile.terrain() {
                // A step is judged from where it begins.
                Terrain::SlopeUp | Terrain::SlopeDown => self.mark(area.grown(1), Near::SLOPE),
                Terrain::Ice | Terrain::BeltLeft | Terrain::BeltRight => {
                    self.mark(area, Near::GRIP);
                }
                Terrain::Crumble => self.mark(area, Near::DISTURBABLE),
                // It is opened from outside.
                Terrain::Lock => self.mark(area.grown(1), Near::DISTURBABLE),
                _ if regions.group(index).is_some() => self.mark(area, Near::DISTURBABLE),
                _ => {}
            }
            if regions.is_water(index) {
                self.mark(area, Near::WATER);
            }
        }
    }

    /// Marks each corner from which a box may overlap `area`, or stand on it.
    fn mark(&mut self, area: TileArea, near: Near) {
        for row in (area.first.row - 1).max(0)..=area.last.row.min(self.last.row) {
            let [first, last] = [area.first.column - 1, area.last.column]
                .map(|column| self.index(TilePos::new(column, row)));
            self.tiles[first..=last].iter_mut().for_each(|tile| *tile |= near.bits());
        }
    }

    #[inline(always)]
    fn index(&self, TilePos { column, row }: TilePos) -> usize {
        let (column, row) = (column.max(0).min(self.last.column), row.max(0).min(self.last.row));
        (row * (self.last.column + 1) + column) as usize
    }
}
