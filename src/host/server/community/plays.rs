//! Counts a player's goes at published levels, from what their game is seen to do.

use std::collections::HashMap;

use crate::app::{Level, LevelId};
use crate::sim::{State, Ticks};
use crate::store::{CommunityJob, PublishedId};

/// A level counts once in one connection, however often it is restarted, left or won.
#[derive(Default)]
pub struct PlayCounter {
    /// Whether each level that has been counted has been won.
    counted: HashMap<PublishedId, bool>,
}

impl PlayCounter {
    /// What to count, now that the player's game of `level` stands at `state`.
    pub fn observe(&mut self, level: &Level, state: &State) -> Option<CommunityJob> {
        let &LevelId::Published(id) = level.id() else { return None };
        match self.counted.get(&id) {
            None if state.tick > Ticks::ZERO => {
                self.counted.insert(id, false);
                Some(CommunityJob::CountPlay(id))
            }
            Some(false) if state.is_won() => {
                self.counted.insert(id, true);
                Some(CommunityJob::CountClear(id))
            }
            _ => None,
        }
    }
}
