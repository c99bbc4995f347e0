//! One move of the player: a crossing, and the landing after it.

use crate::generate::dice::Dice;
use crate::generate::flight::Flight;
use crate::sim::Ticks;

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

/// The columns at the end of a floor that a spring takes up.
pub const SPRING_PAD: i32 = 2;

impl Beat {
    /// A move that goes about `rise` tiles up, as far as that suits the crossing, and is followed
    /// by a run of `pulse` columns.
    pub fn new(crossing: Crossing, heat: Heat, rise: i32, pulse: i32, dice: &mut Dice) -> Self {
        use Crossing::*;
        let rise = match crossing {
            Step | Slope if rise == 0 => dice.pick(&[-1, 1]),
            Step | Slope | Leap => rise.clamp(-3, 2 + i32::from(heat.0 >= 6)),
            Spring => (rise * 2).clamp(-2, 5),
            Hoist => dice.roll(6..=8),
            Chimney => heat.between(7, 10) + dice.roll(0..=2),
            Ladder => dice.pick(&[6, 6, 9]),
            Trapdoor => dice.pick(&[-4, -7, -7]),
            Flip | Bounce | Dash => rise.clamp(-1, 1),
            Hurdle | Ferry | Swim | Gate => 0,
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
            Ladder => dice.roll(6..=8),
            Trapdoor => dice.roll(5..=7),
            Bounce => heat.between(10, 12) - rise.max(0),
            Swim => heat.between(9, 16) + dice.roll(0..=3),
            Dash => heat.between(8, 10) - rise.max(0),
            Gate => dice.roll(6..=7),
        };
        let (below, surface) = (Below::Pit, Surface::Firm);
        let mut beat = Beat { crossing, heat, span, rise, below, landing: 0, surface, foe: None };
        beat.landing = (beat.spare() + pulse).max(2);
        beat
    }

    /// By how many columns the flight is longer than it has to be.
    pub fn spare(&self) -> i32 {
        use Crossing::*;
        match self.crossing {
            Leap | Flip | Hurdle => Flight::JUMP.reach(self.rise) - self.span,
            Spring => Flight::SPRING.reach(self.rise) - SPRING_PAD - self.span + 1,
            Step | Bounce | Dash | Swim => 4,
            Ferry | Hoist | Chimney | Ladder | Trapdoor | Slope => 3,
            Gate => 2,
        }
    }

    /// Whether there is nothing to stand on between the floor before and the landing.
    pub fn is_over_a_gap(&self) -> bool {
        use Crossing::*;
        matches!(self.crossing, Leap | Spring | Ferry | Bounce | Dash | Flip)
    }

    /// Puts `foe` on the landing, and makes room for it.
    pub fn guard(&mut self, foe: Foe) {
        let room = match foe {
            Foe::Walker => self.heat.between(8, 5),
            Foe::Urchin => self.heat.between(10, 7),
            Foe::Crusher => self.spare() + self.heat.between(3, 6),
            Foe::Turret => self.heat.between(7, 5),
            Foe::Follower => 0,
        };
        (self.foe, self.landing) = (Some(foe), self.landing.max(room));
    }

    pub fn columns(&self) -> i32 {
        self.span + self.landing
    }

    /// About how much longer it takes on plain keys than running as far would.
    pub fn delay(&self) -> Ticks {
        use Crossing::*;
        let crossing = match self.crossing {
            Ferry => 130,
            Hoist => 220,
            Chimney => 30 + 14 * self.rise,
            Ladder => 16 * self.rise,
            Trapdoor => 30 - 14 * self.rise,
            Swim => 10 * self.span,
            Bounce => 40,
            Step | Hurdle | Leap | Flip | Dash => 8,
            Spring | Slope | Gate => 4,
        };
        let foe = if self.foe.is_some() { 14 } else { 0 };
        let surface = if self.surface == Surface::BeltAgainst { 4 * self.landing } else { 0 };
        Ticks((crossing + foe + surface) as u32)
    }
}
