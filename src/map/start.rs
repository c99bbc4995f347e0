//! Where the player starts, and how that was decided.

use super::grid::TilePos;

/// How the start is chosen on a map with no `@`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum StartRule {
    /// That of rules 1, which their replays keep: leftmost, whichever edge is the goal.
    Leftmost,
    #[default]
    FurthestFromGoal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    /// The `@`, or the place that was chosen for lack of one.
    pub own: TilePos,
    /// The rule that chose `own`, if the other rule would choose another place.
    pub depends_on: Option<StartRule>,
    /// Where the player has asked to start instead.
    pub asked: Option<TilePos>,
}

impl Start {
    pub fn new(own: TilePos) -> Self {
        Start { own, depends_on: None, asked: None }
    }

    pub fn tile(&self) -> TilePos {
        self.asked.unwrap_or(self.own)
    }

    /// What a fingerprint must say of it. Nothing where rules 1 start too, so their records stay.
    pub fn distinction(&self) -> String {
        let is_new = self.asked.is_some() || self.depends_on == Some(StartRule::FurthestFromGoal);
        let TilePos { column, row } = self.tile();
        if is_new { format!(" from {column},{row}") } else { String::new() }
    }
}

/// Why the player cannot start at a tile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// It is not in the grid, whose bottom-right tile is this one.
    #[error("it is outside the map, which goes from 0,0 to {},{}", .0.column, .0.row)]
    Outside(TilePos),
    /// It is solid.
    #[error("it is inside a solid tile")]
    Solid,
}
