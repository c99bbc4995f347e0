//! Plain keys: works out the buttons that a player means when their terminal reports no releases.
//!
//! Such a terminal sends a held key again and again, and stops for good when another is pressed.
//! So after a jump nothing tells whether the direction is still held, and the game has to guess.
//! Each guess is first rehearsed with the real rules, so it knows every danger that they have.
//!
//! There is no clock or terminal here: the game and the search for playable routes share it.

mod climb;
mod intent;
mod island;
mod keys;
mod rehearsal;
mod rhythm;
mod run_on;

pub use island::IslandDrop;
pub use keys::PlainKeys;
pub use rhythm::QUICK;
