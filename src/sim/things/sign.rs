//! Signs: they show a text while the player is near, and play no part in the rules.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::geometry::Extent;

pub(super) const DESCRIPTION: Description = Description {
    size: Extent::TILE,
    touch: Touch::Nothing,
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
