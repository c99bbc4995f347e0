//! Being in a room, from gathering through each race to the podium.
//!
//! It opens no other screen, since one that covered it would stop its ticks.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Instant;

use ratatui::layout::Rect;

use super::heat::Heat;
use super::hud::Hud;
use super::preparation::{Order, Preparation, sources};
use super::tables::Tables;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::app::race::cup::{Cup, LENGTHS};
use crate::app::race::sight::{Sight, Stage};
use crate::app::race::venue::{Entrant, Seat};
use crate::app::screens::attempt::Wish;
use crate::app::screens::menu::{MenuKey, Selection};
use crate::app::screens::screen::{Go, News, Screen};
use crate::app::screens::widgets::{self, Panel, Pen};
use crate::frame::Frame;
use crate::sim::State;
use crate::term::{Key, KeyAction, KeyEvent, MouseEvent};
use crate::view::Spot;
use crate::view::art::interface::TEXT;

pub struct InRoom {
    seat: Seat,
    entrant: Entrant,
    sight: Sight,
    /// The latest race.
    heat: Option<Heat>,
    preparation: Option<Preparation>,
    /// Which of the cup's two choices left and right change.
    choice: Selection,
    shows_podium: bool,
}

impl InRoom {
    pub fn new(seat: Seat, entrant: Entrant, context: &mut Context) -> Self {
        let sight = seat.room().look(seat.id, context.now);
        let (heat, preparation, choice) = (None, None, Selection::default());
        let mut screen =
            InRoom { seat, entrant, sight, heat, preparation, choice, shows_podium: false };
        screen.update(context);
        screen
    }

    /// Looks at the room, and does what its stage asks of this game.
    fn update(&mut self, context: &mut Context) {
        let (id, now) = (self.seat.id, context.now);
        if let Some(course) = self.preparation.as_mut().and_then(|it| it.update(context)) {
            self.seat.room().begin(id, course, now);
            self.preparation = None;
        }
        self.sight = self.seat.room().look(id, now);
        match &self.sight.stage {
            Stage::Preparing(Some((by, _))) if *by == id => {
                if self.preparation.is_none() {
                    self.preparation = Some(Preparation::new(self.order(now), context));
                }
                return;
            }
            Stage::Racing(race) => {
                if self.heat.as_ref().is_none_or(|heat| heat.race.start != race.start) {
                    let takes_part = self.sight.racer(id).is_some_and(|own| own.is_running());
                    self.heat = Some(Heat::new(race.clone(), takes_part, context));
                }
                self.heat.iter_mut().for_each(|heat| heat.watch(0, &self.sight, &self.seat));
                self.shows_podium = true;
            }
            _ => {}
        }
        self.preparation = None;
    }

    fn order(&self, now: Instant) -> Order {
        let ready = self.sight.racers.iter().filter(|racer| racer.is_ready);
        Order {
            source: self.sight.cup.source,
            raced: self.seat.room().raced.clone(),
            needs_ghosts: ready.count() == 1,
            chance: BuildHasherDefault::<DefaultHasher>::new().hash_one((self.entrant.seed, now)),
        }
    }

    /// The race that is on, if there is one.
    fn racing(&mut self) -> Option<&mut Heat> {
        self.heat.as_mut().filter(|_| matches!(self.sight.stage, Stage::Racing(_)))
    }

    fn is_ready(&self) -> bool {
        self.sight.racer(self.seat.id).is_some_and(|own| own.is_ready)
    }

    fn is_at_podium(&self) -> bool {
        self.shows_podium && self.sight.podium.is_some()
    }

    /// A key of one who is running.
    fn run_key(&mut self, event: KeyEvent, context: &mut Context) {
        let Some(heat) = &mut self.heat else { return };
        let control = context.settings.bindings.control(event.key);
        // Single steps would be ticks that the race's clock does not have.
        let is_allowed = !matches!(control, Some(Control::Overlay | Control::Step));
        let Some(attempt) = heat.own_mut().filter(|_| is_allowed) else { return };
        match attempt.key(event, context) {
            Some(Wish::Restart) => heat.restart(context),
            Some(Wish::Leave) if attempt.is_frozen() => heat.give_up(&self.seat, context.now),
            Some(Wish::Pause | Wish::Help | Wish::Leave) => attempt.freeze(context),
            Some(Wish::GoOn) | None => {}
        }
    }

    /// A key of one who is not.
    fn menu_key(&mut self, event: KeyEvent, meaning: MenuKey, context: &mut Context) -> Go {
        let side = if let MenuKey::Control(control) = meaning { control.side() } else { None };
        let is_gathering = matches!(self.sight.stage, Stage::Gathering(_));
        match (meaning, side.map(|side| side.sign() as isize)) {
            // A space may be a jump that came too late.
            (MenuKey::Choose, _) if event.key == Key::Enter => {
                let is_ready = !(is_gathering && self.is_ready() && !self.is_at_podium());
                self.seat.room().set_ready(self.seat.id, is_ready);
            }
            (MenuKey::Back, _) if is_gathering && self.is_at_podium() => self.shows_podium = false,
            (MenuKey::Back, _) if is_gathering => return Go::Back,
            (MenuKey::Leave, _) => return Go::Back,
            _ if is_gathering && self.is_at_podium() => {}
            (MenuKey::Move(by), _) if is_gathering => self.choice.step(by, 2),
            (_, Some(by)) if is_gathering => self.change_cup(by, context),
            (_, Some(by)) => {
                self.heat.iter_mut().for_each(|it| it.watch(by, &self.sight, &self.seat))
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn change_cup(&mut self, by: isize, context: &mut Context) {
        fn next<T: Copy + PartialEq>(all: &[T], now: T, by: isize) -> T {
            let mut place = Selection(all.iter().position(|it| *it == now).unwrap_or(0));
            place.step(by, all.len());
            all[place.0]
        }
        let cup = self.sight.cup;
        let cup = match self.choice.0 {
            0 => Cup { source: next(&sources(context), cup.source, by), ..cup },
            _ => Cup { length: next(&LENGTHS, cup.length, by), ..cup },
        };
        if !self.seat.room().choose(self.seat.id, cup) {
            context.say("Someone is ready for this cup, so it stays as it is.".to_owned());
        }
    }

    fn draw_race(&mut self, context: &Context, frame: &mut Frame) {
        let (Some(heat), Stage::Racing(race)) = (&mut self.heat, &self.sight.stage) else { return };
        let (pen, sight) = (Pen(context.depth()), &self.sight);
        let feet = heat.draw(sight, self.seat.id, context, frame);
        let hero = (heat.watched().unwrap_or(self.seat.id), feet, heat.spotlight);
        Hud { sight, race, hero, context }.draw(frame);
        if heat.own().is_some_and(|own| own.is_frozen()) {
            let lines = vec![pen.line(TEXT, "Paused, but the race goes on.")];
            let footer = pen.keys(&[("enter", "run"), ("q", "give up")]);
            Panel { lines, footer, ..Panel::default() }.draw(frame, pen.0);
        } else if heat.watched().is_some() {
            let mut keys = vec![("left/right", "watch another"), ("1-5", "cheer"), ("q", "leave")];
            keys.extend((!self.is_ready()).then_some(("enter", "join the next race")));
            let row = Rect { y: 1, height: 1, ..frame.area };
            widgets::strip(frame, row, pen.0, pen.keys(&keys));
        }
    }
}

impl Screen for InRoom {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let is_free = context.settings.bindings.control(event.key).is_none();
        let mut go = Go::Nowhere;
        match (event.key, MenuKey::of(event, context)) {
            (Key::Char(digit @ '1'..='9'), _) if is_free && event.action == KeyAction::Press => {
                self.seat.room().emote(self.seat.id, digit as usize - '1' as usize, context.now);
            }
            _ if self.racing().is_some_and(|heat| heat.own().is_some()) => {
                self.run_key(event, context)
            }
            (_, Some(meaning)) => go = self.menu_key(event, meaning, context),
            _ => {}
        }
        // While it has ticks, the next one will.
        if !self.is_running() {
            self.update(context);
        }
        go
    }

    fn mouse(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        match self.racing().and_then(Heat::own_mut) {
            Some(attempt) => attempt.mouse(event, context),
            None => return self.click_menu(event, context),
        }
        Go::Nowhere
    }

    fn is_running(&self) -> bool {
        !matches!(self.sight.stage, Stage::Gathering(None))
    }

    fn tick(&mut self, time: Instant, context: &mut Context) -> Go {
        if let (Some(heat), Stage::Racing(_)) = (&mut self.heat, &self.sight.stage) {
            heat.tick(time, &self.seat, context);
        }
        self.update(context);
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) -> Go {
        match (news, &mut self.preparation) {
            (News::Fetched(fetched), Some(preparation)) => preparation.hear(fetched, context),
            (&News::Connected(is_here), _) => self.seat.room().set_away(self.seat.id, !is_here),
            _ => {}
        }
        // Looking at another window during the countdown must not cost the start.
        let has_started = self.heat.as_ref().is_some_and(|heat| context.now >= heat.race.start);
        if let Some(attempt) = self.racing().and_then(Heat::own_mut).filter(|_| has_started) {
            attempt.hear(news, is_covered, context);
        }
        self.update(context);
        Go::Nowhere
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        if let Stage::Racing(_) = self.sight.stage {
            return self.draw_race(context, frame);
        }
        match self.heat.as_mut().filter(|_| !matches!(self.sight.stage, Stage::Gathering(_))) {
            Some(heat) => _ = heat.draw(&self.sight, self.seat.id, context, frame),
            None => widgets::title_scene(frame, context.depth()),
        }
        let tables = Tables { sight: &self.sight, own: self.seat.id, context };
        let panel = match (&self.sight.stage, &self.sight.podium) {
            (Stage::Scores(race, _), _) => tables.scores(race.course.level.title()),
            (Stage::Preparing(_), _) if self.sight.round > 0 => tables.scores(
                self.heat.as_ref().map(|it| it.race.course.level.title()).unwrap_or_default(),
            ),
            (_, Some(standings)) if self.shows_podium => tables.podium(standings),
            _ => tables.gathering(self.choice.0, &self.entrant.invitation),
        };
        let room = Rect { height: frame.area.height - 1, ..frame.area };
        context.allow_clicks(panel.draw_within(room, frame, context.depth()));
        context.allow_clicks(widgets::bar(frame, context.depth(), tables.emotes()));
    }

    fn origin(&self) -> Spot {
        self.heat.as_ref().map_or_else(Spot::default, |heat| heat.origin)
    }

    fn spotlight(&self) -> Option<Rect> {
        self.heat.as_ref().filter(|_| self.playing().is_some()).map(|heat| heat.spotlight)
    }

    fn playing(&self) -> Option<(&Level, &State)> {
        let own =
            self.heat.as_ref()?.own().filter(|_| matches!(self.sight.stage, Stage::Racing(_)))?;
        Some((&own.level, &own.state))
    }

    fn room(&self) -> Option<&str> {
        Some(&self.sight.name)
    }

    fn is_worth_keeping(&self) -> bool {
        self.is_running()
    }
}
