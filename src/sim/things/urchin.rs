//! Urchins: they patrol as walkers do, and kill from above too.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::tuning::WALKER;

pub(super) const DESCRIPTION: Description = Description {
    size: WALKER,
    touch: Touch::Kills,
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
