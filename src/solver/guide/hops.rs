//! The places that a flight starts and ends at, and what it costs to get from one to the next.
//!
//! Unlike [`Reach`](crate::solver::Reach), this aims to be right most of the time, not to be safe:
//! it leaves out the stunts, and charges extra for a jump that only just makes it.

use super::DEATH_PENALTY;
use super::cost::Cost;
use crate::map::{Spawn, Tile, TilePos};
use crate::sim::tuning::*;
use crate::sim::{Extent, Length, Player, Point, Rect, Side, Speed, Ticks, move_box};
use crate::solver::flight::{Flight, Pass};
use crate::solver::plane::{Plane, Strip};
use crate::solver::survey::{Survey, against_wall, tile_of_feet, tiles_between};

/// How far above a tile's bottom a wall jump is taken to start. A full jump peaks at about this.
const WALL_HEIGHT: Length = Length::hundredths(25);
/// From the top of a jump to a landing just below it.
const SETTLING: i32 = 8;
/// A planned jump with less than this to spare costs extra.
const COMFORT: Length = Length::hundredths(200);
/// A coin with a safe floor no more rows than this under it is taken to be safe.
const LOOK_DOWN: i32 = 8;
const WALL_JUMP_RISK: Cost = Cost::ticks(8);
const WALKER_RISK: Cost = Cost::ticks(40);
const FOLLOWER_RISK: Cost = Cost::ticks(90);
const LIFT_WAIT: Cost = Cost::ticks(60);

/// Somewhere to go on from, or something to touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Floor(TilePos),
    Lift(TilePos),
    Spring(TilePos),
    /// Where a baddy may be stomped, with no floor to jump from.
    Baddy(TilePos),
    Wall(TilePos, Side),
    /// Part of the way down a long fall.
    Air(TilePos),
    /// A coin or a checkpoint.
    Item(TilePos),
    Goal,
    Death,
}

/// A flight, with what is known of the player who makes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    flight: Flight,
    spent_wall: Option<Side>,
    /// What is spent before the flight's start.
    lead: Cost,
    /// The least ticks until the player is falling past the start.
    hang: i32,
    /// Whether it is one of a map's many, so that doubt is charged for and few landings are kept.
    is_planned: bool,
}

/// Which items the guide can lead to. Each one makes its graph larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) enum Items {
    /// Those that a win may depend on.
    Needed,
    All,
}

/// Lists the hops of one map.
#[derive(Debug)]
pub(super) struct Hops<'a> {
    pub survey: Survey<'a>,
    /// Where it is safe to stand.
    pub floors: Plane,
    /// Where a walker that crosses no safe floor, or a follower, is to be met.
    baddies: Plane,
    /// Where the feet are when anything but a floor or a wall is met. Most passes meet nothing.
    sights: Plane,
    /// The open tiles that may have a wall beside them.
    by_walls: Plane,
    items: Plane,
}

impl<'a> Hops<'a> {
    pub fn new(survey: Survey<'a>, wanted: Items) -> Self {
        let map = survey.map;
        let (mut floors, mut baddies) = (Plane::new(map), Plane::new(map));
        let is_safe = |at| !matches!(map.tile(at), Tile::Crate | Tile::Spikes | Tile::Spring);
        let above_floors = survey.floors.tiles().map(|at| at.offset(0, -1));
        above_floors.filter(|&at| is_safe(at)).for_each(|at| floors.insert(at));
        let around_followers = map.things.actors_of(Spawn::Follower).iter().flat_map(|follower| {
            tiles_between(follower.at.offset(-2, 0), follower.at.offset(2, 0))
        });
        for at in survey.beats.tiles().chain(around_followers) {
            if !floors.contains(at) && !survey.closed.contains(at) {
                baddies.insert(at);
            }
        }
        let mut sights = Plane::new(map);
        let underfoot = [&survey.springs, &survey.lifts, &survey.spikes, &survey.beats, &baddies];
        let mut items = Plane::new(map);
        if wanted == Items::All {
            survey.coins.tiles().chain(survey.checkpoints.tiles()).for_each(|at| items.insert(at));
        }
        let prizes = survey.doors.tiles().chain(items.tiles());
        let near_prizes = prizes.flat_map(|at| [at, at.offset(0, 1)]);
        underfoot
            .into_iter()
            .flat_map(Plane::tiles)
            .chain(near_prizes)
            .for_each(|at| sights.insert(at));
        let mut by_walls = Plane::new(map);
        for tiles in Plane::strips(map) {
            let open = tiles.without(&survey.crates, 0, 0);
            by_walls
                .add(survey.beside_wall(open, Side::Left) | survey.beside_wall(open, Side::Right));
        }
        Hops { survey, floors, baddies, sights, by_walls, items }
    }

    /// Visits each place that is one hop from `place`, with the cost of getting there.
    pub fn after(&self, place: Place, mut visit: impl FnMut(Place, Cost)) {
        let hop = |at: TilePos, height: Length, speed: Speed, slack: Length| {
            let feet = Point::foot_of(at) - Point::new(Length::ZERO, height);
            let flight = Flight::new(at.row, feet, -speed, slack);
            Hop { flight, spent_wall: None, lead: Cost::ZERO, hang: 0, is_planned: true }
        };
        let overhang = (Length::TILE + PLAYER.width) / 2;
        let run_up = overhang + RUN.per_tick() * (i32::from(LEDGE_GRACE.0) - 3);
        match place {
            Place::Floor(at) => {
                self.follow(&hop(at, Length::ZERO, JUMP, run_up), &mut visit);
                for next in [at.offset(-1, 0), at.offset(1, 0)] {
                    if self.floors.contains(next) {
                        visit(Place::Floor(next), Cost::of_running(Length::TILE));
                    }
                }
                if self.survey.islands.contains(at.offset(0, 1)) {
                    let drop = hop(at.offset(0, 1), PLAYER.height, Speed::ZERO, Length::ZERO);
                    self.follow(&Hop { lead: Cost::ticks(ISLAND_HOLD.into()), ..drop }, visit);
                }
            }
            Place::Lift(at) => self.ride(at, &hop(at, Length::ZERO, JUMP, run_up), visit),
            Place::Spring(at) => {
                self.follow(&hop(at, SPRING_PAD.height / 2, SPRING, overhang), visit);
            }
            Place::Baddy(at) => {
                self.follow(&hop(at, WALKER.height, STOMP_BOUNCE, Length::TILE / 2), visit);
            }
            Place::Wall(at, side) => {
                let kick = RUN.per_tick() * -side.sign() * i32::from(WALL_KICK.0);
                let feet = Point::new(against_wall(at, side), Point::foot_of(at).y - WALL_HEIGHT);
                let hop = self.carried(feet, kick, -WALL_JUMP, Length::ZERO);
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
        self.follow(jump, |place, cost| match place {
            Place::Lift(to) if is_own_track(to) => {}
            _ => visit(place, cost),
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
        let hop = self.carried(player.feet, drift, player.velocity.y, lost);
        Hop { spent_wall: player.spent_wall, ..hop }
    }

    /// A flight from `feet` that is still wholly open, at an upward speed of `speed`.
    pub fn thrown(&self, feet: Point, speed: Speed) -> Hop {
        self.carried(feet, Length::ZERO, -speed, Length::ZERO)
    }

    /// A flight that is carried sideways by `drift`, as far as walls allow, before it is steered.
    fn carried(&self, feet: Point, drift: Length, down: Speed, lost: Length) -> Hop {
        let row = tile_of_feet(feet).row;
        let sliver = Extent { height: Length::STEP, ..PLAYER };
        let way = Point::new(drift, Length::ZERO);
        let start = move_box(self.survey.map, Rect::standing(feet, sliver), way);
        let start = start.body.feet();
        let drifted = (start.x - feet.x).abs();
        let flight = Flight::new(row, start, down, -drifted);
        let hang = 2 * flight.ticks_to_apex.clamp(0, CUT_JUMP.0 / RISE_GRAVITY.0);
        let lead = Cost::of_running(drifted + lost);
        Hop { flight, spent_wall: None, lead, hang, is_planned: false }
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
        land(hop.kept(pass, tiles.within(&survey.springs)), Place::Spring, Cost::ZERO);
        if hop.passes_above(pass, pass.area.bottom - WALKER.height) {
            let baddies = tiles.within(&self.baddies);
            land(baddies.within(&survey.beats), Place::Baddy, WALKER_RISK);
            land(baddies.without(&survey.beats, 0, 0), Place::Baddy, FOLLOWER_RISK);
        }
        if pass.is_cut {
            land(tiles, Place::Air, Cost::ZERO);
        }
        for at in tiles.within(&survey.lifts).tiles() {
            let feet = Point::foot_of(at);
            let cost = hop.cost(pass, feet.x, hop.soonest(feet.y, SETTLING));
            // A plan cannot count on the lift being far along, so a long jump to it saves nothing.
            let way = pass.entry.way_to(feet.x) + (feet.y - hop.flight.feet.y).abs();
            let by_lift = cost.max(Cost::ticks(way.0 / LIFT_SPEED.0)) + LIFT_WAIT;
            visit(Place::Lift(at), if hop.is_planned { by_lift } else { cost });
        }
    }

    #[inline]
    fn walls(&self, hop: &Hop, pass: &Pass, visit: &mut impl FnMut(Place, Cost)) {
        let y = pass.area.bottom - WALL_HEIGHT;
        if pass.tiles.within(&self.by_walls).is_empty() || !hop.passes_above(pass, y) {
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
        let deadly = pass.tiles.within(&survey.spikes).bits | pass.tiles.within(&survey.beats).bits;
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
    let drift = player.velocity.x.per_tick() * (TICKS + i32::from(player.wall_kick.0));
    (drift, (RUN - player.velocity.x.abs()).per_tick() * TICKS)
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

    fn passes_above(&self, pass: &Pass, y: Length) -> bool {
        self.rises_above(y) && pass.entry.apex <= y
    }

    /// Those of `tiles` that are worth a landing. In a plan, the ends of each stretch and the tile
    /// nearest to the flight stand for the rest.
    #[inline]
    fn kept(&self, pass: &Pass, tiles: Strip) -> Strip {
        if self.is_planned { ends_and_nearest(tiles, pass.entry.x) } else { tiles }
    }

    /// Visits each of `tiles` in `pass`, with the cost of landing there.
    #[inline]
    fn land(&self, pass: &Pass, tiles: Strip, mut visit: impl FnMut(TilePos, Cost)) {
        if !tiles.is_empty() {
            let soonest = self.soonest(pass.area.bottom, SETTLING);
            tiles.tiles().for_each(|at| visit(at, self.cost(pass, Point::foot_of(at).x, soonest)));
        }
    }

    /// The cost of getting the feet to `x` in `pass`, which takes no less than `soonest`.
    #[inline]
    fn cost(&self, pass: &Pass, x: Length, soonest: Cost) -> Cost {
        let way = pass.entry.way_to(x);
        let time = (self.lead + Cost::of_running(way.max(pass.entry.time_to(x)))).max(soonest);
        let strain = if self.is_planned { way + COMFORT - pass.range } else { Length::ZERO };
        time + Cost::of_running(strain.max(Length::ZERO)) * 2
    }

    /// About the least time until the feet are at `y`, with `settling` ticks more if that is up.
    #[inline]
    fn soonest(&self, y: Length, settling: i32) -> Cost {
        let extra = if y < self.flight.feet.y { settling } else { self.hang * settling.signum() };
        Cost::ticks(self.flight.ticks_until(y) + extra)
    }
}

/// The ends of each run of `tiles`, and the tile at `x`.
#[inline]
fn ends_and_nearest(tiles: Strip, x: Length) -> Strip {
    let inner = tiles.bits << 1 & tiles.bits >> 1;
    let nearest = 1u64.checked_shl((x.tile() - tiles.first.column) as u32).unwrap_or(0);
    Strip { bits: tiles.bits & (!inner | nearest), ..tiles }
}
