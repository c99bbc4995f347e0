//! A replay being watched.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::attempt::CELEBRATION;
use super::fetching::Fetching;
use super::menu::MenuKey;
use super::screen::{Go, News, Screen};
use super::widgets::{self, Pen};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::app::playback::Playback;
use crate::frame::Frame;
use crate::replay::Inputs;
use crate::sim::{Buttons, step};
use crate::term::{Key, KeyEvent, MouseReports};
use crate::view::art::interface::GOLD;
use crate::view::{Scene, Spot, Status, View};

/// Each speed's name, and the eighths of a tick that it plays in one.
const SPEEDS: [(&str, u32); 7] =
    [("1/8", 1), ("1/4", 2), ("1/2", 4), ("1", 8), ("2", 16), ("4", 32), ("8", 64)];
const TRUE_SPEED: usize = 3;

pub struct Watch {
    level: Level,
    title: String,
    playback: Playback,
    speed: usize,
    /// Eighths of a tick that are owed.
    owed: u32,
    playhead: Playhead,
    shows_keys: bool,
    view: View,
    origin: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Playhead {
    Playing,
    Paused,
    Ended,
}

impl Watch {
    pub fn new(level: &Level, inputs: Arc<Inputs>, player: Option<&str>) -> Self {
        Watch {
            title: player
                .map_or_else(|| level.title(), |name| format!("{}: {name}", level.title())),
            playback: Playback::new(&level.map, inputs),
            level: level.clone(),
            speed: TRUE_SPEED,
            owed: 0,
            playhead: Playhead::Playing,
            shows_keys: true,
            view: View::default(),
            origin: Spot::default(),
        }
    }

    pub fn film(level: &Level, inputs: Arc<Inputs>) -> Self {
        Watch { shows_keys: false, ..Watch::new(level, inputs, None) }
    }

    /// Goes to the player's best run of `level`, if they have one.
    pub fn best_run(level: &Level, context: &mut Context) -> Go {
        let level = level.clone();
        let run = context.progress.best_run(&level);
        let owner = context.progress.record(&level).and(context.progress.owner.clone());
        let fingerprint = level.fingerprint();
        let open = move |run| Watch::new(&level, run, Some("your best"));
        match (run, owner) {
            (Some(run), _) => Go::to(open(run)),
            (None, Some(owner)) => {
                Go::to(Fetching::new(fingerprint, owner, move |run, _| Go::instead(open(run))))
            }
            (None, None) => Go::Nowhere,
        }
    }

    fn step(&mut self) {
        let map = &self.level.map;
        let events = self.playback.step(map).or_else(|| {
            let state = &mut self.playback.state;
            let cheering = state.won_at().is_some_and(|won| state.tick < won + CELEBRATION);
            cheering.then(|| step(map, state, Buttons::NONE))
        });
        match events {
            Some(events) => self.view.observe(&self.playback.state, events),
            None => self.playhead = Playhead::Ended,
        }
    }

    fn restart(&mut self) {
        self.playback.rewind(&self.level.map);
        (self.view, self.playhead) = (View::default(), Playhead::Playing);
    }
}

impl Screen for Watch {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Leave) => return Go::Back,
            Some(MenuKey::Back) if self.playhead != Playhead::Playing => return Go::Back,
            Some(MenuKey::Control(Control::Pause) | MenuKey::Choose | MenuKey::Back) => {
                match self.playhead {
                    Playhead::Playing => self.playhead = Playhead::Paused,
                    Playhead::Paused => self.playhead = Playhead::Playing,
                    Playhead::Ended => self.restart(),
                }
            }
            Some(MenuKey::Control(Control::Step)) => {
                self.playhead = Playhead::Paused;
                self.step();
            }
            Some(MenuKey::Control(Control::Right) | MenuKey::Other(Key::Char('+' | '='))) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            Some(MenuKey::Control(Control::Left) | MenuKey::Other(Key::Char('-'))) => {
                self.speed = self.speed.saturating_sub(1);
            }
            Some(MenuKey::Control(Control::Help)) => self.playhead = Playhead::Paused,
            Some(MenuKey::Control(Control::Restart)) => self.restart(),
            Some(MenuKey::Control(Control::Overview)) => context.overview ^= true,
            Some(MenuKey::Control(Control::Overlay)) => context.overlay ^= true,
            _ => {}
        }
        Go::Nowhere
    }

    fn mouse_reports(&self) -> MouseReports {
        if self.shows_keys { MouseReports::Buttons } else { MouseReports::Off }
    }

    fn is_running(&self) -> bool {
        self.playhead == Playhead::Playing
    }

    fn tick(&mut self, _time: Instant, _context: &mut Context) -> Go {
        let whole = SPEEDS[TRUE_SPEED].1;
        self.owed += SPEEDS[self.speed].1;
        (0..self.owed / whole).for_each(|_| self.step());
        self.owed %= whole;
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _is_covered: bool, _context: &mut Context) -> Go {
        if matches!(news, News::Interrupted) && self.is_running() {
            self.playhead = Playhead::Paused;
        }
        Go::Nowhere
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let note = format!("replay x{}", SPEEDS[self.speed].0);
        let status = Status { title: &self.title, note: &note, ..Status::default() };
        let scene = Scene {
            map: &self.level.map,
            state: &self.playback.state,
            ghosts: &[],
            status: Some(status),
        };
        self.origin = self.view.paint(&scene, context.look(), frame);

        let (pen, bindings) = (Pen(context.depth()), &context.settings.bindings);
        let (state, space) = match self.playhead {
            _ if !self.shows_keys => return,
            Playhead::Playing if self.playback.state.tick > CELEBRATION + CELEBRATION => return,
            Playhead::Playing => ("", "pause"),
            Playhead::Paused => ("Paused ", "resume"),
            Playhead::Ended => ("The end ", "again"),
        };
        let (step, leave) = (bindings.name(Control::Step), bindings.name(Control::Leave));
        let mut line = pen.line(GOLD, state);
        line.extend(pen.keys(&[
            ("space", space),
            (&step, "step"),
            ("-/+", "slower, faster"),
            (&leave, "leave"),
        ]));
        context.allow_clicks(widgets::bar(frame, pen.0, line));
    }

    fn spotlight(&self) -> Option<Rect> {
        Some(self.view.spotlight())
    }

    fn origin(&self) -> Spot {
        self.origin
    }
}
