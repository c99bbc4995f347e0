//! What the search may do next.

use smallvec::SmallVec;

use super::likeness::{Grain, baddy_range, lift_range};
use crate::map::Map;
use crate::replay::Inputs;
use crate::sim::tuning::{CRUMBLE_AWAY, CRUMBLE_HOLDS, ISLAND_HOLD, LIFT_SPEED};
use crate::sim::{
    Buttons, Footing, Length, Player, Speed, State, Ticks, Velocity, moving_paths_near, step,
};
use crate::solver::cost::Cost;

/// The least time between two changes of the buttons: what a person's fingers can do.
pub(super) const SHORTEST_HOLD: Ticks = Ticks(6);

/// What a change of buttons costs, which keeps a route from changing them for nothing.
pub(super) const CHANGE: Cost = Cost(4);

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

impl Move {
    /// Plays the move. It lasts on through a death, and gives the ticks that it took.
    #[inline]
    pub fn play(self, map: &Map, state: &mut State) -> Ticks {
        self.play_while(map, state, |is_due, state| is_due || state.is_dead())
    }

    /// Plays the move, or as much of it as the player lives through.
    #[inline]
    pub fn play_until_death(self, map: &Map, state: &mut State) -> Ticks {
        self.play_while(map, state, |is_due, state| is_due && !state.is_dead())
    }

    /// `goes_on` is told whether any of the move's own ticks are left.
    #[inline]
    fn play_while(
        self,
        map: &Map,
        state: &mut State,
        goes_on: impl Fn(bool, &State) -> bool,
    ) -> Ticks {
        let start = state.tick;
        while goes_on(state.tick - start < self.ticks, state) && !state.is_won() {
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

/// The moves worth trying from `state`, beginning with more of what is `held`.
pub(super) fn worth_trying(
    grain: Grain,
    map: &Map,
    state: &State,
    held: Buttons,
) -> SmallVec<[Move; 24]> {
    let player = &state.player;
    let mut moves = SmallVec::<[Move; 24]>::new();
    let mut add = |buttons, ticks| moves.push(Move { buttons, ticks });
    let (press_counts, jump_counts) = (press_counts(grain, player), jump_counts(grain, player));
    let jumps = &[Buttons::NONE, Buttons::JUMP][..if jump_counts { 2 } else { 1 }];

    let (onward, back) =
        (Buttons::toward(player.facing), Buttons::toward(player.facing.opposite()));
    // A press of dash is remembered too.
    let dash_is_near = player.dash.recovery.0 < SHORTEST_HOLD.0 as u8 && !player.dash.is_spent;
    if state.has_boots && dash_is_near && !player.dash.was_held {
        for side in [onward, back] {
            add(side | Buttons::DASH, SHORTEST_HOLD);
            if press_counts && jump_counts {
                add(side | Buttons::DASH | Buttons::JUMP, SHORTEST_HOLD);
            }
        }
    }
    for side in [onward, back, Buttons::NONE] {
        if player.is_swimming {
            add(side | Buttons::DOWN, SHORTEST_HOLD);
        }
        for &jump in jumps {
            add(side | jump, SHORTEST_HOLD);
            if grain == Grain::Fine && side != Buttons::NONE {
                add(side | jump, SHORTEST_HOLD + Ticks::ONE);
                add(side | jump, SHORTEST_HOLD + Ticks(3));
                add(side | jump | Buttons::WALK, SHORTEST_HOLD);
            }
        }
    }
    let is_roofed = || (1..=3).any(|up| state.world(map).is_solid(player.tile().offset(0, -up)));
    if player.is_grounded() && jump_counts && (grain == Grain::Fine || is_roofed()) {
        // Down cuts a jump at once, which keeps the head off a low ceiling.
        for side in [Buttons::RIGHT, Buttons::LEFT] {
            add(side | Buttons::JUMP | Buttons::DOWN, SHORTEST_HOLD);
        }
    }
    if player.footing == Footing::Lift {
        add(Buttons::NONE, Ticks((Length::TILE.0 / LIFT_SPEED.0) as u32).max(SHORTEST_HOLD));
    } else if player.footing == Footing::Island {
        add(Buttons::DOWN, Ticks(ISLAND_HOLD.into()).max(SHORTEST_HOLD));
    } else if player.is_grounded() && !state.changes.crumbling.is_empty() {
        add(Buttons::NONE, CRUMBLE_HOLDS);
    } else if player.velocity.y < Speed::ZERO && !player.rising_by_jump && !player.is_swimming {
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

/// Whether holding jump would make any difference.
pub(super) fn jump_counts(grain: Grain, player: &Player) -> bool {
    player.rising_by_jump || (press_counts(grain, player) && !player.jump_was_held)
}

/// Whether a new press of jump would. One is remembered for a moment, but only a fine search needs
/// to make use of that.
fn press_counts(grain: Grain, player: &Player) -> bool {
    player.is_grounded()
        || player.is_swimming
        || player.ledge_grace.is_running()
        || player.wall_grace.is_running()
        || grain == Grain::Fine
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

/// The round trip of the lift underfoot, if the player is near another lift's track.
fn ride_to_wait_out(map: &Map, state: &State) -> Option<Ticks> {
    let body = state.player.rect().grown(Length::STEP);
    let (mut ride, mut lifts) = (SHORTEST_HOLD, 0);
    moving_paths_near(map, &lift_range(state), |path| {
        lifts += usize::from(path.kind.is_lift());
        if path.kind.is_lift() && path.swept.overlaps(&body) {
            ride = ride.max(path.round_trip);
        }
    });
    (lifts > 1).then_some(ride)
}

/// The longest that anything whose path comes near the player takes to come round again.
fn longest_round_trip(map: &Map, state: &State) -> Ticks {
    /// A baddy that takes longer is not worth waiting for.
    const SLOWEST_BADDY: Ticks = Ticks(2400);
    // Shots come from afar, and a crumble that has fallen comes back.
    let is_astir = !state.baddies.awake.is_empty() || !state.changes.crumbling.is_empty();
    let mut longest = if is_astir { CRUMBLE_HOLDS + CRUMBLE_AWAY } else { Ticks::ZERO };
    moving_paths_near(map, &lift_range(state), |path| {
        if path.kind.is_lift() {
            longest = longest.max(path.round_trip);
        } else if path.swept.overlaps(&baddy_range(state)) {
            longest = longest.max(path.round_trip.min(SLOWEST_BADDY));
        }
    });
    longest
}
