//! What does the I/O: the local terminal and the SSH server, around one shared loop.

pub mod cast;
pub mod desk;
pub mod destination;
mod digest;
pub mod local;
mod pool;
mod recorder;
mod reload;
#[cfg(feature = "ssh")]
pub mod server;
mod session;
#[cfg(feature = "ssh")]
pub mod ssh;
mod tty;
mod version;

pub use recorder::Recorder;
pub use reload::Watcher;
#[cfg(feature = "ssh")]
pub use version::Version;
