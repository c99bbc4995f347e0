//! The worm: step off its mound before it erupts, and stomp it where it flops.

use super::routine::Act::*;
use super::routine::{Character, Volley};
use crate::sim::geometry::Extent;
use crate::sim::things::thing::Mood;
use crate::sim::units::{Speed, Ticks};

pub(super) const CHARACTER: Character = Character {
    name: "Old Sandjaw",
    size: |mood| match mood {
        Mood::Hidden | Mood::Warning => Extent::hundredths(180, 50),
        Mood::Calm | Mood::Striking => Extent::hundredths(160, 280),
        Mood::Spent | Mood::Hurt => Extent::hundredths(280, 90),
    },
    is_spiked: false,
    fears_switches: false,
    routines: [
        // One eruption.
        &[Burrow(Ticks(100), Speed(450)), Warn(Ticks(48)), Erupt(Ticks(40)), Rest(Ticks(160))],
        // Two, and it spits after the first.
        &[
            Burrow(Ticks(70), Speed(550)),
            Warn(Ticks(42)),
            Erupt(Ticks(36)),
            Loose(Volley::Spit),
            Burrow(Ticks(60), Speed(550)),
            Warn(Ticks(42)),
            Erupt(Ticks(40)),
            Rest(Ticks(170)),
        ],
        // Three, and the last throws up rocks.
        &[
            Burrow(Ticks(50), Speed(700)),
            Warn(Ticks(36)),
            Erupt(Ticks(24)),
            Burrow(Ticks(50), Speed(700)),
            Warn(Ticks(36)),
            Erupt(Ticks(30)),
            Loose(Volley::Spit),
            Burrow(Ticks(56), Speed(700)),
            Warn(Ticks(36)),
            Erupt(Ticks(20)),
            Loose(Volley::Rocks),
            Erupt(Ticks(30)),
            Rest(Ticks(170)),
        ],
    ],
};
