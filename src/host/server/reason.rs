//! Why a client is refused or sent away, as both it and the log are told.

use std::time::Duration;

use super::command::USAGE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("the server is full, with {0} playing; try again later")]
    Full(usize),
    #[error("the server has too many connections; try again later")]
    Busy,
    #[error("too many connections from this address; the limit is {0}")]
    Crowded(usize),
    #[error("the server is private, and was shown no key that it knows")]
    Private,
    #[error("the client showed no key that can be used, and did not ask to be a guest")]
    NoLogin,
    #[error("no game was started within {} of connecting", spell(*.0))]
    Late(Duration),
    #[error("the game needs a terminal; connect with ssh -t")]
    NoTerminal,
    #[error("this server runs a game and no commands but its own: {USAGE}")]
    Command,
    #[error("this server runs a game, and has no sftp or other subsystem")]
    Subsystem,
    #[error("this server runs a game, and forwards nothing")]
    Forwarding,
    #[error("a connection carries one game; make another")]
    SecondChannel,
    #[error("no key was pressed for {}", spell(*.0))]
    Idle(Duration),
    #[error("the terminal has not answered for {}", spell(*.0))]
    Stalled(Duration),
    #[error("the game has gone on in a newer connection")]
    Replaced,
    #[error("input came faster than anyone can type")]
    Flood,
    #[error("the server is shutting down")]
    Closing,
    #[error("the game has crashed; results from before are safe")]
    Crashed,
}

fn spell(time: Duration) -> String {
    match time.as_secs() {
        1 => "1 second".to_owned(),
        seconds if seconds > 60 && seconds % 60 == 0 => format!("{} minutes", seconds / 60),
        seconds => format!("{seconds} seconds"),
    }
}
