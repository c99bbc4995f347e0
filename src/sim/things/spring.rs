//! Springs: they throw the player higher than any jump.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::launch::Launch;
use crate::sim::tuning::SPRING_PAD;

pub(super) const DESCRIPTION: Description = Description {
    size: SPRING_PAD,
    touch: Touch::Launches(Launch::Spring),
    access: Access::Launch(Launch::Spring),
    behaviour: Behaviour::NONE,
};
