//! Switches: each new touch swaps the two kinds of block.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::SwapsBlocks,
    access: Access::MayOpen,
    behaviour: Behaviour::NONE,
};
