//! What a tile is part of: a pool of water, a hidden room, or a group of locks.
//!
//! A cell holds one glyph, so a coin in a pool or in a hidden room has taken the place of water or
//! of a veil. It is still taken to be under water, or hidden.

use super::grid::{Grid, TileArea, TilePos};
use super::tile::{Shape, Terrain, Tile};

/// Names one group of joined locks or of joined veils.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegionId(pub u32);

/// The regions of one grid. Each list has an entry for every tile, or none if it is not needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    /// A bit for each kind of terrain in the grid, but for plain sky and ground.
    terrains: u32,
    is_water: Vec<bool>,
    /// 0 for a tile in no group.
    groups: Vec<u32>,
}

/// In [`Regions::groups`], a tile whose group is yet to be found.
const UNNUMBERED: u32 = u32::MAX;

impl Regions {
    pub fn of(grid: &Grid) -> Self {
        let terrains = grid.features().fold(0, |all, (_, tile)| all | bit(tile.terrain()));
        let mut regions = Regions { terrains: terrains & !bit(Terrain::Sky), ..Regions::default() };
        if regions.has(Terrain::Water) {
            regions.is_water = flood(grid);
        }
        if regions.has(Terrain::Lock) || regions.has(Terrain::Veil) {
            regions.groups = group(grid);
        }
        regions
    }

    /// Whether the grid has this terrain, which is not plain sky or ground.
    #[inline]
    pub fn has(&self, terrain: Terrain) -> bool {
        self.terrains & bit(terrain) != 0
    }

    /// Whether the grid is all sky, earth, crates and islands.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.terrains == 0
    }

    #[inline]
    pub fn is_water(&self, index: usize) -> bool {
        self.is_water.get(index) == Some(&true)
    }

    pub fn group(&self, index: usize) -> Option<RegionId> {
        self.groups.get(index).filter(|&&group| group != 0).map(|&group| RegionId(group))
    }
}

fn bit(terrain: Terrain) -> u32 {
    1 << terrain as u32
}

/// Marks the water, and the things that have water beside them or above them.
fn flood(grid: &Grid) -> Vec<bool> {
    let mut is_water: Vec<bool> = grid.tiles().iter().map(|&tile| tile == Tile::Water).collect();
    let is_airy = |tile: Tile| matches!(tile.terrain(), Terrain::Sky | Terrain::Veil);
    for run in runs(grid, |tile| tile != Tile::Sky && is_airy(tile)) {
        let mut around = ends(run).into_iter().chain(run.tiles().map(|at| at.offset(0, -1)));
        if around.any(|at| grid.index(at).is_some_and(|index| is_water[index])) {
            run.tiles().filter_map(|at| grid.index(at)).for_each(|index| is_water[index] = true);
        }
    }
    is_water
}

/// Numbers each group of joined locks, and each of joined veils with the things that they enclose.
fn group(grid: &Grid) -> Vec<u32> {
    let is_member = |tile: &Tile| matches!(tile, Tile::Lock | Tile::Veil);
    let mut groups: Vec<u32> =
        grid.tiles().iter().map(|tile| if is_member(tile) { UNNUMBERED } else { 0 }).collect();
    let is_veil = |at: TilePos| grid.tile(at) == Tile::Veil;
    let is_wall = |at: TilePos| is_veil(at) || grid.tile(at).terrain().shape() != Shape::Open;
    for run in runs(grid, |tile| tile.spawn().is_some() && tile.terrain() == Terrain::Sky) {
        if ends(run).into_iter().all(is_wall) && run.tiles().flat_map(neighbours).any(is_veil) {
            run.tiles().filter_map(|at| grid.index(at)).for_each(|at| groups[at] = UNNUMBERED);
        }
    }

    let mut pending = Vec::new();
    for ((first, tile), number) in grid.features().filter(|(_, tile)| is_member(tile)).zip(1..) {
        pending.push(first);
        while let Some(at) = pending.pop() {
            let is_alike = (grid.tile(at) == Tile::Lock) == (tile == Tile::Lock);
            if let Some(index) = grid.index(at).filter(|&at| is_alike && groups[at] == UNNUMBERED) {
                groups[index] = number;
                pending.extend(neighbours(at));
            }
        }
    }
    groups
}

/// The longest stretches of a row whose tiles are all `wanted`, in reading order.
fn runs(grid: &Grid, wanted: impl Fn(Tile) -> bool + Copy) -> impl Iterator<Item = TileArea> {
    let is_first =
        move |&(at, tile): &(TilePos, Tile)| wanted(tile) && !wanted(grid.tile(at.offset(-1, 0)));
    grid.features().filter(is_first).map(move |(first, _)| {
        let more = (1..).take_while(|&columns| wanted(grid.tile(first.offset(columns, 0))));
        TileArea { first, last: first.offset(more.count() as i32, 0) }
    })
}

/// The tiles just before and just after a run.
fn ends(run: TileArea) -> [TilePos; 2] {
    [run.first.offset(-1, 0), run.last.offset(1, 0)]
}

fn neighbours(at: TilePos) -> [TilePos; 4] {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(columns, rows)| at.offset(columns, rows))
}
