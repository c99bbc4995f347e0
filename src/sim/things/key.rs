//! Keys: each opens one group of joined locks.

use super::description::{Access, Behaviour, Description, Item, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Gives(Item::Key),
    access: Access::MayOpen,
    behaviour: Behaviour::NONE,
};
