//! The owl: dodge its ice, jump its swoop, and stomp it on its perch.

use super::routine::Act::*;
use super::routine::{Character, Volley};
use crate::sim::geometry::Extent;
use crate::sim::units::{Speed, Ticks};

pub(super) const CHARACTER: Character = Character {
    name: "Hoarfrost",
    size: |_| Extent::hundredths(260, 160),
    is_spiked: false,
    fears_switches: false,
    routines: [
        // One icicle, then a swoop.
        &[
            Soar(Ticks(60), Speed(500)),
            Warn(Ticks(36)),
            Loose(Volley::Rock),
            Retreat(Ticks(44), Speed(800)),
            Warn(Ticks(48)),
            Charge(Speed(900)),
            Rest(Ticks(180)),
        ],
        // Ice twice over.
        &[
            Soar(Ticks(50), Speed(600)),
            Warn(Ticks(36)),
            Loose(Volley::Rock),
            Warn(Ticks(36)),
            Loose(Volley::Rocks),
            Retreat(Ticks(50), Speed(800)),
            Warn(Ticks(42)),
            Charge(Speed(1000)),
            Rest(Ticks(190)),
        ],
        // Two swoops, with ice before each.
        &[
            Soar(Ticks(40), Speed(700)),
            Warn(Ticks(30)),
            Loose(Volley::Rocks),
            Retreat(Ticks(50), Speed(900)),
            Warn(Ticks(36)),
            Charge(Speed(1100)),
            Soar(Ticks(40), Speed(700)),
            Warn(Ticks(30)),
            Loose(Volley::Rock),
            Retreat(Ticks(44), Speed(900)),
            Warn(Ticks(36)),
            Charge(Speed(1100)),
            Rest(Ticks(190)),
        ],
    ],
};
