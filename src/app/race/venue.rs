//! All the rooms of one server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use super::cup::Cup;
use super::room::{MOST_RACERS, Room, Wake};
use super::sight::RacerId;
use crate::app::lock::lock;
use crate::app::messages::{LONGEST_NAME, plain_name};
use crate::app::presence::Presences;
use crate::view::Outfit;

const MOST_ROOMS: usize = 100;
/// The room of whoever names none. When it is full there is an `open-2`, and so on.
const OPEN: &str = "open";

/// Where the games of one server meet. A room lasts as long as anybody has a seat in it.
#[derive(Default)]
pub struct Venue {
    pub(crate) presences: Presences,
    rooms: Mutex<HashMap<Arc<str>, Weak<Mutex<Room>>>>,
}

/// What one player's game needs in order to race.
#[derive(Clone)]
pub struct Entrant {
    /// The same for every game on the server.
    pub venue: Arc<Venue>,
    /// Has the host send this game [`Notice::Computed`](crate::app::Notice::Computed).
    pub wake: Wake,
    /// How a friend reaches the server, such as `ssh -t -p 2222 example.org`.
    pub invitation: Arc<str>,
    /// What this game's choices of level follow from. Nobody should be able to guess it.
    pub seed: u64,
}

/// A racer's place in a room, until it is dropped.
pub struct Seat {
    pub id: RacerId,
    room: Arc<Mutex<Room>>,
}

impl Venue {
    /// How many are in the room that [`Entrant::join`] gives for no name.
    pub(crate) fn open_head_count(&self) -> usize {
        let rooms = lock(&self.rooms);
        let count = |name| Some(lock(&*rooms.get(&name)?.upgrade()?).head_count());
        open_names().map(|name| count(name).unwrap_or(0)).find(|&it| it < MOST_RACERS).unwrap_or(0)
    }
}

impl Entrant {
    /// Takes a seat in the room called `wanted`, or an open one. A new room starts with `cup`.
    pub(crate) fn join(
        &self,
        wanted: Option<&str>,
        (name, outfit): (Arc<str>, Outfit),
        cup: Cup,
    ) -> Result<Seat, String> {
        let mut rooms = lock(&self.venue.rooms);
        rooms.retain(|_, room| room.strong_count() > 0);
        let has_space = |name: &Arc<str>| {
            let room = rooms.get(name).and_then(Weak::upgrade);
            room.is_none_or(|room| lock(&room).head_count() < MOST_RACERS)
        };
        let wanted: Arc<str> = match wanted.map(room_name) {
            Some(wanted) if wanted != OPEN => wanted.into(),
            _ => open_names().find(has_space).expect("there is no end to them"),
        };
        if !has_space(&wanted) {
            return Err(format!("The room {wanted} is full, with {MOST_RACERS} in it."));
        }
        let room = match rooms.get(&wanted).and_then(Weak::upgrade) {
            Some(room) => room,
            None if rooms.len() >= MOST_ROOMS => {
                return Err(format!(
                    "The server has its limit of {MOST_ROOMS} rooms. Try again later."
                ));
            }
            None => Arc::new(Mutex::new(Room::new(wanted.clone(), cup))),
        };
        rooms.insert(wanted, Arc::downgrade(&room));
        let id = lock(&room).enter(name, outfit, self.wake.clone());
        Ok(Seat { id, room })
    }
}

impl Seat {
    pub fn room(&self) -> MutexGuard<'_, Room> {
        lock(&self.room)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.room().leave(self.id);
    }
}

/// Whether one who asks for `wanted` may mean the room called `name`. With no name, any will do.
pub fn is_room_for(wanted: Option<&str>, name: &str) -> bool {
    match wanted.map(room_name) {
        Some(wanted) if wanted == OPEN => open_names().take(MOST_ROOMS).any(|open| *open == *name),
        wanted => wanted.is_none_or(|wanted| wanted == name),
    }
}

/// A name is told to friends aloud, so its case does not count.
fn room_name(wanted: &str) -> String {
    plain_name(wanted, LONGEST_NAME).unwrap_or_else(|| OPEN.to_owned()).to_lowercase()
}

fn open_names() -> impl Iterator<Item = Arc<str>> {
    std::iter::once(OPEN.into()).chain((2..).map(|number| format!("{OPEN}-{number}").into()))
}
