//! How an attempt compares with an earlier run, checkpoint by checkpoint.

use std::collections::HashMap;
use std::sync::Arc;

use super::playback::Playback;
use crate::map::{Map, TilePos};
use crate::replay::Inputs;
use crate::sim::{State, Ticks};

/// How long a comparison stays on the screen.
const SHOWN: Ticks = Ticks(150);

/// The tick at which each checkpoint was first touched.
type Arrivals = HashMap<TilePos, Ticks>;

#[derive(Default)]
pub struct Splits {
    own: Arrivals,
    /// Those of the earlier run, from when they are first needed.
    earlier: Option<Arrivals>,
}

impl Splits {
    /// Takes note that `state` has just touched a checkpoint.
    pub fn arrive(&mut self, map: &Map, state: &State, earlier: Option<&Arc<Inputs>>) {
        self.own.entry(state.checkpoint).or_insert(state.tick);
        self.earlier = self.earlier.take().or_else(|| Some(arrivals(map, earlier?.clone())));
    }

    /// Just after a checkpoint: when this attempt got there, and when the earlier run did.
    pub fn comparison(&self, state: &State) -> Option<(Ticks, Ticks)> {
        let own = *self.own.get(&state.checkpoint).filter(|&&own| state.tick < own + SHOWN)?;
        Some((own, *self.earlier.as_ref()?.get(&state.checkpoint)?))
    }
}

fn arrivals(map: &Map, inputs: Arc<Inputs>) -> Arrivals {
    let (mut run, mut arrivals) = (Playback::new(map, inputs), Arrivals::new());
    while let Some(events) = run.step(map) {
        if events.checkpoint {
            arrivals.entry(run.state.checkpoint).or_insert(run.state.tick);
        }
    }
    arrivals
}
