//! Checkpoints: the last one touched is where the player comes back.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::MarksCheckpoint,
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
