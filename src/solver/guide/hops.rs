//! The flights that lead from each place to the next, and what they cost.
//!
//! Unlike [`Reach`](crate::solver::Reach), this aims to be right most of the time, not to be safe:
//! it leaves out the stunts, and charges extra for a jump that only just makes it.

use super::hop::{Hop, SETTLING};
use super::place::Place;
use crate::map::{Shape, TileArea, TilePos};
use crate::sim::tuning::*;
use crate::sim::{Access, Launch, Length, Player, Point, Rect, Side, Speed};
use crate::solver::cost::{Cost, DEATH_PENALTY};
use crate::solver::flight::{Flight, Pass};
use crate::solver::plane::{Plane, Strip};
use crate::solver::survey::{Survey, access, against_wall, tile_of_feet, tiles_between};

/// How far above a tile's bottom a wall jump is taken to start. A full jump peaks at about this.
const WALL_HEIGHT: Length = Length::hundredths(25);
/// What a player with boots averages, by dashing and jumping out of it.
const BOOTED_PACE: Speed = Speed(BOOST.0 * 9 / 8);
/// How much further a dash takes a flight: its own way, and that of the fall that it puts off.
const DASH_GAIN: Length = Length(DASH.0 * DASH_TIME.0 as i32 * 3 / 2);
/// A coin with a safe floor no more rows than this under it is taken to be safe.
const LOOK_DOWN: i32 = 8;
const WALL_JUMP_RISK: Cost = Cost::ticks(8);
const STOMP_RISK: Cost = Cost::ticks(40);
const ROAMER_RISK: Cost = Cost::ticks(90);
/// Stomping what a thing lets loose means waiting for it.
const MISSILE_WAIT: Cost = Cost::ticks(150);
const LIFT_WAIT: Cost = Cost::ticks(60);

/// Lists the hops of one map.
#[derive(Debug)]
pub(super) struct Hops<'a> {
    pub survey: Survey<'a>,
    /// Where it is safe to stand.
    pub floors: Plane,
    /// Where a baddy is to be stomped: on its path away from safe floors, or around its bed.
    baddies: Plane,
    /// Where the feet are when anything but a floor or a wall is met. Most passes meet nothing.
    sights: Plane,
    /// The open tiles that may have a wall beside them.
    by_walls: Plane,
    pub items: Plane,
    /// The tiles in and around slopes.
    pub near_slopes: Plane,
    /// The speed that planned ways are costed at.
    pub pace: Speed,
}

impl<'a> Hops<'a> {
    pub fn new(mut survey: Survey<'a>, items: Plane) -> Self {
        let map = survey.map;
        let [mut floors, mut baddies, mut near_slopes] = [(); 3].map(|()| Plane::new(map));
        for tiles in Plane::strips(map).map(|tiles| tiles.lowered(-1)) {
            let standing = tiles.with(&survey.footholds, 0, 1) | tiles.within(&survey.slopes);
            let unsafe_tiles = [&survey.solid, &survey.spikes, &survey.springs, &survey.water];
            floors.add(unsafe_tiles.iter().fold(standing, |safe, plane| safe.without(plane, 0, 0)));
            // A fall ends on a slope, and in water.
            survey
                .closed_above
                .add((tiles.within(&survey.slopes) | tiles.within(&survey.water)).lowered(1));
        }
        for at in survey.slopes.tiles() {
            near_slopes.fill(TileArea::single(at).grown(1));
            // Whoever runs at a hill is lifted by its slope, and does not get into the earth.
            let rises_right = map.tile(at).terrain().shape() == Shape::Rising;
            let behind = at.offset(if rises_right { 1 } else { -1 }, 0);
            if survey.floors.contains(behind) {
                survey.closed.insert(behind);
                survey.closed_above.insert(behind);
            }
        }
        let around_roamers = survey.roamers.iter().flat_map(|roamer| {
            let bed = roamer.swept.centre().tile();
            tiles_between(bed.offset(-2, 0), bed.offset(2, 0))
        });
        for at in survey.stomps.tiles().chain(around_roamers) {
            if !floors.contains(at) && !survey.closed.contains(at) {
                baddies.insert(at);
            }
        }
        let mut sights = Plane::new(map);
        let underfoot = [
            &survey.springs,
            &survey.lifts,
            &survey.spikes,
            &survey.stomps,
            &survey.water,
            &baddies,
        ];
        let prizes = survey.doors.tiles().chain(items.tiles());
        let near_prizes = prizes.flat_map(|at| [at, at.offset(0, 1)]);
        underfoot
            .into_iter()
            .flat_map(Plane::tiles)
            .chain(near_prizes)
            .for_each(|at| sights.insert(at));
        let mut by_walls = Plane::new(map);
        for tiles in Plane::strips(map) {
            let open = tiles.without(&survey.solid, 0, 0);
            by_walls
                .add(survey.beside_wall(open, Side::Left) | survey.beside_wall(open, Side::Right));
        }
        let pace = if survey.has_boots { BOOTED_PACE } else { RUN };
        Hops { survey, floors, baddies, sights, by_walls, items, near_slopes, pace }
    }

    /// Whether a floor is inside the earth, where the player seldom is.
    #[inline]
    pub fn is_buried(&self, at: TilePos) -> bool {
        self.survey.floors.contains(at)
    }

    /// One of a map's many flights, from `height` above the bottom of the tile `at`.
    pub fn planned(&self, at: TilePos, height: Length, speed: Speed, slack: Length) -> Hop {
        let feet = Point::foot_of(at) - Point::new(Length::ZERO, height);
        let slack = if self.survey.has_boots { slack + DASH_GAIN } else { slack };
        let flight = Flight::new(at.row, feet, -speed, slack);
        Hop {
            flight,
            spent_wall: None,
            lead: Cost::ZERO,
            hang: 0,
            pace: self.pace,
            is_planned: true,
        }
    }

    /// Visits each place that is one hop from `place`, with the cost of getting there.
    pub fn after(&self, place: Place, mut visit: impl FnMut(Place, Cost)) {
        let hop = |at, height, speed, slack| self.planned(at, height, speed, slack);
        let overhang = (Length::TILE + PLAYER.width) / 2;
        let run_up = overhang + RUN.per_tick() * (i32::from(Launch::Jump.grace().0) - 3);
        match place {
            Place::Floor(at) => {
                let on_slope = self.survey.slopes.contains(at);
                let height = if on_slope { Length::TILE / 2 } else { Length::ZERO };
                let mut jump = hop(at, height, Launch::Jump.speed(), run_up);
                if self.survey.has_boots {
                    jump.flight.speed = BOOST;
                }
                self.follow(&jump, &mut visit);
                self.walk(at, &mut visit);
                self.sink(at, visit);
            }
            Place::Water(at) => self.swim(at, visit),
            Place::Lift(at) => {
                self.ride(at, &hop(at, Length::ZERO, Launch::Jump.speed(), run_up), visit)
            }
            Place::Bounce(at) => {
                let aids = self.survey.aids_in(&Rect::of_tile(at));
                // With nothing on a path here, it is a roamer's bed.
                for path in
                    aids.iter().chain(self.survey.roamers.first().filter(|_| aids.is_empty()))
                {
                    let Access::Launch(launch) = access(path) else { continue };
                    let (size, speed) = (path.kind.description().size, launch.speed());
                    let bounce = if launch == Launch::Stomp {
                        let top = (Point::foot_of(at).y - path.swept.top).min(Length::TILE);
                        let height = if aids.is_empty() { size.height } else { top };
                        let lead = if path.kind.is_deadly() { Cost::ZERO } else { MISSILE_WAIT };
                        Hop { lead, ..hop(at, height, speed, Length::TILE / 2) }
                    } else {
                        hop(at, size.height / 2, speed, overhang)
                    };
                    self.follow(&bounce, &mut visit);
                }
            }
            Place::Wall(at, side) => {
                let kick = RUN.per_tick() * -side.sign() * i32::from(WALL_KICK.0);
                let feet = Point::new(against_wall(at, side), Point::foot_of(at).y - WALL_HEIGHT);
                let hop = self.carried(feet, kick, -Launch::WallJump.speed(), Length::ZERO, true);
                self.follow(&Hop { spent_wall: Some(side), is_planned: true, ..hop }, visit);
            }
            Place::Air(at) => {
                self.follow(&hop(at, Length::ZERO, -FASTEST_FALL, Length::TILE / 2), visit);
            }
            Place::Item(_) | Place::Goal | Place::Death => {}
        }
    }

    /// A lift takes its rider along its own track no faster than it goes.
    fn ride(&self, at: TilePos, jump: &Hop, mut visit: impl FnMut(Place, Cost)) {
        let lifts = &self.survey.lifts;
        let is_own_track = |to: TilePos| {
            let corner = |pick: fn(i32, i32) -> i32| {
                TilePos::new(pick(at.column, to.column), pick(at.row, to.row))
            };
            tiles_between(corner(i32::min), corner(i32::max)).all(|at| lifts.contains(at))
        };
        self.follow(jump, |place, cost| {
            if !matches!(place, Place::Lift(to) if is_own_track(to)) {
                visit(place, cost);
            }
        });
        for next in [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| at.offset(x, y)) {
            let stopped = next.row > at.row && self.survey.floors.contains(next);
            if lifts.contains(next) && !self.survey.closed.contains(next) && !stopped {
                visit(Place::Lift(next), Cost::ticks(Length::TILE.0 / LIFT_SPEED.0));
            }
        }
    }

    /// The rest of the flight of a player who is in the air.
    pub fn of_player(&self, player: &Player) -> Hop {
        let (drift, lost) = inertia(player);
        let mut hop =
            self.carried(player.feet, drift, player.velocity.y, lost, !player.dash.is_spent);
        if player.is_dashing() || player.is_boosted() {
            hop.lead = Cost::of_going(drift.abs(), drifting_speed(player, self.pace));
        }
        if player.is_boosted() {
            hop.flight.speed = BOOST;
        } else if self.survey.has_boots {
            // It is only a run until it lands, but for any dash that is left.
            hop.pace = if player.dash.is_spent { RUN } else { (RUN + self.pace) / 2 };
        }
        Hop { spent_wall: player.spent_wall, ..hop }
    }

    /// A flight from `feet` that is still wholly open, at an upward speed of `speed`.
    pub fn thrown(&self, feet: Point, speed: Speed) -> Hop {
        self.carried(feet, Length::ZERO, -speed, Length::ZERO, true)
    }

    /// A flight that is carried sideways by `drift`, as far as walls allow, before it is steered.
    fn carried(
        &self,
        feet: Point,
        drift: Length,
        down: Speed,
        lost: Length,
        has_dash: bool,
    ) -> Hop {
        let row = tile_of_feet(feet).row;
        let start = Point::new(self.survey.as_far_as(row, feet.x, feet.x + drift), feet.y);
        let dash = if has_dash && self.survey.has_boots { DASH_GAIN } else { Length::ZERO };
        let drifted = (start.x - feet.x).abs();
        let flight = Flight::new(row, start, down, dash - drifted);
        let hang = 2 * flight.ticks_to_apex.clamp(0, CUT_JUMP.0 / RISE_GRAVITY.0);
        let lead = Cost::of_running(drifted + lost);
        Hop { flight, spent_wall: None, lead, hang, pace: self.pace, is_planned: false }
    }

    /// Visits each place that `hop` can end at or touch, with the cost of getting there.
    #[inline]
    pub fn follow(&self, hop: &Hop, mut visit: impl FnMut(Place, Cost)) {
        hop.flight.sweep(&self.survey, |pass| {
            let kept = hop.kept(pass, pass.tiles.within(&self.floors));
            hop.land(pass, kept, |at, cost| visit(Place::Floor(at), cost));
            self.walls(hop, pass, &mut visit);
            let is_last = pass.is_cut || pass.row == self.survey.map.height();
            if is_last
                || !pass.tiles.within(&self.sights).is_empty()
                || self.survey.meets_goal_edge(&pass.area)
            {
                self.landings(hop, pass, &mut visit);
                self.touches(hop, pass, &mut visit);
            }
        });
    }

    /// Whether `hop` can go through `coin` and still land, on a lift only where `has_lift`.
    pub fn survives(&self, hop: &Hop, coin: TilePos, has_lift: impl Fn(TilePos) -> bool) -> bool {
        let survey = &self.survey;
        let mut under_coin = (0..LOOK_DOWN).map(|rows| coin.offset(0, rows));
        let ground = under_coin.find(|at| survey.floors.contains(at.offset(0, 1)));
        let mut lands = ground.is_some_and(|at| self.floors.contains(at));
        if lands {
            return true;
        }
        let overlap = (Length::TILE + PLAYER.width) / 2;
        let start = hop.flight.feet.x;
        let middle = Point::foot_of(coin).x;
        let turn = start.clamp(middle - overlap, middle + overlap);
        hop.flight.sweep(survey, |pass| {
            let tiles = pass.tiles;
            let is_near = |at: &TilePos| {
                (turn - start).abs() + (Point::foot_of(*at).x - turn).abs() - overlap <= pass.range
            };
            let firm = tiles.within(&self.floors)
                | tiles.within(&survey.water)
                | tiles.within(&survey.springs)
                | tiles.within(&self.baddies);
            lands = lands
                || pass.is_cut
                || firm.tiles().any(|at| is_near(&at))
                || tiles.within(&survey.lifts).tiles().filter(is_near).any(&has_lift);
        });
        lands
    }

    /// What a plan adds for a coin that is easier to get to than to get away from.
    fn price_of_coin(&self, hop: &Hop, coin: TilePos) -> Cost {
        if !hop.is_planned || self.survives(hop, coin, |_| false) {
            Cost::ZERO
        } else if self.survives(hop, coin, |_| true) {
            let way = (Point::foot_of(coin).x - hop.flight.feet.x).abs();
            Cost::ticks(way.0 / LIFT_SPEED.0) * 2
        } else {
            DEATH_PENALTY
        }
    }

    /// Landings on anything but a floor.
    fn landings(&self, hop: &Hop, pass: &Pass, visit: &mut impl FnMut(Place, Cost)) {
        let (survey, tiles) = (&self.survey, pass.tiles);
        let mut land = |tiles: Strip, place: fn(TilePos) -> Place, extra: Cost| {
            hop.land(pass, tiles, |at, cost| visit(place(at), cost + extra));
        };
        land(hop.kept(pass, tiles.within(&survey.springs)), Place::Bounce, Cost::ZERO);
        if hop.passes_above(pass, pass.area.bottom - WALKER.height) {
            let baddies = tiles.within(&self.baddies);
            land(baddies.within(&survey.stomps), Place::Bounce, STOMP_RISK);
            land(baddies.without(&survey.stomps, 0, 0), Place::Bounce, ROAMER_RISK);
        }
        land(tiles.within(&survey.water), Place::Water, Cost::ZERO);
        if pass.is_cut {
            land(tiles, Place::Air, Cost::ZERO);
        }
        for at in tiles.within(&survey.lifts).tiles() {
            let feet = Point::foot_of(at);
            let cost = hop.cost(pass, feet.x, hop.soonest(feet.y, SETTLING));
            // A plan does not know where the lift will be. So a long jump onto its track is charged
            // as the wait for the lift to come that far.
            let way = pass.entry.way_to(feet.x) + (feet.y - hop.flight.feet.y).abs();
            let by_lift = cost.max(Cost::ticks(way.0 / LIFT_SPEED.0)) + LIFT_WAIT;
            visit(Place::Lift(at), if hop.is_planned { by_lift } else { cost });
        }
    }

    #[inline]
    fn walls(&self, hop: &Hop, pass: &Pass, visit: &mut impl FnMut(Place, Cost)) {
        let y = pass.area.bottom - WALL_HEIGHT;
        // A wall jump from below the map's last row would seem to lead under that very wall.
        if pass.tiles.within(&self.by_walls).is_empty()
            || !hop.passes_above(pass, y)
            || pass.row == self.survey.map.height()
        {
            return;
        }
        for side in [Side::Left, Side::Right] {
            let walls = self.survey.beside_wall(pass.tiles, side);
            if walls.is_empty() || hop.spent_wall == Some(side) {
                continue;
            }
            let (range, soonest) = (hop.flight.range_above(pass.entry, y), hop.soonest(y, 0));
            for at in walls.tiles() {
                let x = against_wall(at, side);
                if pass.entry.way_to(x) <= range {
                    visit(Place::Wall(at, side), hop.cost(pass, x, soonest) + WALL_JUMP_RISK);
                }
            }
        }
    }

    fn touches(&self, hop: &Hop, pass: &Pass, visit: &mut impl FnMut(Place, Cost)) {
        let survey = &self.survey;
        let player_at = |x: Length, y: Length| Rect::standing(Point::new(x, y), PLAYER);
        // The cost of getting the player's box to overlap `target`.
        let touch = |target: Rect| {
            let half = PLAYER.width / 2;
            let x = pass.entry.x.clamp(target.left - half, target.right + half);
            let y = hop.flight.feet.y.clamp(target.top, target.bottom + PLAYER.height);
            hop.cost(pass, x, hop.soonest(y.min(pass.area.bottom), 0))
        };
        for tiles in [pass.tiles, pass.tiles_above] {
            for at in tiles.within(&self.items).tiles() {
                visit(Place::Item(at), touch(Rect::of_tile(at)) + self.price_of_coin(hop, at));
            }
            for at in tiles.within(&survey.doors).tiles() {
                visit(Place::Goal, touch(Rect::of_tile(at)));
            }
        }
        if let Some(edge) = survey.goal_edge.filter(|_| survey.meets_goal_edge(&pass.area)) {
            visit(Place::Goal, touch(edge));
        }
        let deadly =
            pass.tiles.within(&survey.spikes).bits | pass.tiles.within(&survey.stomps).bits;
        if let Some(at) = (Strip { bits: deadly, ..pass.tiles })
            .tiles()
            .min_by_key(|at| pass.entry.way_to(Point::foot_of(*at).x))
        {
            visit(Place::Death, touch(Rect::of_tile(at)));
        } else if pass.row == survey.map.height() {
            visit(Place::Death, touch(player_at(pass.entry.x, pass.area.bottom + PLAYER.height)));
        }
    }
}

/// How far the player is carried whatever they hold, and the way lost in getting up to speed.
pub(super) fn inertia(player: &Player) -> (Length, Length) {
    const TICKS: i32 = RUN.0 / ACCELERATION.0 / 2;
    if player.is_dashing() {
        return (player.velocity.x.per_tick() * i32::from(player.dash.left.0), Length::ZERO);
    }
    let drift = player.velocity.x.per_tick() * (TICKS + i32::from(player.wall_kick.0));
    (drift, (RUN - player.velocity.x.abs()).max(Speed::ZERO).per_tick() * TICKS)
}

/// The speed at which the way that the player is carried is costed, among ways at `pace`.
pub(super) fn drifting_speed(player: &Player, pace: Speed) -> Speed {
    if player.is_dashing() {
        DASH
    } else if player.is_boosted() {
        pace
    } else {
        RUN
    }
}
