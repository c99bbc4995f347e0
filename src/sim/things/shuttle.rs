//! Going to and fro at a steady speed, as walkers and lifts do.

use super::description::Path;
use super::thing::Kind;
use crate::sim::geometry::Rect;
use crate::sim::units::{Length, Speed, Ticks};

/// An endless round trip along a line of some length.
#[derive(Clone, Copy)]
pub(super) struct Shuttle {
    pub length: Length,
    pub speed: Speed,
}

impl Shuttle {
    pub fn round_trip(self) -> Length {
        self.length * 2
    }

    fn period(self) -> Ticks {
        Ticks((self.round_trip().0 / self.speed.0).max(0) as u32)
    }

    /// The path of a `kind` of thing whose box sweeps `swept` on this trip.
    pub fn path(self, kind: Kind, swept: Rect) -> Path {
        Path { kind, swept, speed: self.speed, round_trip: self.period(), roams_from: None }
    }

    /// How far around the trip, which must have some length, something that set out at tick 0 is.
    pub fn travelled(self, clock: Ticks) -> Length {
        self.speed.per_tick() * (clock.0 % self.period().0) as i32
    }

    /// The distance from the line's start at `along` the trip, and the speed of arriving there.
    pub fn place(self, along: Length) -> (Length, Speed) {
        if along > Length::ZERO && along <= self.length {
            (along, self.speed)
        } else {
            (along.min(self.round_trip() - along), -self.speed)
        }
    }
}
