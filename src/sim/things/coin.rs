//! Coins: taken on touch, and kept through a death.

use super::description::{Access, Behaviour, Description, Item, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Gives(Item::Coin),
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
