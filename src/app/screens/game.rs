//! A level being played.

use std::sync::Arc;
use std::time::Instant;

use ratatui::buffer::Buffer;

use super::ending::Ending;
use super::help::Help;
use super::pause::Pause;
use super::results::Results;
use super::{Go, News, Order, Screen, captions};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::app::playback::Playback;
use crate::app::progress::Fetched;
use crate::app::settings::Switch;
use crate::app::{Attempt, Request};
use crate::replay::Inputs;
use crate::sim::{Buttons, State, Ticks, step};
use crate::term::{Action, Key, KeyEvent};
use crate::view::{Ghost, Scene, Spot, Status, View};

/// How long the player is left to cheer before the results come up.
pub const CELEBRATION: Ticks = Ticks(50);

pub struct Game {
    index: usize,
    level: Level,
    title: String,
    state: State,
    inputs: Inputs,
    /// The attempt before this one, which is what gets recorded if this one never gets going.
    earlier: Option<Attempt>,
    flaw: Option<Flaw>,
    /// The results, from the win until they are shown.
    results: Option<Results>,
    /// Paused with the level left in view.
    is_frozen: bool,
    /// What a single step holds: the last tick's buttons, until keys switch them.
    buttons: Buttons,
    /// Someone else's run to race, in place of the player's own best.
    rival: Option<Rival>,
    best: Option<Playback>,
    view: View,
    origin: Spot,
}

/// Why an attempt sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Stepped,
    /// It cannot be replayed either, since it was played on more than one map.
    Reloaded,
}

struct Rival {
    name: String,
    run: Playback,
}

impl Game {
    pub fn new(index: usize, context: &mut Context) -> Self {
        let level = context.levels[index].clone();
        context.peers.clear();
        Game {
            index,
            title: level.title(),
            state: State::new(&level.map),
            inputs: Inputs::default(),
            earlier: None,
            flaw: None,
            results: None,
            is_frozen: false,
            buttons: Buttons::NONE,
            rival: None,
            best: context.progress.best_run(&level).map(|run| Playback::new(&level.map, run)),
            view: View::default(),
            origin: Spot::default(),
            level,
        }
    }

    /// A game against the ghost of someone's run.
    pub fn race(index: usize, name: String, run: Arc<Inputs>, context: &mut Context) -> Self {
        let game = Game::new(index, context);
        Game { rival: Some(Rival { name, run: Playback::new(&game.level.map, run) }), ..game }
    }

    fn restart(&mut self, context: &mut Context) {
        let (earlier, mut rival) = (self.latest_attempt(), self.rival.take());
        if let Some(rival) = &mut rival {
            rival.run.rewind(&self.level.map);
        }
        *self = Game { earlier, rival, ..Game::new(self.index, context) };
        context.controls.start_over();
    }

    fn step(&mut self, context: &mut Context) {
        let map = &self.level.map;
        if !self.state.is_won() {
            self.inputs.push(Ticks::ONE, self.buttons);
        }
        let events = step(map, &mut self.state, self.buttons);
        context.controls.observe(map, &self.state, events);
        self.view.observe(&self.state, events);
        for ghost in self.best.iter_mut().chain(self.rival.as_mut().map(|rival| &mut rival.run)) {
            ghost.step(map);
        }
        if events.won {
            self.win(context);
        }
    }

    fn win(&mut self, context: &mut Context) {
        let best_before = context.progress.record(&self.level).map(|record| record.time);
        if self.flaw.is_none() {
            context.progress.finish(&self.level, &self.inputs, self.state.tick, self.state.coins);
        }
        if self.flaw != Some(Flaw::Reloaded) {
            self.record(context);
        }
        self.results = Some(Results::new(self.index, &self.state, best_before, self.flaw, context));
        self.is_frozen = false;
    }

    fn single_step(&mut self, context: &mut Context) {
        if !self.state.is_won() {
            self.is_frozen = true;
            self.flaw = self.flaw.max(Some(Flaw::Stepped));
            self.step(context);
        }
    }

    fn show_results(&mut self) -> Go {
        self.results.take().map_or(Go::Nowhere, Go::to)
    }

    fn latest_attempt(&self) -> Option<Attempt> {
        let idle = self.inputs.runs().iter().all(|&(_, buttons)| buttons == Buttons::NONE);
        if self.flaw == Some(Flaw::Reloaded) || (idle && self.earlier.is_some()) {
            return self.earlier.clone();
        }
        Some(Attempt { index: self.index, level: self.level.clone(), inputs: self.inputs.clone() })
    }

    fn record(&self, context: &mut Context) {
        context.requests.extend(self.latest_attempt().map(Request::Record));
    }

    /// Carries on in the map as it was just saved, from the same place if that is still free.
    fn reload(&mut self, context: &mut Context) {
        let level = context.levels[self.index].clone();
        if self.state.is_won() {
            self.restart(context);
        } else if level.errors.is_empty() {
            if level.fingerprint != self.level.fingerprint {
                self.state = self.state.moved_to(&level.map);
            }
            self.flaw = Some(Flaw::Reloaded);
            (self.best, self.rival) = (None, None);
        }
        self.title = level.title();
        self.level = level;
    }

    fn freeze(&mut self, context: &mut Context) {
        self.is_frozen = !self.state.is_won();
        context.controls.let_go();
    }

    fn command(&mut self, control: Control, context: &mut Context) -> Go {
        match control {
            Control::Restart => self.restart(context),
            Control::Pause if self.is_frozen => self.is_frozen = false,
            Control::Pause if self.state.is_won() => return self.show_results(),
            Control::Pause if context.overlay => self.freeze(context),
            Control::Pause => return Go::to(Pause::default()),
            Control::Help => return Go::to(Help::default()),
            Control::Leave => return Go::Back,
            Control::Overview => context.overview ^= true,
            Control::Overlay => context.overlay ^= true,
            Control::Step if context.overlay => self.single_step(context),
            _ => {}
        }
        context.clock.hurry();
        Go::Nowhere
    }
}

impl Screen for Game {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let pressed = event.action == Action::Press;
        let Some(control) = context.settings.bindings.control(event.key) else {
            if pressed && event.key == Key::Enter {
                self.is_frozen = false;
                return self.show_results();
            }
            return Go::Nowhere;
        };
        if let Some(results) = self.results.as_mut().filter(|_| control.button().is_some()) {
            results.carry_over(event.key, context.now);
        }
        match control.button() {
            None if pressed || (control == Control::Step && event.action == Action::Repeat) => {
                return self.command(control, context);
            }
            Some(button) if self.is_frozen && context.overlay && pressed => self.buttons ^= button,
            Some(_) if !self.is_frozen || (pressed && !context.overlay) => {
                self.is_frozen = false;
                if context.controls.key(context.now, event, control, &self.state) {
                    context.clock.hurry();
                }
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn is_running(&self) -> bool {
        !self.is_frozen
    }

    fn tick(&mut self, time: Instant, context: &mut Context) -> Go {
        self.buttons = context.controls.buttons(time, &self.level.map, &self.state);
        self.step(context);
        match self.state.won_at() {
            Some(won) if self.state.tick >= won + CELEBRATION => self.show_results(),
            _ => Go::Nowhere,
        }
    }

    fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) -> Go {
        match news {
            News::Interrupted if !is_covered => self.freeze(context),
            // The author is looking from the editor, so nothing may stay in the way.
            News::Reloaded(index) if *index == self.index => {
                let stays_paused = self.is_frozen || is_covered;
                self.reload(context);
                if stays_paused {
                    self.freeze(context);
                    return Go::Here;
                } else if self.flaw == Some(Flaw::Reloaded) {
                    context.say(captions::NOT_RECORDED.to_owned());
                }
            }
            News::Fetched(Fetched::Run(level, player, Some(run)))
                if *level == self.level.fingerprint
                    && Some(player) == context.progress.owner.as_ref() =>
            {
                let map = &self.level.map;
                let best = self.best.get_or_insert_with(|| Playback::new(map, run.clone()));
                while best.state.tick < self.state.tick && best.step(map).is_some() {}
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn obey(&mut self, order: Order, context: &mut Context) -> Go {
        match order {
            Order::Restart => self.command(Control::Restart, context),
            Order::NextLevel if Ending::follows(self.index, context) => {
                Go::Instead(Box::new(Ending::new()))
            }
            Order::NextLevel => Go::Play(Box::new(Game::new(self.index + 1, context))),
            Order::Leave => Go::Back,
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.record(context);
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Buffer) {
        let own = self
            .best
            .as_ref()
            .filter(|_| context.settings.ghost == Switch::On)
            .map(|run| (run, ""));
        let raced = self.rival.as_ref().map(|rival| (&rival.run, rival.name.as_str())).or(own);
        let raced = raced.filter(|(run, _)| !run.state.is_won() && !run.state.is_dead());
        let peers =
            context.peers.iter().map(|peer| Ghost { player: peer.player, name: &peer.name });
        let ghosts: Vec<Ghost> = raced
            .map(|(run, name)| Ghost { player: run.state.player, name })
            .into_iter()
            .chain(peers)
            .collect();

        let status = Status {
            title: &self.title,
            best: context.progress.record(&self.level).map(|record| record.time),
            guess: context.controls.guess(),
            note: match (self.flaw, &context.progress.trouble) {
                (Some(_), _) => "no record",
                (None, Some(_)) => "cannot save",
                (None, None) => "? help",
            },
        };
        let scene = Scene {
            map: &self.level.map,
            state: &self.state,
            ghosts: &ghosts,
            status: Some(status),
        };
        self.origin = self.view.draw(&scene, context.look(), frame);
        captions::above(&self.level, &self.state, context, frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Buffer) {
        self.draw_backdrop(context, frame);
        if self.is_frozen {
            captions::paused(self.flaw, self.buttons, context, frame);
        } else if !self.state.is_won() {
            captions::below(&self.level, &self.state, context, frame);
        }
    }

    fn origin(&self) -> Spot {
        self.origin
    }

    fn playing(&self) -> Option<(usize, &State)> {
        Some((self.index, &self.state))
    }
}
