//! What the rest of the server tells one player's game.

use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;

use crate::app::Notice;

/// Where a game's news is sent. It needs no bound, since no kind of news can pile up.
pub type Mailbox = UnboundedSender<News>;

pub enum News {
    /// It is not sent again until the roster has been read.
    RosterChanged,
    /// It comes a few times a second at most.
    LevelsChanged,
    /// It is not sent again until the room has been looked at.
    RoomChanged,
    /// The same key has connected again, and waits until this is dropped to look for a parked game.
    Claim(oneshot::Sender<()>),
    Closing,
    /// The answer to something that the game asked for.
    Answer(Notice),
}
