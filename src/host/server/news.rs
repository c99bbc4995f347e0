//! What the rest of the server tells one player's game.

use tokio::sync::mpsc::UnboundedSender;

use crate::app::Notice;

/// Where a game's news is sent. It needs no bound, since no kind of news can pile up.
pub type Mailbox = UnboundedSender<News>;

pub enum News {
    /// It is not sent again until the roster has been read.
    RosterChanged,
    /// It comes a few times a second at most.
    LevelsChanged,
    Closing,
    /// The answer to something that the game asked for.
    Answer(Notice),
}
