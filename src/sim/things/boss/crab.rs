//! The crab: its shell is spiked, so stomp a bubble back at it, then stomp it on its back.

use super::routine::Act::*;
use super::routine::{Character, Volley};
use crate::sim::geometry::Extent;
use crate::sim::units::{Speed, Ticks};

pub(super) const CHARACTER: Character = Character {
    name: "Captain Clack",
    size: |_| Extent::hundredths(350, 160),
    is_spiked: true,
    fears_switches: false,
    routines: [
        // Bubbles alone.
        &[
            Stalk(Ticks(90), Speed(200)),
            Warn(Ticks(54)),
            Loose(Volley::Bubble),
            Stalk(Ticks(100), Speed(0)),
        ],
        // It pounds the floor first.
        &[
            Stalk(Ticks(60), Speed(240)),
            Warn(Ticks(48)),
            Loose(Volley::Waves),
            Stalk(Ticks(60), Speed(0)),
            Warn(Ticks(48)),
            Loose(Volley::Bubble),
            Stalk(Ticks(100), Speed(0)),
        ],
        // It jumps, and brings down the roof.
        &[
            Stalk(Ticks(40), Speed(280)),
            Warn(Ticks(48)),
            Leap(Ticks(64)),
            Loose(Volley::Waves),
            Stalk(Ticks(40), Speed(0)),
            Warn(Ticks(36)),
            Loose(Volley::Rocks),
            Stalk(Ticks(50), Speed(0)),
            Warn(Ticks(42)),
            Loose(Volley::Bubble),
            Stalk(Ticks(100), Speed(0)),
        ],
    ],
};
