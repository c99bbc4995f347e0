//! The numbers that make the feel. Replays depend on every one of them.
//!
//! A [`Speed`] of 100 is a tile a second. Accelerations are the speed gained in one tick.

use super::geometry::Extent;
use super::units::{Length, Speed, Ticks, Timer};

/// Under a tile each way, so that four corners find every tile that it touches.
pub const PLAYER: Extent = Extent::hundredths(60, 90);

// Running. Sideways speeds are even, so an upright ray never lies on the line between two tiles.
pub const RUN: Speed = Speed(900);
/// What a plain key does before its first repeat: a tap must stay under 1.6 tiles.
pub const WALK: Speed = Speed(210);
pub const ACCELERATION: Speed = Speed(RUN.0 / 5);
/// Stopping is quicker than starting, so that a landing stays on a one-tile platform.
pub const BRAKING: Speed = Speed(RUN.0 / 3);

// Jumping: 4.35 tiles high and 8.25 long. The fall is quicker than the rise, which gives weight.
pub const RISE_GRAVITY: Speed = Speed(62);
pub const FALL_GRAVITY: Speed = Speed(80);
pub const FASTEST_FALL: Speed = Speed(1800);
pub const JUMP: Speed = launch_to(Length::hundredths(435));
/// What is left of a jump that is cut short. With its first tick, a tap clears one tile.
pub const CUT_JUMP: Speed = launch_to(Length::hundredths(90));
pub const STOMP_BOUNCE: Speed = launch_to(Length::tiles(3));
pub const SPRING: Speed = launch_to(Length::hundredths(710));

// Forgiveness. Each timer also counts the tick that starts it.
pub const LEDGE_GRACE: Timer = Timer(7);
pub const JUMP_MEMORY: Timer = Timer(7);
pub const CORNER_SLIDE: Length = Length::hundredths(30);

// Walls.
pub const WALL_SLIDE: Speed = Speed(300);
pub const WALL_JUMP: Speed = launch_to(Length::tiles(3));
/// A jump pressed this near the floor is meant for the floor, and waits for the landing.
pub const NEARLY_LANDED: Length = Length(WALL_SLIDE.0 * (JUMP_MEMORY.0 as i32 - 1));
/// How long after letting go of a wall it can still be jumped from.
pub const WALL_GRACE: Timer = Timer(8);
/// How long a wall jump carries the player away whatever is held.
pub const WALL_KICK: Timer = Timer(14);

/// Ticks of holding down before an island lets the player through.
pub const ISLAND_HOLD: u8 = 20;

// The dash: 4 tiles in 0.15 s. A jump out of it is boosted until it lands.
pub const DASH: Speed = Speed(2660);
pub const DASH_TIME: Timer = Timer(9);
/// From the start of one dash to the next. It makes boosted jumps quicker than dashing alone.
pub const DASH_RECOVERY: Timer = Timer(36);
pub const BOOST: Speed = Speed(1400);
/// How long after a dash, or after landing with a boost, a jump is still boosted.
pub const BOOST_GRACE: Timer = Timer(8);

// Water. A stroke rises 1.7 tiles, and one near the surface leaps out.
pub const SWIM: Speed = Speed(600);
pub const SINK: Speed = Speed(240);
pub const DIVE: Speed = Speed(600);
pub const WATER_GRAVITY: Speed = Speed(30);
/// How quickly a fall into water is slowed to sinking.
pub const WATER_DRAG: Speed = Speed(200);
pub const STROKE: Speed = Speed(800);
pub const LEAP_FROM_WATER: Speed = launch_to(Length::hundredths(260));

// Floors. A run on ice takes 2.2 tiles to stop.
pub const ICE_ACCELERATION: Speed = Speed(60);
pub const ICE_BRAKING: Speed = Speed(30);
pub const BELT: Speed = Speed(400);
pub const CRUMBLE_HOLDS: Ticks = Ticks(42);
pub const CRUMBLE_AWAY: Ticks = Ticks(180);

/// How long nothing hurts after a shield has taken a hit.
pub const SHIELD_SAFETY: Timer = Timer(60);

// Coming back.
pub const DEATH: Timer = Timer(24);
/// The least time that a player who has just come back is given to move.
pub const REACTION: Ticks = Ticks(30);
/// How far a fall from a checkpoint is followed, to see whether it is fatal.
pub const LONGEST_DOOM: Ticks = Ticks(120);

// Things that stay put.
pub const SPIKES: Extent = Extent::hundredths(80, 50);
pub const SPRING_PAD: Extent = Extent::hundredths(100, 50);

// Walkers and lifts.
pub const WALKER: Extent = Extent::hundredths(80, 70);
pub const WALKER_SPEED: Speed = Speed(200);
pub const LIFT: Extent = Extent::hundredths(200, 25);
pub const LIFT_SPEED: Speed = Speed(300);

// Followers are slower than a run, and slower still up and down, so a jump gets above one.
pub const FOLLOWER: Extent = Extent::hundredths(70, 70);
pub const FOLLOWER_WAKES: Length = Length::tiles(8);
pub const FOLLOWER_GIVES_UP: Length = Length::tiles(28);
pub const FOLLOWER_WARNING: Timer = Timer(30);
pub const FOLLOWER_ACROSS: Speed = Speed(660);
pub const FOLLOWER_UPRIGHT: Speed = Speed(300);
/// The spring's pull is the distance to the player divided by this, up to [`FOLLOWER_PULL`].
pub const FOLLOWER_SLACK: i32 = 400;
pub const FOLLOWER_PULL: Speed = Speed(20);

// Crushers.
pub const CRUSHER: Extent = Extent::hundredths(100, 100);
/// How far to the side of a crusher's middle the player's middle sets it off.
pub const CRUSHER_NOTICES: Length = Length::hundredths(150);
pub const CRUSHER_LONGEST_DROP: Length = Length::tiles(16);
pub const CRUSHER_WARNING: Timer = Timer(24);
pub const CRUSHER_GRAVITY: Speed = Speed(140);
pub const CRUSHER_FASTEST: Speed = Speed(2400);
pub const CRUSHER_REST: Timer = Timer(46);
pub const CRUSHER_RISE: Speed = Speed(300);

/// The upward speed that carries the player `height` high, given that gravity acts first.
const fn launch_to(height: Length) -> Speed {
    Speed((2 * RISE_GRAVITY.0 * height.0).isqrt() + RISE_GRAVITY.0 / 2)
}
