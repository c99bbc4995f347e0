//! What all the players of one server have in common.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;

use super::account::Account;
use super::community::{Community, Member, Publishing};
use super::levels::{LevelList, MapFolder};
use super::limits::Limits;
use super::lobby::Lobby;
use super::log::Log;
use super::parking::{Parked, Parking};
use super::visitor::Visitor;
use crate::app::{Environment, Level, Venue};
use crate::store::{CommunityJob, CommunityReply, Job, PlayerId, Query, Reply, Store, Unsaved};
use crate::view::Depth;

/// What a server is to offer.
pub struct Config {
    /// What the list of levels has.
    pub levels: Vec<Level>,
    /// Where changes to that come from.
    pub maps: Option<MapFolder>,
    /// Where the database is kept.
    pub folder: PathBuf,
    /// How much a client may take.
    pub limits: Limits,
    /// Who may publish.
    pub publishing: Publishing,
    /// What overrides a client's colours.
    pub forced_depth: ForcedDepth,
}

/// The colours to force on a client's terminal, if any.
pub type ForcedDepth = Box<dyn Fn(&Environment) -> Option<Depth> + Send + Sync>;

/// The levels, the store and the players. It has no connections of its own.
pub struct Server {
    pub(crate) limits: Limits,
    pub(crate) log: Log,
    pub(super) levels: LevelList,
    pub(super) forced_depth: ForcedDepth,
    pub(super) lobby: Lobby,
    pub(super) store: Store,
    pub(super) venue: Arc<Venue>,
    pub(super) parking: Parking<Parked>,
    community: Arc<Community>,
}

impl Server {
    /// Opens the store.
    pub(crate) fn start(config: Config, log: Log) -> anyhow::Result<Server> {
        let Config { levels, maps, folder, limits, publishing, forced_depth } = config;
        let store = Store::open_with_limit(folder, limits.data_bytes);
        let community = Arc::new(Community::new(publishing)?);
        // The host should hear of a damaged database now, and not when a player first needs it.
        let told = log.clone();
        store.load_profile(&PlayerId::Local, move |loaded| {
            _ = loaded.inspect_err(|error| told.store_failed(error))
        });
        let (noted, count) = (community.clone(), CommunityJob::Browse(Query::default()));
        store.submit(&PlayerId::Local, "", Job::Community(count), move |answer| {
            if matches!(answer, Ok(Reply::Community(CommunityReply::Page(page))) if page.total > 0)
            {
                noted.note_old_levels();
            }
        });
        store.flush();
        ensure!(
            !levels.is_empty() || maps.is_some() || community.is_open(),
            "there is nothing to play; with --no-campaign, give --maps or --allow-publish"
        );
        let (lobby, parking) = (Lobby::new(limits.players), Parking::new(limits.players));
        Ok(Server {
            limits,
            log,
            levels: LevelList::new(levels, maps)?,
            forced_depth,
            lobby,
            store,
            venue: Arc::default(),
            parking,
            community,
        })
    }

    /// The way of `visitor` to the store, and to published levels.
    pub(super) fn member(&self, visitor: &Visitor, address: SocketAddr) -> Member {
        let account = Account::new(visitor.clone(), self.store.clone(), self.log.clone());
        Member { community: self.community.clone(), account, address }
    }

    /// Does the work that belongs to no one player. This never ends.
    pub(crate) async fn run(&self) {
        let announce_levels = async {
            let mut levels = self.levels.subscribe();
            while levels.changed().await.is_ok() {
                self.lobby.announce_new_levels();
            }
        };
        tokio::join!(self.lobby.announce_changes(), announce_levels);
    }

    /// Ends every game. It returns once their players can be told whether they have been saved.
    pub(crate) fn close(&self) {
        self.lobby.close();
        self.store.flush();
    }

    /// Makes the last saves, once the games have ended. Gives whether none was lost.
    pub(crate) fn finish(&self) -> bool {
        let unsaved = self.store.flush();
        if let Some(Unsaved { count, error }) = &unsaved {
            let saves = if *count == 1 { "save was" } else { "saves were" };
            self.log.line(format_args!("error: {count} {saves} lost: {}", error.explanation()));
        }
        self.log.line(format_args!("stopped"));
        self.log.flush();
        unsaved.is_none()
    }
}
