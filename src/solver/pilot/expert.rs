//! An attempt with real presses and releases, which cares only for the time.

use std::rc::Rc;

use super::beam::{Attempt, BEAT};
use super::typist::Watcher;
use super::win::Replayable;
use crate::map::Map;
use crate::sim::{Buttons, Footing, Speed, State, Ticks, step};
use crate::solver::cost::Cost;

/// Keeps a route from changing buttons for nothing.
const CHANGE: Cost = Cost(1);

#[derive(Clone)]
pub(super) struct Expert<'a> {
    map: &'a Map,
    state: State,
    held: Buttons,
    changes: i64,
}

impl<'a> Expert<'a> {
    pub fn new(map: &'a Map) -> Self {
        Expert { map, state: State::new(map), held: Buttons::NONE, changes: 0 }
    }
}

impl Attempt for Expert<'_> {
    type Choice = Buttons;

    fn state(&self) -> &State {
        &self.state
    }

    fn choices(&self) -> impl Iterator<Item = Buttons> {
        let player = &self.state.player;
        let can_sink = player.footing == Footing::Island
            || player.is_swimming
            || (player.velocity.y < Speed::ZERO && !player.rising_by_jump);
        let can_dash = self.state.has_boots && player.can_dash();
        let others = [
            Some(Buttons::NONE),
            Some(Buttons::JUMP),
            can_sink.then_some(Buttons::DOWN),
            can_dash.then_some(Buttons::DASH),
        ];
        let with_sides =
            |other| [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE].map(|it| it | other);
        others.into_iter().flatten().flat_map(with_sides).filter(|&buttons| buttons != self.held)
    }

    fn then(self: &Rc<Self>, choice: Option<Buttons>) -> Option<Self> {
        let changed = u32::from(choice.is_some());
        let (held, changes) = (choice.unwrap_or(self.held), self.changes + i64::from(changed));
        let mut state = self.state.clone();
        let survives = (0..BEAT.0 * (1 + changed)).all(|_| !step(self.map, &mut state, held).died);
        survives.then_some(Expert { map: self.map, state, held, changes })
    }

    fn burden(&self) -> Cost {
        CHANGE * self.changes - Cost::ticks(self.state.player.ticks_holding_down.into())
    }

    fn manner(&self) -> u8 {
        u8::from(self.held.holds(Buttons::JUMP)) + 2 * u8::from(self.held.holds(Buttons::DOWN))
    }
}

impl Replayable for Expert<'_> {
    fn time(&self) -> Ticks {
        self.state.tick
    }

    fn allows(&self, _: Buttons) -> bool {
        true
    }

    fn last_choice(&self) -> Option<Buttons> {
        Some(self.held)
    }

    fn make(&mut self, buttons: Buttons, _: &mut impl Watcher) {
        self.held = buttons;
    }

    fn wait(&mut self, time: Ticks, watcher: &mut impl Watcher) {
        while self.state.tick < time && !self.state.is_won() {
            let events = step(self.map, &mut self.state, self.held);
            watcher(&self.state, events);
        }
    }
}
