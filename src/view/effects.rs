//! Particles and tweens. They follow the simulation's events and never touch it.

use super::art::{Burst, bursts};
use super::scale::{Scale, Spot};
use super::stage::Stage;
use crate::sim::{Events, Length, Point, State, Thing, Ticks};

/// How long a spring stays stretched.
const SPRING_RELEASE: Ticks = Ticks(12);

/// Eases out: quick at first, slowing to a stop. Gives how much of `distance` is covered at `age`.
pub(super) fn ease_out(distance: i32, age: Ticks, length: Ticks) -> i32 {
    let left = 1.0 - age.min(length).0 as f32 / length.0 as f32;
    (distance as f32 * (1.0 - left.powi(3))).round() as i32
}

/// The effects under way.
#[derive(Clone, Default)]
pub(super) struct Effects {
    bursts: Vec<(&'static Burst, Point, Ticks)>,
    /// Where the player was when a spring last threw them, and when.
    spring: Option<(Point, Ticks)>,
}

impl Effects {
    pub fn observe(&mut self, state: &State, events: Events) {
        self.bursts.retain(|(burst, _, start)| {
            (*start..*start + Ticks(burst.ticks)).contains(&state.tick)
        });
        let causes = [
            (events.landed, &bursts::LANDING),
            (events.wall_jumped, &bursts::WALL_KICK),
            (events.collected, &bursts::COIN),
            (events.stomped, &bursts::STOMP),
            (events.checkpoint, &bursts::CHECKPOINT),
            (events.died, &bursts::DEATH),
            (events.won, &bursts::WIN),
        ];
        let started = causes.into_iter().filter(|(happened, _)| *happened);
        self.bursts.extend(started.map(|(_, burst)| (burst, state.player.feet, state.tick)));
        if events.sprung {
            self.spring = Some((state.player.feet, state.tick));
        }
    }

    pub fn is_released(&self, spring: &Thing, now: Ticks) -> bool {
        self.spring.is_some_and(|(feet, start)| {
            let way = feet - spring.rect.feet();
            now < start + SPRING_RELEASE && way.x.abs().max(way.y.abs()) < Length::TILE
        })
    }

    pub fn draw(&self, stage: &mut Stage, now: Ticks) {
        for &(burst, feet, start) in &self.bursts {
            let (age, length) = (Ticks(now.0.saturating_sub(start.0)), Ticks(burst.ticks));
            let Some(text) =
                burst.glyphs.get(age.0 as usize * burst.glyphs.len() / length.0 as usize)
            else {
                continue;
            };
            for &(x, y) in burst.flights {
                let flown = Spot::new(ease_out(x, age, length), ease_out(y, age, length));
                let at = stage.scale.standing(feet + Scale::Large.point(flown), text.len());
                stage.text(at, text, burst.paint);
            }
        }
    }
}
