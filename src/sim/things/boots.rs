//! Boots: they give the dash for the rest of the level.

use super::description::{Access, Behaviour, Description, Item, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Gives(Item::Boots),
    access: Access::MayOpen,
    behaviour: Behaviour::NONE,
};
