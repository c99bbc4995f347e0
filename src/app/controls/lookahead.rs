//! Looks ahead, so that a guess never runs the player to their death.

use crate::map::Map;
use crate::sim::{Buttons, Length, Player, Point, Ray, Side, Speed, State, Ticks, step};

/// Two ticks rather than one leave the player stopped with a little floor to spare.
const RUN_ON: Ticks = Ticks(2);
/// A fall longer than this is not a step down.
const LONGEST_LOOK: Ticks = Ticks(300);

/// How far, and how many tiles up, a wall jump can carry.
const WALL_JUMP_REACH: (Length, i32) = (Length::tiles(7), 3);

/// Whether the player can run on toward `side` and still be stopped short of any pit or spikes.
///
/// It plays out what a guess would do after changing its mind: brake on the ground, and run on in
/// the air. Baddies are left out, since they are for the player to watch.
pub fn is_safe_to_run(map: &Map, state: &State, side: Side) -> bool {
    let mut state = state.without_baddies();
    for tick in 0..LONGEST_LOOK.0 {
        let runs = tick < RUN_ON.0 || !state.player.is_grounded();
        if state.is_won() || (!runs && state.player.velocity.x == Speed::ZERO) {
            return true;
        }
        if step(map, &mut state, if runs { Buttons::toward(side) } else { Buttons::NONE }).died {
            return false;
        }
    }
    false
}

/// Whether a wall jump from here toward `side` would have another wall to carry on to.
pub fn has_wall_toward(map: &Map, player: &Player, side: Side) -> bool {
    let (reach, height) = WALL_JUMP_REACH;
    (0..=height).any(|up| {
        let origin = player.rect().centre() - Point::new(Length::ZERO, Length::tiles(up));
        Ray { origin, direction: side.into(), reach }.hit_tiles(map).is_some()
    })
}
