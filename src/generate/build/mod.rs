//! Builds the ground that fits a plan.

mod canvas;
mod crossings;
mod detours;
mod phrases;
mod rests;
mod scenery;
mod site;

use canvas::Canvas;
use site::Site;

use super::dice::Dice;
use super::plan::{Foe, Passage, Plan};
use crate::map::{Theme, TilePos};

/// The rows of the level, as text.
pub(super) fn grid(plan: &Plan, dice: &mut Dice) -> String {
    let mut site = Site {
        canvas: Canvas::new(plan.passages.iter().map(Passage::columns).sum()),
        dice,
        theme: plan.theme,
        edge: TilePos::new(0, 0),
        is_switched: false,
        has_boots: false,
        havens: Vec::new(),
    };
    let mut is_patrolled = false;
    for (index, passage) in plan.passages.iter().enumerate() {
        let first = site.edge;
        match *passage {
            Passage::Opening(columns) => site.opening(columns),
            Passage::Phrase(ref beats) => site.phrase(beats),
            Passage::Rest(columns) => {
                // Something to climb would lead straight to a key or a gem.
                let is_bare = !matches!(plan.passages.get(index + 1), Some(Passage::Phrase(_)));
                site.rest(columns, is_bare);
            }
            Passage::ShortCut(columns, heat) => site.short_cut(columns, heat),
            Passage::KeyHunt(heat) => site.key_hunt(heat),
            Passage::Hideout => site.hideout(),
            Passage::Finale(columns) => site.finale(columns),
        }
        if is_patrolled {
            site.fence(first);
        }
        let last = if let Passage::Phrase(beats) = passage { beats.last() } else { None };
        is_patrolled = matches!(last.and_then(|beat| beat.foe), Some(Foe::Walker | Foe::Urchin));
    }
    site.shelter_havens();
    match plan.theme {
        Theme::Cavern => site.roof_over(),
        Theme::Summit if !site.dice.one_in(4) => site.set_afloat(),
        Theme::Meadow if site.dice.one_in(5) => site.set_afloat(),
        _ => {}
    }
    site.canvas.text(plan.heading)
}
