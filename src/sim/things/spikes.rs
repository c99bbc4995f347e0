//! Spikes: deadly from every side.

use super::description::{Access, Behaviour, Description, Touch};
use crate::sim::tuning::SPIKES;

pub(super) const DESCRIPTION: Description = Description {
    size: SPIKES,
    touch: Touch::Kills,
    access: Access::Nothing,
    behaviour: Behaviour::NONE,
};
