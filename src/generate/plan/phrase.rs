//! A run of moves with one rhythm, one outline and one look.

use super::beat::{Beat, Below, Crossing, Foe, Heat, SPRING_PAD, Surface};
use super::idea::{Aspect, Idea};
use crate::generate::dice::Dice;

/// How the runs between moves differ, in columns: even, swung, quickening, and in threes.
const RHYTHMS: [&[i32]; 5] = [&[0], &[0], &[-1, 2], &[2, 1, 0, 0, -1, -1], &[0, -1, 3]];

/// How much each move rises, on the way across: level, an arch, a dip, a seesaw and waves.
const LEVEL: [&[i32]; 6] =
    [&[0], &[1, 2, -1, -2], &[-1, -2, 2, 1], &[2, -2], &[0, 2, 0, -2], &[1, 1, -2]];
const RISING: [&[i32]; 4] = [&[2], &[1, 2], &[2, 0, 3], &[2, 2, -1]];
const FALLING: [&[i32]; 4] = [&[-2], &[-1, -3], &[-3, 0], &[-2, -3, 1]];

/// Which way a stretch of the level tends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Across,
    Up,
    Down,
}

/// What a phrase is for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brief<'a> {
    pub ideas: &'a [Idea],
    /// Whether its first move shows a new idea, where a mistake costs little.
    pub introduces: bool,
    pub heat: Heat,
    pub trend: Trend,
    /// The most that it may take up.
    pub columns: i32,
}

/// Moves that meet `brief`, from a floor that is `altitude` above the start.
pub(super) fn compose(brief: Brief, mut altitude: i32, dice: &mut Dice) -> Vec<Beat> {
    let outlines: &[&[i32]] = match brief.trend {
        Trend::Across => &LEVEL,
        Trend::Up => &RISING,
        Trend::Down => &FALLING,
    };
    let (rhythm, outline) = (dice.pick(&RHYTHMS), dice.pick(outlines));
    let filler = dice.pick(&[Crossing::Leap, Crossing::Leap, Crossing::Hurdle, Crossing::Step]);
    let (mut beats, mut left) = (Vec::<Beat>::new(), brief.columns);
    for (index, (&swing, &rise)) in rhythm.iter().cycle().zip(outline.iter().cycle()).enumerate() {
        let is_first_sight = brief.introduces && index == 0;
        let heat =
            Heat(if is_first_sight { brief.heat.0 / 3 } else { brief.heat.0 + index as i32 / 2 });
        let before = beats.last().map(|beat| beat.crossing);
        let rise = steered(rise, altitude, brief.trend);
        let pulse = (heat.between(3, 0) + swing).max(0);
        let wanted = crossing(brief, filler, index, before, altitude, dice);
        let fitting = [wanted, Crossing::Leap].into_iter().find_map(|crossing| {
            let mut beat = Beat::new(crossing, heat, rise, pulse, dice);
            dress(&mut beat, brief, index, dice);
            (beat.columns() <= left).then_some(beat)
        });
        let Some(beat) = fitting else { break };
        (left, altitude) = (left - beat.columns(), altitude + beat.rise);
        beats.push(beat);
    }
    // A spring needs firm ground under it, and the last landing leads on to a rest.
    for index in 0..beats.len() {
        let next = beats.get(index + 1).map(|next| next.crossing);
        let beat = &mut beats[index];
        let is_all_spring = next == Some(Crossing::Spring) && beat.landing <= SPRING_PAD;
        if is_all_spring {
            beat.surface = Surface::Firm;
        }
        if beat.crossing == Crossing::Flip && next == Some(Crossing::Spring) {
            beat.crossing = Crossing::Leap;
        }
    }
    beats
}

/// How far above or below the start a level may go.
pub(super) const HIGHEST: i32 = 28;

/// `rise`, or its opposite if the level has strayed too far that way.
fn steered(rise: i32, altitude: i32, trend: Trend) -> i32 {
    let band = if trend == Trend::Across { 6 } else { HIGHEST };
    match altitude {
        _ if altitude > band => -rise.abs().max(2),
        _ if altitude < -band => rise.abs().max(1),
        _ => rise,
    }
}

fn crossing(
    brief: Brief,
    filler: Crossing,
    index: usize,
    before: Option<Crossing>,
    altitude: i32,
    dice: &mut Dice,
) -> Crossing {
    use Crossing::*;
    let may_climb = altitude < if brief.trend == Trend::Up { HIGHEST - 8 } else { 5 };
    let has_climbed = matches!(before, Some(Hoist | Chimney | Ladder | Trapdoor));
    let idea = |aspect| brief.ideas.iter().copied().find(|idea| idea.aspect() == aspect);
    let is_alone = brief.ideas.len() == 1;
    match idea(Aspect::Way) {
        Some(Idea::Lifts) if may_climb && !has_climbed && index > 0 && !dice.one_in(3) => Hoist,
        // Two waits in a row are one too many.
        Some(Idea::Lifts) if before != Some(Ferry) || is_alone => Ferry,
        Some(Idea::Chimneys) if index == 0 && altitude < HIGHEST => Chimney,
        Some(Idea::Chimneys) if may_climb && !has_climbed => Chimney,
        Some(Idea::Water) if before != Some(Swim) || is_alone => Swim,
        Some(Idea::Switches) if index == 0 => Gate,
        Some(Idea::Switches) if is_alone || before != Some(Flip) => Flip,
        Some(Idea::Springs) if is_alone || index % 3 != 1 => Spring,
        Some(Idea::Flyers) if is_alone || index % 3 != 1 => Bounce,
        Some(Idea::Dash) if is_alone || index % 3 != 1 => Dash,
        _ if index == 1 && brief.trend == Trend::Up && may_climb && !has_climbed => Ladder,
        _ if index == 1 && brief.trend == Trend::Down && altitude > 8 - HIGHEST => Trapdoor,
        Some(_) if before != Some(Slope) && index > 0 && dice.one_in(4) => Slope,
        Some(_) => Leap,
        None if idea(Aspect::Ground).is_some() => match filler {
            Hurdle if brief.ideas.contains(&Idea::Spikes) && index % 2 == 1 => Hurdle,
            _ => Leap,
        },
        None if index == 0 && brief.introduces => Step,
        None if index % 2 == 1 => Leap,
        None => filler,
    }
}

/// Gives the beat at `index` what the other ideas ask for.
fn dress(beat: &mut Beat, brief: Brief, index: usize, dice: &mut Dice) {
    let is_first_sight = brief.introduces && index == 0;
    let is_gentle = is_first_sight || (brief.introduces && brief.heat.0 == 0 && index == 1);
    beat.below = match brief.ideas.contains(&Idea::Spikes) {
        true => Below::Spikes,
        false if is_gentle => Below::Ditch,
        false => Below::Pit,
    };
    if matches!(beat.crossing, Crossing::Flip | Crossing::Gate | Crossing::Slope) {
        beat.landing = beat.landing.max(3);
        return;
    }
    for idea in brief.ideas {
        match idea {
            Idea::Leaps if !is_first_sight => beat.landing = (beat.landing - 1).clamp(2, 5),
            Idea::Crumble => beat.surface = Surface::Crumble,
            Idea::Ice => (beat.surface, beat.landing) = (Surface::Ice, beat.landing + 1),
            Idea::Belts => {
                beat.surface = dice.pick(&[Surface::BeltWith, Surface::BeltAgainst]);
                beat.landing = beat.landing.max(5);
            }
            _ => {}
        }
    }
    let foe = brief.ideas.iter().find_map(|idea| match idea {
        Idea::Walkers => Some(Foe::Walker),
        Idea::Urchins => Some(Foe::Urchin),
        Idea::Crushers => Some(Foe::Crusher),
        Idea::Turrets => Some(Foe::Turret),
        Idea::Followers => Some(Foe::Follower).filter(|_| index % 3 == 1),
        _ => None,
    });
    // Among other ideas a foe takes every other landing, and nobody can patrol what crumbles.
    let has_turn = brief.ideas.len() == 1 || index.is_multiple_of(2) || foe == Some(Foe::Follower);
    match foe {
        Some(foe) if has_turn || (beat.heat.0 >= 7 && beat.surface != Surface::Crumble) => {
            if foe != Foe::Follower && beat.surface == Surface::Crumble {
                beat.surface = Surface::Firm;
            }
            beat.guard(foe);
        }
        _ => {}
    }
}
