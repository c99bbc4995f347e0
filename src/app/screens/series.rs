//! Levels played one after another, with no results between them. A [`Mode`] gives the rules.

use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::attempt::{Attempt, Win, Wish};
use super::help::Help;
use super::menu::{HeldKey, MenuKey};
use super::pause::Pause;
use super::screen::{Go, News, Order, Screen};
use super::widgets::{self, Panel, Pen};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::frame::Frame;
use crate::sim::{State, Ticks};
use crate::term::{Key, KeyEvent, MouseEvent};
use crate::view::Spot;

/// How long into each level the mode's line is shown.
const BRIEFING: Ticks = Ticks(150);

/// What makes a series: which levels, what counts, and when it is over.
pub trait Mode: Send + 'static {
    /// Starts again from nothing.
    fn reset(&mut self, context: &mut Context);

    /// The next level, unless it is not made yet.
    fn next_level(&mut self, context: &mut Context) -> Option<Level>;

    fn observe(&mut self, milestone: Milestone, attempt: &Attempt, context: &mut Context);

    fn is_over(&self) -> bool;

    /// A few words for the status line.
    fn note(&self, state: &State) -> String;

    /// How things stand, for the start and the end of each level.
    fn standing(&self, pen: Pen) -> Line<'static>;

    /// How it went, once it is over.
    fn summary(&self, pen: Pen) -> Panel;
}

/// What can happen in a level.
#[derive(Clone, Copy)]
pub enum Milestone<'a> {
    /// The player has come back from a death.
    Died,
    /// The attempt is about to start again.
    Restarting,
    Won(&'a Win),
}

pub struct Series<M> {
    mode: M,
    /// None until the first level is made. It stays in view while the next one is.
    attempt: Option<Attempt>,
    phase: Phase,
    held_key: HeldKey,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    AwaitingLevel,
    Playing,
    /// With how far the summary is scrolled.
    Over(usize),
}

impl<M: Mode> Series<M> {
    pub fn new(mode: M, context: &mut Context) -> Self {
        let (phase, held_key) = (Phase::AwaitingLevel, HeldKey::default());
        let mut series = Series { mode, attempt: None, phase, held_key };
        series.go_on(context);
        series
    }

    fn go_on(&mut self, context: &mut Context) {
        context.controls.let_go();
        self.phase = if self.mode.is_over() {
            Phase::Over(0)
        } else if let Some(level) = self.mode.next_level(context) {
            self.attempt = Some(Attempt::new(level, None, context));
            Phase::Playing
        } else {
            Phase::AwaitingLevel
        };
    }

    /// Lets the attempt act, if it is being played, and then follows what came of that.
    fn play(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut Attempt, &mut Context) -> Option<Wish>,
    ) -> Go {
        let Some(attempt) = self.attempt.as_mut().filter(|_| self.phase == Phase::Playing) else {
            return Go::Nowhere;
        };
        let deaths = settled_deaths(&attempt.state);
        let wish = act(attempt, context);
        if settled_deaths(&attempt.state) > deaths {
            self.mode.observe(Milestone::Died, attempt, context);
        }
        if let Some(win) = attempt.take_win() {
            self.mode.observe(Milestone::Won(&win), attempt, context);
        }
        let is_settled = attempt.state.is_won() || self.mode.is_over();
        match wish {
            Some(Wish::Pause) => return Go::to(Pause::default()),
            Some(Wish::Help) => return Go::to(Help::default()),
            Some(Wish::Leave) => return Go::Back,
            Some(Wish::Restart) if !is_settled => {
                self.mode.observe(Milestone::Restarting, attempt, context);
                attempt.restart(context);
            }
            _ => {}
        }
        let is_lost = self.mode.is_over() && !attempt.state.is_won();
        if is_lost || attempt.has_celebrated() || wish == Some(Wish::GoOn) {
            self.go_on(context);
        }
        Go::Nowhere
    }
}

/// The deaths that the player has come back from. Until then, a late jump can still undo one.
fn settled_deaths(state: &State) -> u32 {
    state.deaths - u32::from(state.is_dead())
}

impl<M: Mode> Screen for Series<M> {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        if self.phase == Phase::Playing {
            self.held_key.note(event.key, context.now);
            return self.play(context, |attempt, context| attempt.key(event, context));
        } else if self.held_key.swallow(event.key, context.now) {
            return Go::Nowhere;
        }
        match (MenuKey::of(event, context), &mut self.phase) {
            (Some(MenuKey::Back | MenuKey::Leave), _) => return Go::Back,
            (Some(MenuKey::Move(by)), Phase::Over(scrolled)) => {
                *scrolled = scrolled.saturating_add_signed(by);
            }
            // Space is left out: it is jump, and may well be tapped once too often.
            (Some(key), Phase::Over(_))
                if event.key == Key::Enter || key == MenuKey::Control(Control::Restart) =>
            {
                self.mode.reset(context);
                self.go_on(context);
            }
            _ => {}
        }
        Go::Nowhere
    }

    fn mouse(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        if self.phase != Phase::Playing {
            return self.click_menu(event, context);
        }
        self.play(context, |attempt, context| {
            attempt.mouse(event, context);
            None
        })
    }

    fn is_running(&self) -> bool {
        self.phase == Phase::Playing && self.attempt.as_ref().is_some_and(Attempt::is_running)
    }

    fn tick(&mut self, time: Instant, context: &mut Context) -> Go {
        self.play(context, |attempt, context| {
            attempt.tick(time, context);
            None
        })
    }

    fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) -> Go {
        if let Some(attempt) = &mut self.attempt {
            attempt.hear(news, is_covered, context);
        }
        if self.phase == Phase::AwaitingLevel && matches!(news, News::Computed) {
            self.go_on(context);
        }
        Go::Nowhere
    }

    fn obey(&mut self, order: Order, context: &mut Context) -> Go {
        match order {
            Order::Restart => self.play(context, |_, _| Some(Wish::Restart)),
            Order::ShowMe => {
                self.attempt.as_mut().map_or(Go::Nowhere, |it| Go::to(it.show_me(context)))
            }
            Order::GoOn | Order::Leave => Go::Back,
        }
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        match &mut self.attempt {
            Some(attempt) => attempt.draw_level(&self.mode.note(&attempt.state), context, frame),
            None => widgets::blank(frame, context.depth()),
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_backdrop(context, frame);
        let pen = Pen(context.depth());
        match (&mut self.phase, &self.attempt) {
            (Phase::Over(scrolled), _) => {
                let footer = pen.keys(&[("enter", "again"), ("esc", "back")]);
                let panel = Panel { footer, ..self.mode.summary(pen) };
                context.allow_clicks(panel.draw_scrolled(scrolled, frame, pen.0));
            }
            (Phase::Playing, Some(attempt)) => {
                attempt.draw_keys(context, frame);
                let state = &attempt.state;
                if (state.tick < BRIEFING || state.is_won()) && !attempt.is_frozen() {
                    widgets::bar(frame, pen.0, self.mode.standing(pen));
                }
            }
            _ => widgets::notice(frame, pen.0, "Making a level..."),
        }
    }

    fn spotlight(&self) -> Option<Rect> {
        self.attempt.as_ref().map(Attempt::spotlight)
    }

    fn origin(&self) -> Spot {
        self.attempt.as_ref().map_or_else(Spot::default, |attempt| attempt.origin)
    }

    fn is_worth_keeping(&self) -> bool {
        self.playing().is_some()
    }

    fn playing(&self) -> Option<(&Level, &State)> {
        self.attempt.as_ref().map(|attempt| (&attempt.level, &attempt.state))
    }
}
