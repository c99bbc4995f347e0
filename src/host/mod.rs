//! What does the I/O: the local terminal and the SSH server, around one shared loop.

pub mod cast;
pub mod local;
mod reload;
#[cfg(feature = "ssh")]
pub mod server;
mod session;
#[cfg(feature = "ssh")]
pub mod ssh;
mod tty;

pub use reload::Watcher;
