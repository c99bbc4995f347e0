//! Walkers: they patrol a floor, and can be stomped.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::launch::Launch;
use crate::sim::tuning::WALKER;

pub(super) const DESCRIPTION: Description = Description {
    size: WALKER,
    touch: Touch::KillsUnlessStomped,
    access: Access::Launch(Launch::Stomp),
    behaviour: Behaviour::NONE,
};
