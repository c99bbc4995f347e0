//! The nodes of the guide's graph.

use crate::map::TilePos;
use crate::sim::Side;

/// Somewhere to go on from, or something to touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// The tile that the feet are in: the one above a floor, or a slope's own.
    Floor(TilePos),
    Lift(TilePos),
    /// Where there is a spring, or a baddy to stomp and no floor to jump from.
    Bounce(TilePos),
    Wall(TilePos, Side),
    /// Part of the way down a long fall.
    Air(TilePos),
    Water(TilePos),
    /// Something to take, a checkpoint, or where an errand is done.
    Item(TilePos),
    Goal,
    Death,
}
