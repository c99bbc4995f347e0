//! What a flood begins with, and what it finds.

use crate::map::{Map, TilePos};
use crate::sim::{Path, Player, Rect};
use crate::solver::plane::{Plane, Strip};

/// Where play goes on from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    /// The player, if they are alive.
    pub player: Option<&'a Player>,
    /// Where they come back, if they can die.
    pub checkpoint: Option<TilePos>,
    /// Whether a baddy that can be led about is awake already.
    pub is_hunted: bool,
}

/// More than the player can touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Touched {
    pub tiles: Plane,
    pub goal_edge: bool,
}

impl Touched {
    pub fn new(map: &Map) -> Self {
        Touched { tiles: Plane::new(map), goal_edge: false }
    }

    /// Whether any tile of `area` is touched.
    pub fn meets(&self, area: &Rect) -> bool {
        let tiles = area.tiles();
        let (left, right) =
            (tiles.first.column.max(0), tiles.last.column.min(self.tiles.width() - 1));
        (tiles.first.row..=tiles.last.row)
            .flat_map(|row| Strip::covering(row, left, right))
            .any(|strip| !strip.within(&self.tiles).is_empty())
    }

    /// Whether the player may come near enough to the bed of a `roamer` to wake it.
    pub fn may_wake(&self, roamer: &Path) -> bool {
        self.meets(&roamer.swept.grown(roamer.roams_from.unwrap_or_default()))
    }
}
