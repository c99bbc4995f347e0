//! What a tick reports.

use super::things::Kind;

/// What happened during one tick, for effects and for controls. The rules never read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Events {
    /// The player jumped from the ground.
    pub jumped: bool,
    /// The player jumped from a wall.
    pub wall_jumped: bool,
    /// The player came to stand on something.
    pub landed: bool,
    /// A spring threw the player.
    pub sprung: bool,
    /// The player took a coin.
    pub collected: bool,
    /// The player stomped a baddy.
    pub stomped: bool,
    /// The player touched a new checkpoint.
    pub checkpoint: bool,
    /// The player took a key, a gem, boots or a shield.
    pub took: Option<Kind>,
    /// The player began a dash.
    pub dashed: bool,
    /// The player made a stroke in water.
    pub stroked: bool,
    /// The player went into water, or came out.
    pub splashed: bool,
    /// The player opened some locks.
    pub unlocked: bool,
    /// The player threw a switch.
    pub switched: bool,
    /// The player entered a hidden room for the first time.
    pub unveiled: bool,
    /// The shield took a hit.
    pub shield_broke: bool,
    /// The boss took a hit.
    pub boss_hit: bool,
    /// That hit was the last.
    pub boss_beaten: bool,
    /// The player died.
    pub died: bool,
    /// The player came back after a death.
    pub respawned: bool,
    /// The player reached the goal.
    pub won: bool,
}
