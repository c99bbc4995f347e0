//! Plays out a guess on a copy of the game, to see what it would cost.

use crate::map::Map;
use crate::sim::{
    Buttons, Events, Length, Player, Rect, Side, Speed, State, Ticks, step, things_near,
};

/// A fall this deep may be impossible to climb back from, so it counts as harm.
const DEEP_DROP: Length = Length::tiles(3);
/// The room that is left between the player and a baddy ahead.
const BADDY_GAP: Length = Length::tiles(2);
/// How long a place must stay safe after the player has stopped there.
const SAFE_FOR: Ticks = Ticks::SECOND;
/// A stop that is still sliding or flying after this long is not followed further.
const LONGEST_STOP: Ticks = Ticks(180);

#[derive(Clone)]
pub struct Rehearsal<'a> {
    map: &'a Map,
    pub state: State,
    /// The height from which the present fall is measured.
    pub floor: Length,
    began_in_water: bool,
    /// Whether it has cost anything: a life, a shield or a key, a thrown switch, a deep drop or a
    /// fall into water.
    pub is_harmed: bool,
}

/// What comes of letting go of every key.
#[derive(Clone, Copy)]
pub enum Stop {
    Safe {
        /// The tick at which the player is at rest.
        at: Ticks,
        /// Whether a baddy is then close ahead.
        is_near_baddy: bool,
    },
    Harmed {
        at: Ticks,
    },
}

impl<'a> Rehearsal<'a> {
    pub fn new(map: &'a Map, state: &State) -> Self {
        Rehearsal {
            map,
            state: state.clone(),
            floor: state.player.feet.y,
            began_in_water: state.player.is_swimming,
            is_harmed: false,
        }
    }

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    /// Plays a tick of pushing toward `side`. A jump that is under way goes to its full height.
    pub fn step(&mut self, side: Option<Side>) -> Events {
        let jump = if self.player().rising_by_jump { Buttons::JUMP } else { Buttons::NONE };
        let buttons = side.map_or(Buttons::NONE, Buttons::toward) | jump;
        let events = step(self.map, &mut self.state, buttons);
        let player = &self.state.player;
        self.is_harmed |= events.died
            || events.shield_broke
            || events.unlocked
            || events.switched
            || player.feet.y - self.floor >= DEEP_DROP
            || (player.is_swimming && !self.began_in_water);
        if player.is_grounded() || player.is_swimming {
            self.floor = player.feet.y;
        }
        events
    }

    /// Lets go of every key, and waits until the player has been at rest for a second.
    pub fn stop(mut self) -> Stop {
        let give_up = self.state.tick + LONGEST_STOP;
        let mut rest = None;
        loop {
            let (now, is_supported) = (self.state.tick, is_supported(self.player()));
            if self.is_harmed || now >= give_up {
                return Stop::Harmed { at: now };
            }
            if self.state.is_won() {
                return Stop::Safe { at: now, is_near_baddy: false };
            }
            if is_supported && self.player().velocity.x == Speed::ZERO {
                let (at, is_near_baddy) = *rest.get_or_insert_with(|| (now, self.is_near_baddy()));
                if now >= at + SAFE_FOR {
                    return Stop::Safe { at, is_near_baddy };
                }
            }
            self.step(None);
        }
    }

    /// Whether a baddy is close ahead of the player, at about their height.
    pub fn is_near_baddy(&self) -> bool {
        let body = self.player().rect();
        let around = Rect { top: body.top - Length::TILE / 2, ..body };
        let ahead = match self.player().facing {
            Side::Left => Rect { left: body.left - BADDY_GAP, ..around },
            Side::Right => Rect { right: body.right + BADDY_GAP, ..around },
        };
        things_near(self.map, &self.state, ahead).iter().any(|thing| thing.kind.is_baddy())
    }
}

/// Whether the player has come down on something, so that a flight is over. A dash is a flight,
/// and so is the rise of a stroke in water.
pub fn is_supported(player: &Player) -> bool {
    let is_sinking = player.is_swimming && player.velocity.y >= Speed::ZERO;
    (player.is_grounded() || is_sinking) && !player.is_dashing()
}
