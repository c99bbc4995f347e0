//! Keeps an author's levels for the editor, on a [`Shelf`] of files or of a server's drafts.
//!
//! Each level has its saved text, and may have a copy of work that was never saved. That copy names
//! the text that it was begun from, so a change from outside is still noticed after a crash.

mod encoding;
mod files;
mod opening;
mod shelf;
mod thread;
mod work;

pub use files::Files;
#[cfg(feature = "ssh")]
pub use shelf::{Edition, Shelf};
pub use thread::FileDesk;
pub use work::Desk;
