//! One race, as one player has it: running in it, or watching another who does.

use std::time::Instant;

use ratatui::layout::Rect;

use crate::app::assists::GameSpeed;
use crate::app::clock::Clock;
use crate::app::context::Context;
use crate::app::messages::Peer;
use crate::app::race::room::COUNTDOWN;
use crate::app::race::sight::{Outcome, Race, RacerId, Sight};
use crate::app::race::venue::Seat;
use crate::app::screens::attempt::Attempt;
use crate::app::screens::menu::Selection;
use crate::frame::Frame;
use crate::sim::{Point, State, Ticks};
use crate::view::{Ghost, Scene, Spot, Status, View};

/// A game that has fallen behind the race's clock plays this many ticks at once. The rest are lost.
const MOST_CATCHING_UP: u32 = 30;
/// It may be behind by this many without that, since the two clocks round differently.
const SLACK: Ticks = Ticks(2);

pub struct Heat {
    pub race: Race,
    /// The player's own game, if they are in the race.
    pub attempt: Option<Attempt>,
    /// Ticks of the race that are not among the attempt's: those of pauses, and before a restart.
    lost: Ticks,
    has_given_up: bool,
    /// Whom the player watches once they are not running, and that one's game.
    watched: Option<(RacerId, State)>,
    view: View,
    pub origin: Spot,
    /// Where the hero was in the last frame.
    pub spotlight: Rect,
}

impl Heat {
    pub fn new(race: Race, takes_part: bool, context: &mut Context) -> Self {
        // Every game in the room then ticks at the same moments.
        context.clock = Clock::starting(race.start - COUNTDOWN);
        (context.speed, context.overlay) = (GameSpeed::Full, false);
        context.controls.let_go();
        let attempt = takes_part.then(|| Attempt::new(race.course.level.clone(), None, context));
        let (view, origin, spotlight) = Default::default();
        let (lost, watched) = (Ticks::ZERO, None);
        Heat { race, attempt, lost, has_given_up: false, watched, view, origin, spotlight }
    }

    /// The player's own game, until they have cheered their finish or given up.
    pub fn own(&self) -> Option<&Attempt> {
        self.attempt.as_ref().filter(|attempt| !self.has_given_up && !attempt.has_celebrated())
    }

    pub fn own_mut(&mut self) -> Option<&mut Attempt> {
        self.own()?;
        self.attempt.as_mut()
    }

    /// Plays the player's game up to the race's clock, and tells the room.
    pub fn tick(&mut self, time: Instant, seat: &Seat, context: &mut Context) {
        let (start, due) = (self.race.start, self.race.elapsed(time));
        let is_running = time >= start && self.own().is_some_and(|own| !own.is_frozen());
        let Some(attempt) = self.attempt.as_mut().filter(|_| is_running) else { return };
        let behind = due.0.saturating_sub((self.lost + attempt.state.tick + SLACK).0);
        let made_up = if behind <= MOST_CATCHING_UP { behind } else { 0 };
        self.lost += Ticks(behind - made_up);
        for _ in 0..=made_up {
            attempt.tick(time, context);
        }
        let has_moved = !attempt.inputs.is_idle();
        seat.room().report(seat.id, start, &attempt.state, has_moved);
        if let Some(win) = attempt.take_win() {
            attempt.save_record(&win, context);
            seat.room().conclude(seat.id, start, Outcome::Finished(self.lost + win.time), time);
        }
    }

    pub fn restart(&mut self, context: &mut Context) {
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| !attempt.state.is_won()) {
            self.lost += attempt.state.tick;
            attempt.restart(context);
        }
    }

    pub fn give_up(&mut self, seat: &Seat, now: Instant) {
        self.has_given_up = true;
        seat.room().conclude(seat.id, self.race.start, Outcome::GaveUp, now);
    }

    /// Watches the racer who is `by` places on from the one being watched, if the player is not
    /// running. At first, and when that one finishes, it is whoever leads the rest.
    pub fn watch(&mut self, by: isize, sight: &Sight, seat: &Seat) {
        if self.own().is_some() {
            return;
        }
        let field = sight.field().into_iter().map(|(racer, _)| racer);
        let running: Vec<RacerId> =
            field.filter(|it| it.is_running() && !it.is_ghost).map(|it| it.id).collect();
        let before = self.watched();
        let mut place = Selection(running.iter().position(|&id| Some(id) == before).unwrap_or(0));
        place.step(by, running.len());
        let Some(&id) = running.get(place.0) else { return };
        if Some(id) != before {
            self.view = View::default();
        }
        let state = seat.room().state_of(id);
        self.watched = Some((id, state.unwrap_or_else(|| State::new(&self.race.course.level.map))));
    }

    pub fn watched(&self) -> Option<RacerId> {
        self.watched.as_ref().map(|&(id, _)| id)
    }

    /// Draws the level with all the racers in it, and gives where the one in the middle is.
    pub fn draw(
        &mut self,
        sight: &Sight,
        own: RacerId,
        context: &Context,
        frame: &mut Frame,
    ) -> Point {
        let shown = self.watched().unwrap_or(own);
        let others = sight.racers.iter().filter(|racer| racer.id != shown);
        let rivals: Vec<Peer> = others
            .filter_map(|it| {
                Some(Peer { name: it.name.clone(), player: it.leg?.player?, outfit: it.outfit })
            })
            .collect();
        let level = &self.race.course.level;
        let note = format!("race {} of {}", sight.round, sight.cup.races());
        if let (Some(attempt), None) = (&mut self.attempt, &self.watched) {
            attempt.rivals = Some(rivals);
            attempt.draw_level(&note, context, frame);
            (self.origin, self.spotlight) = (attempt.origin, attempt.spotlight());
            return attempt.state.player.feet;
        }
        let state = self.watched.as_ref().map_or_else(|| State::new(&level.map), |it| it.1.clone());
        let (racer, mut look) = (sight.racer(shown), context.look());
        look.outfit = racer.map_or(look.outfit, |racer| racer.outfit);
        let title = format!("Watching {}", racer.map_or("", |racer| &racer.name));
        let ghosts: Vec<Ghost> = rivals.iter().map(Peer::ghost).collect();
        let status = Some(Status { title: &title, note: &note, ..Status::default() });
        let scene = Scene { map: &level.map, state: &state, ghosts: &ghosts, status };
        self.origin = self.view.paint(&scene, look, frame);
        self.spotlight = self.view.spotlight();
        state.player.feet
    }
}
