//! The player's movement, in the order that it happens within a tick.

use super::buttons::Buttons;
use super::corners::move_box;
use super::dash::{Dash, Turn};
use super::events::Events;
use super::footing::{Footing, Grip, stands_on};
use super::geometry::{Point, Rect, Velocity};
use super::launch::Launch;
use super::ray::{Direction, Surface, side_rays};
use super::things::{Thing, lifts_within_reach};
use super::tuning::*;
use super::units::{Length, Side, Speed, Ticks, Timer};
use super::world::World;
use crate::map::{Near, TilePos};

/// Where the player is and what they are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    /// The middle of the bottom of the player's box.
    pub feet: Point,
    /// The player's own speed, without that of a lift.
    pub velocity: Velocity,
    /// The side last pushed toward.
    pub facing: Side,
    /// What the player stands on.
    pub footing: Footing,
    /// What that does to them.
    pub grip: Grip,
    /// Whether the middle of the box is in water.
    pub is_swimming: bool,
    /// The side of the solid that the player is pushing against in the air.
    pub wall: Option<Side>,
    /// Whether letting go of jump would cut the present rise short. Bounces are not cut that way.
    pub(crate) rising_by_jump: bool,
    pub(crate) jump_was_held: bool,
    pub(crate) jump_memory: Timer,
    pub(crate) ledge_grace: Timer,
    /// The side of the wall that can be jumped from while `wall_grace` runs.
    pub(crate) last_wall: Side,
    pub(crate) wall_grace: Timer,
    /// The side already jumped from, which gives no second jump.
    pub(crate) spent_wall: Option<Side>,
    pub(crate) wall_kick: Timer,
    pub(crate) ticks_holding_down: u8,
    /// The sideways speed of the lift last ridden, which a straight jump keeps so as to land on it.
    pub(crate) drift: Speed,
    pub(crate) dash: Dash,
}

impl Player {
    /// A player at rest in `tile`.
    pub(crate) fn standing_in(world: World, tile: TilePos) -> Self {
        let mut player = Player {
            feet: Point::foot_of(tile),
            velocity: Velocity::default(),
            facing: Side::Right,
            footing: Footing::Air,
            grip: Grip::Firm,
            is_swimming: false,
            wall: None,
            rising_by_jump: false,
            jump_was_held: false,
            jump_memory: Timer::OFF,
            ledge_grace: Timer::OFF,
            last_wall: Side::Right,
            wall_grace: Timer::OFF,
            spent_wall: None,
            wall_kick: Timer::OFF,
            ticks_holding_down: 0,
            drift: Speed::ZERO,
            dash: Dash::default(),
        };
        let mut lifts = Vec::new();
        lifts_within_reach(world, Ticks::ZERO, &player.rect(), |lift| lifts.push(lift));
        player.footing = Footing::under(world, &lifts, &player.rect());
        player.sense_terrain(world);
        player
    }

    /// The player's box.
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::standing(self.feet, PLAYER)
    }

    /// The tile that holds the middle of the player's box.
    pub fn tile(&self) -> TilePos {
        self.rect().centre().tile()
    }

    /// Whether the player stands on anything.
    pub fn is_grounded(&self) -> bool {
        self.footing != Footing::Air
    }

    /// Whether the player is in the middle of a dash.
    pub fn is_dashing(&self) -> bool {
        self.dash.left.is_running()
    }

    /// Whether the player is flying faster than a run, after a jump out of a dash.
    pub fn is_boosted(&self) -> bool {
        self.dash.is_boosted
    }

    /// Whether a player with boots could begin a dash now.
    pub fn can_dash(&self) -> bool {
        !self.dash.is_spent && !self.dash.recovery.is_running()
    }

    /// One tick of movement. `lifts` are those nearby, already moved for this tick.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        world: World,
        lifts: &[Thing],
        buttons: Buttons,
        events: &mut Events,
    ) {
        let (feet_before, was_grounded, was_swimming) =
            (self.feet, self.is_grounded(), self.is_swimming);
        self.ride(world, lifts, buttons);
        self.run(buttons);
        self.dash(buttons, events);
        self.jump(world, buttons, events);
        self.drop_through_island(buttons);
        self.fall(buttons);
        self.travel(world);
        if world.has_slopes_near(&self.rect()) {
            self.follow_slopes(world, feet_before);
        }
        self.land_on_lifts(world, lifts, feet_before);
        self.sense(world, lifts, buttons);
        events.landed = self.is_grounded() && !was_grounded;
        events.splashed = self.is_swimming != was_swimming;
    }

    fn ride(&mut self, world: World, lifts: &[Thing], buttons: Buttons) {
        let was_underfoot = |lift: &&Thing| stands_on(&self.rect(), &lift.rect_before());
        match self.footing {
            Footing::Lift => {
                let carried =
                    lifts.iter().find(was_underfoot).map(|lift| lift.velocity).unwrap_or_default();
                let from = self.feet.x;
                self.push(world, carried.per_tick());
                self.drift = Speed((self.feet.x - from).0);
            }
            Footing::Air if self.drift != Speed::ZERO && buttons.side().is_none() => {
                self.push(world, Point::new(self.drift.per_tick(), Length::ZERO));
            }
            Footing::Air | Footing::Ground | Footing::Island => self.drift = Speed::ZERO,
        }
        if let Grip::Belt(side) = self.grip
            && !self.is_dashing()
        {
            self.push(world, Point::new(BELT.per_tick() * side.sign(), Length::ZERO));
        }
    }

    fn run(&mut self, buttons: Buttons) {
        if self.wall_kick.is_running() {
            self.wall_kick.tick();
            return;
        }
        if self.dash.is_boosted {
            let brakes =
                buttons.side() == Some(self.facing.opposite()) || buttons.holds(Buttons::DOWN);
            self.dash.is_boosted = !brakes && !self.is_swimming;
        }
        if self.is_dashing() || self.dash.is_boosted {
            return;
        }
        let fastest = if self.is_swimming { SWIM } else { RUN };
        let top_speed = if buttons.holds(Buttons::WALK) { WALK } else { fastest };
        let target = top_speed * buttons.side().map_or(0, Side::sign);
        let speeding_up = (target - self.velocity.x).0 * self.velocity.x.0 >= 0;
        let change = match (self.grip == Grip::Slippery, speeding_up) {
            (false, true) => ACCELERATION,
            (false, false) => BRAKING,
            (true, true) => ICE_ACCELERATION,
            (true, false) => ICE_BRAKING,
        };
        self.velocity.x = self.velocity.x.toward(target, change);
        self.facing = buttons.side().unwrap_or(self.facing);
    }

    #[inline]
    fn dash(&mut self, buttons: Buttons, events: &mut Events) {
        match self.dash.advance(buttons.holds(Buttons::DASH)) {
            Some(Turn::Began) => {
                self.facing = buttons.side().unwrap_or(self.facing);
                self.velocity = Velocity { x: DASH * self.facing.sign(), y: Speed::ZERO };
                self.wall_kick = Timer::OFF;
                events.dashed = true;
            }
            Some(Turn::Ended) => self.end_dash(),
            None => {}
        }
    }

    fn end_dash(&mut self) {
        self.dash.left = Timer::OFF;
        self.velocity.x = if self.dash.is_boosted { BOOST } else { RUN } * self.facing.sign();
    }

    fn jump(&mut self, world: World, buttons: Buttons, events: &mut Events) {
        let held = buttons.holds(Buttons::JUMP);
        if held && !self.jump_was_held {
            self.jump_memory = JUMP_MEMORY;
        }
        self.jump_was_held = held;
        if self.is_grounded() {
            self.ledge_grace = Launch::Jump.grace();
        }

        let wanted = self.jump_memory.is_running();
        if wanted && self.is_swimming {
            let above = self.rect().centre().tiles_either_side().map(|at| at.offset(0, -1));
            let is_at_surface = above.iter().any(|&at| !world.is_water(at) && !world.is_solid(at));
            self.launch(if is_at_surface { Launch::Leap } else { Launch::Stroke });
            events.stroked = true;
        } else if wanted && self.ledge_grace.is_running() {
            self.boost(buttons);
            self.launch(Launch::Jump);
            self.rising_by_jump = true;
            events.jumped = true;
        } else if wanted && self.wall_grace.is_running() && !self.has_nearly_landed(world) {
            self.dash.stop();
            self.launch(Launch::WallJump);
            self.spent_wall = Some(self.last_wall);
            self.facing = self.last_wall.opposite();
            self.velocity.x = RUN * self.facing.sign();
            self.wall_kick = WALL_KICK;
            events.wall_jumped = true;
        } else if buttons.holds(Buttons::DOWN) || (self.rising_by_jump && !held) {
            self.velocity.y = self.velocity.y.max(-CUT_JUMP);
        }

        self.jump_memory.tick();
        self.ledge_grace.tick();
        self.wall_grace.tick();
    }

    /// A jump out of a dash keeps some of its speed, and so does one just after such a jump lands.
    fn boost(&mut self, buttons: Buttons) {
        let runs_on =
            buttons.side() == Some(self.facing) && self.velocity.x * self.facing.sign() >= RUN;
        if self.dash.boost_grace.is_running() && (self.is_dashing() || runs_on) {
            self.dash.is_boosted = true;
            self.end_dash();
        }
    }

    fn has_nearly_landed(&self, world: World) -> bool {
        let rays = side_rays(&self.rect(), Direction::Down, NEARLY_LANDED);
        self.velocity.y >= WALL_SLIDE && rays.iter().any(|ray| ray.hit_tiles(world).is_some())
    }

    /// Throws the player upward. Like a landing, it makes both walls usable again.
    pub(crate) fn launch(&mut self, launch: Launch) {
        if self.is_dashing() {
            self.end_dash();
        }
        self.dash.is_spent &= !launch.is_bounce();
        self.velocity.y = -launch.speed();
        self.grip = Grip::Firm;
        self.footing = Footing::Air;
        self.rising_by_jump = false;
        self.spent_wall = None;
        self.jump_memory = Timer::OFF;
        self.ledge_grace = Timer::OFF;
        self.wall_grace = Timer::OFF;
    }

    fn drop_through_island(&mut self, buttons: Buttons) {
        let dropping = self.footing == Footing::Island && buttons.holds(Buttons::DOWN);
        self.ticks_holding_down = if dropping { self.ticks_holding_down + 1 } else { 0 };
        if self.ticks_holding_down >= ISLAND_HOLD {
            // Once the feet are past the top, it no longer holds them.
            self.feet.y += Length::STEP;
            self.footing = Footing::Air;
            self.ledge_grace = Timer::OFF;
        }
    }

    fn fall(&mut self, buttons: Buttons) {
        if self.is_grounded() || self.is_dashing() {
            return;
        }
        if self.is_swimming {
            let sink = if buttons.holds(Buttons::DOWN) { DIVE } else { SINK };
            let change = if self.velocity.y > sink { WATER_DRAG } else { WATER_GRAVITY };
            self.velocity.y = self.velocity.y.toward(sink, change);
            return;
        }
        let gravity = if self.velocity.y < Speed::ZERO { RISE_GRAVITY } else { FALL_GRAVITY };
        let fastest = if self.wall.is_some() { WALL_SLIDE } else { FASTEST_FALL };
        self.velocity.y = (self.velocity.y + gravity).min(fastest);
    }

    #[inline]
    fn travel(&mut self, world: World) {
        let way = self.velocity.per_tick();
        let moved = move_box(world, self.rect(), way);
        let rise_left = self.feet.y + way.y - moved.body.bottom;
        self.feet = moved.body.feet();
        if moved.hit_wall {
            self.velocity.x = Speed::ZERO;
            self.wall_kick = Timer::OFF;
            self.dash.stop();
        }
        if moved.hit_ceiling && self.slide_past_corner(world) {
            self.push(world, Point::new(Length::ZERO, rise_left));
        } else if moved.hit_ceiling || moved.hit_floor {
            self.velocity.y = Speed::ZERO;
        }
    }

    /// Keeps feet that were on the ground on it, where it slopes away beneath them.
    #[inline(never)]
    fn follow_slopes(&mut self, world: World, feet_before: Point) {
        if matches!(self.footing, Footing::Ground | Footing::Island) {
            let drop = (self.feet.x - feet_before.x).abs() + Length::STEP;
            let moved = move_box(world, self.rect(), Point::new(Length::ZERO, drop));
            if moved.hit_floor {
                self.feet = moved.body.feet();
            }
        }
    }

    /// Moves a head that only clips the corner of a ceiling out from under it.
    fn slide_past_corner(&mut self, world: World) -> bool {
        let body = self.rect();
        let blocked =
            side_rays(&body, Direction::Up, Length::ZERO).map(|ray| ray.hit_tiles(world).is_some());
        let corner = Length::tiles(body.tiles().last.column);
        let slide = match blocked {
            [true, false] => corner - body.left,
            [false, true] => corner - body.right,
            _ => return false,
        };
        let clipped = slide.abs() < CORNER_SLIDE;
        if clipped {
            self.push(world, Point::new(slide, Length::ZERO));
        }
        clipped
    }

    /// Puts the feet on the top of any lift that they crossed, or that rose past them.
    fn land_on_lifts(&mut self, world: World, lifts: &[Thing], feet_before: Point) {
        for lift in lifts {
            // Seen from the lift, the feet came down from here.
            let from = Point::new(self.feet.x, feet_before.y + lift.velocity.y.per_tick());
            let rays =
                side_rays(&Rect::standing(from, PLAYER), Direction::Down, self.feet.y - from.y);
            let crossed = rays.iter().any(|ray| ray.hit_box(&lift.rect, Surface::OneWay).is_some());
            if crossed {
                self.push(world, Point::new(Length::ZERO, lift.rect.top - self.feet.y));
                self.velocity.y = Speed::ZERO;
            }
        }
    }

    #[inline]
    fn sense(&mut self, world: World, lifts: &[Thing], buttons: Buttons) {
        let rising = self.velocity.y < Speed::ZERO;
        self.footing =
            if rising { Footing::Air } else { Footing::under(world, lifts, &self.rect()) };
        self.sense_terrain(world);
        self.rising_by_jump &= rising;
        if self.is_grounded() {
            self.velocity.y = Speed::ZERO;
            self.wall = None;
            self.spent_wall = None;
            self.wall_grace = Timer::OFF;
            self.wall_kick = Timer::OFF;
            self.dash.land();
            return;
        }
        self.wall =
            buttons.side().filter(|&side| !self.is_swimming && self.touches_wall(world, side));
        if let Some(side) = self.wall
            && self.spent_wall != Some(side)
        {
            self.last_wall = side;
            self.wall_grace = Launch::WallJump.grace();
        }
    }

    #[inline(always)]
    fn sense_terrain(&mut self, world: World) {
        if world.map.regions.is_plain() {
            return;
        }
        let (body, near) = (self.rect(), world.near(&self.rect()));
        let may_grip = near.contains(Near::GRIP) && self.footing == Footing::Ground;
        self.grip = if may_grip { Grip::under(world, &body) } else { Grip::Firm };
        self.is_swimming = near.contains(Near::WATER)
            && body.centre().tiles_either_side().iter().any(|&at| world.is_water(at));
    }

    #[inline]
    fn touches_wall(&self, world: World, side: Side) -> bool {
        let rays = side_rays(&self.rect(), side.into(), Length::ZERO);
        rays[0].origin.x.is_between_tiles() && rays.iter().any(|ray| ray.hit_tiles(world).is_some())
    }

    /// Moves the player by an outside force, which tiles stop like any other move.
    #[inline(never)]
    pub(crate) fn push(&mut self, world: World, way: Point) {
        self.feet = move_box(world, self.rect(), way).body.feet();
    }
}
