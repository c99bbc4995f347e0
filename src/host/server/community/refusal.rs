//! Why something about published levels or drafts was not done.

use std::time::Duration;

use crate::app::{LONGEST_DRAFT_NAME, MOST_MAP_BYTES};
use crate::map::{LoadError, Place};
use crate::store::{Denial, StoreError};

/// What there is to say of one place in a map.
pub type Remark = (Place, String);

/// It displays as one line for the player.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this server takes no levels; its host can start it with --allow-publish")]
    NotAllowed,
    #[error("guests cannot do that; connect with an SSH key")]
    Guest,
    #[error("only the keys in the server's --admin-keys can do that")]
    NotAdmin,
    #[error("the map is larger than this server's limit of {} KiB", MOST_MAP_BYTES >> 10)]
    TooManyBytes,
    #[error("the map has {count} {what}, and this server's limit is {most}")]
    TooMany { what: &'static str, count: usize, most: usize },
    #[error("a draft's name must have 1 to {LONGEST_DRAFT_NAME} printable characters")]
    DraftName,
    #[error("an address may send {most} levels an hour; try again in {} min", .wait.as_secs() / 60 + 1)]
    TooOften { most: u32, wait: Duration },
    #[error("the server is busy checking other levels; try again in a minute")]
    Busy,
    #[error("{}", .0.lines().first().map_or("", String::as_str))]
    Invalid(LoadError),
    #[error("impossible: the goal is out of reach")]
    Impossible { remarks: Vec<Remark> },
    #[error("unknown: no route to the goal was found; finish it yourself, and then publish")]
    Unknown { remarks: Vec<Remark>, title: String },
    #[error("the server failed on this map")]
    Crashed,
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error(transparent)]
    Store(#[from] StoreError),
}
