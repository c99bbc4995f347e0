//! One level, played for its record: attempt after attempt, with results at each win.

use std::time::Instant;

use ratatui::layout::Rect;

use super::attempt::{Attempt, Flaw, Wish};
use super::captions;
use super::finale::Finale;
use super::help::Help;
use super::pause::Pause;
use super::results::Results;
use super::screen::{Go, News, Order, Rival, Screen};
use crate::app::context::{Context, Onward};
use crate::app::level::Level;
use crate::app::messages::{Recording, Request};
use crate::frame::Frame;
use crate::sim::{State, Ticks};
use crate::term::{KeyEvent, MouseEvent};
use crate::view::Spot;

pub struct Game {
    attempt: Attempt,
    /// The attempt before this one, which is what gets recorded if this one never gets going.
    earlier: Option<Recording>,
    /// The results, from the win until they are shown.
    results: Option<Results>,
}

impl Game {
    pub fn new(level: Level, rival: Option<Rival>, context: &mut Context) -> Self {
        Game { attempt: Attempt::new(level, rival, context), earlier: None, results: None }
    }

    fn restart(&mut self, context: &mut Context) -> Go {
        (self.earlier, self.results) = (self.latest_recording(), None);
        self.attempt.restart(context);
        Go::Nowhere
    }

    fn look_for_win(&mut self, context: &mut Context) {
        if let Some(win) = self.attempt.take_win() {
            self.attempt.save_record(&win, context);
            if win.flaw != Some(Flaw::Reloaded) {
                self.record(context);
            }
            self.results = Some(Results::new(win, context));
        }
    }

    fn show_results(&mut self) -> Go {
        self.results.take().map_or(Go::Nowhere, Go::to)
    }

    fn latest_recording(&self) -> Option<Recording> {
        let Attempt { level, inputs, flaw, .. } = &self.attempt;
        if *flaw == Some(Flaw::Reloaded) || (inputs.is_idle() && self.earlier.is_some()) {
            return self.earlier.clone();
        }
        Some(Recording { level: level.clone(), inputs: inputs.clone() })
    }

    fn record(&self, context: &mut Context) {
        context.requests.extend(self.latest_recording().map(Request::Record));
    }

    fn reload(&mut self, level: &Level, is_covered: bool, context: &mut Context) -> Go {
        let stays_paused = self.attempt.is_frozen() || is_covered;
        if self.attempt.state.is_won() {
            (self.earlier, self.results) = (self.latest_recording(), None);
        }
        self.attempt.reload(level.clone(), context);
        if stays_paused {
            self.attempt.freeze(context);
            // The author is looking from the editor, so nothing may stay in the way.
            return Go::Here;
        } else if self.attempt.flaw == Some(Flaw::Reloaded) {
            context.say(captions::NOT_RECORDED.to_owned());
        }
        Go::Nowhere
    }
}

impl Screen for Game {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let control = context.settings.bindings.control(event.key);
        if let (Some(results), Some(_)) = (&mut self.results, control.and_then(|it| it.button())) {
            results.held_key.note(event.key, context.now);
        }
        let wish = self.attempt.key(event, context);
        self.look_for_win(context);
        match wish {
            None => Go::Nowhere,
            Some(Wish::Restart) => self.restart(context),
            Some(Wish::Pause) => Go::to(Pause::default()),
            Some(Wish::Help) => Go::to(Help::default()),
            Some(Wish::Leave) => Go::Back,
            Some(Wish::GoOn) => self.show_results(),
        }
    }

    fn mouse(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        self.attempt.mouse(event, context);
        Go::Nowhere
    }

    fn is_running(&self) -> bool {
        self.attempt.is_running()
    }

    fn tick(&mut self, time: Instant, context: &mut Context) -> Go {
        self.attempt.tick(time, context);
        self.look_for_win(context);
        if self.attempt.has_celebrated() { self.show_results() } else { Go::Nowhere }
    }

    fn hear(&mut self, news: &News, is_covered: bool, context: &mut Context) -> Go {
        self.attempt.hear(news, is_covered, context);
        match news {
            News::Reloaded(level) if level.id == self.attempt.level.id => {
                self.reload(level, is_covered, context)
            }
            _ => Go::Nowhere,
        }
    }

    fn obey(&mut self, order: Order, context: &mut Context) -> Go {
        match order {
            Order::Restart => self.restart(context),
            Order::GoOn => match context.after_winning(&self.attempt.level) {
                Some(Onward::Level(next)) => Go::Play(next, None),
                Some(Onward::Map(id)) => Go::BackAt(id),
                Some(Onward::Finale) => Go::instead(Finale::new()),
                None => Go::Back,
            },
            Order::ShowMe => Go::to(self.attempt.show_me(context)),
            Order::Leave => Go::Back,
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.record(context);
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        self.attempt.draw_level("? help", context, frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_backdrop(context, frame);
        self.attempt.draw_keys(context, frame);
    }

    fn spotlight(&self) -> Option<Rect> {
        Some(self.attempt.spotlight())
    }

    fn origin(&self) -> Spot {
        self.attempt.origin
    }

    fn is_worth_keeping(&self) -> bool {
        self.attempt.state.tick > Ticks::ZERO && !self.attempt.state.is_won()
    }

    fn playing(&self) -> Option<(&Level, &State)> {
        Some((&self.attempt.level, &self.attempt.state))
    }
}
