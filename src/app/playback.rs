//! A recorded game, played a tick at a time.

use std::sync::Arc;

use crate::map::Map;
use crate::replay::Inputs;
use crate::sim::{Events, State, Ticks, step};

#[derive(Clone)]
pub struct Playback {
    pub state: State,
    pub inputs: Arc<Inputs>,
    /// The present run of buttons, and how much of it has been played.
    run: usize,
    played: Ticks,
}

impl Playback {
    pub fn new(map: &Map, inputs: Arc<Inputs>) -> Self {
        Playback::starting_in(State::new(map), inputs)
    }

    /// One that goes on from the middle of a game.
    pub fn starting_in(state: State, inputs: Arc<Inputs>) -> Self {
        Playback { state, inputs, run: 0, played: Ticks::ZERO }
    }

    pub fn rewind(&mut self, map: &Map) {
        *self = Playback::new(map, self.inputs.clone());
    }

    /// Plays a tick, unless the recording has ended.
    pub fn step(&mut self, map: &Map) -> Option<Events> {
        let &(length, buttons) = self.inputs.runs().get(self.run)?;
        self.played += Ticks::ONE;
        if self.played == length {
            (self.run, self.played) = (self.run + 1, Ticks::ZERO);
        }
        Some(step(map, &mut self.state, buttons))
    }
}
