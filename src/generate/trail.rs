//! The way through a level, as its builder knows it.

use crate::map::{Tile, TilePos};
use crate::sim::Side;

/// The marks that lead from the start to the door.
#[derive(Debug)]
pub(super) struct Trail {
    pub marks: Vec<Mark>,
    /// The side that the door is on.
    pub heading: Side,
}

/// A place on the way, and how the player gets to it from the one before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// The tile that the player is in there.
    pub at: TilePos,
    pub arrival: Arrival,
    pub gait: Gait,
}

/// What counts as having got to a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// Any footing that is as high, and in its column or nearer to the door.
    Past,
    /// Standing close to it, on its own floor.
    On,
    /// Having the key or the boots that are there, or throwing the switch.
    Touch(Tile),
}

/// What it takes, besides running and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Run,
    Dash,
    /// Wall jumps.
    Climb,
    /// Going down through an island.
    Drop,
    /// Waiting for a lift, and on it.
    Ride,
    Swim,
}
