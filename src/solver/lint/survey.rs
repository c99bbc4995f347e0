//! Wanders over a map with simple moves, to find where a player can end up and what leads where.

use rustc_hash::{FxHashMap, FxHashSet};

use super::moves::{Move, is_standing};
use super::outcomes::{Outcome, Outcomes};
use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::{Progress, State, step};
use crate::solver::halt::Halt;

/// The most stands for each tile of the map, however many ways there are to open and shut it.
const STANDS_A_TILE: usize = 2;

/// An index into [`Survey::stands`].
pub(super) type StandId = usize;

/// The places to stand that were got to, in the order that they were found.
pub(super) struct Survey<'a> {
    map: &'a Map,
    pub stands: Vec<Stand>,
    ids: FxHashMap<(TilePos, Progress), StandId>,
    /// The first moment with each checkpoint and each progress that the winning route does not
    /// have. These outlast a death, so one may be a fatal mistake.
    pub turns: Vec<StandId>,
    known_turns: FxHashSet<(TilePos, Progress)>,
}

pub(super) struct Stand {
    /// The first game that got here. It was played from the start.
    pub state: State,
    pub leads_to: Vec<StandId>,
    /// Whether a move from here wins, or the winning route passes by.
    pub wins: bool,
    /// Whether it does, or a move from here dies.
    pub has_way_out: bool,
}

impl<'a> Survey<'a> {
    /// Goes along `route`, which wins, and then everywhere that simple moves lead from it.
    pub fn along(map: &'a Map, route: &Inputs, outcomes: &mut Outcomes, halt: &Halt) -> Self {
        outcomes.move_to(map);
        let mut survey = Survey {
            map,
            stands: Vec::new(),
            ids: FxHashMap::default(),
            turns: Vec::new(),
            known_turns: FxHashSet::default(),
        };
        let mut state = State::new(map);
        survey.note(&state);
        for buttons in route.ticks() {
            step(map, &mut state, buttons);
            if is_standing(&state) {
                survey.note(&state);
            }
        }
        survey.stands.iter_mut().for_each(|stand| (stand.wins, stand.has_way_out) = (true, true));
        survey.turns.clear();

        let most = survey.stands.len() + (map.width() * map.height()) as usize * STANDS_A_TILE;
        let mut next = 0;
        while next < survey.stands.len() {
            match survey.stands.len() < most && !halt.is_called() {
                true => survey.try_moves(next, outcomes),
                false => survey.stands[next].has_way_out = true,
            }
            next += 1;
        }
        survey
    }

    fn note(&mut self, state: &State) -> StandId {
        let (progress, id) = (state.progress(), self.stands.len());
        let is_turn = self.known_turns.insert((state.checkpoint, progress.clone()));
        let known = *self.ids.entry((state.player.tile(), progress)).or_insert(id);
        if known != id && !is_turn {
            return known;
        }
        self.stands.push(Stand {
            state: state.clone(),
            leads_to: Vec::new(),
            wins: false,
            has_way_out: false,
        });
        self.turns.extend(is_turn.then_some(id));
        id
    }

    fn try_moves(&mut self, from: StandId, outcomes: &mut Outcomes) {
        // In the middle of a floor, jumps from every third tile find nearly all that any would.
        let at = self.stands[from].state.player.tile();
        let is_like_here = |side: i32| {
            (0..=1).all(|down| {
                self.map.tile(at.offset(side, down)) == self.map.tile(at.offset(0, down))
            })
        };
        let only_walks = self.stands[from].state.player.is_grounded()
            && at.column % 3 != 0
            && is_like_here(-1)
            && is_like_here(1);
        let start = self.stands[from].state.clone();
        let progress = start.progress();
        for next in Move::all(&start).filter(|next| !(only_walks && next.is_jump())) {
            let known = match outcomes.get(&start, next) {
                Some(Outcome::Stands(at)) => self.ids.get(&(at, progress.clone())),
                Some(Outcome::Dies) => {
                    self.stands[from].has_way_out = true;
                    continue;
                }
                None => None,
            };
            if let Some(&to) = known {
                self.stands[from].leads_to.push(to);
                continue;
            }
            let mut state = start.clone();
            let passage = next.play(self.map, &mut state);
            outcomes.note(&start, next, passage, &state);
            if state.is_won() || state.is_dead() {
                self.stands[from].wins |= state.is_won();
                self.stands[from].has_way_out = true;
            } else if is_standing(&state) {
                let to = self.note(&state);
                self.stands[from].leads_to.push(to);
            }
        }
    }
}
