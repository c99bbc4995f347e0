//! The screens that are open, the newest on top.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::daily::DailyStart;
use super::game::Game;
use super::levels::Levels;
use super::race::Entrance;
use super::screen::{Go, News, Screen};
use super::title::Title;
use super::watch::Watch;
use super::widgets;
use crate::app::clock::Clock;
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::level::Level;
use crate::app::setup::Start;
use crate::frame::Frame;
use crate::generate::date_at;
use crate::sim::State;
use crate::term::{Key, KeyEvent, MouseEvent, MouseReports};
use crate::view::Spot;

pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
}

impl Stack {
    pub fn new(start: Start, context: &mut Context) -> Self {
        let first: Box<dyn Screen> = match start {
            Start::Title => Box::new(Title::new(context)),
            Start::Race(room) => {
                let title: Box<dyn Screen> = Box::new(Title::new(context));
                let room = Entrance::join(room.as_deref(), context);
                return Stack { screens: [title].into_iter().chain(room).collect() };
            }
            Start::Levels => Box::new(Levels::new(context)),
            Start::Play => Box::new(Game::new(context.levels[0].clone(), None, context)),
            Start::Level(level) => Box::new(Game::new(level, None, context)),
            Start::Edit(opened) => Box::new(Editor::new(*opened, context)),
            Start::Daily(now) => Box::new(DailyStart::new(date_at(now), context)),
            Start::Watch(inputs) => {
                Box::new(Watch::new(&context.levels[0], Arc::new(inputs), None))
            }
            Start::Film(inputs) => Box::new(Watch::film(&context.levels[0], Arc::new(inputs))),
        };
        Stack { screens: vec![first] }
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn is_running(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_running())
    }

    pub fn playing(&self) -> Option<(&Level, &State)> {
        self.screens[self.base()?].playing()
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_worth_keeping())
    }

    pub fn room(&self) -> Option<&str> {
        self.screens.last()?.room()
    }

    pub fn key(&mut self, event: KeyEvent, context: &mut Context) {
        if let Some(top) = self.screens.len().checked_sub(1) {
            self.act(top, context, |screen, context| screen.key(event, context));
        }
    }

    pub fn takes(&self, key: Key) -> bool {
        self.screens.last().is_some_and(|top| top.takes(key))
    }

    pub fn mouse(&mut self, event: MouseEvent, context: &mut Context) {
        if let Some(top) = self.screens.len().checked_sub(1) {
            self.act(top, context, |screen, context| screen.mouse(event, context));
        }
    }

    pub fn spotlight(&self) -> Option<Rect> {
        self.screens.last()?.spotlight()
    }

    pub fn mouse_reports(&self) -> MouseReports {
        self.screens.last().map_or(MouseReports::Off, |top| top.mouse_reports())
    }

    pub fn tick(&mut self, time: Instant, context: &mut Context) {
        if let Some(top) = self.screens.len().checked_sub(1) {
            self.act(top, context, |screen, context| screen.tick(time, context));
        }
    }

    pub fn tell(&mut self, news: &News, context: &mut Context) {
        for place in (0..self.screens.len()).rev() {
            if place < self.screens.len() {
                let is_covered = place + 1 < self.screens.len();
                self.act(place, context, |screen, context| screen.hear(news, is_covered, context));
            }
        }
    }

    pub fn clear(&mut self, context: &mut Context) {
        self.truncate(0, context);
    }

    /// Draws the frame, and gives where the camera is.
    pub fn draw(&mut self, context: &Context, frame: &mut Frame, too_small: bool) -> Spot {
        context.clickable.take();
        let Some(base) = self.base().filter(|_| !too_small) else {
            widgets::too_small(frame, context.depth());
            return Spot::default();
        };
        match &mut self.screens[base..] {
            [beneath, .., panel] => {
                beneath.draw_backdrop(context, frame);
                context.clickable.take();
                panel.draw(context, frame);
            }
            alone => alone[0].draw(context, frame),
        }
        if let Some((message, _)) = &context.message {
            widgets::message(frame, context.depth(), message);
        }
        self.screens[base].origin()
    }

    /// The place of the topmost screen that fills the frame.
    fn base(&self) -> Option<usize> {
        self.screens.iter().rposition(|screen| !screen.is_panel())
    }

    /// Lets the screen at `place` do something, and goes where it says.
    fn act(
        &mut self,
        place: usize,
        context: &mut Context,
        action: impl FnOnce(&mut dyn Screen, &mut Context) -> Go,
    ) {
        let was_running = self.is_running();
        let go = action(self.screens[place].as_mut(), context);
        let moved = !matches!(go, Go::Nowhere);
        let depth = self.screens.len();
        let goes_back = matches!(go, Go::Here | Go::Back | Go::BackWith(_));
        self.follow(place, go, context);
        if goes_back
            && self.screens.len() < depth
            && let Some(top) = self.screens.last_mut()
        {
            top.uncover(context);
        }
        if self.is_running() && (moved || !was_running) {
            context.clock = Clock::starting(context.now);
            context.clock.hurry();
        }
    }

    fn follow(&mut self, place: usize, go: Go, context: &mut Context) {
        let kept = match go {
            Go::Nowhere => return,
            Go::Here | Go::To(_) => place + 1,
            Go::Play(..) => self
                .screens
                .iter()
                .position(|screen| screen.playing().is_some())
                .unwrap_or(self.base().map_or(0, |base| base + 1)),
            Go::Instead(_) | Go::Back | Go::BackAt(_) | Go::BackWith(_) => place,
        };
        context.clickable.take();
        self.truncate(kept, context);
        match go {
            Go::To(screen) | Go::Instead(screen) => self.push(screen, context),
            Go::Play(level, rival) => {
                self.push(Box::new(Game::new(level, rival, context)), context)
            }
            Go::BackAt(id) => self.tell(&News::Reached(id), context),
            Go::BackWith(order) if place > 0 => {
                let go = self.screens[place - 1].obey(order, context);
                self.follow(place - 1, go, context);
            }
            _ => {}
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>, context: &mut Context) {
        // Releases will go to the new screen, and the game would never hear of them.
        context.controls.let_go();
        if let Some((level, _)) = screen.playing() {
            self.tell(&News::Reached(level.id.clone()), context);
        }
        self.screens.push(screen);
    }

    fn truncate(&mut self, kept: usize, context: &mut Context) {
        self.screens.drain(kept..).rev().for_each(|mut screen| screen.close(context));
    }
}
