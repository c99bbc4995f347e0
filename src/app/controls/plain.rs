//! Buttons from keys that are never released: works out what the player means.

use std::time::{Duration, Instant};

use super::lookahead::{has_wall_toward, is_safe_to_run};
use super::rhythm::{Beat, Rhythm};
use super::{Control, Scheme};
use crate::map::Map;
use crate::sim::tuning::{CUT_JUMP, JUMP_MEMORY};
use crate::sim::{Buttons, Events, Player, Side, State, Timer};
use crate::term::Key;

/// How long a guess that has stopped at a brink waits for a jump.
const BRINK_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Default)]
pub struct PlainKeys {
    rhythm: Rhythm,
    pub intent: Intent,
    /// The last key, if it was a direction that may be held though it has not repeated yet.
    unrepeated: Option<(Side, Instant)>,
    /// When a doubtful jump key counts as a press, unless a repeat comes first.
    doubtful_jump: Option<Instant>,
    /// Runs while a press of the jump key has yet to become a press of the button.
    jump_wanted: Timer,
    down_until: Option<Instant>,
}

/// How the player is taken to want to move sideways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    #[default]
    Still,
    /// The key was pressed, and may be a tap.
    Walk { side: Side, until: Instant },
    /// The key is repeating.
    Run { side: Side, until: Instant },
    /// Full speed until the next landing.
    Steer(Side),
    /// A jump ended the key's repeats, but it may still be held. A new press of it sets `until`.
    Guess { side: Side, until: Option<Instant> },
    /// A guess has stopped short of danger.
    Brink { side: Side, until: Instant },
    /// The press-to-run scheme.
    Latched(Side),
}

impl PlainKeys {
    /// Gives whether the key was news, and not just a repeat.
    pub fn key(
        &mut self,
        now: Instant,
        key: Key,
        control: Control,
        scheme: Scheme,
        player: &Player,
    ) -> bool {
        let beat = self.rhythm.hear(now, key);
        let unrepeated = self.unrepeated.take().filter(|&(_, until)| now < until);
        self.down_until = None;
        // Whatever a doubtful jump was, another key has ended its repeats; it is taken for a press.
        if self.doubtful_jump.take().is_some() && beat != Beat::Repeat {
            self.jump();
        }
        match (control, control.side()) {
            (_, Some(side)) if scheme == Scheme::PressToRun => self.intent = Intent::Latched(side),
            (_, Some(side)) => self.direction(now, side, beat, player),
            (Control::Jump, _) if beat == Beat::Press => {
                if let (Intent::Still, Some((side, _))) = (self.intent, unrepeated) {
                    self.intent = Intent::Steer(side);
                }
                self.jump();
            }
            (Control::Jump, _) if beat == Beat::Doubtful && !is_taking_off(player) => {
                self.doubtful_jump = Some(now + self.rhythm.next_repeat_within());
            }
            (Control::Down, _) => {
                self.let_go();
                self.down_until = Some(now + self.rhythm.held_for());
            }
            _ => {}
        }
        beat != Beat::Repeat
    }

    fn direction(&mut self, now: Instant, side: Side, beat: Beat, player: &Player) {
        if beat == Beat::Repeat {
            self.intent = Intent::Run { side, until: now + self.rhythm.held_for() };
            return;
        }
        let until = now + self.rhythm.first_repeat_within();
        let airborne = !player.is_grounded() || self.is_about_to_jump(player);
        let against = Some(side.opposite());
        if airborne && self.intent.side() == against && Side::of(player.velocity.x) == against {
            self.intent = Intent::Still;
            return;
        }
        self.unrepeated = Some((side, until));
        self.intent = match self.intent {
            _ if airborne => Intent::Steer(side),
            // Dropping to a walk until the repeats begin would feel like a stumble.
            Intent::Guess { side: guessed, .. } if guessed == side => {
                Intent::Guess { side, until: Some(until) }
            }
            _ => Intent::Walk { side, until },
        };
    }

    fn jump(&mut self) {
        self.jump_wanted = JUMP_MEMORY;
        self.intent = match self.intent {
            Intent::Walk { side, .. } => Intent::Steer(side),
            Intent::Run { side, .. } | Intent::Guess { side, .. } | Intent::Brink { side, .. } => {
                Intent::Guess { side, until: None }
            }
            unchanged => unchanged,
        };
    }

    pub fn buttons(&mut self, now: Instant, map: &Map, state: &State) -> Buttons {
        if self.doubtful_jump.take_if(|due| *due <= now).is_some() {
            self.jump();
        }
        self.review(now, map, state);

        let mut buttons = match self.intent {
            Intent::Walk { side, .. } => Buttons::toward(side) | Buttons::WALK,
            // Braking can slide off a ledge, and the look ahead counted on running from there.
            Intent::Brink { .. } if state.player.is_grounded() => Buttons::NONE,
            intent => intent.side().map_or(Buttons::NONE, Buttons::toward),
        };
        if self.holds_jump(map, &state.player) {
            buttons |= Buttons::JUMP;
        }
        if self.down_until.is_some_and(|until| now < until) {
            buttons |= Buttons::DOWN;
        }
        buttons
    }

    /// Ends an intent whose time is up, or that would lead into danger.
    fn review(&mut self, now: Instant, map: &Map, state: &State) {
        let on_foot = state.player.is_grounded() && !self.is_about_to_jump(&state.player);
        self.intent = match self.intent {
            Intent::Walk { until, .. } | Intent::Run { until, .. } if until <= now => Intent::Still,
            // A guess ends only on the ground, and only where it has been found safe to brake.
            Intent::Guess { until: Some(until), side } if on_foot && until <= now => {
                Intent::Brink { side, until }
            }
            Intent::Brink { until, .. }
                if on_foot && until <= now && Side::of(state.player.velocity.x).is_none() =>
            {
                Intent::Still
            }
            Intent::Steer(_) if on_foot => Intent::Still,
            Intent::Guess { side, .. } if on_foot && !is_safe_to_run(map, state, side) => {
                Intent::Brink { side, until: now + BRINK_WAIT }
            }
            unchanged => unchanged,
        };
    }

    /// Holds the button through a whole jump, and lets go of it between two.
    fn holds_jump(&mut self, map: &Map, player: &Player) -> bool {
        // Outside a shaft, a double tap at take-off is a slip, not a wish to be kicked backward.
        if self.jump_wanted.is_running()
            && is_taking_off(player)
            && !has_wall_toward(map, player, player.facing.opposite())
        {
            self.jump_wanted = Timer::OFF;
        }
        let wanted = self.jump_wanted.is_running();
        self.jump_wanted.tick();
        if !player.jump_was_held {
            self.jump_wanted = Timer::OFF;
            return wanted;
        }
        // Letting go cuts a jump short, so a press in mid-rise waits unless there is a wall for it.
        let rising = player.rising_by_jump && !(wanted && player.wall_grace.is_running());
        rising || (player.jump_memory.is_running() && !wanted)
    }

    fn is_about_to_jump(&self, player: &Player) -> bool {
        self.jump_wanted.is_running() || player.jump_memory.is_running()
    }

    pub fn observe(&mut self, map: &Map, state: &State, events: Events) {
        if events.died || events.respawned || events.won {
            self.let_go();
        } else if events.wall_jumped {
            let away = state.player.facing;
            self.unrepeated = None;
            self.intent = match self.intent {
                Intent::Latched(_) => Intent::Latched(away),
                _ if has_wall_toward(map, &state.player, away) => Intent::Steer(away),
                _ => Intent::Still,
            };
        }
    }

    /// Forgets every key, but not what has been learned of the terminal.
    pub fn let_go(&mut self) {
        *self = PlainKeys { rhythm: std::mem::take(&mut self.rhythm), ..PlainKeys::default() };
    }
}

/// The first quarter of a second of a jump.
fn is_taking_off(player: &Player) -> bool {
    player.rising_by_jump && player.velocity.y < -CUT_JUMP
}

impl Intent {
    pub fn side(self) -> Option<Side> {
        match self {
            Intent::Still => None,
            Intent::Steer(side)
            | Intent::Latched(side)
            | Intent::Walk { side, .. }
            | Intent::Run { side, .. }
            | Intent::Guess { side, .. }
            | Intent::Brink { side, .. } => Some(side),
        }
    }
}
