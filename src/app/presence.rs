//! What each player on a server is doing, for others to join or watch.

use std::sync::{Arc, Mutex, Weak};

use super::level::Level;
use super::lock::lock;
use crate::sim::State;
use crate::view::Outfit;

/// Everyone on one server.
#[derive(Default)]
pub struct Presences(Mutex<Vec<Weak<Presence>>>);

/// One player. They are listed for as long as their game holds this.
pub struct Presence {
    pub name: Arc<str>,
    showing: Mutex<Option<Showing>>,
}

/// A game in progress.
#[derive(Clone)]
pub struct Showing {
    pub level: Level,
    pub state: State,
    pub outfit: Outfit,
}

impl Presences {
    pub fn add(&self, name: Arc<str>) -> Arc<Presence> {
        let presence = Arc::new(Presence { name, showing: Mutex::default() });
        let mut all = lock(&self.0);
        all.retain(|other| other.strong_count() > 0);
        all.push(Arc::downgrade(&presence));
        presence
    }

    /// In the order that they came in.
    pub fn all(&self) -> Vec<Arc<Presence>> {
        lock(&self.0).iter().filter_map(Weak::upgrade).collect()
    }
}

impl Presence {
    pub fn show(&self, playing: Option<(&Level, &State)>, outfit: Outfit) {
        let mut showing = lock(&self.showing);
        match (&mut *showing, playing) {
            (Some(shown), Some((level, state))) if shown.level.map.is(&level.map) => {
                shown.state.clone_from(state);
            }
            _ => {
                let new = |(level, state): (&Level, &State)| Showing {
                    level: level.clone(),
                    state: state.clone(),
                    outfit,
                };
                *showing = playing.map(new);
            }
        }
    }

    pub fn showing(&self) -> Option<Showing> {
        lock(&self.showing).clone()
    }
}
