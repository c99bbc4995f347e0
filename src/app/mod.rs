//! One player's game: screens and controls.
//!
//! An [`App`] takes the time and the terminal's bytes, and gives bytes and [`Request`]s. It does no
//! I/O and reads no clock, so the local terminal, the SSH server and the tests all run the same one.

mod activity;
mod assists;
mod campaign;
mod clickable;
mod clock;
mod colour;
mod community;
mod compute;
mod context;
// Public only so that the tests can search for keys that finish the campaign.
pub mod controls;
mod daily;
mod desk;
mod display;
mod editor;
mod level;
mod lock;
mod messages;
mod playback;
mod presence;
mod progress;
mod race;
mod screens;
mod settings;
mod setup;
mod shared_map;
mod splits;
mod story;
mod wardrobe;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use activity::Activity;
use assists::GameSpeed;
use clock::Clock;
pub use colour::Environment;
pub use community::{
    Answer, CommunityRequest, LONGEST_DRAFT_NAME, MOST_MAP_BYTES, MOST_MAP_TILES, Rights,
};
pub use compute::{Pending, Promise, Work};
use context::Context;
use controls::{Controls, Focus, MouseUse};
pub use desk::{DeskReply, DeskRequest, Listed, Opened};
use display::Display;
use jiff::Timestamp;
pub use level::{Level, LevelId};
#[cfg(feature = "ssh")]
pub(crate) use lock::lock;
pub use messages::{LONGEST_NAME, Notice, Online, Peer, Recording, Request, plain_name};
use progress::Progress;
use race::venue::is_room_for;
pub use race::venue::{Entrant, Venue};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use screens::screen::News;
use screens::stack::Stack;
use settings::Settings;
pub use setup::{Setup, Start};

use crate::sim::State;
use crate::store::StoreError;
use crate::term::{Decoder, Input, Key, KeyAction, KeyEvent, MouseEvent, MouseReports, modes};
use crate::view::Outfit;

/// One player's game.
pub struct App {
    context: Context,
    screens: Stack,
    decoder: Decoder,
    focus: Focus,
    display: Display,
    activity: Activity,
    /// When the date changes, once the time of day is known.
    midnight: Option<Instant>,
}

impl App {
    /// A game that begins at `now`.
    pub fn new(now: Instant, setup: Setup) -> Self {
        let trouble = setup.profile.as_ref().err().cloned();
        let profile = setup.profile.unwrap_or_default();
        let mut context = Context {
            now,
            clock: Clock::starting(now),
            levels: setup.levels,
            controls: Controls::default(),
            progress: Progress::new(setup.player, profile.records, profile.feats, trouble.clone()),
            settings: Settings::from_stored(&profile.settings),
            terminal_depth: setup.depth,
            forced_depth: setup.forced_depth,
            speed: GameSpeed::Full,
            round_trip: Duration::ZERO,
            link_seems_slow: false,
            has_slow_link: false,
            spotlight: Default::default(),
            clickable: Default::default(),
            overview: false,
            overlay: setup.overlay,
            online: setup.name.is_some().then(Online::default),
            presence: (setup.entrant.as_ref().zip(setup.name.clone()))
                .map(|(entrant, name)| entrant.venue.presences.add(name)),
            entrant: setup.entrant,
            name: setup.name,
            key_kind: setup.key_kind,
            rights: setup.rights,
            peers: Vec::new(),
            time_of_day: None,
            clipboard: None,
            message: None,
            requests: Vec::new(),
        };
        if let Some(error) = trouble {
            context.say(error.to_string());
        }
        let screens = Stack::new(setup.start, &mut context);
        let display = Display::new(setup.window, setup.largest_window);
        let mut app = App {
            context,
            screens,
            decoder: Decoder::default(),
            focus: Focus::default(),
            display,
            activity: Activity::new(now),
            midnight: None,
        };
        app.configure_controls();
        app.pause_if_too_small();
        app
    }

    /// Takes bytes from the terminal.
    pub fn feed(&mut self, now: Instant, bytes: &[u8]) {
        self.advance(now);
        let mut inputs = Vec::new();
        self.decoder.feed(now, bytes, &mut inputs);
        self.take_inputs(inputs);
        self.advance(now);
    }

    /// Does all that is due by `now`.
    pub fn advance(&mut self, now: Instant) {
        self.context.now = now;
        if self.decoder.deadline().is_some_and(|deadline| deadline <= now) {
            let mut inputs = Vec::new();
            self.decoder.expire(now, &mut inputs);
            self.take_inputs(inputs);
        }
        while self.screens.is_running()
            && let Some(time) = self.context.clock.take(now)
        {
            self.screens.tick(time, &mut self.context);
            self.display.is_stale = true;
        }
        self.display.is_stale |= self.context.message.take_if(|(_, until)| *until <= now).is_some();
    }

    /// Writes the next frame to `out`, if anything has changed and the link can take it.
    pub fn draw(&mut self, now: Instant, out: &mut Vec<u8>) {
        out.clear();
        if self.display.is_stale && !self.is_over() && self.display.pacer.ready(now) {
            let too_small = self.display.is_too_small();
            let origin = self.screens.draw(&self.context, &mut self.display.frame, too_small);
            if let Some(text) = self.context.clipboard.take() {
                out.extend(modes::copy(&text).bytes());
            }
            self.display.send(now, origin, self.screens.spotlight(), self.mouse_reports(), out);
            if self.display.is_stale {
                // Only a part went. Asking the pacer sets its deadline for the rest.
                self.display.pacer.ready(now);
            }
        }
    }

    /// When there will next be something to do with no input. At rest that is only midnight.
    pub fn deadline(&self) -> Option<Instant> {
        let frame = self.display.pacer.deadline().filter(|_| self.display.is_stale);
        frame.into_iter().chain(self.game_deadline()).min()
    }

    /// The same, for a host that is not going to [`draw`](Self::draw).
    pub fn game_deadline(&self) -> Option<Instant> {
        let tick = self.screens.is_running().then(|| self.context.clock.next_due());
        let message = self.context.message.as_ref().map(|&(_, until)| until);
        [tick, message, self.decoder.deadline(), self.midnight].into_iter().flatten().min()
    }

    /// Takes the time of day at `now`. Until it has been given, there are no generated levels.
    /// From then on it is to be given again at each [`deadline`](Self::deadline).
    pub fn set_time(&mut self, now: Instant, time: Timestamp) {
        let today = self.context.today();
        self.context.time_of_day = Some(time);
        self.midnight = Some(now + daily::until_midnight(time));
        if self.context.today() != today {
            self.advance(now);
            self.screens.tell(&News::NewDay, &mut self.context);
            self.display.is_stale = true;
        }
    }

    /// Takes a new size of the terminal.
    pub fn resize(&mut self, window: Size) {
        self.display.resize(window);
        self.pause_if_too_small();
    }

    /// Comes back, paused, to a blank terminal after the process was stopped.
    pub fn resume(&mut self, window: Size) {
        self.display.resume(window);
        self.interrupt();
    }

    /// Whether the player is in the middle of something that they would want to come back to.
    pub fn is_worth_keeping(&self) -> bool {
        self.screens.is_worth_keeping()
    }

    /// Whether a player who comes back and asks for `start` means this game.
    pub fn answers_to(&self, start: &Start) -> bool {
        let level = self.playing().map(|(level, _)| level.id());
        match start {
            Start::Title => true,
            Start::Race(wanted) => {
                self.screens.room().is_some_and(|room| is_room_for(wanted.as_deref(), room))
            }
            Start::Level(wanted) => level == Some(wanted.id()),
            // The day may have changed meanwhile.
            Start::Daily(_) => matches!(level, Some(LevelId::Daily(_))),
            Start::Levels | Start::Play | Start::Edit(_) | Start::Watch(_) | Start::Film(_) => {
                false
            }
        }
    }

    /// Goes on in another terminal, after the connection to the last one dropped. Of `setup`, only
    /// the terminal's parts and the levels count.
    pub fn reconnect(&mut self, now: Instant, setup: Setup) {
        (self.decoder, self.focus) = Default::default();
        self.display = Display::new(setup.window, setup.largest_window);
        self.activity = Activity::new(now);
        (self.context.terminal_depth, self.context.forced_depth) =
            (setup.depth, setup.forced_depth);
        self.configure_controls();
        self.notify(now, Notice::Levels(setup.levels));
        self.notify(now, Notice::Connected(true));
        self.pause_if_too_small();
    }

    /// Lets others on the server see this game as it now stands.
    pub fn show_to_others(&self) {
        self.context.presence.iter().for_each(|own| own.show(self.playing(), self.outfit()));
    }

    /// Takes news from the host.
    pub fn notify(&mut self, now: Instant, notice: Notice) {
        self.advance(now);
        self.display.is_stale = true;
        let context = &mut self.context;
        match notice {
            Notice::Stored(answer) => {
                if let Err(error) = &answer {
                    context.say(error.to_string());
                }
                if let Some(fetched) = context.progress.answer(answer) {
                    self.screens.tell(&News::Fetched(fetched), context);
                }
            }
            Notice::Reloaded(id, loaded) => {
                let Some(place) = context.place_of(&id) else { return };
                let level = &mut Arc::make_mut(&mut context.levels)[place];
                if level.reload(*loaded) {
                    self.screens.tell(&News::Reloaded(level.clone()), context);
                }
            }
            Notice::Desk(reply) => self.screens.tell(&News::Desk(reply), context),
            Notice::Computed => self.screens.tell(&News::Computed, context),
            Notice::Levels(levels) => {
                let before = std::mem::replace(&mut context.levels, levels);
                self.screens.tell(&News::Relisted(before), context);
            }
            Notice::Connected(is_connected) => {
                self.screens.tell(&News::Connected(is_connected), context);
                match is_connected {
                    true => self.display.repaint(),
                    false => self.interrupt(),
                }
            }
            Notice::Online(online) => context.online = Some(online),
            Notice::Say(message) => context.say(message),
        }
    }

    /// Ends the game as Ctrl-C does. There may be requests to take afterwards.
    pub fn quit(&mut self) {
        self.screens.clear(&mut self.context);
    }

    /// Whether the player has left.
    pub fn is_over(&self) -> bool {
        self.screens.is_empty()
    }

    /// What the host has to do.
    pub fn take_requests(&mut self) -> impl Iterator<Item = Request> {
        let jobs = self.context.progress.take_jobs();
        jobs.into_iter().map(Request::Store).chain(self.context.requests.drain(..))
    }

    /// The level being played, and how that game stands.
    pub fn playing(&self) -> Option<(&Level, &State)> {
        self.screens.playing()
    }

    /// What the player wears.
    pub fn outfit(&self) -> Outfit {
        self.context.settings.outfit
    }

    /// Whether ticks are being played.
    pub fn is_running(&self) -> bool {
        self.screens.is_running()
    }

    /// Whether anything has happened that the last frame does not show.
    pub fn is_stale(&self) -> bool {
        self.display.is_stale
    }

    /// Takes the other players to draw in that level.
    pub fn see(&mut self, peers: &[Peer]) {
        if self.context.peers != peers {
            peers.clone_into(&mut self.context.peers);
            // A running game shows them with its next tick.
            self.display.is_stale |= !self.is_running();
        }
    }

    /// The frame that was last sent.
    pub fn frame(&self) -> Buffer {
        self.display.frame.to_buffer()
    }

    /// What the terminal has sent so far.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Why progress is not being saved, if it is not.
    pub fn trouble(&self) -> Option<&StoreError> {
        self.context.progress.trouble.as_ref()
    }

    fn take_inputs(&mut self, inputs: Vec<Input>) {
        for input in inputs {
            self.activity.note(self.context.now, &input);
            match input {
                Input::Key(event) => self.take_key(event),
                Input::Mouse(event) => self.take_mouse(event),
                Input::Focus(is_focused) => {
                    self.focus.set(self.context.now, is_focused);
                    if !is_focused {
                        self.interrupt();
                    }
                }
                Input::Acknowledged => {
                    self.display.pacer.acknowledged(self.context.now);
                    self.context.round_trip = self.display.pacer.round_trip().unwrap_or_default();
                    self.context.link_seems_slow = self.display.pacer.is_slow();
                }
                Input::Attributes => {}
            }
        }
        // The hints depend on whether there are releases, and a waiting game has no tick to show it.
        self.display.is_stale |=
            self.context.controls.reports_releases() != self.decoder.reports_releases();
        self.configure_controls();
    }

    fn take_key(&mut self, event: KeyEvent) {
        self.configure_controls();
        let is_command = event.action == KeyAction::Press && !self.screens.takes(event.key);
        match (event.key, is_command) {
            (Key::Ctrl('c'), true) => self.quit(),
            (Key::Ctrl('l'), true) => self.display.repaint(),
            (Key::Ctrl('z'), true) => self.context.requests.push(Request::Suspend),
            _ => {
                self.screens.key(event, &mut self.context);
                // While a game runs, its next tick shows what the key did.
                self.display.is_stale |= !self.screens.is_running();
                self.pause_if_too_small();
            }
        }
    }

    fn mouse_reports(&self) -> MouseReports {
        match self.context.settings.mouse {
            MouseUse::Off => MouseReports::Off,
            MouseUse::Jump | MouseUse::Steer => self.screens.mouse_reports(),
        }
    }

    fn take_mouse(&mut self, event: MouseEvent) {
        self.configure_controls();
        if self.focus.admits(self.context.now, event) && !self.display.is_too_small() {
            self.screens.mouse(event, &mut self.context);
            self.display.is_stale |= !self.screens.is_running();
        }
    }

    fn configure_controls(&mut self) {
        self.context
            .controls
            .configure(self.context.settings.scheme, self.decoder.reports_releases());
    }

    fn pause_if_too_small(&mut self) {
        if self.display.is_too_small() {
            self.interrupt();
        }
    }

    /// The player cannot be playing just now.
    fn interrupt(&mut self) {
        self.context.controls.let_go();
        self.screens.tell(&News::Interrupted, &mut self.context);
        self.display.is_stale = true;
    }
}
