//! The buttons of a whole game, as runs.

use crate::map::Map;
use crate::sim::{Buttons, State, Ticks, step};

/// The buttons held at each tick of a game: a recording, a found route or a ghost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    runs: Vec<(Ticks, Buttons)>,
}

impl Inputs {
    /// Adds `ticks` of holding `buttons`.
    pub fn push(&mut self, ticks: Ticks, buttons: Buttons) {
        match self.runs.last_mut() {
            Some((length, held)) if *held == buttons => *length += ticks,
            _ if ticks == Ticks::ZERO => {}
            _ => self.runs.push((ticks, buttons)),
        }
    }

    /// Takes the last `ticks` off the end.
    pub fn take_back(&mut self, mut ticks: Ticks) {
        while ticks > Ticks::ZERO
            && let Some((length, buttons)) = self.runs.pop()
        {
            let taken = length.min(ticks);
            self.push(length - taken, buttons);
            ticks -= taken;
        }
    }

    /// Each stretch of unchanged buttons, with its length.
    pub fn runs(&self) -> &[(Ticks, Buttons)] {
        &self.runs
    }

    /// The buttons of each tick.
    pub fn ticks(&self) -> impl Iterator<Item = Buttons> {
        self.runs
            .iter()
            .flat_map(|&(ticks, buttons)| std::iter::repeat_n(buttons, ticks.0 as usize))
    }

    /// How long the game lasts.
    pub fn length(&self) -> Ticks {
        self.runs.iter().fold(Ticks::ZERO, |sum, &(ticks, _)| sum + ticks)
    }

    /// Whether no button is ever held.
    pub(crate) fn is_idle(&self) -> bool {
        self.runs.iter().all(|&(_, buttons)| buttons == Buttons::NONE)
    }

    /// Where playing `map` from its start with these buttons ends.
    pub fn play(&self, map: &Map) -> State {
        let mut state = State::new(map);
        self.ticks().for_each(|buttons| {
            step(map, &mut state, buttons);
        });
        state
    }
}
