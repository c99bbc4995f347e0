//! Gems: secrets, which are kept as coins are.

use super::description::{Access, Behaviour, Description, Item, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Gives(Item::Gem),
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
