//! The toad: run from under its leap, jump its waves, and stomp it while it pants.

use super::routine::Act::*;
use super::routine::{Character, Volley};
use crate::sim::geometry::Extent;
use crate::sim::units::{Speed, Ticks};

pub(super) const CHARACTER: Character = Character {
    name: "King Croak",
    size: |_| Extent::hundredths(260, 170),
    is_spiked: false,
    fears_switches: false,
    routines: [
        // Two leaps.
        &[
            Stalk(Ticks(40), Speed(0)),
            Warn(Ticks(48)),
            Leap(Ticks(60)),
            Warn(Ticks(42)),
            Leap(Ticks(60)),
            Rest(Ticks(150)),
        ],
        // The second shakes the floor.
        &[
            Stalk(Ticks(40), Speed(0)),
            Warn(Ticks(42)),
            Leap(Ticks(56)),
            Warn(Ticks(36)),
            Leap(Ticks(56)),
            Loose(Volley::Waves),
            Rest(Ticks(150)),
        ],
        // Three, which shake the roof as well.
        &[
            Stalk(Ticks(30), Speed(0)),
            Warn(Ticks(36)),
            Leap(Ticks(52)),
            Loose(Volley::Waves),
            Warn(Ticks(54)),
            Leap(Ticks(52)),
            Loose(Volley::Rock),
            Warn(Ticks(48)),
            Leap(Ticks(52)),
            Loose(Volley::Waves),
            Rest(Ticks(140)),
        ],
    ],
};
