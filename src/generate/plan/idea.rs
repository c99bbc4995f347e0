//! What a level can be about.

use super::beat::Crossing;
use crate::generate::dice::Dice;
use crate::generate::options::Difficulty;
use crate::map::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Dash,
    Chimneys,
    Water,
    Switches,
    Flyers,
    Urchins,
    Crushers,
    Turrets,
    Followers,
    Ice,
    Crumble,
    Springs,
    Belts,
    Lifts,
    Walkers,
    Leaps,
    Spikes,
}

/// The part of a move that an idea is about. A level has at most one idea of each, so that one
/// move can hold them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// How the player gets across.
    Way,
    /// Who waits on the other side.
    Foe,
    /// What the ground is like.
    Ground,
}

impl Idea {
    pub fn aspect(self) -> Aspect {
        use Idea::*;
        match self {
            Leaps | Springs | Lifts | Chimneys | Flyers | Water | Switches | Dash => Aspect::Way,
            Walkers | Urchins | Crushers | Turrets | Followers => Aspect::Foe,
            Spikes | Crumble | Ice | Belts => Aspect::Ground,
        }
    }

    /// Two or three ideas that suit `theme` and each other, in the order that they are met.
    pub fn choose(
        count: usize,
        theme: Theme,
        difficulty: Difficulty,
        dice: &mut Dice,
    ) -> Vec<Idea> {
        let mut ideas: Vec<Idea> = Vec::new();
        let suits = |idea: &&Idea| idea.easiest() <= difficulty.get();
        let mut pool: Vec<Idea> = Idea::of(theme).iter().filter(suits).copied().collect();
        while ideas.len() < count && !pool.is_empty() {
            let idea = dice.pick(&pool);
            pool.retain(|&it| it.aspect() != idea.aspect() && !it.spoils(idea) && !idea.spoils(it));
            ideas.push(idea);
        }
        ideas
    }

    /// The ideas of a theme. Those that stand twice are its own.
    fn of(theme: Theme) -> &'static [Idea] {
        use Idea::*;
        match theme {
            Theme::Meadow => &[
                Springs, Springs, Lifts, Flyers, Water, Leaps, Walkers, Walkers, Urchins, Spikes,
                Crumble,
            ],
            Theme::Dunes => &[
                Leaps, Springs, Dash, Lifts, Crushers, Crushers, Followers, Walkers, Turrets,
                Spikes, Spikes, Crumble,
            ],
            Theme::Cavern => &[
                Chimneys, Chimneys, Lifts, Flyers, Switches, Leaps, Walkers, Crushers, Followers,
                Urchins, Crumble, Crumble, Spikes,
            ],
            Theme::Summit => &[
                Leaps, Leaps, Springs, Flyers, Dash, Chimneys, Walkers, Followers, Urchins, Ice,
                Ice, Crumble,
            ],
            Theme::Reef => &[
                Water, Water, Water, Flyers, Springs, Lifts, Urchins, Urchins, Walkers, Turrets,
                Spikes, Crumble,
            ],
            Theme::Works => &[
                Switches, Switches, Lifts, Lifts, Dash, Springs, Turrets, Turrets, Crushers,
                Walkers, Belts, Belts, Spikes,
            ],
        }
    }

    /// The crossings that can show it, those that can develop it, and those that give it a twist.
    pub fn motifs(self) -> [&'static [Crossing]; 3] {
        use Crossing::*;
        match self {
            Idea::Leaps => [&[Leap], &[Leap], &[Leap]],
            Idea::Springs => [&[Vault, Spring], &[Spring, Spring, Vault], &[Spring]],
            Idea::Lifts => [&[Ferry], &[Hoist], &[Ferry]],
            Idea::Chimneys => [&[Chimney], &[Chimney], &[Chimney]],
            Idea::Flyers => [&[Bounce], &[Bounce], &[Bounce]],
            Idea::Water => [&[Swim], &[Swim], &[Swim]],
            Idea::Switches => [&[Gate], &[Drawbridge, Flip], &[Flip]],
            Idea::Dash => [&[Dash], &[Duck, Dash], &[Dash]],
            Idea::Walkers => [&[Parade, Hill], &[Parade, Pens, Leap], &[Leap]],
            Idea::Urchins => [&[Parade], &[Pens, Pens, Leap], &[Leap]],
            Idea::Crushers => [&[Colonnade], &[Colonnade], &[Leap]],
            Idea::Turrets => [&[Trenches], &[Battery, Battery, Leap], &[Leap]],
            Idea::Followers => [&[Hill, Step], &[Track, Leap], &[Leap]],
            Idea::Spikes => [&[Leap, Track], &[Track, Hurdle, Leap], &[Leap]],
            Idea::Crumble => [&[Bridge], &[Bridge, Leap], &[Leap]],
            Idea::Ice | Idea::Belts => [&[Track], &[Track, Leap], &[Leap]],
        }
    }

    /// Whether a sign tells of it in a level of `difficulty`.
    pub fn is_taught(self, difficulty: Difficulty) -> bool {
        self == Idea::Dash || difficulty.get() <= self.easiest() + 1
    }

    /// The lowest difficulty that has it.
    fn easiest(self) -> u8 {
        use Idea::*;
        match self {
            Followers => 3,
            Chimneys | Flyers | Dash | Turrets | Urchins => 2,
            _ => 1,
        }
    }

    /// Whether it leaves no time for `other`.
    fn spoils(self, other: Idea) -> bool {
        use Idea::*;
        matches!(
            (self, other),
            (Followers, Lifts | Water | Chimneys | Flyers)
                | (Crumble, Lifts | Flyers | Switches | Turrets)
                | (Belts | Ice, Flyers)
                | (Spikes, Water)
        )
    }
}
