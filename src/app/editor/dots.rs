//! Where a player goes, as dots to draw on the map: a route, a trail or the arc of a jump.

use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::tuning::RUN;
use crate::sim::{Buttons, Events, Player, Point, Side, State, Timer, step};

/// The longest that an arc is followed, in ticks.
const LONGEST_ARC: usize = 120;
/// An hour's trail. A game that is left running adds no more.
const MOST_DOTS: usize = 72_000;

#[derive(Clone)]
pub struct Dots {
    /// Where the top-left tile of the map that was played is in the document.
    pub corner: TilePos,
    pub points: Vec<Point>,
    pub deaths: Vec<Point>,
}

impl Dots {
    pub fn new(corner: TilePos) -> Self {
        Dots { corner, points: Vec::new(), deaths: Vec::new() }
    }

    pub fn of_route(map: &Map, corner: TilePos, route: &Inputs) -> Self {
        let (mut dots, mut state) = (Dots::new(corner), State::new(map));
        for buttons in route.ticks() {
            let events = step(map, &mut state, buttons);
            dots.note(&state, events);
        }
        dots
    }

    /// A full running jump to each side from the tile `from`, as if there were a floor under it.
    pub fn of_jumps(map: &Map, corner: TilePos, from: TilePos) -> Self {
        let mut dots = Dots::new(corner);
        for side in [Side::Left, Side::Right] {
            let mut state = State::new(map);
            state.player = Player::standing_in(state.world(map), from);
            (state.player.velocity.x, state.player.ledge_grace) = (RUN * side.sign(), Timer(2));
            for _ in 0..LONGEST_ARC {
                let events = step(map, &mut state, Buttons::toward(side) | Buttons::JUMP);
                dots.note(&state, events);
                if events.landed || state.is_dead() || state.is_won() {
                    break;
                }
            }
        }
        dots
    }

    /// Takes note of a tick.
    pub fn note(&mut self, state: &State, events: Events) {
        let at = state.player.rect().centre();
        let has_moved = self.points.last() != Some(&at) && !state.is_dead() && !state.is_won();
        match events.died {
            _ if self.points.len() + self.deaths.len() >= MOST_DOTS => {}
            true => self.deaths.push(at),
            // Every third tick makes a dotted line, which hides little.
            false if has_moved && state.tick.0.is_multiple_of(3) => self.points.push(at),
            false => {}
        }
    }
}
