//! The dynamo: outlast its volleys, then throw a switch or stomp it while it is overheated.

use super::routine::Act::*;
use super::routine::{Character, Volley};
use crate::sim::geometry::Extent;
use crate::sim::units::{Speed, Ticks};

pub(super) const CHARACTER: Character = Character {
    name: "The Dynamo",
    size: |_| Extent::hundredths(260, 270),
    is_spiked: false,
    fears_switches: true,
    routines: [
        // Two low shots.
        &[
            Stalk(Ticks(70), Speed(240)),
            Warn(Ticks(48)),
            Loose(Volley::LowShot),
            Warn(Ticks(54)),
            Loose(Volley::LowShot),
            Stalk(Ticks(30), Speed(0)),
            Rest(Ticks(200)),
        ],
        // Low and high by turns.
        &[
            Stalk(Ticks(50), Speed(300)),
            Warn(Ticks(42)),
            Loose(Volley::LowShot),
            Warn(Ticks(60)),
            Loose(Volley::HighShot),
            Warn(Ticks(48)),
            Loose(Volley::LowShot),
            Stalk(Ticks(30), Speed(0)),
            Rest(Ticks(180)),
        ],
        // It rolls across, and sparks along the floor.
        &[
            Stalk(Ticks(30), Speed(300)),
            Warn(Ticks(48)),
            Charge(Speed(700)),
            Warn(Ticks(42)),
            Loose(Volley::Waves),
            Warn(Ticks(60)),
            Loose(Volley::HighShot),
            Warn(Ticks(48)),
            Loose(Volley::LowShot),
            Stalk(Ticks(30), Speed(0)),
            Rest(Ticks(170)),
        ],
    ],
};
