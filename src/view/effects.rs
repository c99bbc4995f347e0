//! What is remembered of the simulation's events, for particles and for poses that take time.

use super::scale::Scale;
use super::viewport::Viewport;
use crate::sim::{Events, Length, Point, Side, State, Thing, Ticks, Velocity};

/// How long a spring stays stretched.
const SPRING_RELEASE: Ticks = Ticks(12);
/// No burst lasts longer.
const LONGEST_BURST: Ticks = Ticks(120);

/// Eases out: quick at first, slowing to a stop. Gives how much of `distance` is covered at `age`.
pub(super) fn ease_out(distance: i32, age: Ticks, length: Ticks) -> i32 {
    let left = 1.0 - age.min(length).0 as f32 / length.0 as f32;
    (distance as f32 * (1.0 - left.powi(3))).round() as i32
}

/// The effects under way.
#[derive(Clone, Default)]
pub(super) struct Effects {
    /// From the oldest.
    bursts: Vec<Burst>,
    /// The last tick on which the player moved.
    moved_at: Option<Ticks>,
}

/// Something that happened where the player's feet were.
#[derive(Clone, Copy)]
struct Burst {
    /// The state of `picture burst` that shows it.
    name: &'static str,
    feet: Point,
    start: Ticks,
}

/// Each burst's name, and whether `events` start it.
pub(super) fn causes(events: Events) -> impl Iterator<Item = (&'static str, bool)> {
    [
        ("landed", events.landed),
        ("wall_jumped", events.wall_jumped),
        ("sprung", events.sprung),
        ("collected", events.collected),
        ("stomped", events.stomped),
        ("checkpoint", events.checkpoint),
        ("dashed", events.dashed),
        ("stroked", events.stroked),
        ("splashed", events.splashed),
        ("unlocked", events.unlocked),
        ("switched", events.switched),
        ("unveiled", events.unveiled),
        ("shield_broke", events.shield_broke),
        ("boss_hit", events.boss_hit),
        ("boss_beaten", events.boss_beaten),
        ("died", events.died),
        ("won", events.won),
    ]
    .into_iter()
    .chain(events.took.map(|kind| (kind.into(), true)))
}

impl Effects {
    pub fn observe(&mut self, state: &State, events: Events) {
        let (feet, now) = (state.player.feet, state.tick);
        self.bursts.retain(|burst| (burst.start..burst.start + LONGEST_BURST).contains(&now));
        let started = causes(events).filter(|&(_, happened)| happened);
        self.bursts.extend(started.map(|(name, _)| Burst { name, feet, start: now }));
        let rests = state.player.velocity == Velocity::default() && !events.respawned;
        self.moved_at = self.moved_at.filter(|&tick| rests && tick <= now).or(Some(now));
    }

    /// How long ago the burst `name` last began, if that was lately.
    pub fn age_of(&self, name: &str, now: Ticks) -> Option<Ticks> {
        self.latest(name).map(|burst| burst.age(now))
    }

    /// How long the player has been at rest.
    pub fn rest(&self, now: Ticks) -> Ticks {
        Ticks(self.moved_at.map_or(0, |tick| now.0.saturating_sub(tick.0)))
    }

    pub fn is_released(&self, spring: &Thing, now: Ticks) -> bool {
        self.latest("sprung").is_some_and(|burst| {
            let way = burst.feet - spring.rect.feet();
            burst.age(now) < SPRING_RELEASE && way.x.abs().max(way.y.abs()) < Length::TILE
        })
    }

    pub fn draw(&self, viewport: &mut Viewport, now: Ticks) {
        for burst in &self.bursts {
            let picture = viewport.art.picture("burst", burst.name);
            let (age, length) = (burst.age(now), picture.length(viewport.scale));
            let eased = |distance: Length| Length(ease_out(distance.0, age, length));
            for &flight in picture.flights.iter().filter(|_| age < length) {
                let way = Scale::Large.point(flight);
                let feet = burst.feet + Point::new(eased(way.x), eased(way.y));
                viewport.sprite(feet, picture.once(viewport.scale, age), Side::Right);
            }
        }
    }

    fn latest(&self, name: &str) -> Option<&Burst> {
        self.bursts.iter().rfind(|burst| burst.name == name)
    }
}

impl Burst {
    fn age(&self, now: Ticks) -> Ticks {
        Ticks(now.0.saturating_sub(self.start.0))
    }
}
