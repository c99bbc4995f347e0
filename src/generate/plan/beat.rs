//! One move of the player: a crossing, and the landing after it.

use crate::generate::dice::Dice;
use crate::generate::flight::Flight;
use crate::map::Tile;

/// How hard a move is, from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heat(pub i32);

impl Heat {
    const MOST: i32 = 10;

    /// The number that goes evenly from `cool` to `hot` as the heat rises.
    pub fn between(self, cool: i32, hot: i32) -> i32 {
        let heat = self.0.clamp(0, Heat::MOST);
        (cool * (Heat::MOST - heat) + hot * heat + Heat::MOST / 2).div_euclid(Heat::MOST)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Beat {
    pub crossing: Crossing,
    pub heat: Heat,
    /// The columns that are crossed.
    pub span: i32,
    /// How many times its motif comes in them: its crushers, its pens, its flyers and so on.
    pub repeats: i32,
    /// How many tiles higher the landing is than the floor before.
    pub rise: i32,
    /// What a miss ends in.
    pub below: Below,
    /// The columns of the landing.
    pub landing: i32,
    pub surface: Surface,
    pub foe: Option<Foe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// Straight up or down onto the next floor.
    Step,
    Slope,
    /// Over something that stands on the floor.
    Hurdle,
    Leap,
    Spring,
    /// On a lift, over a gap.
    Ferry,
    /// On a lift, up a cliff.
    Hoist,
    /// From wall to wall.
    Chimney,
    /// From ledge to ledge, up a cliff.
    Ladder,
    /// Down through islands, and under a wall.
    Trapdoor,
    /// Off a flyer.
    Bounce,
    Swim,
    Dash,
    /// Through a switch, and then the wall that it opens.
    Gate,
    /// Through a switch in the air, onto the blocks that it makes solid.
    Flip,
    /// Through a switch, and then over the bridge that it makes solid.
    Drawbridge,
    /// Off a spring, up a cliff.
    Vault,
    /// A dash over a gap that has no room for a jump.
    Duck,
    /// Up a slope and down another.
    Hill,
    /// Down a few terraces.
    Stairs,
    /// Through a hollow that is patrolled.
    Parade,
    /// Over a row of pens.
    Pens,
    /// Under a roof of crushers.
    Colonnade,
    /// From trench to trench, toward a turret.
    Trenches,
    /// Up steps that each have a turret in them.
    Battery,
    /// Along a floor with hurdles on it.
    Track,
    /// Along spans that crumble.
    Bridge,
    /// There, back and there again, through three storeys.
    Switchback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Below {
    /// A floor that can be climbed out from.
    Ditch,
    Pit,
    Spikes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Firm,
    Crumble,
    Ice,
    BeltWith,
    BeltAgainst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foe {
    Walker,
    Urchin,
    Crusher,
    Turret,
    Follower,
}

impl Foe {
    pub fn tile(self) -> Tile {
        match self {
            Foe::Walker => Tile::Walker,
            Foe::Urchin => Tile::Urchin,
            Foe::Crusher => Tile::Crusher,
            Foe::Turret => Tile::Turret,
            Foe::Follower => Tile::Follower,
        }
    }
}

/// The columns at the end of a floor that a spring takes up.
pub const SPRING_PAD: i32 = 2;
/// How far a bounce carries a player who runs on.
pub const FLYER_SPACING: i32 = 7;
/// From one floor to the next, with room for a whole jump between them.
pub const STOREY: i32 = 6;

impl Crossing {
    /// How many times its motif comes at `heat`, once it is known.
    pub fn repeats(self, heat: Heat, dice: &mut Dice) -> i32 {
        use Crossing::*;
        match self {
            Colonnade => heat.between(3, 5) + dice.roll(0..=1),
            Parade => heat.between(2, 4) + dice.roll(0..=1),
            Pens | Battery | Track | Bridge | Stairs | Trenches => {
                dice.roll(2..=heat.between(2, 3))
            }
            Bounce => dice.roll(heat.between(1, 2)..=heat.between(2, 3)),
            Swim => dice.roll(1..=heat.between(1, 3).min(2)),
            _ => 1,
        }
    }

    /// Whether it ends far above or below where it began.
    pub fn is_steep(self) -> bool {
        use Crossing::*;
        matches!(self, Hoist | Chimney | Ladder | Trapdoor | Vault | Battery | Switchback)
    }
}

impl Beat {
    /// A move that goes about `rise` tiles up, as far as that suits the crossing, and is followed
    /// by a run of `pulse` columns.
    pub fn new(
        (crossing, repeats): (Crossing, i32),
        heat: Heat,
        rise: i32,
        pulse: i32,
        dice: &mut Dice,
    ) -> Self {
        use Crossing::*;
        let rise = match crossing {
            Step | Slope if rise == 0 => dice.pick(&[-1, 1]),
            Step | Slope | Leap => rise.clamp(-3, 2 + i32::from(heat.0 >= 6)),
            Spring => (rise * 2).clamp(-2, 5),
            Vault => dice.roll(5..=6),
            Hoist => dice.roll(6..=8),
            Chimney => heat.between(7, 10) + dice.roll(0..=2),
            Ladder => dice.pick(&[6, 6, 9]),
            Trapdoor => dice.pick(&[-4, -7, -7]),
            Flip | Bounce | Dash => rise.clamp(-1, 1),
            Battery => 2 * repeats,
            Stairs => -2 * (repeats + 1),
            Switchback => 2 * STOREY * if rise < 0 { -1 } else { 1 },
            Hurdle | Ferry | Swim | Gate | Drawbridge | Duck | Hill | Parade | Pens | Colonnade
            | Trenches | Track | Bridge => 0,
        };
        let span = match crossing {
            Step => 0,
            Slope => rise.abs(),
            Hurdle => dice.roll(1..=heat.between(2, 3)),
            Leap | Flip => {
                let spare = (heat.between(5, 2) - dice.roll(0..=1)).max(2);
                (Flight::JUMP.reach(rise) - spare).max(2)
            }
            Spring => Flight::SPRING.reach(rise) - SPRING_PAD - heat.between(4, 1).max(rise / 2),
            Ferry => dice.roll(10..=12),
            Hoist => 3,
            Chimney => 3 + dice.roll(3..=4),
            Ladder | Gate => dice.roll(6..=8),
            Trapdoor => dice.roll(6..=8),
            Bounce => heat.between(10, 11) - rise.max(0) + (repeats - 1) * FLYER_SPACING,
            Swim => 4 + repeats * 8 + dice.roll(0..=3),
            Dash => heat.between(8, 10) - rise.max(0),
            Drawbridge => dice.roll(13..=16),
            Vault => 6,
            Duck => dice.roll(11..=12),
            Hill => dice.roll(10..=13),
            Stairs => repeats * dice.roll(3..=4),
            Parade => 7 + repeats * heat.between(4, 3) + dice.roll(0..=1),
            Pens => 1 + (2 * repeats - 1) * dice.roll(4..=4 + i32::from(repeats == 2)),
            Colonnade => 9 + (repeats - 1) * heat.between(3, 2),
            Trenches => 11 + repeats * dice.roll(5..=6),
            Battery => repeats * dice.roll(6..=7),
            Track => repeats * (heat.between(10, 8) + dice.roll(0..=1)),
            Bridge => repeats * dice.roll(8..=10),
            Switchback => dice.roll(20..=25),
        };
        let (below, surface, foe) = (Below::Pit, Surface::Firm, None);
        let mut beat =
            Beat { crossing, heat, span, repeats, rise, below, landing: 0, surface, foe };
        beat.landing = (beat.spare() + pulse).max(2);
        beat
    }

    /// By how many columns the flight is longer than it has to be.
    pub fn spare(&self) -> i32 {
        use Crossing::*;
        match self.crossing {
            Leap | Flip | Hurdle => Flight::JUMP.reach(self.rise) - self.span,
            Spring => Flight::SPRING.reach(self.rise) - SPRING_PAD - self.span + 1,
            Step | Bounce | Dash | Swim | Vault | Parade | Pens | Trenches | Battery | Bridge => 4,
            Ferry | Hoist | Chimney | Ladder | Trapdoor | Slope | Stairs | Colonnade => 3,
            Gate | Drawbridge | Duck | Hill | Track | Switchback => 2,
        }
    }

    /// Whether there is nothing to stand on between the floor before and the landing.
    pub fn is_over_a_gap(&self) -> bool {
        use Crossing::*;
        matches!(self.crossing, Leap | Spring | Ferry | Bounce | Dash | Flip)
    }

    /// Whether the crossing itself has a place for `foe`. Any other waits on the landing.
    pub fn houses(&self, foe: Foe) -> bool {
        use {Crossing::*, Foe::*};
        matches!(
            (self.crossing, foe),
            (Parade | Pens | Switchback, Walker | Urchin)
                | (Hill, Walker)
                | (Swim, Urchin)
                | (Colonnade | Switchback, Crusher)
                | (Trenches | Battery, Turret)
        )
    }

    /// Gives it `foe`, and makes room for that.
    pub fn guard(&mut self, foe: Foe) {
        let room = match foe {
            _ if self.houses(foe) => 0,
            Foe::Walker => self.heat.between(8, 6),
            Foe::Urchin => self.heat.between(10, 8),
            Foe::Crusher => self.spare() + self.heat.between(3, 6),
            Foe::Turret => self.heat.between(7, 5),
            Foe::Follower => 0,
        };
        (self.foe, self.landing) = (Some(foe), self.landing.max(room));
    }

    pub fn columns(&self) -> i32 {
        self.span + self.landing
    }
}
