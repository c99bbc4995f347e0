//! What the search may do next, and which moments it takes to be the same.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::map::Map;
use crate::map::things::Track;
use crate::replay::Inputs;
use crate::sim::tuning::{ISLAND_HOLD, LIFT, LIFT_SPEED, RUN, WALKER_SPEED};
use crate::sim::{
    Buttons, Footing, Kind, Length, Rect, Speed, State, Ticks, Velocity, step, things_near,
};

/// The least time between two changes of the buttons: what a person's fingers can do.
pub const SHORTEST_HOLD: Ticks = Ticks(6);

/// The longest that one wait for something to come by lasts.
const LONGEST_WAIT: Ticks = Ticks(60 * 60 * 20);

/// The most round trips that a rider waits for another lift.
const RIDES: u32 = 8;

/// Buttons held for a while.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Move {
    pub buttons: Buttons,
    pub ticks: Ticks,
}

/// How finely the search tells moments apart and times its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Grain {
    /// Enough for what a person would call fair.
    Coarse,
    /// For jumps that must be exact.
    Fine,
}

impl Move {
    /// Plays the move. It lasts on through a death, and gives the ticks that it took.
    #[inline]
    pub fn play(self, map: &Map, state: &mut State) -> Ticks {
        let start = state.tick;
        while (state.tick - start < self.ticks || state.is_dead()) && !state.is_won() {
            step(map, state, self.buttons);
        }
        state.tick - start
    }
}

/// The buttons of `moves`, tick by tick.
pub(in crate::solver) fn inputs_of(moves: &[Move]) -> Inputs {
    let mut inputs = Inputs::default();
    moves.iter().for_each(|next| inputs.push(next.ticks, next.buttons));
    inputs
}

impl Grain {
    /// The moves worth trying from `state`, beginning with more of what is `held`.
    pub fn moves(self, map: &Map, state: &State, held: Buttons) -> SmallVec<[Move; 24]> {
        let player = &state.player;
        let mut moves = SmallVec::<[Move; 24]>::new();
        let mut add = |buttons, ticks| moves.push(Move { buttons, ticks });
        // A press is remembered for a moment, but only a fine search needs to make use of that.
        let press_counts = player.is_grounded()
            || player.ledge_grace.is_running()
            || player.wall_grace.is_running()
            || self == Grain::Fine;
        let jump_counts = player.rising_by_jump || (press_counts && !player.jump_was_held);
        let jumps = &[Buttons::NONE, Buttons::JUMP][..if jump_counts { 2 } else { 1 }];

        let (onward, back) =
            (Buttons::toward(player.facing), Buttons::toward(player.facing.opposite()));
        for side in [onward, back, Buttons::NONE] {
            for &jump in jumps {
                add(side | jump, SHORTEST_HOLD);
                if self == Grain::Fine && side != Buttons::NONE {
                    add(side | jump, SHORTEST_HOLD + Ticks::ONE);
                    add(side | jump, SHORTEST_HOLD + Ticks(3));
                    add(side | jump | Buttons::WALK, SHORTEST_HOLD);
                }
            }
        }
        let is_roofed = || (1..=3).any(|up| map.tile(player.tile().offset(0, -up)).is_solid());
        if player.is_grounded() && jump_counts && (self == Grain::Fine || is_roofed()) {
            // Down cuts a jump at once, which keeps the head off a low ceiling.
            for side in [Buttons::RIGHT, Buttons::LEFT] {
                add(side | Buttons::JUMP | Buttons::DOWN, SHORTEST_HOLD);
            }
        }
        if player.footing == Footing::Lift {
            add(Buttons::NONE, Ticks((Length::TILE.0 / LIFT_SPEED.0) as u32).max(SHORTEST_HOLD));
        } else if player.footing == Footing::Island {
            add(Buttons::DOWN, Ticks(ISLAND_HOLD.into()).max(SHORTEST_HOLD));
        } else if player.velocity.y < Speed::ZERO && !player.rising_by_jump {
            for side in [Buttons::RIGHT, Buttons::LEFT] {
                add(side | Buttons::DOWN, SHORTEST_HOLD);
            }
        }
        if player.is_grounded() && player.velocity.x == Speed::ZERO {
            for side in [Buttons::RIGHT, Buttons::LEFT] {
                add(side | Buttons::WALK, SHORTEST_HOLD + SHORTEST_HOLD);
            }
        }
        if let Some(same) = moves.iter().position(|next| next.buttons == held) {
            moves[..=same].rotate_right(1);
        }
        moves
    }

    /// Equal for moments that are too alike to search on from both.
    #[inline]
    pub fn key(self, map: &Map, state: &State) -> u64 {
        let (across, upright, falling) = match self {
            Grain::Coarse => (Length::TILE / 3, Length::TILE / 3, Speed(500)),
            Grain::Fine => (Length::TILE / 12, Length::TILE / 10, Speed(200)),
        };
        let player = &state.player;
        let mut hasher = FxHasher::default();
        let place = (player.feet.x.0 / across.0, player.feet.y.0.div_euclid(upright.0));
        let speed =
            (player.velocity.x.0 / (RUN.0 * 2 / 3), player.velocity.y.0.div_euclid(falling.0));
        let timers = [player.ledge_grace, player.wall_grace, player.wall_kick];
        let flags = (player.jump_was_held, player.rising_by_jump, timers.map(|it| it.is_running()));
        (place, speed, flags, player.footing, player.spent_wall, state.checkpoint)
            .hash(&mut hasher);
        self.hash(&mut hasher);
        hash_movers(map, state, &mut hasher);
        hasher.finish()
    }
}

/// For a player at rest, the wait until the moment is no longer the same one.
pub(super) fn wait_for_change(map: &Map, state: &State) -> Option<Move> {
    let (ticks, patience) = match state.player.footing {
        _ if state.player.velocity != Velocity::default() => return None,
        Footing::Air => return None,
        // A rider comes back to the same place after each round trip, when other lifts may not.
        Footing::Lift => ride_to_wait_out(map, state).map(|ride| (ride, Ticks(ride.0 * RIDES)))?,
        Footing::Ground | Footing::Island => (SHORTEST_HOLD, longest_round_trip(map, state)),
    };
    let (before, mut later) = (Grain::Coarse.key(map, state), state.clone());
    let mut wait = Move { buttons: Buttons::NONE, ticks: Ticks::ZERO };
    while wait.ticks < patience.min(LONGEST_WAIT)
        && !later.is_won()
        && Grain::Coarse.key(map, &later) == before
    {
        wait.ticks += Move { ticks, ..wait }.play(map, &mut later);
    }
    (wait.ticks > SHORTEST_HOLD).then_some(wait)
}

/// Where lifts matter to the player: as far as a jump goes.
fn lift_range(state: &State) -> Rect {
    state.player.rect().grown(Length::tiles(10))
}

/// Where walkers and crushers do.
fn baddy_range(state: &State) -> Rect {
    state.player.rect().grown(Length::tiles(3))
}

/// How far a standing player is from the nearest lift that they are not on, if one is in range.
pub(super) fn tiles_to_lift(map: &Map, state: &State) -> Option<i32> {
    if map.things.tracks.all().is_empty() || !state.player.is_grounded() {
        return None;
    }
    let (feet, body) = (state.player.feet, state.player.rect().grown(Length::STEP));
    let near = things_near(map, state, lift_range(state)).into_iter();
    near.filter(|thing| thing.kind.is_lift() && !thing.rect.overlaps(&body))
        .map(|lift| lift.rect.centre() - feet)
        .map(|way| (way.x.abs() + way.y.abs()).tile())
        .min()
}

/// Hashes, to the nearest tile, whatever moves near the player. Time matters only through these.
#[inline]
fn hash_movers(map: &Map, state: &State, hasher: &mut FxHasher) {
    let (lifts, baddies) = (lift_range(state), baddy_range(state));
    let (mut has_track, mut has_baddy) =
        (false, state.baddies.awake_of(Kind::Crusher).next().is_some());
    map.things.tracks.near(lifts.tiles(), |_| has_track = true);
    map.things.patrols.near(baddies.tiles(), |_| has_baddy = true);
    if has_track || has_baddy {
        for thing in things_near(map, state, if has_track { lifts } else { baddies }) {
            let is_baddy = matches!(thing.kind, Kind::Walker | Kind::Crusher);
            if thing.kind.is_lift() || (is_baddy && thing.rect.overlaps(&baddies)) {
                let heading = [thing.velocity.x, thing.velocity.y].map(|speed| speed.0.signum());
                (thing.rect.centre().tile(), heading, thing.mood as u8).hash(hasher);
            }
        }
    }
    for follower in state.baddies.awake_of(Kind::Follower) {
        follower.rect.centre().tile().hash(hasher);
    }
}

/// The round trip of the lift underfoot, if the player is near another lift's track.
fn ride_to_wait_out(map: &Map, state: &State) -> Option<Ticks> {
    let underfoot = things_near(map, state, state.player.rect().grown(Length::STEP));
    let lift = underfoot.iter().find(|thing| thing.kind.is_lift())?;
    let (mut ride, mut has_other) = (Ticks::ZERO, false);
    map.things.tracks.near(lift_range(state).tiles(), |track| match track.id == lift.id {
        true => ride = round_trip(track),
        false => has_other = true,
    });
    has_other.then_some(ride.max(SHORTEST_HOLD))
}

/// The longest that anything whose path comes near the player takes to come round again.
fn longest_round_trip(map: &Map, state: &State) -> Ticks {
    /// A walker on a longer beat is not worth waiting for.
    const LONGEST_BEAT: i32 = 40;
    let baddies = &state.baddies;
    let is_hunted = !baddies.awake.is_empty();
    let mut longest = if is_hunted { Ticks::SECOND } else { Ticks::ZERO };
    map.things.tracks.near(lift_range(state).tiles(), |track| {
        longest = longest.max(round_trip(track));
    });
    map.things.patrols.near(baddy_range(state).tiles(), |beat| {
        let length = Length::tiles(beat.length().min(LONGEST_BEAT));
        longest = longest.max(there_and_back(length, WALKER_SPEED));
    });
    longest
}

fn round_trip(Track { first, last, .. }: &Track) -> Ticks {
    let across = Length::tiles(last.column + 1 - first.column) - LIFT.width;
    there_and_back(across.max(Length::tiles(last.row - first.row)), LIFT_SPEED)
}

fn there_and_back(length: Length, speed: Speed) -> Ticks {
    Ticks((2 * length.0 / speed.0) as u32)
}
