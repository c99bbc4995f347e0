//! Another player's game, live.

use std::sync::{Arc, Weak};
use std::time::Instant;

use super::menu::MenuKey;
use super::screen::{Go, Screen};
use crate::app::context::Context;
use crate::app::presence::{Presence, Showing};
use crate::frame::Frame;
use crate::term::{Key, KeyEvent};
use crate::view::{Look, Scene, Spot, Status, View};

pub struct Spectate {
    player: Weak<Presence>,
    name: Arc<str>,
    showing: Showing,
    view: View,
    origin: Spot,
}

impl Spectate {
    pub fn new(player: &Arc<Presence>, showing: Showing) -> Self {
        let (name, view, origin) = (player.name.clone(), View::default(), Spot::default());
        Spectate { player: Arc::downgrade(player), name, showing, view, origin }
    }
}

impl Screen for Spectate {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Back | MenuKey::Leave) => Go::Back,
            Some(_) if event.key == Key::Enter => Go::Play(self.showing.level.clone(), None),
            _ => Go::Nowhere,
        }
    }

    fn is_running(&self) -> bool {
        true
    }

    fn tick(&mut self, _time: Instant, context: &mut Context) -> Go {
        let Some(showing) = self.player.upgrade().and_then(|player| player.showing()) else {
            context.say(format!("{} has left the level.", self.name));
            return Go::Back;
        };
        if showing.level.fingerprint() != self.showing.level.fingerprint() {
            self.view = View::default();
        }
        self.showing = showing;
        Go::Nowhere
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let Showing { level, state, outfit } = &self.showing;
        let title = format!("Watching {}", self.name);
        let status = Some(Status { title: &title, note: "enter joins", ..Status::default() });
        let scene = Scene { map: &level.map, state, ghosts: &[], status };
        self.origin = self.view.paint(&scene, Look { outfit: *outfit, ..context.look() }, frame);
    }

    fn origin(&self) -> Spot {
        self.origin
    }
}
