//! What the solver answers.

use std::sync::OnceLock;

use super::finder::RouteFinder;
use super::halt::Halt;
use super::obstacle::{self, Obstacle};
use super::proof::Reach;
use crate::map::things::Placed;
use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::State;

/// What [`solve`](super::solve) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The answer.
    pub verdict: Verdict,
    /// The tile of the grid where [`Report::route`] ends.
    pub furthest: TilePos,
    /// With [`Options::all_coins`](super::Options::all_coins), those not taken, in reading order. [`Report::reach`] tells
    /// which of them are proved out of reach.
    pub missed_coins: Vec<TilePos>,
    /// The game after [`Report::route`] was played from the start.
    pub end: State,
    reach: LazyReach,
    partial: Inputs,
}

/// The proof, worked out when it is first asked for. That is no part of a report's value.
#[derive(Clone, Debug)]
struct LazyReach(OnceLock<Reach>);

impl PartialEq for LazyReach {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LazyReach {}

impl Report {
    /// Plays `route`, which was to take `coins` and win, and judges the map by how it ends. `proof`
    /// holds the quick proof, if that has been worked out.
    pub(super) fn new(
        map: &Map,
        route: Inputs,
        coins: &[Placed],
        mut proof: OnceLock<Reach>,
        halt: &Halt,
    ) -> Self {
        let end = route.play(map);
        let untaken = coins.iter().filter(|coin| !end.has_collected(coin.id));
        let mut missed_coins: Vec<TilePos> = untaken.map(|coin| coin.at).collect();
        let (verdict, partial) = if end.is_won() && missed_coins.is_empty() {
            (Verdict::Finishable(route), Inputs::default())
        } else {
            let rules_out = |reach: &Reach| {
                reach.excludes_goal() || missed_coins.iter().any(|&at| reach.excludes(at))
            };
            let mut reach = proof.take().unwrap_or_else(|| Reach::of(map));
            if !rules_out(&reach) {
                reach = reach.narrowed(map, &missed_coins, halt);
            }
            let verdict = if rules_out(&reach) { Verdict::Impossible } else { Verdict::Unknown };
            if reach.excludes_goal() {
                // The others were not looked for.
                missed_coins.retain(|&at| reach.excludes(at));
            }
            proof = reach.into();
            (verdict, route)
        };
        let at = end.player.tile();
        let furthest = TilePos::new(at.column, at.row.clamp(0, map.height() - 1));
        Report { verdict, furthest, missed_coins, end, partial, reach: LazyReach(proof) }
    }

    /// Judges `map` by a `route` that is expected to win it.
    pub(crate) fn of_route(map: &Map, route: Inputs) -> Self {
        Report::new(map, route, &[], OnceLock::new(), &Halt::default())
    }

    /// Which tiles are proved out of reach. `map` is the one that was solved.
    pub fn reach(&self, map: &Map) -> &Reach {
        self.reach.0.get_or_init(|| Reach::of(map))
    }

    /// What is in the way, unless `map`, the one that was solved, is finishable.
    pub fn obstacles(&self, map: &Map) -> Vec<Obstacle> {
        if matches!(self.verdict, Verdict::Finishable(_)) {
            return Vec::new();
        }
        let reach = self.reach(map);
        let mut coins = self.missed_coins.iter().copied();
        let coin = coins.clone().find(|&at| reach.excludes(at)).or_else(|| coins.next());
        let Some(at) = coin.filter(|_| self.end.is_won() || map.header().needs_coins) else {
            return obstacle::find(map, reach, &self.end, None);
        };
        // The route went on past the coin, so it does not tell how near to it the player gets.
        let nearest = RouteFinder::new(map).nearest_to(&State::new(map), at);
        obstacle::find(map, reach, nearest.as_ref().unwrap_or(&self.end), Some(at))
    }

    /// The winning route, or else the best partial one, which may win without some coins.
    pub fn route(&self) -> &Inputs {
        match &self.verdict {
            Verdict::Finishable(route) => route,
            Verdict::Impossible | Verdict::Unknown => &self.partial,
        }
    }
}

/// Whether a map can be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These buttons were played from the start, and won.
    Finishable(Inputs),
    /// It is proved that the goal, or a coin that was asked for, is out of reach.
    Impossible,
    /// No route was found, and no proof that there is none.
    Unknown,
}
