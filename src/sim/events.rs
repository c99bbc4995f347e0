//! What a tick reports.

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
    /// The player died.
    pub died: bool,
    /// The player came back after a death.
    pub respawned: bool,
    /// The player reached the goal.
    pub won: bool,
}
