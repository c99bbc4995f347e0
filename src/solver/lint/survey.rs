//! Wanders over a map with simple moves, to find where a player can end up and what leads where.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::{Buttons, Events, Footing, Progress, Side, State, Ticks, step};

/// A move that has not come to rest by now is given up.
const LONGEST_MOVE: Ticks = Ticks(600);
/// One that has stayed in a tile for this long is going nowhere.
const LONGEST_REST: Ticks = Ticks(24);
const TOP_OF_A_JUMP: u32 = 30;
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
    /// Whether a move from here wins or dies, or the winning route passes by.
    pub has_way_out: bool,
}

/// One simple thing to try.
#[derive(Clone, Copy)]
struct Move {
    side: Option<Side>,
    /// The ticks in which the side is held.
    steering: (u32, u32),
    other: Buttons,
}

impl<'a> Survey<'a> {
    /// Goes along `route`, which wins, and then everywhere that simple moves lead from it.
    pub fn along(map: &'a Map, route: &Inputs) -> Self {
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
        survey.stands.iter_mut().for_each(|stand| stand.has_way_out = true);
        survey.turns.clear();

        let most = survey.stands.len() + (map.width() * map.height()) as usize * STANDS_A_TILE;
        let mut next = 0;
        while next < survey.stands.len() {
            match survey.stands.len() < most {
                true => survey.try_moves(next),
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
        self.stands.push(Stand { state: state.clone(), leads_to: Vec::new(), has_way_out: false });
        self.turns.extend(is_turn.then_some(id));
        id
    }

    fn try_moves(&mut self, from: StandId) {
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
        for next in Move::all(&self.stands[from].state) {
            if only_walks && next.other.holds(Buttons::JUMP) {
                continue;
            }
            let mut state = self.stands[from].state.clone();
            next.play(self.map, &mut state);
            if state.is_won() || state.is_dead() {
                self.stands[from].has_way_out = true;
            } else if is_standing(&state) {
                let to = self.note(&state);
                self.stands[from].leads_to.push(to);
            }
        }
    }
}

fn is_standing(state: &State) -> bool {
    (state.player.is_grounded() || state.player.is_swimming) && !state.is_dead() && !state.is_won()
}

impl Move {
    fn all(state: &State) -> impl Iterator<Item = Move> + use<> {
        const ALWAYS: (u32, u32) = (0, u32::MAX);
        let moves = 5 + usize::from(state.has_boots);
        let sideways = [Side::Right, Side::Left].into_iter().flat_map(move |side| {
            let with = |steering, other| Move { side: Some(side), steering, other };
            [
                with(ALWAYS, Buttons::NONE),
                with((0, 8), Buttons::NONE),
                with(ALWAYS, Buttons::JUMP),
                with((0, 24), Buttons::JUMP),
                with((20, u32::MAX), Buttons::JUMP),
                with(ALWAYS, Buttons::JUMP | Buttons::DASH),
            ]
            .into_iter()
            .take(moves)
        });
        let on_island = state.player.footing == Footing::Island;
        let upright = [Some(Buttons::JUMP), on_island.then_some(Buttons::DOWN)];
        let upright = upright.into_iter().flatten();
        sideways.chain(upright.map(|other| Move { side: None, steering: ALWAYS, other }))
    }

    /// Plays until the player stands somewhere else. A jump goes on from every wall that it meets.
    fn play(self, map: &Map, state: &mut State) {
        let (from, mut side) = (state.player.tile(), self.side);
        for tick in 0..LONGEST_MOVE.0 {
            let player = &state.player;
            let steers = (self.steering.0..self.steering.1).contains(&tick);
            let mut buttons = side.filter(|_| steers).map_or(Buttons::NONE, Buttons::toward);
            let wants_press = tick <= 1 || player.wall.is_some();
            let mut timely = Buttons::DOWN;
            timely.set(
                Buttons::JUMP,
                player.rising_by_jump || (wants_press && !player.jump_was_held),
            );
            timely.set(Buttons::DASH, tick == TOP_OF_A_JUMP);
            buttons |= self.other & timely;
            let Events { wall_jumped, landed, .. } = step(map, state, buttons);
            side = if wall_jumped { Some(state.player.facing) } else { side };
            let has_moved =
                state.player.tile() != from && (tick > 1 || !self.other.holds(Buttons::JUMP));
            let is_over = has_moved || landed || tick >= LONGEST_REST.0;
            if state.is_won() || state.is_dead() || (is_over && is_standing(state)) {
                return;
            }
        }
    }
}
