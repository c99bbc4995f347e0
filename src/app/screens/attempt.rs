//! One attempt at a level: its state, its keys, its recording, its ghosts and its picture.
//!
//! It is not a screen, but the part that every screen with play in it shares. That screen passes
//! on keys, ticks and news, and decides what a win, a restart or a pause leads to.

use std::time::Instant;

use ratatui::layout::Rect;

use super::captions;
use super::screen::{News, Rival};
use super::show_me::{Route, ShowMe};
use crate::app::assists::{GameSpeed, Pace};
use crate::app::context::Context;
use crate::app::controls::{Control, LateJumps};
use crate::app::daily::{self, DayRecord};
use crate::app::level::{Level, LevelId};
use crate::app::messages::Peer;
use crate::app::playback::Playback;
use crate::app::progress::Fetched;
use crate::app::settings::Switch;
use crate::app::splits::Splits;
use crate::frame::Frame;
use crate::replay::Inputs;
use crate::sim::{Buttons, Events, State, Ticks, step};
use crate::store::Record;
use crate::term::{Key, KeyAction, KeyEvent, MouseAction, MouseEvent};
use crate::view::{Ghost, Outfit, Scene, Spot, Status, View};

/// How long the player is left to cheer before anything else happens.
pub const CELEBRATION: Ticks = Ticks(50);

pub struct Attempt {
    pub level: Level,
    /// For the status line.
    pub title: String,
    pub state: State,
    /// What has been pressed, up to the win.
    pub inputs: Inputs,
    pub flaw: Option<Flaw>,
    /// From the tick of the win until it is taken.
    win: Option<Win>,
    /// Whether the clock has yet to start, which the first control makes it do.
    is_waiting: bool,
    /// Paused with the level left in view.
    is_frozen: bool,
    /// What a single step holds: the last tick's buttons, until keys switch them.
    buttons: Buttons,
    late_jumps: LateJumps,
    pace: Pace,
    /// Whether this is the attempt that tells the player of the mouse.
    tells_of_mouse: bool,
    /// Someone else's run to race, in place of the player's own best.
    rival: Option<(Rival, Playback)>,
    best: Option<Playback>,
    /// In a race, these are drawn in place of all other ghosts.
    pub rivals: Option<Vec<Peer>>,
    /// The route that "Show me" was asked for, until play goes on.
    route: Option<Route>,
    /// The ghost that then runs it.
    guide: Option<Playback>,
    splits: Splits,
    view: View,
    /// Where the camera was in the last frame.
    pub origin: Spot,
}

/// Why an attempt sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// The game was slowed, or a route was shown.
    Assisted,
    StartedElsewhere,
    Stepped,
    /// It cannot be replayed either, since it was played on more than one map.
    Reloaded,
}

/// How an attempt stood at the tick of its win.
pub struct Win {
    pub level: Level,
    pub time: Ticks,
    pub coins: u32,
    pub gems: u32,
    pub deaths: u32,
    pub best_before: Option<Ticks>,
    pub flaw: Option<Flaw>,
}

/// What a key asks of the screen that holds the attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Restart,
    Pause,
    Help,
    Leave,
    /// To skip the cheering that follows a win.
    GoOn,
}

impl Attempt {
    /// An attempt from the level's start, against `rival` or else the player's own best.
    pub fn new(level: Level, rival: Option<Rival>, context: &mut Context) -> Self {
        let playback = |inputs| Playback::new(&level.map, inputs);
        context.peers.clear();
        context.has_slow_link = context.link_seems_slow;
        Attempt {
            title: level.title(),
            state: State::new(&level.map),
            inputs: Inputs::default(),
            flaw: level.map.start.asked.map(|_| Flaw::StartedElsewhere),
            win: None,
            is_waiting: true,
            is_frozen: false,
            buttons: Buttons::NONE,
            late_jumps: LateJumps::default(),
            pace: Pace::default(),
            tells_of_mouse: captions::take_mouse_tip(context),
            rival: rival.map(|rival| (rival.clone(), playback(rival.inputs))),
            best: context.progress.best_run(&level).map(playback),
            rivals: None,
            route: None,
            guide: None,
            splits: Splits::default(),
            view: View::default(),
            origin: Spot::default(),
            level,
        }
    }

    /// Starts again, against the same rival.
    pub fn restart(&mut self, context: &mut Context) {
        let rival = self.rival.take().map(|(rival, _)| rival);
        let had_slow_link = context.has_slow_link;
        *self = Attempt::new(self.level.clone(), rival, context);
        context.has_slow_link = had_slow_link;
        context.controls.start_over();
        if context.controls.holds_direction() {
            self.start(context);
        }
    }

    /// Sets the game going, with no wait for the next tick.
    pub fn start(&mut self, context: &mut Context) {
        (self.is_waiting, self.is_frozen) = (false, false);
        context.clock.hurry();
    }

    /// Acts on a key, unless it asks for something that is the screen's to decide.
    pub fn key(&mut self, event: KeyEvent, context: &mut Context) -> Option<Wish> {
        let pressed = event.action == KeyAction::Press;
        let Some(control) = context.settings.bindings.control(event.key) else {
            let is_enter = pressed && event.key == Key::Enter;
            self.is_frozen &= !is_enter;
            return (is_enter && self.state.is_won()).then_some(Wish::GoOn);
        };
        match control.button() {
            None if pressed || (control == Control::Step && event.action == KeyAction::Repeat) => {
                return self.command(control, context);
            }
            Some(button) if self.is_frozen && context.overlay && pressed => self.buttons ^= button,
            Some(_) if !self.is_frozen || (pressed && !context.overlay) => {
                self.is_frozen = false;
                if context.controls.key(context.now, event, control, &self.state) {
                    self.start(context);
                }
                // A key that was held before the level began shows itself only by repeating.
                self.is_waiting &= event.action == KeyAction::Release;
            }
            _ => {}
        }
        None
    }

    /// The screen that shows the way on from here. The game then waits for a control again.
    pub fn show_me(&mut self, context: &mut Context) -> ShowMe {
        let screen = ShowMe::new(self.level.clone(), self.state.clone(), context);
        (self.route, self.guide, self.is_waiting) = (Some(screen.route()), None, true);
        screen
    }

    /// Acts on the mouse. Like a key, a button ends a wait or a pause.
    pub fn mouse(&mut self, event: MouseEvent, context: &mut Context) {
        let is_press = matches!(event.action, MouseAction::Press(_));
        let is_ignored = self.is_frozen && (context.overlay || !is_press);
        if !is_ignored && context.controls.mouse(event.action, context.settings.mouse) {
            self.start(context);
            if context.settings.mouse_tip == Switch::On {
                context.change_settings(|settings| settings.mouse_tip = Switch::Off);
            }
        }
    }

    /// Whether it needs ticks.
    pub fn is_running(&self) -> bool {
        !self.is_frozen && !self.is_waiting
    }

    /// Plays the tick that stands for `time`.
    pub fn tick(&mut self, time: Instant, context: &mut Context) -> Events {
        if context.speed != GameSpeed::Full && !self.state.is_won() {
            self.flaw = self.flaw.max(Some(Flaw::Assisted));
            if !self.pace.plays(context.speed) {
                return Events::default();
            }
        }
        let present = self.state.tick;
        if let Some(earlier) = self.late_jumps.rewind(time, &self.level.map, &context.controls) {
            self.inputs.take_back(present - earlier.tick);
            self.state = earlier;
        }
        loop {
            self.buttons = context.controls.buttons(time, &self.level.map, &self.state);
            let events = self.step(context);
            if self.state.tick > present || events.won {
                return events;
            }
        }
    }

    /// Gives the win, once. A single step can bring it, so look after keys as well as ticks.
    pub fn take_win(&mut self) -> Option<Win> {
        self.win.take()
    }

    /// Puts `win` among the player's records, unless it is flawed.
    pub fn save_record(&self, win: &Win, context: &mut Context) {
        if win.flaw.is_none() {
            let run = Record { time: win.time, coins: win.coins, gems: win.gems };
            context.progress.finish(&self.level, &self.inputs, run);
            if let LevelId::Daily(date) = self.level.id {
                let record = DayRecord { time: win.time, map: self.level.fingerprint() };
                daily::finish(date, record, context.time_of_day, &mut context.progress);
            }
        }
    }

    /// Whether it was won, and the player has cheered for long enough.
    pub fn has_celebrated(&self) -> bool {
        self.state.won_at().is_some_and(|won| self.state.tick >= won + CELEBRATION)
    }

    /// Pauses when the player cannot be playing, and takes their ghost when the store sends it.
    pub fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) {
        match news {
            News::Interrupted if !is_covered => self.freeze(context),
            News::Fetched(Fetched::Run(level, player, Some(run)))
                if *level == self.level.fingerprint()
                    && Some(player) == context.progress.owner.as_ref() =>
            {
                let map = &self.level.map;
                let best = self.best.get_or_insert_with(|| Playback::new(map, run.clone()));
                while best.state.tick < self.state.tick && best.step(map).is_some() {}
            }
            _ => {}
        }
    }

    /// Carries on in the map as it was just saved, from the same place if that is still free.
    pub fn reload(&mut self, level: Level, context: &mut Context) {
        if level.errors.is_empty() {
            (self.best, self.rival, self.route, self.guide) = (None, None, None, None);
        }
        let before = std::mem::replace(&mut self.level, level);
        self.title = self.level.title();
        if self.state.is_won() {
            self.restart(context);
        } else if self.level.errors.is_empty() {
            if self.level.fingerprint() != before.fingerprint() {
                self.state = self.state.moved_to(&self.level.map);
            }
            (self.flaw, self.late_jumps) = (Some(Flaw::Reloaded), LateJumps::default());
        }
    }

    /// Pauses, with the level left in view.
    pub fn freeze(&mut self, context: &mut Context) {
        self.is_frozen = !self.state.is_won();
        context.controls.let_go();
    }

    /// Where the player was in the last frame.
    pub fn spotlight(&self) -> Rect {
        self.view.spotlight()
    }

    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Draws the level and its status line, with `note` at the end of that.
    pub fn draw_level(&mut self, note: &str, context: &Context, frame: &mut Frame) {
        let own = self.best.as_ref().filter(|_| context.settings.ghost == Switch::On);
        let rival = self.rival.as_ref().map(|(rival, run)| (run, rival.name.as_str()));
        let guide = self.guide.as_ref().map(|run| (run, "follow me"));
        let raced = guide.or(rival).or(own.map(|run| (run, "")));
        let raced = raced.filter(|(run, _)| !run.state.is_won() && !run.state.is_dead());
        let raced = raced.filter(|_| self.rivals.is_none());
        let peers = self.rivals.as_ref().unwrap_or(&context.peers).iter().map(Peer::ghost);
        let ghosts: Vec<Ghost> = raced
            .map(|(run, name)| Ghost { player: run.state.player, name, outfit: Outfit::default() })
            .into_iter()
            .chain(peers)
            .collect();

        let best = context.progress.record(&self.level).map(|record| record.time);
        let medal = self.level.medal_ahead(best, self.state.won_at().unwrap_or(self.state.tick));
        let status = Status {
            title: &self.title,
            best,
            medal: medal.map(|(medal, time)| (medal.into(), time)),
            guess: context.controls.guess(),
            note: match (self.flaw, &context.progress.trouble) {
                _ if context.speed != GameSpeed::Full => "slow, no record",
                (Some(_), _) => "no record",
                (None, Some(_)) => "cannot save",
                (None, None) => note,
            },
        };
        let scene = Scene {
            map: &self.level.map,
            state: &self.state,
            ghosts: &ghosts,
            status: Some(status),
        };
        self.origin = self.view.paint(&scene, context.look(), frame);
        context.spotlight.set(self.view.spotlight());
        captions::above(&self.level, &self.state, context, frame);
        if let Some((own, best)) =
            self.splits.comparison(&self.state).filter(|_| !self.state.is_won())
        {
            captions::gap(own, best, context, frame);
        }
    }

    /// Draws the keys over the level, where there are any to teach. Leave this out under a panel.
    pub fn draw_keys(&self, context: &Context, frame: &mut Frame) {
        if self.is_frozen {
            captions::paused(self.flaw == Some(Flaw::Reloaded), self.buttons, context, frame);
        } else if !self.state.is_won() {
            captions::below(&self.level, &self.state, self.tells_of_mouse, context, frame);
        }
    }

    fn command(&mut self, control: Control, context: &mut Context) -> Option<Wish> {
        match control {
            Control::Restart => return Some(Wish::Restart),
            Control::Pause if self.is_frozen => self.is_frozen = false,
            Control::Pause if self.state.is_won() => return Some(Wish::GoOn),
            Control::Pause if context.overlay => self.freeze(context),
            Control::Pause => return Some(Wish::Pause),
            Control::Help => return Some(Wish::Help),
            Control::Leave => return Some(Wish::Leave),
            Control::Overview => context.overview ^= true,
            Control::Overlay => context.overlay ^= true,
            Control::Step if context.overlay && !self.state.is_won() => {
                (self.is_waiting, self.is_frozen) = (false, true);
                self.flaw = self.flaw.max(Some(Flaw::Stepped));
                self.step(context);
            }
            _ => {}
        }
        context.clock.hurry();
        None
    }

    fn step(&mut self, context: &mut Context) -> Events {
        if let Some(Some(found)) = self.route.take().as_ref().and_then(|route| route.get()) {
            self.guide = Some(found.clone());
            self.flaw = self.flaw.max(Some(Flaw::Assisted));
        }
        let map = &self.level.map;
        if !self.state.is_won() {
            self.inputs.push(Ticks::ONE, self.buttons);
        }
        let events = step(map, &mut self.state, self.buttons);
        context.controls.observe(map, &self.state, events);
        self.late_jumps.observe(&self.state, events, context.round_trip);
        self.view.observe(&self.state, events);
        for ghost in self.best.iter_mut().chain(self.rival.as_mut().map(|(_, run)| run)) {
            // After a late jump, the ghost has already played this tick.
            if ghost.state.tick < self.state.tick {
                ghost.step(map);
            }
        }
        self.guide.take_if(|guide| guide.state.tick < self.state.tick && guide.step(map).is_none());
        if events.checkpoint {
            self.splits.arrive(map, &self.state, self.best.as_ref().map(|best| &best.inputs));
        }
        if events.won {
            self.is_frozen = false;
            self.win = Some(Win {
                level: self.level.clone(),
                time: self.state.tick,
                coins: self.state.coins,
                gems: self.state.gems,
                deaths: self.state.deaths,
                best_before: context.progress.record(&self.level).map(|record| record.time),
                flaw: self.flaw,
            });
        }
        events
    }
}
