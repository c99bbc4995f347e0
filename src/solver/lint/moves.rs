//! The simple moves that a survey tries from each place to stand.

use crate::map::{Map, TileArea, TilePos};
use crate::sim::{Buttons, Footing, Side, State, Ticks, step};

/// A move that has not come to rest by now is given up.
const LONGEST_MOVE: Ticks = Ticks(600);
/// One that has stayed in a tile for this long is going nowhere.
const LONGEST_REST: Ticks = Ticks(24);
const TOP_OF_A_JUMP: u32 = 30;

/// One simple thing to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Move {
    side: Option<Side>,
    /// The ticks in which the side is held.
    steering: (u32, u32),
    other: Buttons,
}

/// What a move went through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    /// The tiles that the player was in.
    pub area: TileArea,
    /// Whether a lift or a baddy carried them.
    pub was_helped: bool,
}

impl Move {
    pub fn all(state: &State) -> impl Iterator<Item = Move> + use<> {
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

    pub fn is_jump(self) -> bool {
        self.other.holds(Buttons::JUMP)
    }

    fn walks_away_from(self, tile: TilePos, start: TilePos) -> bool {
        let is_away = |side| match side {
            Side::Left => tile.column > start.column,
            Side::Right => tile.column < start.column,
        };
        !self.is_jump() && self.side.is_some_and(is_away)
    }

    /// Plays until the player stands somewhere else. A jump goes on from every wall that it meets.
    pub fn play(self, map: &Map, state: &mut State) -> Passage {
        let (from, mut side) = (state.player.tile(), self.side);
        let mut passage = Passage {
            area: TileArea::single(from),
            was_helped: state.player.footing == Footing::Lift,
        };
        let mut sets_out_at = 0;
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
            let events = step(map, state, buttons);
            passage.area = passage.area.including(state.player.tile());
            passage.was_helped |= events.stomped || state.player.footing == Footing::Lift;
            side = if events.wall_jumped { Some(state.player.facing) } else { side };
            let here = state.player.tile();
            // A walk that has to turn round may first skid into the tile behind.
            let is_behind = steers && self.walks_away_from(here, from);
            sets_out_at = if is_behind { tick } else { sets_out_at };
            let has_moved = here != from && !is_behind && (tick > 1 || !self.is_jump());
            let is_over = has_moved || events.landed || tick >= sets_out_at + LONGEST_REST.0;
            if state.is_won() || state.is_dead() || (is_over && is_standing(state)) {
                break;
            }
        }
        passage
    }
}

pub(super) fn is_standing(state: &State) -> bool {
    (state.player.is_grounded() || state.player.is_swimming) && !state.is_dead() && !state.is_won()
}
