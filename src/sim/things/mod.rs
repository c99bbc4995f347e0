//! Things: one file a kind, and where each thing is at a given moment.

mod baddies;
mod checkpoint;
mod coin;
mod crusher;
mod description;
mod door;
mod follower;
mod lift;
mod patrol;
mod placed;
mod shuttle;
mod spikes;
mod spring;
mod thing;
mod walker;

pub(crate) use baddies::Baddies;
pub(crate) use description::{Access, Description, Path, Scene, Touch};
pub(super) use lift::{lifts_in, lifts_within_reach};
pub(super) use placed::fixtures_in;
pub(crate) use placed::{all_paths, moving_paths_near};
pub use thing::{Kind, Mood, Thing};

impl Kind {
    #[inline]
    pub(crate) const fn description(self) -> &'static Description {
        match self {
            Kind::Door => &door::DESCRIPTION,
            Kind::Coin => &coin::DESCRIPTION,
            Kind::Spikes => &spikes::DESCRIPTION,
            Kind::Spring => &spring::DESCRIPTION,
            Kind::Checkpoint => &checkpoint::DESCRIPTION,
            Kind::LiftH | Kind::LiftV => &lift::DESCRIPTION,
            Kind::Walker => &walker::DESCRIPTION,
            Kind::Follower => &follower::DESCRIPTION,
            Kind::Crusher => &crusher::DESCRIPTION,
        }
    }

    /// Whether touching one can kill.
    pub fn is_deadly(self) -> bool {
        matches!(self.description().touch, Touch::Kills | Touch::KillsUnlessStomped)
    }

    /// Whether it can kill, and moves.
    pub fn is_baddy(self) -> bool {
        self.is_deadly() && self != Kind::Spikes
    }

    /// Whether it is a floor that carries the player.
    pub fn is_lift(self) -> bool {
        self.description().access == Access::Floor
    }
}
