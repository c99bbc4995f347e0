//! The quick proof: it sweeps one flight for each tile and each way of taking off from it.

use std::collections::VecDeque;

use strum::IntoEnumIterator;

use super::touched::{Origin, Touched};
use crate::map::TilePos;
use crate::sim::tuning::*;
use crate::sim::{Access, Launch, Length, Player, Point, Rect, Side, Speed};
use crate::solver::flight::{Flight, Pass, ticks_to_rise};
use crate::solver::plane::{Plane, Strip, TOP_ROW};
use crate::solver::survey::{Survey, access, against_wall, tile_of_feet, tiles_between};

/// With more roamers awake than this, the player is granted any number of bounces.
const COUNTED_ROAMERS: usize = 32;

/// Launch heights are rounded up to this.
const HEIGHT_STEP: Length = Length(Length::TILE.0 / 16);

// A jump within a grace time starts lower than the ledge or the wall was left, but never so low
// that the player could get under anything.
const _: () = {
    let (ledge, wall) = (LEDGE_GRACE.0 as i32 - 1, WALL_GRACE.0 as i32 - 1);
    assert!(FALL_GRAVITY.0 * ledge * (ledge + 1) / 2 < PLAYER.height.0);
    assert!(WALL_SLIDE.0 * wall + FALL_GRAVITY.0 * wall * (wall - 1) / 2 < PLAYER.height.0);
};

/// All that can be touched from `origin`.
pub(super) fn flood(survey: &Survey, origin: Origin) -> Touched {
    let mut flood = Flood::new(survey, origin);
    origin.player.inspect(|player| flood.begin_as(player));
    origin.checkpoint.inspect(|&flag| flood.offer(flag, Takeoff::Fall(None), Length::ZERO));
    flood.spread();
    flood.bounce_on_roamers();
    flood.touched
}

/// What begins a flight.
#[derive(Clone, Copy, Debug)]
enum Takeoff {
    /// From anywhere in the tile. Walking off a floor is a jump of no height.
    Thrown(Launch),
    /// From a wall on this side.
    WallJump(Side),
    /// From rest, with the wall on this side already jumped from.
    Fall(Option<Side>),
    /// The same after a dash, which gives no second one.
    Dash(Option<Side>),
}

impl Takeoff {
    /// How many there are besides those that are thrown.
    const OTHERS: usize = 8;

    fn index(self) -> usize {
        match self {
            Takeoff::WallJump(side) => side as usize,
            Takeoff::Fall(Some(side)) => 2 + side as usize,
            Takeoff::Fall(None) => 4,
            Takeoff::Dash(Some(side)) => 5 + side as usize,
            Takeoff::Dash(None) => 7,
            Takeoff::Thrown(launch) => Takeoff::OTHERS + launch as usize,
        }
    }

    fn spent_wall(self) -> Option<Side> {
        match self {
            Takeoff::WallJump(side) => Some(side),
            Takeoff::Fall(spent) | Takeoff::Dash(spent) => spent,
            Takeoff::Thrown(_) => None,
        }
    }

    /// The lowest row that the feet can be rising in, after a launch from `tile`.
    fn lowest_rising_row(self, tile: TilePos) -> i32 {
        // A late jump makes up in its first tick for all that it fell, even from a sinking lift.
        const _: () = {
            let ticks = LEDGE_GRACE.0 as i32 - 2;
            let fallen = FALL_GRAVITY.0 * ticks * (ticks + 1) / 2 + LIFT_SPEED.0;
            assert!(fallen < Launch::Jump.speed().0 - RISE_GRAVITY.0);
        };
        if matches!(self, Takeoff::Thrown(Launch::Jump)) { tile.row } else { tile.row + 1 }
    }

    /// The flight from anywhere that overlaps `tile`, up to `height` above its bottom.
    fn flight(self, survey: &Survey, tile: TilePos, height: Length) -> Flight {
        let mut feet = Point::foot_of(tile) - Point::new(Length::ZERO, height);
        let mut off_centre = (Length::TILE + PLAYER.width) / 2;
        let (speed, grace) = match self {
            Takeoff::Thrown(launch) => (launch.speed(), launch.grace().0),
            Takeoff::WallJump(side) => {
                (feet.x, off_centre) = (against_wall(tile, side), Length::ZERO);
                (Launch::WallJump.speed(), Launch::WallJump.grace().0)
            }
            Takeoff::Fall(_) => (Speed::ZERO, 0),
            Takeoff::Dash(_) => (Speed::ZERO, DASH_TIME.0 + 1),
        };
        // The last push of a lift or a belt, and one slide past a corner that leads to no higher
        // row. Corners that the sweep goes straight through may give one in each row.
        let slides = if survey.has_doubtful_walls {
            speed.0.pow(2) / (2 * RISE_GRAVITY.0 * Length::TILE.0) + 2
        } else {
            1
        };
        let pushes = LIFT_SPEED.max(BELT).per_tick() + CORNER_SLIDE * slides;
        let (graced, flying) = if survey.has_boots { (DASH, BOOST) } else { (RUN, RUN) };
        let slack = off_centre + graced.per_tick() * i32::from(grace) + pushes;
        let mut flight = Flight::new(tile.row, feet, -speed, slack);
        flight.speed = flying;
        flight.dip = height + PLAYER.height;
        flight
    }
}

struct Flood<'a> {
    survey: &'a Survey<'a>,
    origin: Origin<'a>,
    /// For each tile and takeoff, one more than the highest so far in [`HEIGHT_STEP`]s.
    launched: Vec<u8>,
    takeoffs: usize,
    pending: VecDeque<(TilePos, Takeoff, u8)>,
    touched: Touched,
    /// The tiles touched in the row of the feet.
    trodden: Plane,
    /// Those of them that no roamer has been stomped in yet.
    newly_trodden: Vec<Strip>,
    /// The springs that the head has touched.
    butted: Plane,
    found_checkpoint: bool,
    left_through_top: bool,
}

impl<'a> Flood<'a> {
    fn new(survey: &'a Survey, origin: Origin<'a>) -> Self {
        let map = survey.map;
        let tiles = map.width() as usize * (map.height() + 1 - TOP_ROW) as usize;
        let takeoffs = Takeoff::OTHERS + Launch::iter().len();
        Flood {
            survey,
            origin,
            launched: vec![0; tiles * takeoffs],
            takeoffs,
            pending: VecDeque::new(),
            touched: Touched::new(map),
            trodden: Plane::new(map),
            newly_trodden: Vec::new(),
            butted: Plane::new(map),
            found_checkpoint: false,
            left_through_top: false,
        }
    }

    /// Offers takeoffs that between them cover whatever `player` is in the middle of.
    fn begin_as(&mut self, player: &Player) {
        let tile = tile_of_feet(player.feet);
        let tile = TilePos::new(tile.column, tile.row.min(self.survey.map.height()));
        let height = (Point::foot_of(tile).y - player.feet.y).clamp(Length::ZERO, Length::TILE);
        let rise = -player.velocity.y;
        let enough = Launch::iter().filter(|launch| rise > Speed::ZERO && launch.speed() >= rise);
        let launches = [
            enough.min_by_key(|launch| launch.speed()),
            player.ledge_grace.is_running().then_some(Launch::Jump),
            player.wall_grace.is_running().then_some(Launch::WallJump),
        ];
        for takeoff in
            launches.into_iter().flatten().map(Takeoff::Thrown).chain([Takeoff::Fall(None)])
        {
            self.offer(tile, takeoff, height);
        }
    }

    /// A roamer that wakes can be led anywhere, but gives one bounce a life. So each round allows
    /// one more bounce, from everywhere, until there have been as many as roamers.
    fn bounce_on_roamers(&mut self) {
        let mut asleep: Vec<_> = self.survey.roamers.iter().collect();
        let mut bounces_given = Vec::new();
        let (mut awake, mut bounces) = (0, 0);
        while !self.newly_trodden.is_empty() {
            if std::mem::take(&mut self.found_checkpoint) {
                bounces = 0;
            }
            let wakes = |roamer: &mut &_| self.origin.is_hunted || self.touched.may_wake(roamer);
            if bounces >= awake && awake <= COUNTED_ROAMERS {
                for roamer in asleep.extract_if(.., wakes) {
                    awake += 1;
                    bounces_given.push((access(roamer), roamer.speed));
                    bounces_given.dedup();
                }
                if bounces >= awake {
                    return;
                }
            }
            bounces += 1;
            for tiles in std::mem::take(&mut self.newly_trodden) {
                for &(access, speed) in &bounces_given {
                    let Access::Launch(launch) = access else { continue };
                    self.offer_all(tiles, Takeoff::Thrown(launch), Length::TILE + speed.per_tick());
                }
            }
            self.spread();
        }
    }

    fn spread(&mut self) {
        while let Some((tile, takeoff, level)) = self.pending.pop_front() {
            if *self.highest(tile, takeoff) > level {
                continue;
            }
            let flight = takeoff.flight(self.survey, tile, HEIGHT_STEP * i32::from(level - 1));
            flight.sweep(self.survey, |pass| self.visit(tile, takeoff, pass));
            if flight.apex <= Length::tiles(TOP_ROW) && !self.left_through_top {
                // Whoever is that high may come down anywhere.
                self.left_through_top = true;
                let last = TilePos::new(self.survey.map.width() - 1, TOP_ROW);
                for at in tiles_between(TilePos::new(0, TOP_ROW), last) {
                    self.offer(at, Takeoff::Fall(None), Length::TILE);
                }
            }
        }
    }

    fn visit(&mut self, from: TilePos, takeoff: Takeoff, pass: &Pass) {
        let survey = self.survey;
        self.touched.goal_edge |= survey.meets_goal_edge(&pass.area);
        self.touch(pass.tiles);
        self.touch(pass.tiles_above);
        // The box may overlap the edge of a barrier of spikes. What it finds there is used from the
        // tile on the side that the player came from.
        for at in pass.tiles.within(&survey.closed).tiles() {
            self.stand_in(at, at.offset((pass.entry.x.tile() - at.column).signum(), 0));
        }
        let tiles = pass.tiles.without(&survey.closed, 0, 0);
        let new = self.trodden.add(tiles);
        if !new.is_empty() {
            let footholds = new.with(&survey.footholds, 0, 1)
                | new.within(&survey.lifts)
                | new.within(&survey.slopes)
                | new.within(&survey.water)
                | new.with(&survey.water, 0, -1)
                | new.within(&survey.springs)
                | new.within(&survey.stomps);
            footholds.tiles().for_each(|at| self.stand_in(at, at));
            self.newly_trodden.push(new);
        }
        for at in self.butted.add(pass.tiles_above.within(&survey.springs)).tiles() {
            self.bounce_in(at, at.offset(0, 1));
        }

        let rise = pass.area.bottom - pass.entry.apex;
        // Only a player who is rising can carry a wall's grace up to a higher tile.
        let may_rise = pass.row <= takeoff.lowest_rising_row(from);
        let highest =
            if may_rise { height_within_wall_grace(rise) } else { rise.min(Length::TILE) };
        let fall = Takeoff::Fall(takeoff.spent_wall());
        if pass.is_cut {
            self.offer_all(tiles, fall, Length::TILE);
        }
        if survey.has_boots && !matches!(takeoff, Takeoff::Dash(_)) {
            self.offer_all(tiles, Takeoff::Dash(takeoff.spent_wall()), rise.min(Length::TILE));
        }
        for side in [Side::Left, Side::Right] {
            for at in survey.beside_wall(tiles, side).tiles() {
                if pass.entry.way_to(against_wall(at, side)) > pass.range {
                    continue;
                }
                // Sliding down a wall slows a fall as if it began anew.
                self.offer(at, fall, rise.min(Length::TILE - HEIGHT_STEP));
                if takeoff.spent_wall() != Some(side) {
                    self.offer(at, Takeoff::WallJump(side), highest);
                }
            }
        }
    }

    fn touch(&mut self, tiles: Strip) {
        let new = self.touched.tiles.add(tiles);
        let can_die = self.origin.checkpoint.is_some();
        for flag in new.within(&self.survey.checkpoints).tiles().take_while(|_| can_die) {
            self.found_checkpoint = true;
            self.offer(flag, Takeoff::Fall(None), Length::ZERO);
        }
    }

    /// Offers, from the tile `from`, what the feet find by overlapping the tile `at`.
    fn stand_in(&mut self, at: TilePos, from: TilePos) {
        let survey = self.survey;
        let barred = |at: TilePos| survey.spikes.contains(at) || survey.solid.contains(at);
        // Spikes leave a toehold at either end of their floor.
        if survey.footholds.contains(at.offset(0, 1))
            && !(-1..=1).all(|columns| barred(at.offset(columns, 0)))
        {
            self.offer(from, Takeoff::Thrown(Launch::Jump), Length::ZERO);
            if survey.islands.contains(at.offset(0, 1)) {
                self.offer(from.offset(0, 1), Takeoff::Fall(None), Length::TILE);
            }
        }
        let is_wet = survey.water.contains(at) || survey.water.contains(at.offset(0, -1));
        if is_wet || survey.slopes.contains(at) {
            // Either may carry on the rise of the strongest launch, and a slope adds a step to it.
            let launch = if survey.has_springs { Launch::Spring } else { Launch::Jump };
            self.offer(from, Takeoff::Thrown(launch), Length::TILE + BOOST.per_tick());
        }
        if survey.lifts.contains(at) {
            let goes_higher = survey.lifts.contains(at.offset(0, -1));
            self.offer(
                from,
                Takeoff::Thrown(Launch::Jump),
                if goes_higher { Length::TILE } else { Length::ZERO },
            );
        }
        if survey.springs.contains(at) || survey.stomps.contains(at) {
            self.bounce_in(at, from);
        }
    }

    /// Offers, from the tile `from`, the launch of each thing whose path crosses the tile `at`.
    fn bounce_in(&mut self, at: TilePos, from: TilePos) {
        for path in self
            .survey
            .aids_in(&Rect { bottom: Point::foot_of(at).y + Length::STEP, ..Rect::of_tile(at) })
        {
            let Access::Launch(launch) = access(&path) else { continue };
            // A baddy that is rising lifts the feet by up to a tick's way.
            let highest = Length::TILE + path.speed.per_tick();
            let height = (Point::foot_of(from).y - path.swept.top).clamp(Length::ZERO, highest);
            self.offer(from, Takeoff::Thrown(launch), height);
        }
    }

    fn offer_all(&mut self, tiles: Strip, takeoff: Takeoff, height: Length) {
        tiles.tiles().for_each(|at| self.offer(at, takeoff, height));
    }

    fn offer(&mut self, tile: TilePos, takeoff: Takeoff, height: Length) {
        let level = ((height + HEIGHT_STEP - Length::STEP).0 / HEIGHT_STEP.0 + 1) as u8;
        let (survey, highest) = (self.survey, self.highest(tile, takeoff));
        if level > *highest && !survey.closed.contains(tile) {
            *highest = level;
            self.pending.push_back((tile, takeoff, level));
        }
    }

    fn highest(&mut self, tile: TilePos, takeoff: Takeoff) -> &mut u8 {
        let row_start = (tile.row - TOP_ROW) as usize * self.survey.map.width() as usize;
        &mut self.launched[(row_start + tile.column as usize) * self.takeoffs + takeoff.index()]
    }
}

/// A player touches a wall in some tile, on a flight that peaks at `rise` above the tile's bottom.
/// This is how high above that bottom they get before the wall's grace runs out.
fn height_within_wall_grace(rise: Length) -> Length {
    let beyond_tile = rise - Length::TILE;
    if beyond_tile <= Length::ZERO {
        return rise;
    }
    let ticks_to_apex = ticks_to_rise(beyond_tile);
    let ticks_unused = (ticks_to_apex - i32::from(WALL_GRACE.0) - 1).max(0);
    rise - Length(RISE_GRAVITY.0 * ticks_unused * ticks_unused / 2)
}
