//! From the arrivals of keys to the buttons of each tick.

use std::time::Duration;

use super::climb::{has_wall_toward, nearer_shaft_wall, plan_crossing, will_clear_wall};
use super::intent::{Intent, Leap};
use super::island::IslandDrop;
use super::rehearsal::is_supported;
use super::rhythm::{Arrival, Rhythm};
use super::run_on::{LONGEST_RUN_ON, braking_tick};
use crate::map::Map;
use crate::sim::tuning::{CUT_JUMP, JUMP_MEMORY};
use crate::sim::{Buttons, Events, Player, Side, Speed, State, Ticks, Timer};

/// For this long after the player comes to rest, a jump repeats the last leap: a second, and the
/// jitter of a link.
const LEAP_MEMORY: Timer = Timer(63);

/// One player's plain keys. Times are measured from any one moment.
///
/// Give it each key with [`press`](Self::press). For each tick, ask for its
/// [`buttons`](Self::buttons), play them, and let it [`observe`](Self::observe) the result.
#[derive(Clone, Debug, Default)]
pub struct PlainKeys {
    rhythm: Rhythm,
    intent: Intent,
    /// The leap that a jump would repeat, while the timer runs.
    last_leap: Option<(Leap, Timer)>,
    /// The last key, if it was a direction that may be held though it has not repeated yet.
    unrepeated: Option<(Side, Duration)>,
    /// A doubtful jump or dash, and when it counts as a press unless a repeat comes first.
    doubtful: Option<(Buttons, Duration)>,
    /// Runs while a press of the jump key has yet to become a press of the button.
    jump_wanted: Timer,
    /// What the next tick holds for a dash that has just been pressed.
    dash: Option<Buttons>,
    /// Whether the latest jump is [made by something else](Self::note_real_press).
    is_jump_real: bool,
    /// Whether the player jumped with no direction, and has pressed only jump since.
    is_jump_straight: bool,
    down_until: Option<Duration>,
    island: IslandDrop,
}

impl PlainKeys {
    /// Takes one arrival of the key for `button`. Gives whether it was news, and not just a repeat.
    pub fn press(&mut self, now: Duration, button: Buttons, state: &State) -> bool {
        let arrival = self.rhythm.hear(now, button);
        let unrepeated = self.unrepeated.take().filter(|&(_, until)| now < until);
        self.down_until = None;
        self.island.press(now, button, &state.player);
        // Whatever a doubtful key was, another has ended its repeats; it is taken for a press.
        if let Some((doubtful, _)) = self.doubtful.take().filter(|_| arrival != Arrival::Repeat) {
            self.act(doubtful, state);
        }
        if let Some(side) = button.side() {
            self.direction(now, side, arrival, &state.player);
        } else if button == Buttons::DOWN {
            let (rhythm, island) = (self.rhythm.clone(), self.island);
            let down_until = Some(now + rhythm.held_for());
            *self = PlainKeys { rhythm, island, down_until, ..PlainKeys::default() };
        } else if arrival == Arrival::Press {
            if let (Intent::Still, Some((side, _))) = (self.intent, unrepeated) {
                self.intent = Intent::steer(side);
            }
            self.act(button, state);
        } else if arrival == Arrival::Doubtful
            && (button == Buttons::DASH || !is_taking_off(&state.player))
        {
            self.doubtful = Some((button, now + self.rhythm.next_repeat_within()));
        }
        arrival != Arrival::Repeat
    }

    /// Says that the next key is another one than the last, even if it means the same.
    pub fn change_key(&mut self) {
        self.rhythm.forget_last();
    }

    /// Runs toward `side` until down or the other direction, as the press-to-run scheme does.
    /// Gives whether that is a change.
    pub fn latch(&mut self, side: Side) -> bool {
        self.change_key();
        (self.down_until, self.island) = (None, IslandDrop::default());
        std::mem::replace(&mut self.intent, Intent::Latched(side)) != Intent::Latched(side)
    }

    /// Takes note of a jump or a dash by something that has a real release, and that ends no key's
    /// repeats. The caller holds `button` for it.
    pub fn note_real_press(&mut self, button: Buttons) {
        if button == Buttons::DASH {
            self.dash = Some(Buttons::NONE);
        } else {
            (self.jump_wanted, self.is_jump_real) = (JUMP_MEMORY, true);
        }
        self.last_leap = None;
        if !matches!(self.intent, Intent::Run { .. }) {
            self.intent = self.intent.after_jump();
        }
    }

    /// Stops moving sideways, because something else now steers.
    pub fn stop(&mut self) {
        (self.intent, self.last_leap, self.unrepeated) = (Intent::Still, None, None);
    }

    /// Whether the next tick is the first of a jump's.
    pub fn has_new_jump(&self, now: Duration) -> bool {
        let is_due = |(button, due)| button == Buttons::JUMP && due <= now;
        self.jump_wanted == JUMP_MEMORY || self.doubtful.is_some_and(is_due)
    }

    /// The buttons for the tick that follows `state`.
    pub fn buttons(&mut self, now: Duration, map: &Map, state: &State) -> Buttons {
        if let Some((button, _)) = self.doubtful.take_if(|(_, due)| *due <= now) {
            self.act(button, state);
        }
        self.aim_jump(map, state);
        self.review(now, map, state);

        let mut buttons = self.intent.buttons(state.tick) | self.island.buttons(&state.player);
        buttons |= self.dash.take().unwrap_or_default();
        if self.holds_jump(map, state) {
            buttons |= Buttons::JUMP;
        }
        if self.down_until.is_some_and(|until| now < until) {
            buttons |= Buttons::DOWN;
        }
        buttons
    }

    /// Takes note of the tick that led to `state`.
    pub fn observe(&mut self, map: &Map, state: &State, events: Events) {
        // Nothing is forgotten at a death, which a late jump may yet undo.
        if events.respawned || events.won {
            self.let_go();
        } else if events.jumped {
            self.is_jump_straight = self.intent == Intent::Still;
        } else if events.wall_jumped {
            self.leave_wall(map, state);
        }
        let is_at_rest = is_supported(&state.player) && state.player.velocity.x == Speed::ZERO;
        if let Some((_, timer)) = &mut self.last_leap
            && is_at_rest
            && self.doubtful.is_none()
        {
            timer.tick();
        }
        self.last_leap.take_if(|(_, timer)| !timer.is_running());
    }

    /// Forgets every key, but not what has been learned of the terminal.
    pub fn let_go(&mut self) {
        *self = PlainKeys { rhythm: std::mem::take(&mut self.rhythm), ..PlainKeys::default() };
    }

    /// The way that the player is taken to want to go.
    pub fn side(&self) -> Option<Side> {
        self.intent.side()
    }

    /// The way that the player runs, or will on landing, on a guess that the key is still held.
    pub fn guess(&self) -> Option<Side> {
        self.intent.guess()
    }

    fn direction(&mut self, now: Duration, side: Side, arrival: Arrival, player: &Player) {
        (self.last_leap, self.is_jump_straight) = (None, false);
        if arrival == Arrival::Repeat {
            self.intent = Intent::Run { side, until: now + self.rhythm.held_for() };
            return;
        }
        let is_flying = !is_supported(player) || self.is_about_to_jump(player);
        let against = Some(side.opposite());
        let is_driven = self.intent.side() == against || player.is_boosted();
        if is_flying && is_driven && Side::of(player.velocity.x) == against {
            let flies_on = player.is_dashing() || player.is_boosted();
            self.intent = if flies_on { Intent::Brake(side) } else { Intent::Still };
            return;
        }
        let wait = self.rhythm.first_repeat_within();
        self.unrepeated = Some((side, now + wait));
        self.intent = if is_flying {
            Intent::steer(side)
        } else if self.intent.guess() == Some(side) {
            // Dropping to a walk until the repeats begin would feel like a stumble.
            Intent::StartRunOn { side, longest: Ticks::within(wait + self.rhythm.held_for()) }
        } else {
            Intent::Walk { side, until: now + wait }
        };
    }

    /// Jumps or dashes.
    fn act(&mut self, button: Buttons, state: &State) {
        self.intent = self.intent.after_jump();
        if button == Buttons::JUMP {
            (self.jump_wanted, self.is_jump_real) = (JUMP_MEMORY, false);
        } else if state.has_boots {
            self.dash = Some(button);
            // A dash along the ground counts as a leap, so that a jump carries it on.
            if self.intent == Intent::Still && is_supported(&state.player) {
                let steer = Intent::steer(state.player.facing);
                self.intent = self.last_leap.take().map_or(steer, |(leap, _)| Intent::Leap(leap));
            }
        }
    }

    /// Gives a direction to a jump that has none: that of the last leap, or a shaft's wall.
    fn aim_jump(&mut self, map: &Map, state: &State) {
        let player = &state.player;
        if self.intent != Intent::Still || !self.is_about_to_jump(player) {
            return;
        }
        if player.is_grounded() || player.is_swimming || player.ledge_grace.is_running() {
            self.intent =
                self.last_leap.take().map_or(Intent::Still, |(leap, _)| Intent::Leap(leap));
        } else if self.is_jump_straight {
            self.intent = nearer_shaft_wall(map, state).map_or(Intent::Still, Intent::steer);
        }
    }

    /// Moves on from an intent whose time or whose flight is over.
    fn review(&mut self, now: Duration, map: &Map, state: &State) {
        let has_landed = is_supported(&state.player)
            && !self.is_about_to_jump(&state.player)
            && self.dash.is_none();
        let run_on = |side, longest| Intent::RunOn {
            side,
            brake_at: braking_tick(map, state, side, longest),
        };
        self.intent = match self.intent {
            Intent::Walk { until, .. } | Intent::Run { until, .. } if until <= now => Intent::Still,
            Intent::Brake(_) if !state.player.is_dashing() && !state.player.is_boosted() => {
                Intent::Still
            }
            Intent::Cross(_) if is_supported(&state.player) => Intent::Still,
            Intent::Leap(Leap { side, runs_on: true }) if has_landed => {
                run_on(side, LONGEST_RUN_ON)
            }
            Intent::StartRunOn { side, longest } => run_on(side, longest),
            Intent::Leap(leap) if has_landed => self.end(leap),
            unchanged => unchanged,
        };
        if let Intent::RunOn { side, brake_at } = self.intent
            && state.tick >= brake_at
        {
            self.intent = self.end(Leap { side, runs_on: true });
        }
    }

    /// Stops, and remembers the leap for the next jump.
    fn end(&mut self, leap: Leap) -> Intent {
        self.last_leap = Some((leap, LEAP_MEMORY));
        Intent::Still
    }

    fn leave_wall(&mut self, map: &Map, state: &State) {
        let away = state.player.facing;
        (self.unrepeated, self.last_leap, self.is_jump_straight) = (None, None, false);
        self.intent = match self.intent {
            Intent::Latched(_) => Intent::Latched(away),
            // The jump ended no repeats, so the direction is known to be held.
            held @ Intent::Run { .. } if self.is_jump_real => held,
            intent => match plan_crossing(map, state, matches!(intent, Intent::Cross(_))) {
                Some(crossing) => Intent::Cross(crossing),
                None => self.end(Leap { side: away.opposite(), runs_on: intent.guess().is_some() }),
            },
        };
    }

    /// Holds the button through a whole jump, and lets go of it between two.
    fn holds_jump(&mut self, map: &Map, state: &State) -> bool {
        let player = &state.player;
        if self.jump_wanted.is_running() && is_unwanted_kick(map, state) {
            self.jump_wanted = Timer::OFF;
        }
        let wanted = self.jump_wanted.is_running();
        self.jump_wanted.tick();
        if self.is_jump_real {
            return false;
        } else if !player.jump_was_held {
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
}

/// Outside a shaft, a second tap at take-off or on the way over a wall is no wish to go backward.
fn is_unwanted_kick(map: &Map, state: &State) -> bool {
    let player = &state.player;
    let is_at_wall = player.wall_grace.is_running() && player.facing == player.last_wall;
    (is_taking_off(player) || (is_at_wall && will_clear_wall(map, state)))
        && !has_wall_toward(map, state, player.facing.opposite())
}

/// The first quarter of a second of a jump.
fn is_taking_off(player: &Player) -> bool {
    player.rising_by_jump && player.velocity.y < -CUT_JUMP
}
