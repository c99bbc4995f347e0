//! An over-estimate of all that the player can touch. What it leaves out is proved out of reach.
//!
//! Every moment of play is part of some flight, and every flight begins with a [`Launch`]. So this
//! sweeps the flights of every launch that an earlier flight may lead to. Wherever timing matters
//! it takes the player's side: a lift or a walker is everywhere on its path at once, and no baddy
//! ever kills.

use std::collections::VecDeque;

use super::flight::{Flight, Pass, ticks_to_rise};
use super::plane::{Plane, Strip, TOP_ROW};
use super::survey::{Survey, against_wall, tiles_between};
use crate::map::{Map, Spawn, TilePos};
use crate::sim::tuning::*;
use crate::sim::{Length, Point, Side, Speed};

/// With more followers awake than this, the player is granted any number of bounces.
const COUNTED_FOLLOWERS: usize = 32;

/// Launch heights are rounded up to this.
const HEIGHT_STEP: Length = Length(Length::TILE.0 / 16);

// A jump within a grace time starts lower than the ledge or the wall was left, but never so low
// that the player could get under anything.
const _: () = {
    let (ledge, wall) = (LEDGE_GRACE.0 as i32 - 1, WALL_GRACE.0 as i32 - 1);
    assert!(FALL_GRAVITY.0 * ledge * (ledge + 1) / 2 < PLAYER.height.0);
    assert!(WALL_SLIDE.0 * wall + FALL_GRAVITY.0 * wall * (wall - 1) / 2 < PLAYER.height.0);
};

/// The tiles that the player might be able to touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    touched: Plane,
    columns: std::ops::Range<i32>,
    goal: bool,
}

impl Reach {
    /// Works out the reach of `map`, in time proportional to its size.
    pub fn of(map: &Map) -> Self {
        Reach::over(&Survey::new(map))
    }

    pub(super) fn over(survey: &Survey) -> Self {
        let mut flood = Flood::new(survey);
        flood.offer(survey.map.start(), Launch::Fall(None), Length::ZERO);
        flood.spread();
        flood.bounce_on_followers();
        Reach { touched: flood.touched, columns: 0..survey.map.width(), goal: flood.goal }
    }

    /// Whether it is proved that no way of playing touches this tile of the grid.
    pub fn excludes(&self, at: TilePos) -> bool {
        !(self.columns.contains(&at.column) && self.touched.contains(at))
    }

    /// Whether it is proved that no way of playing wins.
    pub fn excludes_goal(&self) -> bool {
        !self.goal
    }
}

/// What begins a flight.
#[derive(Clone, Copy, Debug)]
enum Launch {
    /// From a floor or a lift. Walking off is a jump of no height.
    Jump,
    Spring,
    Stomp,
    /// From a wall on this side.
    WallJump(Side),
    /// From rest, with the wall on this side already jumped from.
    Fall(Option<Side>),
}

impl Launch {
    const KINDS: usize = 8;

    fn index(self) -> usize {
        match self {
            Launch::Jump => 0,
            Launch::Spring => 1,
            Launch::Stomp => 2,
            Launch::WallJump(side) => 3 + side as usize,
            Launch::Fall(None) => 5,
            Launch::Fall(Some(side)) => 6 + side as usize,
        }
    }

    fn spent_wall(self) -> Option<Side> {
        match self {
            Launch::WallJump(side) => Some(side),
            Launch::Fall(spent) => spent,
            _ => None,
        }
    }

    /// The lowest row that the feet can be rising in, after a launch from `tile`.
    fn lowest_rising_row(self, tile: TilePos) -> i32 {
        // A late jump makes up in its first tick for all that it fell, even from a sinking lift.
        const _: () = {
            let ticks = LEDGE_GRACE.0 as i32 - 2;
            let fallen = FALL_GRAVITY.0 * ticks * (ticks + 1) / 2 + LIFT_SPEED.0;
            assert!(fallen < JUMP.0 - RISE_GRAVITY.0);
        };
        if matches!(self, Launch::Jump) { tile.row } else { tile.row + 1 }
    }

    /// The flight from anywhere that overlaps `tile`, up to `height` above its bottom.
    fn flight(self, tile: TilePos, height: Length) -> Flight {
        let mut feet = Point::foot_of(tile) - Point::new(Length::ZERO, height);
        let mut off_centre = (Length::TILE + PLAYER.width) / 2;
        let (speed, grace) = match self {
            Launch::Jump => (JUMP, LEDGE_GRACE.0),
            Launch::Spring => (SPRING, 0),
            Launch::Stomp => (STOMP_BOUNCE, 1),
            Launch::WallJump(side) => {
                (feet.x, off_centre) = (against_wall(tile, side), Length::ZERO);
                (WALL_JUMP, WALL_GRACE.0)
            }
            Launch::Fall(_) => (Speed::ZERO, 0),
        };
        // A lift's last push, and one slide past a corner that leads to no higher row.
        let pushes = LIFT_SPEED.per_tick() + CORNER_SLIDE;
        let slack = off_centre + RUN.per_tick() * i32::from(grace) + pushes;
        let mut flight = Flight::new(tile.row, feet, -speed, slack);
        flight.dip = height + PLAYER.height;
        flight
    }
}

struct Flood<'a> {
    survey: &'a Survey<'a>,
    /// For each tile and kind, one more than the highest launch so far in [`HEIGHT_STEP`]s.
    launched: Vec<[u8; Launch::KINDS]>,
    pending: VecDeque<(TilePos, Launch, u8)>,
    touched: Plane,
    /// The tiles touched in the row of the feet.
    trodden: Plane,
    /// Those of them that no follower has been stomped in yet.
    newly_trodden: Vec<Strip>,
    found_checkpoint: bool,
    left_through_top: bool,
    goal: bool,
}

impl<'a> Flood<'a> {
    fn new(survey: &'a Survey) -> Self {
        let map = survey.map;
        let tiles = map.width() as usize * (map.height() + 1 - TOP_ROW) as usize;
        Flood {
            survey,
            launched: vec![[0; Launch::KINDS]; tiles],
            pending: VecDeque::new(),
            touched: Plane::new(map),
            trodden: Plane::new(map),
            newly_trodden: Vec::new(),
            found_checkpoint: false,
            left_through_top: false,
            goal: false,
        }
    }

    /// A follower that wakes can be led anywhere, but gives one bounce a life. So each round
    /// allows one more bounce, from everywhere, until there have been as many as followers.
    fn bounce_on_followers(&mut self) {
        let mut asleep: Vec<_> = self.survey.map.things.actors_of(Spawn::Follower).iter().collect();
        let (mut awake, mut bounces) = (0, 0);
        while !self.newly_trodden.is_empty() {
            if std::mem::take(&mut self.found_checkpoint) {
                bounces = 0;
            }
            if bounces >= awake && awake <= COUNTED_FOLLOWERS {
                awake += asleep.extract_if(.., |follower| self.may_wake(follower.at)).count();
                if bounces >= awake {
                    return;
                }
            }
            bounces += 1;
            for tiles in std::mem::take(&mut self.newly_trodden) {
                self.offer_all(tiles, Launch::Stomp, Length::TILE + FOLLOWER_UPRIGHT.per_tick());
            }
            self.spread();
        }
    }

    fn may_wake(&self, bed: TilePos) -> bool {
        let tiles = FOLLOWER_WAKES.tile() + 1;
        (bed.row - tiles..=bed.row + tiles).any(|row| {
            let near = Strip::between(row, bed.column - tiles, bed.column + tiles);
            !near.within(&self.touched).is_empty()
        })
    }

    fn spread(&mut self) {
        while let Some((tile, launch, level)) = self.pending.pop_front() {
            if *self.highest(tile, launch) > level {
                continue;
            }
            let flight = launch.flight(tile, HEIGHT_STEP * i32::from(level - 1));
            flight.sweep(self.survey, |pass| self.visit(tile, launch, pass));
            if flight.apex <= Length::tiles(TOP_ROW) && !self.left_through_top {
                // Whoever is that high may come down anywhere.
                self.left_through_top = true;
                let last = TilePos::new(self.survey.map.width() - 1, TOP_ROW);
                for at in tiles_between(TilePos::new(0, TOP_ROW), last) {
                    self.offer(at, Launch::Fall(None), Length::TILE);
                }
            }
        }
    }

    fn visit(&mut self, from: TilePos, launch: Launch, pass: &Pass) {
        let survey = self.survey;
        self.goal |= survey.meets_goal_edge(&pass.area);
        self.touch(pass.tiles);
        self.touch(pass.tiles_above);
        // The box may overlap the side of a barrier of spikes, but the player is on this side.
        for at in pass.tiles.within(&survey.closed).tiles() {
            self.stand_in(at, at.offset((pass.entry.x.tile() - at.column).signum(), 0));
        }
        let tiles = pass.tiles.without(&survey.closed, 0, 0);
        let new = self.trodden.add(tiles);
        if !new.is_empty() {
            let footholds = new.with(&survey.floors, 0, 1)
                | new.within(&survey.lifts)
                | new.within(&survey.springs)
                | new.within(&survey.beats);
            footholds.tiles().for_each(|at| self.stand_in(at, at));
            self.newly_trodden.push(new);
        }
        let under_springs = pass.tiles_above.within(&survey.springs).lowered(1);
        self.offer_all(under_springs, Launch::Spring, Length::TILE);

        let rise = pass.area.bottom - pass.entry.apex;
        // Only a player who is rising can carry a wall's grace up to a higher tile.
        let may_rise = pass.row <= launch.lowest_rising_row(from);
        let highest =
            if may_rise { height_within_wall_grace(rise) } else { rise.min(Length::TILE) };
        let fall = Launch::Fall(launch.spent_wall());
        if pass.is_cut {
            self.offer_all(tiles, fall, Length::TILE);
        }
        for side in [Side::Left, Side::Right] {
            for at in survey.beside_wall(tiles, side).tiles() {
                if pass.entry.way_to(against_wall(at, side)) > pass.range {
                    continue;
                }
                // Sliding down a wall slows a fall as if it began anew.
                self.offer(at, fall, rise.min(Length::TILE - HEIGHT_STEP));
                if launch.spent_wall() != Some(side) {
                    self.offer(at, Launch::WallJump(side), highest);
                }
            }
        }
    }

    fn touch(&mut self, tiles: Strip) {
        let new = self.touched.add(tiles);
        self.goal |= !new.within(&self.survey.doors).is_empty();
        for flag in new.within(&self.survey.checkpoints).tiles() {
            self.found_checkpoint = true;
            self.offer(flag, Launch::Fall(None), Length::ZERO);
        }
    }

    /// Offers, from the tile `from`, what the feet find by overlapping the tile `at`.
    fn stand_in(&mut self, at: TilePos, from: TilePos) {
        let survey = self.survey;
        let barred = |at: TilePos| survey.spikes.contains(at) || survey.crates.contains(at);
        // Spikes leave a toehold at either end of their floor.
        if survey.floors.contains(at.offset(0, 1))
            && !(-1..=1).all(|columns| barred(at.offset(columns, 0)))
        {
            self.offer(from, Launch::Jump, Length::ZERO);
            if survey.islands.contains(at.offset(0, 1)) {
                self.offer(from.offset(0, 1), Launch::Fall(None), Length::TILE);
            }
        }
        if survey.lifts.contains(at) {
            let goes_higher = survey.lifts.contains(at.offset(0, -1));
            self.offer(from, Launch::Jump, if goes_higher { Length::TILE } else { Length::ZERO });
        }
        if survey.springs.contains(at) {
            self.offer(from, Launch::Spring, SPRING_PAD.height);
        }
        if survey.beats.contains(at) {
            self.offer(from, Launch::Stomp, WALKER.height);
        }
    }

    fn offer_all(&mut self, tiles: Strip, launch: Launch, height: Length) {
        tiles.tiles().for_each(|at| self.offer(at, launch, height));
    }

    fn offer(&mut self, tile: TilePos, launch: Launch, height: Length) {
        let level = ((height + HEIGHT_STEP - Length::STEP).0 / HEIGHT_STEP.0 + 1) as u8;
        let (survey, highest) = (self.survey, self.highest(tile, launch));
        if level > *highest && !survey.closed.contains(tile) {
            *highest = level;
            self.pending.push_back((tile, launch, level));
        }
    }

    fn highest(&mut self, tile: TilePos, launch: Launch) -> &mut u8 {
        let row_start = (tile.row - TOP_ROW) as usize * self.survey.map.width() as usize;
        &mut self.launched[row_start + tile.column as usize][launch.index()]
    }
}

/// How high above a tile's bottom a wall touched from it can still be jumped from, by a player
/// whose flight peaks at `rise` above it.
fn height_within_wall_grace(rise: Length) -> Length {
    let beyond_tile = rise - Length::TILE;
    if beyond_tile <= Length::ZERO {
        return rise;
    }
    let ticks_to_apex = ticks_to_rise(beyond_tile);
    let ticks_unused = (ticks_to_apex - i32::from(WALL_GRACE.0) - 1).max(0);
    rise - Length(RISE_GRAVITY.0 * ticks_unused * ticks_unused / 2)
}
