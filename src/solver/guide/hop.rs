//! One flight as the guide sees it, and what it costs to end it somewhere.

use crate::map::TilePos;
use crate::sim::{Length, Point, Side, Speed, Ticks};
use crate::solver::cost::Cost;
use crate::solver::flight::{Flight, Pass};
use crate::solver::plane::Strip;

/// From the top of a jump to a landing just below it.
pub(super) const SETTLING: i32 = 8;
/// A planned jump with less than this to spare costs extra.
const COMFORT: Length = Length::hundredths(200);

/// A flight, with what is known of the player who makes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub flight: Flight,
    pub spent_wall: Option<Side>,
    /// What is spent before the flight's start.
    pub lead: Cost,
    /// The least ticks until the player is falling past the start.
    pub hang: i32,
    /// The speed across that it is costed at.
    pub pace: Speed,
    /// Whether it is one of a map's many, so that doubt is charged for and few landings are kept.
    pub is_planned: bool,
}

impl Hop {
    /// The last moment at which the feet can be as high as `y`.
    pub fn latest(&self, y: Length) -> Ticks {
        Ticks(self.flight.ticks_above(y).max(0) as u32)
    }

    /// Whether the feet are yet to be as high as `y`.
    pub fn rises_above(&self, y: Length) -> bool {
        y >= if self.flight.ticks_to_apex > 0 { self.flight.apex } else { self.flight.feet.y }
    }

    pub fn passes_above(&self, pass: &Pass, y: Length) -> bool {
        self.rises_above(y) && pass.entry.apex <= y
    }

    /// Those of `tiles` that are worth a landing. In a plan, the ends of each stretch and the tile
    /// nearest to the flight stand for the rest.
    #[inline]
    pub fn kept(&self, pass: &Pass, tiles: Strip) -> Strip {
        if self.is_planned { ends_and_nearest(tiles, pass.entry.x) } else { tiles }
    }

    /// Visits each of `tiles` in `pass`, with the cost of landing there.
    #[inline]
    pub fn land(&self, pass: &Pass, tiles: Strip, mut visit: impl FnMut(TilePos, Cost)) {
        if !tiles.is_empty() {
            let soonest = self.soonest(pass.area.bottom, SETTLING);
            tiles.tiles().for_each(|at| visit(at, self.cost(pass, Point::foot_of(at).x, soonest)));
        }
    }

    /// The cost of getting the feet to `x` in `pass`, which takes no less than `soonest`.
    #[inline]
    pub fn cost(&self, pass: &Pass, x: Length, soonest: Cost) -> Cost {
        let way = pass.entry.way_to(x);
        let time =
            (self.lead + Cost::of_going(way.max(pass.entry.time_to(x)), self.pace)).max(soonest);
        let strain = if self.is_planned { way + COMFORT - pass.range } else { Length::ZERO };
        time + Cost::of_running(strain.max(Length::ZERO)) * 2
    }

    /// About the least time until the feet are at `y`, with `settling` ticks more if that is up.
    #[inline]
    pub fn soonest(&self, y: Length, settling: i32) -> Cost {
        let extra = if y < self.flight.feet.y { settling } else { self.hang * settling.signum() };
        Cost::ticks(self.flight.ticks_until(y) + extra)
    }
}

/// The ends of each stretch of `tiles`, and the tile at `x`.
#[inline]
fn ends_and_nearest(tiles: Strip, x: Length) -> Strip {
    let inner = tiles.bits << 1 & tiles.bits >> 1;
    let nearest = 1u64.checked_shl((x.tile() - tiles.first.column) as u32).unwrap_or(0);
    Strip { bits: tiles.bits & (!inner | nearest), ..tiles }
}
