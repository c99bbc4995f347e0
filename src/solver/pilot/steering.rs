//! What tells a search which of two attempts is nearer to the win.
//!
//! The guide may believe in a way that is not there, such as a jump to a key, and then the true way
//! seems to lead uphill. A route of the solver's shows where, and those hollows are filled in.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::map::TilePos;
use crate::replay::Inputs;
use crate::sim::{State, Ticks, step};
use crate::solver::Budget;
use crate::solver::cost::Cost;
use crate::solver::finder::{RouteFinder, Target};

/// How often the route is looked at, and how many tiles around it that speaks for.
const SAMPLE: Ticks = Ticks(8);
const AROUND: i32 = 8;
/// The least that the cost is made to fall from one sample to the next.
const SLOPE: Cost = Cost::ticks(5);
const BUDGET: Budget = Budget(300_000);

pub(super) struct Steering<'g, 'a> {
    pub guide: &'g RouteFinder<'a>,
    pub filling: &'g Filling,
}

/// For a tile and a progress: how far the route is from it, and what is added to the cost.
#[derive(Debug, Default)]
pub(super) struct Filling(FxHashMap<(TilePos, u64), (i32, Cost)>);

impl Filling {
    /// Along `route`, or else along one that the solver is asked for.
    pub fn along(guide: &RouteFinder, route: Option<&Inputs>) -> Self {
        let (map, mut state) = (guide.map(), State::new(guide.map()));
        let route = route.cloned().or_else(|| guide.route(&state, Target::Goal, BUDGET));
        let mut samples = Vec::new();
        for buttons in route.unwrap_or_default().ticks() {
            step(map, &mut state, buttons);
            // In a fight, where the player is says nothing of how it goes.
            if state.tick.0.is_multiple_of(SAMPLE.0) && state.boss(map).is_none() {
                samples.push((key(guide, &state), guide.cost_to_goal(&state)));
            }
        }
        samples.retain(|&(_, cost)| cost < Cost::NO_WAY);
        let (mut filling, mut level) = (Filling::default(), Cost::ZERO);
        for ((at, progress), cost) in samples.into_iter().rev() {
            level = cost.max(level + SLOPE);
            let around = || -AROUND..=AROUND;
            for (across, down) in around().flat_map(|across| around().map(move |it| (across, it))) {
                let new = (across * across + down * down, level - cost);
                let known = filling.0.entry((at.offset(across, down), progress));
                known.and_modify(|known| *known = new.min(*known)).or_insert(new);
            }
        }
        filling
    }
}

impl Steering<'_, '_> {
    pub fn cost_to_goal(&self, state: &State) -> Cost {
        let cost = self.guide.cost_to_goal(state);
        if self.filling.0.is_empty() || state.is_won() {
            return cost;
        }
        cost + self.filling.0.get(&key(self.guide, state)).map_or(Cost::ZERO, |&(_, added)| added)
    }
}

/// A route may pass one place many times, on its way to different coins or keys.
fn key(guide: &RouteFinder, state: &State) -> (TilePos, u64) {
    (state.player.tile(), FxBuildHasher.hash_one((state.progress(), guide.legs_done(state))))
}
