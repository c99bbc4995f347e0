//! The real controls and rules with no decoder or screens: a game that can be cloned in a search.

use std::time::{Duration, Instant};

use skyhop::app::controls::{Control, Controls};
use skyhop::map::Map;
use skyhop::sim::{Events, State, Ticks, step};
use skyhop::term::{Key, KeyAction, KeyEvent};

use crate::player::Repeat;
use crate::script::{Script, Stroke, Time};

/// The keyboard that the scripts are typed on.
pub const REPEAT: Repeat = Repeat(500, 30);
/// How early or late a stroke may be: two ticks.
pub const SLIP: Time = 33;
/// How long a slip has to be survived, by when a person has seen it and made up for it.
pub const RECOVERY: Time = 1200;
/// How long after its last stroke a script may take to win.
pub const RUN_OUT: Time = 10_000;

/// A game on plain keys. It keeps time as the `App` does, which a test confirms.
#[derive(Clone)]
pub struct Run<'a> {
    pub state: State,
    pub controls: Controls,
    map: &'a Map,
    start: Instant,
    /// The key that is down, and when it next repeats.
    repeating: Option<(Key, Control, Time)>,
}

/// Is told of every tick.
pub trait Watcher: FnMut(&State, Events) {}
impl<T: FnMut(&State, Events)> Watcher for T {}

impl<'a> Run<'a> {
    pub fn new(map: &'a Map) -> Self {
        let (state, controls) = (State::new(map), Controls::default());
        Run { state, controls, map, start: Instant::now(), repeating: None }
    }

    /// Each tick of `script`, up to the win.
    pub fn ticks(map: &Map, script: &Script) -> Vec<(State, Events)> {
        let mut ticks = Vec::new();
        let end = script.0.last().map_or(0, |&(time, _)| time) + RUN_OUT;
        Run::new(map).play(&script.0, end, &mut |state, events| {
            if !state.is_won() || events.won {
                ticks.push((state.clone(), events));
            }
        });
        ticks
    }

    /// Makes those of `strokes` that come before `end`, and waits for it.
    pub fn play(&mut self, strokes: &[(Time, Stroke)], end: Time, watcher: &mut impl Watcher) {
        for &(time, stroke) in strokes.iter().take_while(|&&(time, _)| time <= end) {
            self.wait(time, watcher);
            self.strike(time, stroke, watcher);
        }
        self.wait(end, watcher);
    }

    fn strike(&mut self, time: Time, stroke: Stroke, watcher: &mut impl Watcher) {
        self.repeating = None;
        let (key, control) = match stroke {
            Stroke::HoldLeft => (Key::Left, Control::Left),
            Stroke::HoldRight => (Key::Right, Control::Right),
            Stroke::HoldDown => (Key::Down, Control::Down),
            Stroke::TapJump => (Key::Char(' '), Control::Jump),
            Stroke::LetGo => return,
        };
        self.send(time, key, control, watcher);
        self.repeating = (stroke != Stroke::TapJump).then_some((key, control, time + REPEAT.0));
    }

    fn wait(&mut self, end: Time, watcher: &mut impl Watcher) {
        while let Some((key, control, due)) = self.repeating.filter(|&(.., due)| due <= end) {
            self.catch_up(due, watcher);
            self.send(due, key, control, watcher);
            self.repeating = Some((key, control, due + REPEAT.1));
        }
        self.catch_up(end, watcher);
    }

    /// A key that is news brings the next tick forward.
    fn send(&mut self, time: Time, key: Key, control: Control, watcher: &mut impl Watcher) {
        let (now, event) =
            (Duration::from_millis(time), KeyEvent { key, action: KeyAction::Press });
        let news = self.controls.key(self.start + now, event, control, &self.state);
        if news && self.state.tick.duration() <= now {
            self.tick(now, watcher);
        }
    }

    fn catch_up(&mut self, time: Time, watcher: &mut impl Watcher) {
        let next = |state: &State| (state.tick + Ticks::ONE).duration();
        while next(&self.state) <= Duration::from_millis(time) {
            self.tick(next(&self.state), watcher);
        }
    }

    fn tick(&mut self, now: Duration, watcher: &mut impl Watcher) {
        let buttons = self.controls.buttons(self.start + now, self.map, &self.state);
        let events = step(self.map, &mut self.state, buttons);
        self.controls.observe(self.map, &self.state, events);
        watcher(&self.state, events);
    }
}
