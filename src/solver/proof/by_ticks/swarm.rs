//! Many moments of play that are stepped as one.

use super::span::Span;
use crate::sim::tuning::*;
use crate::sim::{Launch, Length, Rect, Side, Speed, Timer};

/// Heights are rounded outward to multiples of this, so that flights which begin at nearly the
/// same height are followed once. Falls and jumps that were cut short are many and seldom the
/// furthest way, so their layers are twice as thick.
const LAYER: Length = Length::hundredths(5);

/// The last tick of a wall jump at which it can be cut short.
const LAST_CUT: u8 = ((Launch::WallJump.speed().0 - CUT_JUMP.0) / RISE_GRAVITY.0) as u8;

pub(super) const HALF_WIDTH: Length = Length(PLAYER.width.0 / 2);

/// Every player whose feet are somewhere in `across` and who moves as `motion` says.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swarm {
    pub across: Span,
    pub motion: Motion,
}

/// All that matters of a player but their place across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Motion {
    /// The `y` of the feet. It spans no more than two of [`LAYER`].
    pub feet: Span,
    /// The speed downward, or none for a player who stands.
    pub fall: Option<Speed>,
    pub kick: Option<Kick>,
    pub spent_wall: Option<Side>,
    pub grace: Option<Grace>,
}

/// A wall jump's push, for as long as it limits the steering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kick {
    pub toward: Side,
    pub age: u8,
}

/// A jump that is still allowed, though its floor or wall has been left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grace {
    pub wall: Option<Side>,
    pub left: Timer,
}

impl Motion {
    pub fn standing(feet: Span) -> Self {
        Motion { feet, fall: None, kick: None, spent_wall: None, grace: None }
    }

    /// A flight that begins at `feet` with a speed of `fall`.
    pub fn flying(feet: Span, fall: Speed) -> Self {
        Motion { fall: Some(fall), ..Motion::standing(feet) }
    }

    /// One or two motions that hold this one, of a kind that many others share.
    pub fn rounded(self) -> impl Iterator<Item = Motion> {
        let is_weak = self.fall.is_some_and(|fall| fall >= -CUT_JUMP);
        let thickness = if is_weak { LAYER * 2 } else { LAYER };
        let layer = |y: Length| (y + thickness - Length::STEP).0.div_euclid(thickness.0);
        let is_exact = self.feet == Span::point(thickness * layer(self.feet.last));
        // An older kick allows all that a younger one does.
        let age = |kick: Kick| if is_weak { kick.age.max(LAST_CUT) } else { kick.age };
        let kick = self.kick.map(|kick| Kick { age: age(kick), ..kick });
        (layer(self.feet.first)..=layer(self.feet.last)).map(move |layer| {
            let last = thickness * layer;
            let first = if is_exact { last } else { last - thickness + Length::STEP };
            Motion { feet: Span::new(first, last), kick, ..self }
        })
    }

    /// The least and the most way to the right in the next tick.
    pub fn steering(self) -> Span {
        let run = RUN.per_tick();
        match self.kick.map(|kick| (kick.toward, kick.slowest().per_tick())) {
            None => Span::new(-run, run),
            Some((Side::Right, slowest)) => Span::new(slowest, run),
            Some((Side::Left, slowest)) => Span::new(-run, -slowest),
        }
    }

    /// The heights that every box of the swarm covers.
    pub fn core(self) -> Span {
        Span::new(self.feet.last - PLAYER.height, self.feet.first - Length::STEP)
    }

    /// The heights that any box of the swarm covers.
    pub fn hull(self) -> Span {
        Span::new(self.feet.first - PLAYER.height, self.feet.last - Length::STEP)
    }

    /// The same a tick later, as far as timers go. A swarm with a grace ends with it.
    pub fn aged(mut self) -> Option<Self> {
        let kick = self.kick.filter(|kick| kick.slowest() > -RUN);
        self.kick = kick.map(|kick| Kick { age: kick.age + 1, ..kick });
        if let Some(grace) = &mut self.grace {
            grace.left.tick();
        }
        self.grace.is_none_or(|grace| grace.left.is_running()).then_some(self)
    }
}

impl Kick {
    /// The speed away from the wall of a player who does their best to get back to it.
    fn slowest(self) -> Speed {
        const STOPPING: i32 = RUN.0 / BRAKING.0;
        const _: () = assert!(RUN.0 % BRAKING.0 == 0 && BRAKING.0 <= 2 * ACCELERATION.0);
        let steered = i32::from(self.age.saturating_sub(WALL_KICK.0));
        let braked = RUN - BRAKING * steered.min(STOPPING);
        (braked - ACCELERATION * (steered - STOPPING).max(0)).max(-RUN)
    }
}

impl Swarm {
    pub fn at(self, across: Span) -> Swarm {
        Swarm { across, ..self }
    }

    pub fn with(self, motion: Motion) -> Swarm {
        Swarm { motion, ..self }
    }

    /// Those of the swarm whose feet are in `heights`.
    pub fn within(self, heights: Span) -> Option<Swarm> {
        Some(self.with(Motion { feet: self.motion.feet.and(heights)?, ..self.motion }))
    }

    /// Those of the swarm whose box is between the sides of `area`, at least in part.
    pub fn beside(self, area: &Rect) -> Option<Swarm> {
        let sides = Span::between(area.left - HALF_WIDTH, area.right + HALF_WIDTH);
        Some(self.at(self.across.and(sides)?))
    }

    pub fn lowered(self, by: Length) -> Swarm {
        self.with(Motion { feet: self.motion.feet.moved(by), ..self.motion })
    }

    /// All the room that the swarm's boxes take.
    pub fn area(self) -> Rect {
        Rect {
            left: self.across.first - HALF_WIDTH,
            top: self.motion.feet.first - PLAYER.height,
            right: self.across.last + HALF_WIDTH,
            bottom: self.motion.feet.last,
        }
    }
}
