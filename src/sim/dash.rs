//! When the player may dash, and when a jump keeps some of a dash's speed.

use super::tuning::{BOOST_GRACE, DASH_RECOVERY, DASH_TIME, JUMP_MEMORY};
use super::units::Timer;

/// The player's dash. The default is one that is ready, and not in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dash {
    pub was_held: bool,
    /// A press is remembered, as one of jump is.
    pub memory: Timer,
    /// What is left of the dash that is under way.
    pub left: Timer,
    pub recovery: Timer,
    /// Whether this flight has had its dash.
    pub is_spent: bool,
    /// Runs while a jump would be boosted.
    pub boost_grace: Timer,
    /// Whether this flight began with a boosted jump, and has not been slowed.
    pub is_boosted: bool,
}

/// What a tick did to a dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Began,
    Ended,
}

impl Dash {
    /// One tick, with its button held or not.
    #[inline]
    pub(super) fn advance(&mut self, is_held: bool) -> Option<Turn> {
        if !is_held && *self == Dash::default() {
            return None;
        }
        for timer in [&mut self.memory, &mut self.recovery, &mut self.boost_grace] {
            timer.tick();
        }
        if is_held && !self.was_held {
            self.memory = JUMP_MEMORY;
        }
        self.was_held = is_held;

        if self.left.is_running() {
            self.left.tick();
            return (!self.left.is_running()).then_some(Turn::Ended);
        }
        if !self.memory.is_running() || self.is_spent || self.recovery.is_running() {
            return None;
        }
        (self.memory, self.left, self.recovery) = (Timer::OFF, DASH_TIME, DASH_RECOVERY);
        self.boost_grace = Timer(DASH_TIME.0 + BOOST_GRACE.0);
        self.is_spent = true;
        Some(Turn::Began)
    }

    pub(super) fn land(&mut self) {
        self.is_spent = false;
        if std::mem::take(&mut self.is_boosted) {
            self.boost_grace = BOOST_GRACE;
        }
    }

    /// Loses the dash that is under way, and all its speed.
    pub(super) fn stop(&mut self) {
        (self.left, self.boost_grace, self.is_boosted) = (Timer::OFF, Timer::OFF, false);
    }
}
