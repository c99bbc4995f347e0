//! The ways from one place to the next that are no jump: walking, sinking through a floor, swimming.

use super::hop::Hop;
use super::hops::Hops;
use super::place::Place;
use crate::map::{Shape, TilePos};
use crate::sim::tuning::{CRUMBLE_HOLDS, ISLAND_HOLD, PLAYER, SWIM};
use crate::sim::{Launch, Length, Side, Speed};
use crate::solver::cost::Cost;
use crate::solver::survey::tiles_between;

/// What a step among spikes adds, for a player with a shield.
const SPIKE_RISK: Cost = Cost::ticks(40);

/// A flight is quicker than a swim, so a stroke that stays in the water must not seem a short cut.
const STROKE_DELAY: Cost = Cost::ticks(20);

impl Hops<'_> {
    /// Visits the floors that are one step from the floor `at`.
    pub(super) fn walk(&self, at: TilePos, mut visit: impl FnMut(Place, Cost)) {
        let survey = &self.survey;
        let rises_toward = |at: TilePos, side: Side| {
            let shape = if side == Side::Right { Shape::Rising } else { Shape::Falling };
            self.near_slopes.contains(at) && survey.map.tile(at).terrain().shape() == shape
        };
        let risk = if survey.blunted_spikes.contains(at) { SPIKE_RISK } else { Cost::ZERO };
        for side in [Side::Left, Side::Right] {
            let mut next = at.offset(side.sign(), -i32::from(rises_toward(at, side)));
            if rises_toward(next.offset(0, 1), side.opposite()) {
                next = next.offset(0, 1);
            }
            if self.floors.contains(next) {
                visit(Place::Floor(next), Cost::of_going(Length::TILE, self.pace) + risk);
            }
        }
    }

    /// Visits where the player gets to through the floor under `at`, if it lets them through.
    pub(super) fn sink(&self, at: TilePos, mut visit: impl FnMut(Place, Cost)) {
        let (survey, below) = (&self.survey, at.offset(0, 1));
        let lead = if survey.islands.contains(below) {
            Cost::ticks(ISLAND_HOLD.into())
        } else if survey.crumbles.contains(below) {
            CRUMBLE_HOLDS.into()
        } else {
            return;
        };
        if survey.crumbles.contains(below) && survey.footholds.contains(below.offset(0, 1)) {
            visit(Place::Floor(below), lead + Cost::ticks(12));
        }
        let drop = self.planned(below, PLAYER.height, Speed::ZERO, Length::ZERO);
        self.follow(&Hop { lead, ..drop }, visit);
    }

    /// Visits the water around the water `at`, and whatever a stroke out of it leads to.
    pub(super) fn swim(&self, at: TilePos, mut visit: impl FnMut(Place, Cost)) {
        let survey = &self.survey;
        let is_free = |at: TilePos| !survey.solid.contains(at) && !survey.spikes.contains(at);
        let mut has_shore = false;
        for next in tiles_between(at.offset(-1, -1), at.offset(1, 1)).filter(|&it| is_free(it)) {
            let corners = [TilePos::new(at.column, next.row), TilePos::new(next.column, at.row)];
            if !survey.water.contains(next) {
                has_shore |= next.row <= at.row || !survey.floors.contains(next);
            } else if corners.into_iter().all(|it| is_free(it) && survey.water.contains(it)) {
                let is_diagonal = next.row != at.row && next.column != at.column;
                let way = if is_diagonal { Length::TILE * 3 / 2 } else { Length::TILE };
                visit(Place::Water(next), Cost::of_going(way, SWIM));
            }
        }
        if self.items.contains(at) {
            visit(Place::Item(at), Cost::ZERO);
        }
        if survey.doors.contains(at) {
            visit(Place::Goal, Cost::ZERO);
        }
        if has_shore {
            let above = at.offset(0, -1);
            let is_surface = !survey.water.contains(above) && !survey.solid.contains(above);
            let launch = if is_surface { Launch::Leap } else { Launch::Stroke };
            let stroke = self.planned(at, Length::TILE / 4, launch.speed(), Length::TILE / 2);
            self.follow(&Hop { lead: STROKE_DELAY, ..stroke }, &mut visit);
            let below = at.offset(0, 1);
            if is_free(below) && !survey.water.contains(below) && !survey.floors.contains(below) {
                let drop = self.planned(below, PLAYER.height, Speed::ZERO, Length::ZERO);
                self.follow(&Hop { lead: Cost::ticks(10), ..drop }, visit);
            }
        }
    }
}
