//! Which part of the map is in view.
//!
//! The camera works in whole characters, so the player holds still on the screen while it scrolls.
//! Sideways it moves only when the player does, which never costs a frame of its own.

use ratatui::layout::Rect;

use super::effects::ease_out;
use super::scale::{Scale, Spot};
use crate::map::{Map, TilePos};
use crate::sim::{Point, Side, Speed, State, Ticks};

// Places in the window, in hundredths from its top, or from the side behind the player.
/// Where a running player is held, to show more of what is ahead.
const LOOK_AHEAD: i32 = 36;
/// Feet that come to rest between these do not move the camera.
const RESTING_ZONE: (i32, i32) = (50, 68);
/// Where feet that came to rest outside that zone are brought.
const RESTING_PLACE: i32 = 62;
/// Where a long fall is held, to show the landing.
const FALLING_PLACE: i32 = 40;

/// Tiles above the feet that are enough, in a window so tall that half of it is more.
const VIEW_ABOVE: i32 = 9;
/// Tiles that the player can go back before the camera turns round.
const DEAD_ZONE: i32 = 3;
/// Within these many tiles of an arena's floor and of its boss, the camera holds on the fight.
const HIGHEST_IN_A_FIGHT: i32 = 10;
const FURTHEST_IN_A_FIGHT: i32 = 30;
/// How long the camera takes to settle up or down.
const SETTLING: Ticks = Ticks(22);

/// What the camera needs to know of the window and of the player in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Framing {
    pub window: Spot,
    pub scale: Scale,
    /// The character at the player's feet.
    pub player: Spot,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    /// The spot of the map at the window's top-left corner.
    pub origin: Spot,
    looking: Side,
    /// The furthest column that the player has reached toward `looking`.
    furthest: i32,
    glide: Glide,
    plunging: bool,
    last: Framing,
    /// Changes when the player is put somewhere else rather than going there.
    appeared: Ticks,
    /// When it last followed.
    tick: Ticks,
}

/// An eased move of the window's top row.
#[derive(Clone, Copy, Debug)]
struct Glide {
    from: i32,
    to: i32,
    start: Ticks,
}

impl Camera {
    /// A camera that is already where it wants to be.
    pub fn new(map: &Map, state: &State, framing: Framing) -> Self {
        let width = framing.scale.of_tile(TilePos::new(map.width(), 0)).x;
        let near_right_edge = width - framing.player.x < framing.window.x / 2;
        let looking = if near_right_edge { Side::Left } else { state.player.facing };
        let wanted =
            framing.player - Spot::new(framing.anchor(looking), framing.row(RESTING_PLACE));
        let wanted =
            Duel::of(map, state, framing).map_or(wanted, |duel| duel.frame(wanted, framing));
        let origin = framing.clamp(map, wanted);
        let glide = Glide::still(origin.y);
        Camera {
            origin,
            looking,
            furthest: framing.player.x,
            glide,
            plunging: false,
            last: framing,
            appeared: appeared(state),
            tick: state.tick,
        }
    }

    pub fn follow(&mut self, map: &Map, state: &State, framing: Framing) {
        let resized = (framing.window, framing.scale) != (self.last.window, self.last.scale);
        let moved = framing.player - self.last.player;
        let far = moved.x.abs() > framing.window.x / 2 || moved.y.abs() > framing.window.y / 2;
        if resized
            || far
            || (!state.is_dead() && !state.is_won() && appeared(state) != self.appeared)
        {
            *self = Camera::new(map, state, framing);
            return;
        }
        let wanted = match Duel::of(map, state, framing) {
            Some(duel) => self.pan(duel.frame(self.origin, framing), state.tick, framing),
            None => {
                Spot::new(self.across(framing, moved.x), self.upright(map, state, framing, moved.y))
            }
        };
        self.origin = framing.clamp(map, wanted);
        (self.last, self.tick) = (framing, state.tick);
    }

    /// Goes toward `to` at a steady speed, a little above that of a charging boss.
    fn pan(&mut self, to: Spot, now: Ticks, framing: Framing) -> Spot {
        let ticks = now.0.saturating_sub(self.tick.0).min(Ticks::SECOND.0) as i32;
        let (way, most) = (to - self.origin, ticks * framing.scale.rim());
        let at = framing
            .keeping_player(self.origin.offset(way.x.clamp(-most, most), way.y.clamp(-most, most)));
        (self.glide, self.furthest, self.plunging) = (Glide::still(at.y), framing.player.x, false);
        at
    }

    fn across(&mut self, framing: Framing, moved: i32) -> i32 {
        let gone_back = (self.furthest - framing.player.x) * self.looking.sign();
        if gone_back > DEAD_ZONE * framing.scale.columns() {
            self.looking = self.looking.opposite();
            self.furthest = framing.player.x;
        } else if gone_back < 0 {
            self.furthest = framing.player.x;
        }
        // At twice the player's speed the camera catches up without a lurch.
        let sign = self.looking.sign();
        let behind = (framing.player.x - framing.anchor(self.looking) - self.origin.x) * sign;
        let left = self.origin.x + behind.min(2 * moved * sign).max(0) * sign;
        let margin = framing.window.x / 6;
        left.clamp(framing.player.x - framing.window.x + margin, framing.player.x - margin)
    }

    fn upright(&mut self, map: &Map, state: &State, framing: Framing, moved: i32) -> i32 {
        let feet = framing.player.y;
        let highest = framing.row(RESTING_ZONE.0).min(VIEW_ABOVE * framing.scale.rows());
        let zone = highest..=framing.row(RESTING_ZONE.1);
        let holding_on = state.player.is_grounded() || state.player.wall.is_some();
        if holding_on && !zone.contains(&(feet - self.glide.to)) {
            let to = framing.clamp(map, Spot::new(0, feet - framing.row(RESTING_PLACE))).y;
            if to != self.glide.to {
                self.glide = Glide { from: self.origin.y, to, start: state.tick };
            }
        }
        let mut top = self.glide.at(state.tick);

        // A fall below where the camera rests is followed, and overtaken to show what is coming.
        let falling = state.player.velocity.y > Speed::ZERO;
        self.plunging = falling && (self.plunging || feet - top > *zone.end());
        if self.plunging {
            top += (feet - framing.row(FALLING_PLACE) - top).min(2 * moved).max(0);
            self.glide = Glide::still(top);
        }
        let kept = top.min(feet - framing.headroom()).max(feet - framing.window.y + 2);
        if kept != top {
            self.glide = Glide::still(kept);
        }
        kept
    }
}

/// A fight that the player is in, in characters.
#[derive(Clone, Copy)]
struct Duel {
    /// The arena's top-left corner, and the spot just past its bottom-right one.
    room: [Spot; 2],
    /// The boss's first and last column.
    boss: [i32; 2],
}

impl Duel {
    fn of(map: &Map, state: &State, framing: Framing) -> Option<Self> {
        let (room, boss) = (map.things.arena?.room, state.baddies.boss?.thing().rect);
        let (at, scale) = (state.player.tile(), framing.scale);
        let is_inside = (room.first.column..=room.last.column).contains(&at.column)
            && (room.last.row - HIGHEST_IN_A_FIGHT..=room.last.row).contains(&at.row);
        let is_near = (boss.centre().x - state.player.feet.x).abs().tile() < FURTHEST_IN_A_FIGHT;
        (is_inside && is_near).then(|| Duel {
            room: [room.first, room.last.offset(1, 1)].map(|corner| scale.of_tile(corner)),
            boss: [boss.left, boss.right].map(|x| scale.of_point(Point::new(x, boss.top)).x),
        })
    }

    /// Shows the floor, and the whole width of the arena if that fits. If not, it moves from
    /// `origin` as little as shows both the boss and the player.
    fn frame(self, origin: Spot, framing: Framing) -> Spot {
        let (Duel { room: [first, end], boss: [left, right] }, window) = (self, framing.window);
        let (tile, spare) = (framing.scale.columns(), end.x - first.x - window.x);
        let x = if spare <= 0 {
            first.x + spare / 2
        } else {
            origin
                .x
                .min(left - tile)
                .max(right + tile - window.x)
                .clamp(first.x - tile, first.x + spare + tile)
        };
        framing.keeping_player(Spot::new(x, end.y + framing.scale.rows() + 1 - window.y))
    }
}

impl Framing {
    /// The nearest to `origin` that has the player in view, with a tile to spare at each side.
    fn keeping_player(&self, origin: Spot) -> Spot {
        let (Spot { x, y }, tile) = (self.player, self.scale.columns());
        Spot::new(
            origin.x.min(x - tile).max(x + 2 * tile - self.window.x),
            origin.y.min(y - self.headroom()).max(y + 2 - self.window.y),
        )
    }

    /// The part of `field` around the player, as far as a door that they touch could reach.
    pub fn spotlight(&self, origin: Spot, field: Rect) -> Rect {
        let (columns, rows) = (self.scale.columns(), self.scale.rows());
        let feet = self.player.offset(rows / 2, 0) - origin;
        let [first, end] = [
            feet.offset(-columns * 3 / 2, 1 - 3 * rows),
            feet.offset(columns * 3 / 2 + 1, 1 + rows),
        ]
        .map(|at| (at.x.clamp(0, self.window.x) as u16, at.y.clamp(0, self.window.y) as u16));
        Rect::new(field.x + first.0, field.y + first.1, end.0 - first.0, end.1 - first.1)
    }

    fn row(&self, hundredths: i32) -> i32 {
        self.window.y * hundredths / 100
    }

    /// The screen column that a player who runs toward `side` is held at.
    fn anchor(&self, side: Side) -> i32 {
        let behind = self.window.x * LOOK_AHEAD / 100;
        if side == Side::Right { behind } else { self.window.x - behind }
    }

    /// The fewest rows above the player's feet.
    fn headroom(&self) -> i32 {
        (2 * self.scale.rows() + 1).min(self.window.y / 2)
    }

    /// Keeps the window on the map. A small map is centred, and stands on the window's bottom.
    /// The window goes above the map only to follow the player there.
    fn clamp(&self, map: &Map, origin: Spot) -> Spot {
        let spare = self.scale.of_tile(TilePos::new(map.width(), map.height())) - self.window;
        let x = if spare.x < 0 { spare.x / 2 } else { origin.x.clamp(0, spare.x) };
        let highest = (self.player.y - self.headroom()).min(0);
        // A line of text may cover the window's last row, which must not be a whole floor.
        let lowest = spare.y + i32::from(self.scale == Scale::Small);
        Spot::new(x, origin.y.max(highest).min(lowest))
    }
}

impl Glide {
    fn still(row: i32) -> Self {
        Glide { from: row, to: row, start: Ticks::ZERO }
    }

    fn at(&self, now: Ticks) -> i32 {
        self.from
            + ease_out(self.to - self.from, Ticks(now.0.saturating_sub(self.start.0)), SETTLING)
    }
}

/// The tick at which the player last appeared. It holds only while they are in play.
fn appeared(state: &State) -> Ticks {
    state.tick - state.clock
}
