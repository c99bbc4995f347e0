//! Builds the ground that fits a plan.

mod canvas;
mod climbs;
mod crossings;
mod detours;
mod hideouts;
mod phrases;
mod rests;
mod scenery;
mod set_pieces;
mod site;

use canvas::Canvas;
use site::{CoinPattern, Site, Support};

use super::dice::Dice;
use super::plan::{Foe, Passage, Plan};
use super::trail::{Mark, Trail};
use crate::map::{Theme, TilePos};
use crate::sim::Side;

/// The rows of the level as text, and the way through them.
pub(super) fn build(plan: &Plan, dice: &mut Dice) -> (String, Trail) {
    let mut site = Site {
        canvas: Canvas::new(plan.passages.iter().map(Passage::columns).sum()),
        support: dice.pick(supports(plan.theme)),
        coin_pattern: dice.pick(&[
            CoinPattern::Arc,
            CoinPattern::Arc,
            CoinPattern::Peak,
            CoinPattern::Descent,
        ]),
        dice,
        theme: plan.theme,
        edge: TilePos::new(0, 0),
        is_switched: false,
        has_boots: false,
        havens: Vec::new(),
        props: Vec::new(),
        marks: Vec::new(),
    };
    let mut is_patrolled = false;
    for (index, passage) in plan.passages.iter().enumerate() {
        let first = site.edge;
        match *passage {
            Passage::Opening(columns) => site.opening(columns),
            Passage::Lesson(_) => site.lesson(),
            Passage::Phrase(ref beats) => site.phrase(beats),
            Passage::Rest(columns) => {
                // Something to climb would lead straight to a key or a gem.
                let next = plan.passages.get(index + 1);
                let is_bare = !matches!(next, Some(Passage::Phrase(_) | Passage::Lesson(_)));
                site.rest(columns, is_bare);
            }
            Passage::ShortCut(columns, heat) => site.short_cut(columns, heat),
            Passage::KeyHunt(columns, heat) => site.key_hunt(columns, heat),
            Passage::Hideout => site.hideout(),
            Passage::Finale(columns) => site.finale(columns),
        }
        if is_patrolled {
            site.fence(first);
        }
        let last = if let Passage::Phrase(beats) = passage { beats.last() } else { None };
        let posted = last.and_then(|beat| beat.foe.filter(|&foe| !beat.houses(foe)));
        is_patrolled = matches!(posted, Some(Foe::Walker | Foe::Urchin));
    }
    site.shelter_havens();
    match plan.theme {
        Theme::Cavern => site.roof_over(),
        Theme::Summit if !site.dice.one_in(4) => site.set_afloat(),
        Theme::Meadow if site.dice.one_in(5) => site.set_afloat(),
        _ => {}
    }
    let (top, last) = (site.canvas.highest(), site.canvas.width() - 1);
    let on_the_map = |mark @ Mark { at, .. }| {
        let column = if plan.heading == Side::Left { last - at.column } else { at.column };
        Mark { at: TilePos::new(column, at.row - top), ..mark }
    };
    let marks = site.marks.into_iter().map(on_the_map).collect();
    (site.canvas.text(plan.heading), Trail { marks, heading: plan.heading })
}

/// What floating landings may be made of.
fn supports(theme: Theme) -> &'static [Support] {
    use Support::*;
    match theme {
        Theme::Meadow => &[Tree, Tree, Isle, Plank],
        Theme::Dunes => &[Pillar, Pillar, Deck, Plank],
        Theme::Cavern => &[Pillar, Pillar, Plank],
        Theme::Summit => &[Isle, Isle, Plank],
        Theme::Reef => &[Tree, Tree, Pillar, Isle],
        Theme::Works => &[Deck, Deck, Pillar, Plank],
    }
}
