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
    let sequence = sequence(brief, dice);
    let (mut beats, mut left) = (Vec::<Beat>::new(), brief.columns);
    for (index, (&swing, &rise)) in rhythm.iter().cycle().zip(outline.iter().cycle()).enumerate() {
        let is_first_sight = brief.introduces && index == 0;
        let heat =
            Heat(if is_first_sight { brief.heat.0 / 3 } else { brief.heat.0 + index as i32 / 2 });
        let wanted = sequence.opening.get(index).copied().unwrap_or_else(|| {
            sequence.refrain[(index - sequence.opening.len()) % sequence.refrain.len()]
        });
        let before = beats.last().map(|beat| beat.crossing);
        let wanted = suited(wanted, before, is_first_sight, brief.trend, altitude);
        let rise = match wanted {
            Crossing::Switchback if brief.trend == Trend::Down => -1,
            Crossing::Switchback => 1,
            _ => steered(rise, altitude, brief.trend),
        };
        let pulse = (heat.between(3, 0) + swing).max(0);
        let repeats = if is_first_sight { 1 } else { wanted.repeats(heat, dice) };
        let fewer = (repeats.min(2)..=repeats).rev().map(|repeats| (wanted, repeats));
        let fitting = fewer.chain([(Crossing::Leap, 1)]).find_map(|crossing| {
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

/// The crossings of a phrase: a few to open with, and then a few that come round and round.
struct Sequence {
    opening: Vec<Crossing>,
    refrain: Vec<Crossing>,
}

fn sequence(brief: Brief, dice: &mut Dice) -> Sequence {
    use Crossing::*;
    let mut motifs = |idea: &Idea| idea.motifs().map(|choices| dice.pick(choices));
    if brief.introduces {
        let [shown, developed, twist] = motifs(&brief.ideas[0]);
        let mut opening = vec![shown, developed];
        match brief.trend {
            Trend::Up if dice.one_in(2) => opening.insert(1, Ladder),
            Trend::Down if dice.one_in(2) => opening.insert(1, dice.pick(&[Trapdoor, Stairs])),
            _ => {}
        }
        return Sequence { opening, refrain: vec![twist] };
    }
    let of = |aspect| brief.ideas.iter().find(|idea| idea.aspect() == aspect);
    let [_, developed, way] = of(Aspect::Way).map_or([Leap; 3], &mut motifs);
    let set_piece = of(Aspect::Foe).or(of(Aspect::Ground)).map_or(Leap, |idea| motifs(idea)[1]);
    let link = dice.pick(&[way, Leap, Leap, Slope]);
    let has_time = !brief.ideas.contains(&Idea::Followers);
    let opening = match brief.trend {
        Trend::Up | Trend::Down if has_time && !dice.one_in(3) => vec![way, Switchback],
        _ => vec![developed, dice.pick(&[set_piece, set_piece, link])],
    };
    Sequence { opening, refrain: vec![way, way, link] }
}

/// `wanted`, or something else where that would be dull or would lead too far up or down.
fn suited(
    wanted: Crossing,
    before: Option<Crossing>,
    is_first_sight: bool,
    trend: Trend,
    altitude: i32,
) -> Crossing {
    use Crossing::*;
    let highest = if trend == Trend::Up { HIGHEST - 8 } else { 5 };
    let is_tiring = before.is_some_and(Crossing::is_steep) && wanted.is_steep();
    match wanted {
        Switchback if altitude.abs() < HIGHEST => wanted,
        Trapdoor | Stairs if altitude > 8 - HIGHEST => wanted,
        Switchback | Trapdoor | Stairs => Leap,
        _ if is_first_sight && altitude < HIGHEST => wanted,
        _ if is_tiring && trend == Trend::Up => Leap,
        _ if wanted.is_steep() && (is_tiring || altitude >= highest) => {
            if altitude > 8 - HIGHEST && before != Some(Stairs) { Stairs } else { Leap }
        }
        // Two waits in a row are one too many.
        Ferry if before == Some(Ferry) => Leap,
        _ => wanted,
    }
}

/// Gives the beat at `index` what the other ideas ask for.
fn dress(beat: &mut Beat, brief: Brief, index: usize, dice: &mut Dice) {
    let is_first_sight = brief.introduces && index == 0;
    // From a ditch, there is no getting onto a landing that may not be there.
    let is_loose = brief.ideas.contains(&Idea::Crumble) || beat.crossing == Crossing::Flip;
    let is_second_sight = brief.introduces && brief.heat.0 == 0 && index == 1 && !is_loose;
    let is_gentle = is_first_sight || is_second_sight;
    beat.below = match brief.ideas.contains(&Idea::Spikes) {
        true => Below::Spikes,
        false if is_gentle => Below::Ditch,
        false => Below::Pit,
    };
    use Crossing::{Drawbridge, Flip, Gate, Slope};
    if matches!(beat.crossing, Flip | Gate | Drawbridge | Slope) {
        beat.landing = beat.landing.max(3);
        return;
    }
    for idea in brief.ideas {
        match idea {
            Idea::Leaps if !is_first_sight => beat.landing = (beat.landing - 1).clamp(2, 5),
            Idea::Crumble => beat.surface = Surface::Crumble,
            Idea::Ice => (beat.surface, beat.landing) = (Surface::Ice, beat.landing + 1),
            Idea::Belts => {
                let is_with = is_first_sight || dice.one_in(2);
                beat.surface = if is_with { Surface::BeltWith } else { Surface::BeltAgainst };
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
        Some(foe) if beat.houses(foe) => beat.guard(foe),
        Some(foe) if has_turn || (beat.heat.0 >= 7 && beat.surface != Surface::Crumble) => {
            if foe != Foe::Follower && beat.surface == Surface::Crumble {
                beat.surface = Surface::Firm;
            }
            beat.guard(foe);
            // A spring may take up the end of the landing.
            beat.landing += SPRING_PAD * i32::from(brief.ideas.contains(&Idea::Springs));
        }
        _ => {}
    }
}
