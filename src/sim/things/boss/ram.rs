//! The ram: jump over its charge, and stomp it while it is dazed.

use super::routine::Act::*;
use super::routine::{Character, Volley};
use crate::sim::geometry::Extent;
use crate::sim::units::{Speed, Ticks};

pub(super) const CHARACTER: Character = Character {
    name: "Bramble the Ram",
    size: |_| Extent::hundredths(260, 170),
    is_spiked: false,
    fears_switches: false,
    routines: [
        // One slow charge.
        &[Stalk(Ticks(100), Speed(200)), Warn(Ticks(60)), Charge(Speed(900)), Rest(Ticks(190))],
        // There and back.
        &[
            Stalk(Ticks(80), Speed(260)),
            Warn(Ticks(48)),
            Charge(Speed(1000)),
            Warn(Ticks(48)),
            Charge(Speed(1000)),
            Rest(Ticks(170)),
        ],
        // Each crash brings down rocks.
        &[
            Stalk(Ticks(40), Speed(300)),
            Warn(Ticks(42)),
            Charge(Speed(1100)),
            Loose(Volley::Rock),
            Warn(Ticks(60)),
            Charge(Speed(1100)),
            Loose(Volley::Rocks),
            Warn(Ticks(60)),
            Charge(Speed(1200)),
            Rest(Ticks(160)),
        ],
    ],
};
