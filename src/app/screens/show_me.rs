//! "Show me": the solver's route from where the player is to the next checkpoint.
//!
//! This screen plays it once, with the camera following. The attempt then runs it again as a ghost.

use std::sync::Arc;
use std::time::Instant;

use super::screen::{Go, News, Screen};
use super::widgets::{self, Pen};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::level::Level;
use crate::app::playback::Playback;
use crate::frame::Frame;
use crate::sim::{State, Ticks};
use crate::solver::{Budget, RouteFinder, Target};
use crate::term::{KeyAction, KeyEvent, MouseAction, MouseEvent};
use crate::view::art::interface::GOLD;
use crate::view::{Ghost, Scene, Spot, Status, View};

/// About half a second of a core at the worst.
const BUDGET: Budget = Budget(1_000_000);
/// How long the end of the route stays in view.
const LINGER: Ticks = Ticks(40);

/// The route, ready to play from its start, once the search is over and if it found one.
pub type Route = Arc<Pending<Option<Playback>>>;

pub struct ShowMe {
    level: Level,
    /// Where the player really is.
    start: State,
    route: Route,
    playback: Option<Playback>,
    lingered: Ticks,
    view: View,
    origin: Spot,
}

impl ShowMe {
    /// Starts the search, away from the thread that draws.
    pub fn new(level: Level, start: State, context: &mut Context) -> Self {
        let (map, from) = (level.map.clone(), start.clone());
        let route = Arc::new(context.compute(move || {
            let inputs = RouteFinder::new(&map).route(&from, Target::NextCheckpoint, BUDGET)?;
            Some(Playback::starting_in(from, Arc::new(inputs)))
        }));
        let (view, origin) = Default::default();
        ShowMe { level, start, route, playback: None, lingered: Ticks::ZERO, view, origin }
    }

    pub fn route(&self) -> Route {
        self.route.clone()
    }
}

impl Screen for ShowMe {
    fn key(&mut self, event: KeyEvent, _context: &mut Context) -> Go {
        if event.action == KeyAction::Press { Go::Back } else { Go::Nowhere }
    }

    fn mouse(&mut self, event: MouseEvent, _context: &mut Context) -> Go {
        if matches!(event.action, MouseAction::Press(_)) { Go::Back } else { Go::Nowhere }
    }

    fn is_running(&self) -> bool {
        self.playback.is_some()
    }

    fn tick(&mut self, _time: Instant, _context: &mut Context) -> Go {
        let Some(playback) = &mut self.playback else { return Go::Nowhere };
        match playback.step(&self.level.map) {
            Some(events) => self.view.observe(&playback.state, events),
            None => self.lingered += Ticks::ONE,
        }
        if self.lingered < LINGER { Go::Nowhere } else { Go::Back }
    }

    fn hear(&mut self, news: &News, _is_covered: bool, context: &mut Context) -> Go {
        match (news, self.route.get()) {
            (News::Computed, Some(Some(found))) => _ = self.playback.get_or_insert(found.clone()),
            (News::Computed, Some(None)) => {
                context.say("No way on was found from here.".to_owned());
                return Go::Back;
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let (title, pen) = (self.level.title(), Pen(context.depth()));
        let you =
            [Ghost { player: self.start.player, name: "you", outfit: context.settings.outfit }];
        let (state, ghosts, words) = match &self.playback {
            Some(playback) => (&playback.state, &you[..], "Watch, then follow the ghost. "),
            None => (&self.start, &[][..], "Looking for a way... "),
        };
        let status = Some(Status { title: &title, note: "show me", ..Status::default() });
        let scene = Scene { map: &self.level.map, state, ghosts, status };
        self.origin = self.view.paint(&scene, context.look(), frame);
        let mut line = pen.line(GOLD, words);
        line.extend(pen.keys(&[("any key", "back")]));
        widgets::bar(frame, pen.0, line);
    }

    fn origin(&self) -> Spot {
        self.origin
    }
}
