//! Who is on the server, and in which level.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{Notify, oneshot};

use super::news::{Mailbox, News};
use super::reason::Reason;
use super::room::{Room, Visit};
use super::visitor::Visitor;
use crate::app::lock;
use crate::app::{Level, LevelId, Online};
use crate::map::Fingerprint;

/// How many players are named to each of the others.
const NAMED: usize = 5;
/// However many come and go, the others hear of it no more often than this.
const ANNOUNCEMENT_INTERVAL: Duration = Duration::from_millis(500);

/// A little longer than a terminal has to answer before its connection is taken to have dropped.
const CLAIMING_TIME: Duration = Duration::from_secs(5);

pub struct Lobby {
    roster: Mutex<Roster>,
    changed: Notify,
    most_players: usize,
    /// One for each level that somebody is in.
    rooms: Mutex<HashMap<RoomKey, Weak<Room>>>,
}

/// Those who began a level before its file was edited are on another map than those who came after.
type RoomKey = (LevelId, Fingerprint);

/// A player's place in the lobby, until it is dropped.
pub struct Seat<'a> {
    lobby: &'a Lobby,
    number: u64,
    name: Arc<str>,
    visit: Option<(RoomKey, Visit)>,
}

#[derive(Default)]
struct Roster {
    /// By seat, which is the order that they came in.
    members: BTreeMap<u64, Member>,
    seats_given: u64,
    is_closed: bool,
}

struct Member {
    visitor: Visitor,
    name: Arc<str>,
    /// The title of the level that they are in.
    level: Option<Arc<str>>,
    news: Mailbox,
    /// Whether they have read the roster since they were last told to.
    has_read: bool,
}

impl Lobby {
    pub fn new(most_players: usize) -> Self {
        let rooms = Mutex::default();
        Lobby { roster: Mutex::default(), changed: Notify::new(), most_players, rooms }
    }

    pub fn join(&self, visitor: &Visitor, news: Mailbox) -> Result<Seat<'_>, Reason> {
        let mut roster = lock(&self.roster);
        if roster.is_closed {
            return Err(Reason::Closing);
        } else if roster.members.len() >= self.most_players {
            return Err(Reason::Full(self.most_players));
        }
        let others = roster.members.values().map(|member| &member.visitor);
        let name: Arc<str> = visitor.name_among(others).into();
        roster.seats_given += 1;
        let (number, visitor) = (roster.seats_given, visitor.clone());
        let member = Member { visitor, name: name.clone(), level: None, news, has_read: false };
        roster.members.insert(number, member);
        self.changed.notify_one();
        Ok(Seat { lobby: self, number, name, visit: None })
    }

    /// Tells everyone whenever the roster has changed. This never ends.
    pub async fn announce_changes(&self) {
        loop {
            self.changed.notified().await;
            for member in lock(&self.roster).members.values_mut() {
                if std::mem::take(&mut member.has_read) {
                    _ = member.news.send(News::RosterChanged);
                }
            }
            tokio::time::sleep(ANNOUNCEMENT_INTERVAL).await;
        }
    }

    /// The room of the level `id`, which lasts as long as anybody is in it.
    fn room(&self, id: &RoomKey) -> Arc<Room> {
        let mut rooms = lock(&self.rooms);
        rooms.get(id).and_then(Weak::upgrade).unwrap_or_else(|| {
            rooms.retain(|_, room| room.strong_count() > 0);
            let room = Arc::new(Room::new());
            rooms.insert(id.clone(), Arc::downgrade(&room));
            room
        })
    }

    pub fn announce_new_levels(&self) {
        let roster = lock(&self.roster);
        roster.members.values().for_each(|member| _ = member.news.send(News::LevelsChanged));
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.roster).is_closed
    }

    /// Tells everyone to leave, and lets nobody else join.
    pub fn close(&self) {
        let mut roster = lock(&self.roster);
        roster.is_closed = true;
        roster.members.values().for_each(|member| _ = member.news.send(News::Closing));
    }
}

impl Seat<'_> {
    /// What the others see this player as.
    pub fn name(&self) -> Arc<str> {
        self.name.clone()
    }

    /// Has this seat's news go to `mailbox` from now on.
    pub fn redirect(&self, mailbox: Mailbox) {
        self.member(&mut lock(&self.lobby.roster)).news = mailbox;
    }

    /// Waits while this key's other games find out whether their connections have dropped.
    pub async fn claim_games(&self) {
        let mut answers = Vec::new();
        let roster = &self.lobby.roster;
        let key = self.member(&mut lock(roster)).visitor.key.clone();
        for (_, other) in lock(roster).members.range(..self.number) {
            if key.is_some() && other.visitor.key == key {
                let (claim, answer) = oneshot::channel();
                _ = other.news.send(News::Claim(claim));
                answers.push(answer);
            }
        }
        let all_answered = async {
            for answer in answers {
                _ = answer.await;
            }
        };
        _ = tokio::time::timeout(CLAIMING_TIME, all_answered).await;
    }

    /// Notes which level the player is in, if any, and gives their visit to its room.
    pub fn move_to(&mut self, level: Option<&Level>) -> Option<&Visit> {
        let id = level.map(|level| (level.id(), level.fingerprint()));
        if id != self.visit.as_ref().map(|((id, map), _)| (id, *map)) {
            let id = id.map(|(id, map)| (id.clone(), map));
            self.visit = id.map(|id| (id.clone(), self.lobby.room(&id).enter(self.name.clone())));
            self.member(&mut lock(&self.lobby.roster)).level = level.map(|it| it.title().into());
            self.lobby.changed.notify_one();
        }
        self.visit.as_ref().map(|(_, visit)| visit)
    }

    /// The other players. The latest to come are named.
    pub fn read_roster(&self) -> Online {
        let mut roster = lock(&self.lobby.roster);
        self.member(&mut roster).has_read = true;
        let others = roster.members.iter().rev().filter(|&(&number, _)| number != self.number);
        let some = others
            .take(NAMED)
            .map(|(_, other)| (other.name.clone(), other.level.clone()))
            .collect();
        Online { count: roster.members.len() - 1, some }
    }

    fn member<'r>(&self, roster: &'r mut Roster) -> &'r mut Member {
        roster.members.get_mut(&self.number).expect("each seat has a member")
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        lock(&self.lobby.roster).members.remove(&self.number);
        self.lobby.changed.notify_one();
    }
}
