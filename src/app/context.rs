//! What all the screens of one player's game share.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use jiff::Timestamp;
use jiff::civil::Date;

use super::assists::GameSpeed;
use super::campaign::{Campaign, Role};
use super::clickable::Clickable;
use super::clock::Clock;
use super::community::{Answer, CommunityRequest, Rights};
use super::compute::{Pending, Promise};
use super::controls::Controls;
use super::level::{Level, LevelId};
use super::messages::{Online, Peer, Request};
use super::presence::Presence;
use super::progress::Progress;
use super::race::venue::Entrant;
use super::settings::Settings;
use crate::store::Job;
use crate::view::{Depth, Look, TileSize};

/// How long a [message](Context::say) is shown.
const MESSAGE_TIME: Duration = Duration::from_secs(4);

pub struct Context {
    pub now: Instant,
    /// As the host last gave it.
    pub time_of_day: Option<Timestamp>,
    pub clock: Clock,
    /// Those that are listed, with the campaign's first. Any other can be played too.
    pub levels: Arc<Vec<Level>>,
    pub controls: Controls,
    pub progress: Progress,
    pub settings: Settings,
    pub terminal_depth: Depth,
    /// From the command line. It holds until the player changes the setting.
    pub forced_depth: Option<Depth>,
    /// It lasts until the player changes it or quits, and is not saved.
    pub speed: GameSpeed,
    /// From a frame's leaving to the arrival of a key that answers it. Zero until it is known.
    pub round_trip: Duration,
    /// Screens add to it as they draw, when the rest of this is read-only.
    pub clickable: RefCell<Clickable>,
    /// What the pacer makes of the link just now.
    pub link_seems_slow: bool,
    /// Whether it seemed so when the last level began. Tiles never change size within a level.
    pub has_slow_link: bool,
    /// Where the hero was last drawn.
    pub spotlight: Cell<Rect>,
    /// Whether levels are drawn with small tiles.
    pub overview: bool,
    /// Whether the collision overlay is on.
    pub overlay: bool,
    /// This and the fields down to `peers` are empty unless the game is on a server.
    pub online: Option<Online>,
    pub name: Option<Arc<str>>,
    pub key_kind: Option<&'static str>,
    pub rights: Option<Rights>,
    pub entrant: Option<Entrant>,
    pub presence: Option<Arc<Presence>>,
    pub peers: Vec<Peer>,
    /// A line shown over any screen, until the time given.
    pub message: Option<(String, Instant)>,
    /// What to copy with the next frame.
    pub clipboard: Option<String>,
    pub requests: Vec<Request>,
}

/// What follows a level that is won.
pub enum Onward {
    Level(Level),
    /// The world map at this level, which is in a new world or is still locked.
    Map(LevelId),
    Finale,
}

impl Context {
    pub fn depth(&self) -> Depth {
        self.forced_depth.or(self.settings.colour.depth()).unwrap_or(self.terminal_depth)
    }

    /// How to draw a level that is being played or watched.
    pub fn look(&self) -> Look {
        Look { overview: self.overview, overlay: self.overlay, ..self.backdrop_look() }
    }

    pub fn backdrop_look(&self) -> Look {
        Look {
            depth: self.depth(),
            motion: self.settings.motion(),
            outfit: self.settings.outfit,
            tiles: match self.settings.tiles {
                TileSize::Auto if self.has_slow_link => TileSize::Normal,
                chosen => chosen,
            },
            ..Look::default()
        }
    }

    /// Where the level `id` is in the list, if it is there.
    pub fn place_of(&self, id: &LevelId) -> Option<usize> {
        self.levels.iter().position(|level| level.id == *id)
    }

    /// The date in UTC.
    pub fn today(&self) -> Option<Date> {
        self.time_of_day.map(crate::generate::date_at)
    }

    pub fn campaign(&self) -> Campaign<'_> {
        Campaign::new(&self.levels, &self.progress)
    }

    pub fn after_winning(&self, level: &Level) -> Option<Onward> {
        let campaign = self.campaign();
        match (level.number().map(Role::of), campaign.after(level)) {
            (None, _) => self.levels.get(self.place_of(&level.id)? + 1).cloned().map(Onward::Level),
            (_, None) => campaign.ends_with(level).then_some(Onward::Finale),
            (Some(role), Some(next)) if role == Role::Boss || campaign.lock(next).is_some() => {
                Some(Onward::Map(next.id.clone()))
            }
            (_, Some(next)) => Some(Onward::Level(next.clone())),
        }
    }

    /// Has `make` run on another thread. Screens hear `News::Computed` when it is done.
    pub fn compute<T: Send + Sync + 'static>(
        &mut self,
        make: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let (pending, work) = Pending::of(make);
        self.requests.push(Request::Compute(work));
        pending
    }

    /// The same for work that may take seconds, and that the player does not wait for.
    pub fn compute_at_leisure<T: Send + Sync + 'static>(
        &mut self,
        make: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let (pending, mut work) = Pending::of(make);
        work.is_leisurely = true;
        self.requests.push(Request::Compute(work));
        pending
    }

    /// Sends the server the `request` that is made with a promise, and gives what that promises.
    pub fn ask<T: Send + Sync + 'static>(
        &mut self,
        request: impl FnOnce(Promise<Answer<T>>) -> CommunityRequest,
    ) -> Pending<Answer<T>> {
        let (answer, promise) = Pending::promised();
        self.requests.push(Request::Community(request(promise)));
        answer
    }

    /// Lets the mouse work a panel or a line of keys that has just been drawn.
    pub fn allow_clicks(&self, drawn: Clickable) {
        self.clickable.borrow_mut().add(drawn);
    }

    pub fn say(&mut self, message: String) {
        self.message = Some((message, self.now + MESSAGE_TIME));
    }

    /// Changes the settings, and saves those that differ.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.to_stored();
        change(&mut self.settings);
        for (name, value) in self.settings.to_stored() {
            if before.get(&name) != Some(&value) {
                self.progress.save(Job::SaveSetting { name, value });
            }
        }
    }
}
