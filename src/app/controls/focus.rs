//! Drops the click that only gives the window the focus.

use std::time::{Duration, Instant};

use crate::term::{MouseAction, MouseButton, MouseEvent};

/// A press this soon after the focus came is what brought it.
const SAME_CLICK: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
pub struct Focus {
    is_lost: bool,
    regained: Option<Instant>,
    /// The button of that click, until it comes up.
    dropped: Option<MouseButton>,
}

impl Focus {
    pub fn set(&mut self, now: Instant, is_focused: bool) {
        if is_focused && self.is_lost {
            self.regained = Some(now);
        }
        self.is_lost = !is_focused;
    }

    /// Whether `event` is meant for the game. Terminals send the click and the focus in either order.
    pub fn admits(&mut self, now: Instant, event: MouseEvent) -> bool {
        match event.action {
            MouseAction::Press(button) => {
                let was_lost = std::mem::take(&mut self.is_lost);
                let just_came = self.regained.take().is_some_and(|since| now < since + SAME_CLICK);
                self.dropped = (was_lost || just_came).then_some(button);
                self.dropped.is_none()
            }
            MouseAction::Drag(button) => self.dropped != Some(button),
            MouseAction::Release(button) => self.dropped.take_if(|it| *it == button).is_none(),
            MouseAction::Wheel(_) => true,
        }
    }
}
