//! Which moment to search on from next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::likeness::{Grain, tiles_to_lift};
use super::node::{MomentId, Node};
use crate::map::{Map, TilePos};
use crate::sim::Velocity;
use crate::solver::cost::{Cost, DEATH_PENALTY};
use crate::solver::course::LegsDone;
use crate::solver::survey::is_roamer;

/// How much more the way still to go counts than the way gone. More is quicker to find a route,
/// and less finds a quicker one.
const GREED: i64 = 8;
/// In the other lanes, the way gone counts only for this small a part.
const TIE_BREAK: i64 = 32;
/// In those lanes, what is added to a moment's cost for each earlier one in its crowd.
const CROWDING: Cost = Cost::ticks(4);

/// An order to take moments in. While there is progress, only the first is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lane {
    /// By the time that the whole route would take.
    Promising,
    /// By nearness to the end and by how seldom the tile was seen: a way out of dead ends.
    Novel,
    /// As the novel lane, for exact moves: a way through what coarse ones just miss.
    Fine,
    /// The latest legs_done first, however far back that has put the player: a way on after a coin
    /// that cost a death or a long fall.
    Onward,
}

impl Lane {
    /// For each lane but the first: the states with no progress after which it is used, and `n` if
    /// it then gets every `n`th turn. The fine lane gets few, as each of its turns tries many moves.
    const TURNS: [(Lane, usize, usize); 3] =
        [(Lane::Fine, 1500, 9), (Lane::Onward, 40_000, 5), (Lane::Novel, 300, 2)];
}

/// Moments by their priority, each with its estimate.
type Queue = BinaryHeap<Reverse<(Cost, MomentId, Cost)>>;

/// Moments that are alike enough for the first of them to say much about the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Crowd {
    tile: TilePos,
    /// A checkpoint may be a way to somewhere that only a death leads to.
    checkpoint: TilePos,
    legs_done: LegsDone,
    grain: Grain,
    /// Only a player at rest can wait, so those are a crowd of their own.
    is_resting: bool,
    /// The row of the highest roamer that is awake. Leading one up is a kind of progress.
    roamer: Option<i32>,
    /// For a player who could jump for it, how near a lift has come.
    lift: Option<i32>,
}

pub(super) struct Frontier<'a> {
    map: &'a Map,
    promising: Queue,
    novel: Queue,
    fine: Queue,
    onward: Queue,
    crowds: FxHashMap<Crowd, u32>,
    /// What is yet to be filed under the other lanes. Most searches never need them.
    unfiled: Vec<(MomentId, Cost, Cost, Crowd)>,
    turn: usize,
}

impl<'a> Frontier<'a> {
    pub fn new(map: &'a Map) -> Self {
        let [promising, novel, fine, onward] = Default::default();
        let (crowds, unfiled) = Default::default();
        Frontier { map, promising, novel, fine, onward, crowds, unfiled, turn: 0 }
    }

    /// Queues a moment to have the moves of that `grain` tried.
    pub fn add(&mut self, id: MomentId, grain: Grain, node: &Node, estimate: Cost) {
        if grain == Grain::Coarse {
            self.put_back(id, node, estimate);
        }
        let player = &node.state.player;
        let crowd = Crowd {
            tile: player.tile(),
            checkpoint: node.state.checkpoint,
            legs_done: node.legs_done,
            grain,
            is_resting: player.is_grounded() && player.velocity == Velocity::default(),
            lift: tiles_to_lift(self.map, &node.state).map(|tiles| tiles / 2),
            roamer: (node.state.baddies.awake.iter().map(|actor| &actor.thing))
                .filter(|thing| is_roamer(self.map, thing))
                .map(|thing| thing.rect.top.tile())
                .min(),
        };
        self.unfiled.push((id, node.spent, estimate, crowd));
    }

    /// Queues a moment again, for the rest of its coarse moves.
    pub fn put_back(&mut self, id: MomentId, node: &Node, estimate: Cost) {
        self.promising.push(Reverse((node.spent + estimate * GREED, id, estimate)));
    }

    /// The next moment and its estimate, after `wasted` states with no progress.
    pub fn choose(&mut self, wasted: usize) -> Option<(MomentId, Lane, Cost)> {
        self.turn += 1;
        let is_due = |&(_, stall, turns): &_| wasted > stall && self.turn.is_multiple_of(turns);
        let due = Lane::TURNS.into_iter().find(is_due).map(|(lane, ..)| lane);
        let lane = due.unwrap_or(Lane::Promising);
        [lane, Lane::Promising, Lane::Fine].into_iter().find_map(|lane| self.take(lane))
    }

    fn take(&mut self, lane: Lane) -> Option<(MomentId, Lane, Cost)> {
        if lane != Lane::Promising {
            self.file();
        }
        let queue = match lane {
            Lane::Promising => &mut self.promising,
            Lane::Novel => &mut self.novel,
            Lane::Fine => &mut self.fine,
            Lane::Onward => &mut self.onward,
        };
        queue.pop().map(|Reverse((_, id, estimate))| (id, lane, estimate))
    }

    fn file(&mut self) {
        for (id, spent, estimate, alike) in self.unfiled.drain(..) {
            let crowd = self.crowds.entry(alike).or_default();
            *crowd += 1;
            // The guide can be wrong, so the moments that it sees no way from get their turn too.
            let (doubts, known) = (estimate.0 / Cost::NO_WAY.0, estimate.0 % Cost::NO_WAY.0);
            let priority = Cost(known)
                + spent / TIE_BREAK
                + DEATH_PENALTY * doubts
                + CROWDING * i64::from(*crowd);
            let queue = if alike.grain == Grain::Fine { &mut self.fine } else { &mut self.novel };
            queue.push(Reverse((priority, id, estimate)));
            if alike.grain == Grain::Coarse && alike.legs_done > LegsDone::NONE {
                let head_start = Cost::NO_WAY * i64::from(alike.legs_done.0);
                self.onward.push(Reverse((priority - head_start, id, estimate)));
            }
        }
    }
}
