//! A game on plain keys that knows how far along the trail it is.

use std::time::Duration;

use crate::generate::trail::{Arrival, Gait, Mark, Trail};
use crate::map::{Map, Tile, TilePos};
use crate::sim::tuning::RUN;
use crate::sim::{Events, Length, Point, Side, State, Ticks};
use crate::solver::history::{Entry, History};
use crate::solver::pilot::{Script, Stroke, Typist};

/// How many columns from a mark count as being on it.
const CLOSE: i32 = 2;

#[derive(Clone)]
pub(super) struct Runner<'a> {
    typist: Typist<'a>,
    trail: &'a Trail,
    /// How many marks it has passed.
    pub marks: usize,
    now: Ticks,
    /// Its latest stroke, and where that is in the log.
    last: Option<(Entry, (Duration, Stroke))>,
}

/// The strokes of all the games of a search.
pub(super) type StrokeLog = History<(Duration, Stroke)>;

/// What games can have in common, each of which includes the one before.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Place(TilePos),
    Time(TilePos, u32),
    Motion([i32; 3], u32, bool),
}

impl<'a> Runner<'a> {
    pub fn new(map: &'a Map, trail: &'a Trail) -> Self {
        Runner { typist: Typist::new(map), trail, marks: 0, now: Ticks::ZERO, last: None }
    }

    pub fn state(&self) -> &State {
        &self.typist.state
    }

    /// The one that it is making for.
    pub fn mark(&self) -> &'a Mark {
        &self.trail.marks[self.marks]
    }

    /// How far that is to the right.
    pub fn offset(&self) -> Length {
        Point::foot_of(self.mark().at).x - self.state().player.feet.x
    }

    pub fn side_of_mark(&self) -> Side {
        if self.offset() * self.trail.heading.sign() >= Length::ZERO {
            self.trail.heading
        } else {
            self.trail.heading.opposite()
        }
    }

    /// Times that are less far apart than this may count as the same. Lifts are slow.
    pub fn moment(&self) -> Ticks {
        Ticks(if self.mark().gait == Gait::Ride { 40 } else { 16 })
    }

    pub fn last_stroke(&self) -> Option<Stroke> {
        self.last.map(|(_, (_, stroke))| stroke)
    }

    /// The strokes that it has made.
    pub fn script(&self, log: &StrokeLog) -> Script {
        Script { strokes: log.up_to(self.last.map(|(entry, _)| entry)) }
    }

    /// Whether fingers could make `stroke` now.
    pub fn can_make(&self, stroke: Stroke) -> bool {
        stroke.can_follow(self.now.duration(), self.last.map(|(_, last)| last))
    }

    /// Plays a tick, after `stroke`. Gives whether the player bounced, or none if they came to grief.
    pub fn tick(&mut self, stroke: Option<Stroke>, log: &mut StrokeLog) -> Option<bool> {
        let stroke = stroke.map(|stroke| (self.now.duration(), stroke));
        if let Some(stroke) = stroke {
            self.last = Some((log.add(self.last.map(|(entry, _)| entry), stroke), stroke));
        }
        self.now += Ticks::ONE;
        let Runner { typist, trail, marks, .. } = self;
        let (mut has_bounced, mut is_lost) = (false, false);
        typist.play(stroke, self.now.duration(), &mut |state: &State, events: Events| {
            has_bounced |= events.sprung || events.stomped;
            let mark = &trail.marks[*marks];
            is_lost |=
                events.died || (events.switched && mark.arrival != Arrival::Touch(Tile::Switch));
            // One flight may pass two marks. The last is the door, which is never passed.
            let ahead = &trail.marks[*marks..trail.marks.len() - 1];
            let is_reached = |mark| has_arrived(mark, trail.heading, state, events);
            *marks += match ahead {
                [first, ..] if is_reached(first) => 1,
                [first, second, ..] if is_past(first) && is_past(second) && is_reached(second) => 2,
                _ => 0,
            };
        });
        (!is_lost).then_some(has_bounced)
    }

    /// Whether it has come down inside earth, below the trail. A pillar is all floors, to no end.
    pub fn is_buried(&self) -> bool {
        let at = self.state().player.tile();
        let leg = &self.trail.marks[self.marks.saturating_sub(1)..=self.marks];
        self.typist.map.tile(at) == Tile::Earth && leg.iter().all(|mark| at.row > mark.at.row)
    }

    pub fn likenesses(&self) -> [Likeness; 3] {
        let player = &self.state().player;
        let [across, down] = [3, 2].map(|parts| Length::TILE.0 / parts);
        let pace = player.velocity.x.0 / (RUN.0 / 2);
        let motion = [player.feet.x.0 / across, player.feet.y.0 / down, pace];
        let (moment, is_holding) =
            (self.now.0 / self.moment().0, self.last_stroke().is_some_and(Stroke::is_hold));
        [
            Likeness::Place(player.tile()),
            Likeness::Time(player.tile(), moment),
            Likeness::Motion(motion, moment, is_holding),
        ]
    }
}

fn is_past(mark: &Mark) -> bool {
    mark.arrival == Arrival::Past
}

fn has_arrived(mark: &Mark, heading: Side, state: &State, events: Events) -> bool {
    let player = &state.player;
    match mark.arrival {
        Arrival::Past => {
            let has_footing =
                player.is_grounded() || player.is_swimming || events.sprung || events.stomped;
            let short_by = (Point::foot_of(mark.at).x - player.feet.x) * heading.sign();
            // The inside of earth is a floor too, but it leads nowhere.
            let is_high_enough = player.tile().row <= mark.at.row + i32::from(player.is_swimming);
            has_footing
                && is_high_enough
                && short_by < (Length::TILE + player.rect().size().width) / 2
        }
        Arrival::On => {
            let at = player.tile();
            player.is_grounded()
                && at.row == mark.at.row
                && (at.column - mark.at.column).abs() <= CLOSE
        }
        Arrival::Touch(Tile::Key) => state.keys > 0,
        Arrival::Touch(Tile::Boots) => state.has_boots,
        Arrival::Touch(_) => events.switched,
    }
}
