//! An over-estimate of all that the player can touch. What it leaves out is proved out of reach.
//!
//! A flood follows every flight that an earlier flight may lead to. Wherever timing matters it
//! takes the player's side: a lift or a baddy is everywhere on its path at once, and no baddy
//! kills. There are two floods, a quick one [`by_tiles`] and a close one [`by_ticks`]. Where the
//! player has next to no choice, [`by_states`] plays every game.
//!
//! The proof fails closed: once the player can get to anything that it has no model of, it
//! excludes nothing.

mod by_states;
mod by_ticks;
mod by_tiles;
mod openings;
mod touched;

use openings::may_win;
use touched::{Origin, Touched};

use super::halt::Halt;
use super::survey::Survey;
use crate::map::{Map, TilePos};
use crate::sim::State;

/// The most swarm steps that the close flood takes, which is about half a second's work.
const CLOSE_STEPS: usize = 1_000_000;

/// The tiles that the player might be able to touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    /// None if nothing is proved.
    touched: Option<Touched>,
    columns: std::ops::Range<i32>,
    goal: bool,
}

impl Reach {
    /// Works out the reach of `map`, in time proportional to its size.
    pub fn of(map: &Map) -> Self {
        Reach::after(map, &State::new(map))
    }

    /// What can still be touched from `state` on, also by dying if there is a way to die.
    pub fn after(map: &Map, state: &State) -> Self {
        Reach::by(map, state, |survey, origin| Some(by_tiles::flood(survey, origin)))
    }

    /// As [`Reach::after`], but also rules out what is missed by a fraction of a tile. It takes up
    /// to half a second more, and on a map that would take longer it rules out no more.
    pub fn closely_after(map: &Map, state: &State) -> Self {
        Reach::after(map, state).narrowed_unless(map, state, |_, _| false)
    }

    /// Whether it is proved that no way of playing touches this tile of the grid.
    pub fn excludes(&self, at: TilePos) -> bool {
        !self.columns.contains(&at.column)
            || self.touched.as_ref().is_some_and(|touched| !touched.tiles.contains(at))
    }

    /// Whether it is proved that no way of playing wins.
    pub fn excludes_goal(&self) -> bool {
        !self.goal
    }

    /// This reach of `map`, less what the close flood rules out if that is the goal or one of `coins`.
    pub(super) fn narrowed(self, map: &Map, coins: &[TilePos], halt: &Halt) -> Self {
        let start = State::new(map);
        self.narrowed_unless(map, &start, |survey, touched| {
            halt.is_called()
                || may_win(survey, &start, touched)
                    && coins.iter().all(|&at| touched.tiles.contains(at))
        })
    }

    fn narrowed_unless(
        mut self,
        map: &Map,
        state: &State,
        is_too_much: impl Fn(&Survey, &Touched) -> bool,
    ) -> Self {
        if let Some(touched) = by_states::flood(map, state) {
            return Reach { touched: Some(touched), goal: false, ..self };
        }
        let mut steps = CLOSE_STEPS;
        let close = Reach::by(map, state, |survey, origin| {
            by_ticks::flood(survey, origin, &mut steps, |touched| is_too_much(survey, touched))
        });
        self.goal &= close.goal;
        match (&mut self.touched, close.touched) {
            (Some(touched), Some(close)) => touched.tiles.keep(&close.tiles),
            (None, close) => self.touched = close,
            (Some(_), None) => {}
        }
        self
    }

    fn by(map: &Map, state: &State, flood: impl FnMut(&Survey, Origin) -> Option<Touched>) -> Self {
        let found = openings::flood_all(map, state, flood);
        let goal = state.is_won() || found.as_ref().is_none_or(|(_, may_win)| *may_win);
        Reach { touched: found.map(|(touched, _)| touched), columns: 0..map.width(), goal }
    }
}
