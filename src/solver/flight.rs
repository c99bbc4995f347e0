//! Everywhere that one jump, bounce or fall can take the player.
//!
//! Until something throws them again, the player is never higher than the arc of a launch that is
//! neither cut short nor bumped, and never faster sideways than a run. A sweep follows just those
//! two bounds, row by row, first up and then down, and so misses nothing.
//!
//! ```text
//!            . ' ' ' .             <- apex: the highest that the feet get
//!          .           .
//!        .   e-----------.-----|   <- one pass: the part of a row that the feet can be in
//!       .    |XXXXXX      .
//!      .     |XXXXXX       .       e: the pass's entry. The way to it, `--` and `|`, goes round
//!     @------'              .         the crates, and counts against the range.
//!   ###########################
//!     ^ feet
//!     |<-------- range ------->|   how far a run goes before the arc is below that row
//! ```

use smallvec::SmallVec;

use super::plane::{Plane, STRIP, Strip, TOP_ROW};
use super::survey::Survey;
use crate::map::TilePos;
use crate::sim::tuning::*;
use crate::sim::{Length, Point, Rect, Speed};

const HALF_WIDTH: Length = Length(PLAYER.width.0 / 2);

/// A long fall is cut at a row that is a multiple of this, for other flights to go on from.
const CUT_ROWS: i32 = 16;

/// The longest way sideways that one more row still leaves within a [`Strip`].
const WIDEST: Length = Length::tiles(STRIP / 2 - 4);

/// The player in the air, from one moment on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// The row that the feet start in.
    row: i32,
    /// Where the arc starts.
    pub feet: Point,
    /// The highest that the feet get.
    pub apex: Length,
    /// Ticks until then; negative once falling.
    pub ticks_to_apex: i32,
    /// The fastest that the player goes across.
    pub speed: Speed,
    /// Added to the way that can be covered sideways.
    slack: Length,
    /// How much lower than `feet` the arc may really start.
    pub dip: Length,
}

/// The part of one row that a flight reaches by one way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub row: i32,
    /// The tiles that the player's box may overlap in the row of the feet.
    pub tiles: Strip,
    /// Those that it may overlap in the row above.
    pub tiles_above: Strip,
    /// All the room that the box may take.
    pub area: Rect,
    /// Whether the sweep ends here though the fall does not.
    pub is_cut: bool,
    /// The longest way sideways with the feet still in this row.
    pub range: Length,
    pub entry: Entry,
}

/// Where a row is entered, and after how long a way sideways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub x: Length,
    travelled: Length,
    /// The highest that the feet can get by this way, given how late it is.
    pub apex: Length,
    /// The highest that they do get, if they go on down from this row.
    peak: Length,
    /// Time lost in rising or falling past something, as a way at a run. The feet get to an `x` on
    /// the left at `lags.0 - x`, and to one on the right at `lags.1 + x`. Only the guide uses it.
    lags: (Length, Length),
}

type Entries = SmallVec<[Entry; 4]>;

impl Entry {
    /// The way sideways from the flight's start to `x`.
    pub fn way_to(self, x: Length) -> Length {
        self.travelled + (x - self.x).abs()
    }

    /// About how far a run would have gone by the time that the feet are at `x`.
    pub fn time_to(self, x: Length) -> Length {
        (self.lags.0 - x).max(self.lags.1 + x)
    }

    /// The same, given that the feet stay between `left` and `right` for as long as the way `time` takes.
    fn held(self, left: Length, right: Length, time: Length) -> Self {
        Entry { lags: (self.lags.0.max(time + left), self.lags.1.max(time - right)), ..self }
    }
}

impl Flight {
    /// A flight that starts in `row` at a speed of `down`. `feet` may be higher than that row.
    pub fn new(row: i32, feet: Point, down: Speed, slack: Length) -> Self {
        let (ticks_to_apex, rise) = if down < Speed::ZERO {
            let ticks = -down.0 / RISE_GRAVITY.0;
            (ticks + 1, -down.0 * ticks - RISE_GRAVITY.0 * ticks * (ticks + 1) / 2)
        } else {
            let ticks = down.0 / FALL_GRAVITY.0;
            (-ticks, FALL_GRAVITY.0 * ticks * ticks / 2)
        };
        Flight {
            row,
            feet,
            apex: feet.y - Length(rise),
            ticks_to_apex,
            speed: RUN,
            slack,
            dip: Length::ZERO,
        }
    }

    /// No fewer than the ticks until the feet are below `y`.
    #[inline]
    pub fn ticks_above(&self, y: Length) -> i32 {
        self.ticks_to_apex + ticks_to_fall(y - self.apex) + 1
    }

    /// The longest way sideways through `entry` with the feet no lower than `y`.
    #[inline]
    pub fn range_above(&self, entry: Entry, y: Length) -> Length {
        if entry.peak <= self.apex {
            return self.range_in(self.ticks_above(y));
        }
        // To stay lower than its arc, a rise must have been cut or bumped on the way.
        let until_cut = self.ticks_to_apex - ticks_to_rise(entry.peak - self.dip - self.apex) + 1;
        let rising = self.ticks_to_apex.min(until_cut + CUT_JUMP.0 / RISE_GRAVITY.0 + 1);
        self.range_in(rising + ticks_to_fall(y - entry.peak) + 1)
    }

    /// About the least ticks until the feet are at `y`.
    #[inline]
    pub fn ticks_until(&self, y: Length) -> i32 {
        if self.ticks_to_apex <= 0 {
            (self.ticks_above(y) - 1).max(0)
        } else if y < self.feet.y {
            (self.ticks_to_apex - ticks_to_rise(y - self.apex)).max(0)
        } else {
            ticks_to_fall(y - self.feet.y)
        }
    }

    fn range_in(&self, ticks: i32) -> Length {
        (self.slack + self.speed.per_tick() * ticks).clamp(Length::ZERO, WIDEST + Length::tiles(2))
    }

    /// Visits every part of a row that the feet can be in, from the top down.
    #[inline]
    pub fn sweep(&self, survey: &Survey, mut visit: impl FnMut(&Pass)) {
        let mut on_the_way_up = self.climb(survey);
        let mut row = on_the_way_up.last().map_or(self.row, |&(row, _)| row);
        let [mut entries, mut below] = [&mut Entries::new(), &mut Entries::new()];
        while row <= survey.map.height() {
            while let Some(&(_, entry)) = on_the_way_up.last().filter(|&&(at, _)| at == row) {
                on_the_way_up.pop();
                admit(survey, row, entries, entry);
            }
            if entries.is_empty() {
                return;
            }
            let bottom = Length::tiles(row + 1);
            let widest = self.range_in(self.ticks_above(bottom));
            let is_cut = row > self.row
                && (widest > WIDEST || (row >= self.row + CUT_ROWS && row % CUT_ROWS == 0));
            let ticks = if row < self.row { 0 } else { self.ticks_until(bottom) };
            for &entry in entries.iter() {
                let is_low = entry.peak > self.apex;
                let range = if is_low { self.range_above(entry, bottom) } else { widest };
                let Some((left, right)) = room(survey, row, entry, range) else { continue };
                visit(&Pass::new(survey, row, entry, (left, right), range, is_cut));
                gaps(survey, &survey.closed_above, row + 1, left, right, |left, right| {
                    let x = entry.x.clamp(left, right);
                    let next = Entry { x, travelled: entry.way_to(x), ..entry };
                    admit(
                        survey,
                        row + 1,
                        below,
                        next.held(left, right, self.speed.per_tick() * ticks),
                    );
                });
            }
            if is_cut {
                return;
            }
            entries.clear();
            (entries, below) = (below, entries);
            row += 1;
        }
    }

    /// How each row is entered on the way up, from the first to the highest.
    #[inline]
    fn climb(&self, survey: &Survey) -> SmallVec<[(i32, Entry); 16]> {
        let mut all = SmallVec::<[(i32, Entry); 16]>::new();
        let (x, apex) = (self.feet.x, self.apex);
        all.push((self.row, Entry { x, travelled: Length::ZERO, apex, peak: apex, lags: (x, -x) }));
        if self.ticks_to_apex < 0 {
            return all;
        }
        let range = self.range_in(self.ticks_to_apex);
        let (mut row, mut first_of_row) = (self.row, 0);
        while row > TOP_ROW && first_of_row < all.len() {
            let top = Length::tiles(row);
            let mut above = Entries::new();
            for (_, entry) in all[first_of_row..].iter_mut().filter(|(_, it)| it.apex <= top) {
                let Some((left, right)) = room(survey, row, *entry, range) else { continue };
                let mut peak = top + PLAYER.height;
                gaps(survey, &survey.closed, row - 1, left, right, |left, right| {
                    peak = top;
                    let next = self.rise_through(*entry, top, entry.x.clamp(left, right));
                    if next.apex <= top {
                        admit(
                            survey,
                            row - 1,
                            &mut above,
                            next.held(left, right, self.speed.per_tick() * self.ticks_until(top)),
                        );
                    }
                });
                entry.peak = peak;
            }
            (row, first_of_row) = (row - 1, all.len());
            all.extend(above.into_iter().map(|entry| (row, entry)));
        }
        all
    }

    /// How the row above `top` is entered at `x`.
    #[inline]
    fn rise_through(&self, entry: Entry, top: Length, x: Length) -> Entry {
        if x == entry.x {
            return entry;
        }
        // A head that clips a corner slides the last part of the way for nothing.
        let travelled = (entry.way_to(x) - CORNER_SLIDE).max(entry.travelled);
        // The rise went on slowing while the player was getting out from under the ceiling.
        let ticks_left = self.ticks_to_apex - (travelled - self.slack).0.max(0) / self.speed.0;
        let rise_left = Length(RISE_GRAVITY.0 * ticks_left.max(0).pow(2) / 2);
        let apex = entry.apex.max(self.feet.y.min(top + PLAYER.height) - rise_left);
        Entry { x, travelled, apex, peak: apex, ..entry }
    }
}

impl Pass {
    #[inline]
    fn new(
        survey: &Survey,
        row: i32,
        entry: Entry,
        (left, right): (Length, Length),
        range: Length,
        is_cut: bool,
    ) -> Pass {
        let area = Rect {
            left: left - HALF_WIDTH,
            top: entry.apex.max(Length::tiles(row) + Length::STEP) - PLAYER.height,
            right: right + HALF_WIDTH,
            bottom: Length::tiles(row + 1),
        };
        let tiles = Strip::between(row, area.left.tile(), (area.right - Length::STEP).tile());
        let mut tiles_above = tiles.lowered(-1).without(&survey.solid, 0, 0);
        if area.top >= Length::tiles(row) {
            tiles_above.bits = 0;
        }
        Pass { row, tiles, tiles_above, area, is_cut, range, entry }
    }
}

/// No more than the ticks that the last `height` of a rise takes.
#[inline]
pub(super) fn ticks_to_rise(height: Length) -> i32 {
    root(2 * height.0 / RISE_GRAVITY.0)
}

/// No fewer than the whole ticks that a fall from rest stays within `depth`.
#[inline]
fn ticks_to_fall(depth: Length) -> i32 {
    const SPEEDING_UP: i32 = FASTEST_FALL.0.pow(2) / (2 * FALL_GRAVITY.0);
    if depth.0 < SPEEDING_UP {
        root(2 * depth.0 / FALL_GRAVITY.0)
    } else {
        (depth.0 + SPEEDING_UP) / FASTEST_FALL.0
    }
}

/// The whole square root. For numbers this small, a float's is exact, and far quicker.
#[inline]
fn root(number: i32) -> i32 {
    (number.max(0) as f32).sqrt() as i32
}

/// Adds `entry` to those of `row`, unless it and one of them are the same way.
#[inline(always)]
fn admit(survey: &Survey, row: i32, entries: &mut Entries, entry: Entry) {
    let beats = |one: Entry, other: Entry| {
        let (first, last) = (one.x.min(other.x).tile(), one.x.max(other.x).tile());
        one.way_to(other.x) <= other.travelled
            && one.apex <= other.apex
            && one.peak <= other.peak
            && (first == last || Strip::between(row, first, last).within(&survey.closed).is_empty())
    };
    let sooner = |one: Entry, other: Entry| Entry {
        lags: (one.lags.0.min(other.lags.0), one.lags.1.min(other.lags.1)),
        ..one
    };
    for other in entries.iter_mut() {
        if beats(*other, entry) {
            return *other = sooner(*other, entry);
        } else if beats(entry, *other) {
            return *other = sooner(entry, *other);
        }
    }
    entries.push(entry);
}

/// How far left and right the feet get from `entry`, with `range` for the whole way.
#[inline]
fn room(survey: &Survey, row: i32, entry: Entry, range: Length) -> Option<(Length, Length)> {
    let spare = range - entry.travelled;
    if spare < Length::ZERO {
        return None;
    }
    let column = entry.x.tile();
    let to_the_left = survey.closed.bits_from(TilePos::new(column - STRIP, row)).leading_zeros();
    let to_the_right = survey.closed.bits_from(TilePos::new(column + 1, row)).trailing_zeros();
    let (first, last) = (column - to_the_left as i32, column + to_the_right as i32);
    let (left, right) = ends(survey, row, first, last);
    let left = left.max(entry.x - spare).max(HALF_WIDTH);
    let right = right.min(entry.x + spare).min(Length::tiles(survey.map.width()) - HALF_WIDTH);
    (left <= right).then_some((left, right))
}

/// Visits each stretch between `left` and `right` where the player fits past `blocked` into `row`.
#[inline]
fn gaps(
    survey: &Survey,
    blocked: &Plane,
    row: i32,
    left: Length,
    right: Length,
    mut visit: impl FnMut(Length, Length),
) {
    // One more column on either side keeps the ends of the strip from being taken for walls.
    let open = Strip::between(row, left.tile() - 1, right.tile() + 1).without(blocked, 0, 0);
    for (first, last) in open.stretches() {
        let (from, to) = ends(survey, row, first, last);
        let (from, to) = (from.max(left), to.min(right));
        if from <= to {
            visit(from, to);
        }
    }
}

/// The ends of the room for the feet in a stretch of open tiles. Spikes do not hold the box off.
#[inline]
fn ends(survey: &Survey, row: i32, first: i32, last: i32) -> (Length, Length) {
    let margin = |column: i32| {
        let is_spikes = survey.has_spikes && survey.spikes.contains(TilePos::new(column, row));
        if is_spikes { Length::STEP } else { HALF_WIDTH }
    };
    (Length::tiles(first) + margin(first - 1), Length::tiles(last + 1) - margin(last + 1))
}
