//! Levels that players publish for each other, and their drafts.
//!
//! A [`Member`] is one visitor's way to them, and the one place that says who may do what. The
//! game's [`requests`] and a client's commands both go through it. No map is read on a game's
//! thread: one that is sent is [`checked`](check) on a thread of its own.

mod check;
mod drafts;
mod member;
mod plays;
mod refusal;
mod requests;
mod shared;

pub use check::FILE_NAME;
pub use drafts::keep_drafts;
pub use member::{Member, Submission};
pub use plays::PlayCounter;
pub use refusal::Refusal;
pub use requests::answer;
pub use shared::{Community, Publishing};
