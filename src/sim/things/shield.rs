//! Shields: each takes one hit, so it can carry the player through spikes.

use super::description::{Access, Behaviour, Description, Item, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Gives(Item::Shield),
    access: Access::MayOpen,
    behaviour: Behaviour::NONE,
};
