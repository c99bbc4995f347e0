//! Doors: touching one wins.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Wins,
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
