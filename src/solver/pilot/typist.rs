//! The real plain keys and rules, with no decoder or screens: a game that can be cloned.

use std::time::Duration;

use super::script::{Script, Stroke};
use crate::map::Map;
use crate::plain::PlainKeys;
use crate::replay::Inputs;
use crate::sim::{Buttons, Events, State, Ticks, step};

/// The keyboard that scripts are typed on: how long a held key takes to repeat.
pub const REPEAT_DELAY: Duration = Duration::from_millis(500);
/// How often it repeats from then on.
pub const REPEAT_INTERVAL: Duration = Duration::from_millis(30);
/// How long after its last stroke a script may take to win.
pub const RUN_OUT: Duration = Duration::from_secs(30);

/// A game on plain keys. It keeps time as the real game does, which the campaign's tests confirm.
#[derive(Clone)]
pub(crate) struct Typist<'a> {
    pub map: &'a Map,
    pub state: State,
    keys: PlainKeys,
    /// The buttons so far, if they are wanted.
    recording: Option<Inputs>,
    /// The key that is down, and when it next repeats.
    repeating: Option<(Buttons, Duration)>,
    /// When a key came that was news, and so brings the next tick forward.
    hurried_at: Option<Duration>,
}

/// Is told of every tick.
pub(crate) trait Watcher: FnMut(&State, Events) {}
impl<T: FnMut(&State, Events)> Watcher for T {}

impl Script {
    /// Plays `map`, and tells `watcher` of each tick up to the win. Gives the last of them.
    pub fn play(&self, map: &Map, watcher: impl FnMut(&State, Events)) -> State {
        self.play_until(map, Ticks::within(self.end()), watcher)
    }

    /// The buttons that it comes to in `map`, up to the win.
    pub fn inputs(&self, map: &Map) -> Inputs {
        let mut typist = Typist { recording: Some(Inputs::default()), ..Typist::new(map) };
        typist.play(self.strokes.iter().copied(), self.end(), &mut |_, _| {});
        typist.recording.unwrap_or_default()
    }

    fn end(&self) -> Duration {
        self.strokes.last().map_or(Duration::ZERO, |&(time, _)| time) + RUN_OUT
    }

    /// As [`Script::play`], but no further than `end`.
    pub fn play_until(
        &self,
        map: &Map,
        end: Ticks,
        mut watcher: impl FnMut(&State, Events),
    ) -> State {
        let mut typist = Typist::new(map);
        typist.play(self.strokes.iter().copied(), end.duration(), &mut watcher);
        typist.state
    }
}

impl<'a> Typist<'a> {
    pub fn new(map: &'a Map) -> Self {
        Typist {
            map,
            state: State::new(map),
            keys: PlainKeys::default(),
            recording: None,
            repeating: None,
            hurried_at: None,
        }
    }

    /// Makes those of `strokes` that come no later than `end`, and waits for it.
    pub fn play(
        &mut self,
        strokes: impl IntoIterator<Item = (Duration, Stroke)>,
        end: Duration,
        watcher: &mut impl Watcher,
    ) {
        for (time, stroke) in strokes.into_iter().take_while(|&(time, _)| time <= end) {
            self.wait(time, watcher);
            self.repeating = None;
            if let Some(button) = stroke.button() {
                self.send(time, button, watcher);
                self.repeating = stroke.is_hold().then_some((button, time + REPEAT_DELAY));
            }
        }
        self.wait(end, watcher);
    }

    fn wait(&mut self, end: Duration, watcher: &mut impl Watcher) {
        while let Some((button, due)) = self.repeating.filter(|&(_, due)| due < end) {
            self.catch_up(due, watcher);
            self.send(due, button, watcher);
            self.repeating = Some((button, due + REPEAT_INTERVAL));
        }
        self.catch_up(end, watcher);
    }

    fn send(&mut self, now: Duration, button: Buttons, watcher: &mut impl Watcher) {
        if self.keys.press(now, button, &self.state) {
            self.hurried_at = Some(now);
        }
        self.catch_up(now, watcher);
    }

    fn catch_up(&mut self, now: Duration, watcher: &mut impl Watcher) {
        while !self.state.is_won() {
            let [last, next] = [self.state.tick, self.state.tick + Ticks::ONE].map(Ticks::duration);
            let due = if self.hurried_at.is_some() { last } else { next };
            if due > now {
                return;
            }
            // A tick that a key brought forward stands for the time of that key, if it can.
            let time = self.hurried_at.take().map_or(next, |key| key.max(last));
            self.tick(time, watcher);
        }
    }

    fn tick(&mut self, now: Duration, watcher: &mut impl Watcher) {
        let buttons = self.keys.buttons(now, self.map, &self.state);
        let events = step(self.map, &mut self.state, buttons);
        self.recording.iter_mut().for_each(|inputs| inputs.push(Ticks::ONE, buttons));
        self.keys.observe(self.map, &self.state, events);
        watcher(&self.state, events);
    }
}
