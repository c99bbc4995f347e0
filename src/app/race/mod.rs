//! Races: what the games in one room share.
//!
//! Each racer's own game plays their level, and reports to the [`room`] under its lock. A room has
//! no thread and reads no clock: whoever looks at it gives it the time, so none of them can hold it
//! up. The screens are in `screens/race`.

pub mod course;
pub mod cup;
pub mod room;
pub mod sight;
pub mod venue;
