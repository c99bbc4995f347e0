//! Things: one file a kind, and where each thing is at a given moment.

mod baddies;
mod boots;
mod boss;
mod bubble;
mod checkpoint;
mod coin;
mod crusher;
mod description;
mod door;
mod flyer;
mod follower;
mod gem;
mod key;
mod lift;
mod patrol;
mod placed;
mod rock;
mod shield;
mod shot;
mod shuttle;
mod sign;
mod spikes;
mod spring;
mod switch;
mod thing;
mod turret;
mod urchin;
mod walker;
mod wave;

pub(crate) use baddies::Baddies;
pub(super) use boss::Clash;
pub(crate) use boss::HITS as BOSS_HITS;
pub(crate) use description::{Access, Description, Item, Path, Scene, Touch};
pub(crate) use lift::lifts_in;
pub(super) use lift::lifts_within_reach;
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
            Kind::Key => &key::DESCRIPTION,
            Kind::Switch => &switch::DESCRIPTION,
            Kind::Boots => &boots::DESCRIPTION,
            Kind::Shield => &shield::DESCRIPTION,
            Kind::Gem => &gem::DESCRIPTION,
            Kind::Sign => &sign::DESCRIPTION,
            Kind::Urchin => &urchin::DESCRIPTION,
            Kind::Flyer => &flyer::DESCRIPTION,
            Kind::Turret => &turret::DESCRIPTION,
            Kind::Shot => &shot::DESCRIPTION,
            Kind::Boss => &boss::DESCRIPTION,
            Kind::Rock => &rock::DESCRIPTION,
            Kind::Wave => &wave::DESCRIPTION,
            Kind::Bubble => &bubble::DESCRIPTION,
        }
    }

    /// Whether touching one can kill.
    pub fn is_deadly(self) -> bool {
        matches!(self.description().touch, Touch::Kills | Touch::KillsUnlessStomped | Touch::Fights)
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

impl Thing {
    /// Whether touching it does anything just now. A stomped flyer and a rock that still hangs are
    /// only there to be seen.
    pub fn is_tangible(&self) -> bool {
        (self.kind.description().behaviour.is_tangible)(self)
    }
}
