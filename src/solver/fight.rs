//! What the solver knows of a fight with a boss.

use super::cost::Cost;
use crate::map::Map;
use crate::sim::{BOSS_HITS, Kind, Length, Mood, Rect, State};

/// What each hit that the boss can still take counts as.
const HIT: Cost = Cost::ticks(600);
/// The most that a whole fight costs.
pub(super) const WHOLE: Cost = Cost(HIT.0 * (BOSS_HITS as i64 + 1));
/// What it adds to be lower than what is to be stomped.
const JUMP_ONTO: Cost = Cost::ticks(15);
/// How far from the boss to wait for it to be open to a hit.
const WAITING_DISTANCE: Length = Length::tiles(2);

/// Whether the map has a boss that is yet to be beaten.
#[inline]
pub(super) fn is_pending(state: &State) -> bool {
    state.baddies.boss.is_some() && state.baddies.boss_hits < BOSS_HITS
}

/// Whether that boss has noticed the player.
#[inline]
pub(super) fn has_begun(state: &State) -> bool {
    is_pending(state) && state.baddies.boss.is_some_and(|boss| boss.act.is_some())
}

/// Whether the player is in the arena of a boss that is awake.
#[inline]
pub(super) fn is_on(map: &Map, state: &State) -> bool {
    has_begun(state)
        && !state.is_dead()
        && map.things.arena.is_some_and(|arena| arena.room.contains(state.player.tile()))
}

/// What the hits so far take off the [`WHOLE`].
pub(super) fn done(state: &State) -> Cost {
    HIT * i64::from(state.baddies.boss_hits)
}

/// What is left of the fight: its hits, and the way to the next one.
pub(super) fn rest(map: &Map, state: &State) -> Cost {
    let Some(boss) = state.baddies.boss.filter(|_| is_pending(state)) else { return Cost::ZERO };
    // The further it is through its routine, the sooner it is open. Short charges are baited.
    let charging = boss.charging_left(map, state.baddies.boss_hits, state.player.feet);
    let charging = Cost::from(charging.unwrap_or_default());
    let waiting = HIT * 3 / 4 - Cost::ticks(10) * i64::from(boss.next) + charging / 3;
    let (boss, feet) = (boss.thing(), state.player.feet);
    let gap = |rect: &Rect| (feet.x - feet.x.clamp(rect.left, rect.right)).abs();
    // A stomp comes from above, so any height above the top is better than any below it.
    let onto = |rect: &Rect| match feet.y - rect.top {
        below if below > Length::ZERO => JUMP_ONTO + Cost::of_running(gap(rect) + below),
        above => Cost::of_running(gap(rect) - above / 4),
    };
    // A bubble is stomped back at the boss, which then is open to a hit.
    let bubbles = state.baddies.awake_of(Kind::Bubble).map(|bubble| match bubble.is_tangible() {
        true => HIT / 2 + onto(&bubble.rect),
        false => HIT / 4 + Cost::of_running(gap(&boss.rect)),
    });
    let next_hit = match boss.mood == Mood::Spent {
        true => onto(&boss.rect),
        false => bubbles.min().unwrap_or_else(|| {
            waiting + Cost::of_running((gap(&boss.rect) - WAITING_DISTANCE).abs()) / 2
        }),
    };
    WHOLE - HIT - done(state) + next_hit.min(HIT)
}
