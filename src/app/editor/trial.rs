//! Playing the level that is being drawn. It sets no record.

use std::time::Instant;

use super::dots::Dots;
use super::trial_start::place_to_start;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::{Level, LevelId};
use crate::app::screens::attempt::{Attempt, Wish};
use crate::app::screens::widgets::{self, Pen};
use crate::frame::Frame;
use crate::map::{Map, TilePos};
use crate::term::{Key, KeyAction, KeyEvent, MouseAction, MouseEvent};
use crate::view::art::interface::{GOLD, TEXT};

pub struct Trial {
    pub attempt: Attempt,
    pub trail: Dots,
    /// The row of the screen that says how to go back.
    bar: u16,
}

impl Trial {
    /// A game of `map`, whose top-left tile is the document's `corner`, from near its tile `from`.
    pub fn new(
        map: Map,
        name: &str,
        corner: TilePos,
        from: Option<TilePos>,
        context: &mut Context,
    ) -> Self {
        let from = from.and_then(|from| place_to_start(&map, from)).filter(|&at| at != map.start());
        let map = from.and_then(|at| map.clone().starting_at(at).ok()).unwrap_or(map);
        context.controls.let_go();
        let attempt = Attempt::new(Level::with_id(LevelId::Named(name.into()), map), None, context);
        Trial { attempt, trail: Dots::new(corner), bar: u16::MAX }
    }

    /// Gives whether the key asks to go back to drawing.
    pub fn key(&mut self, event: KeyEvent, context: &mut Context) -> bool {
        if matches!(event.key, Key::Tab | Key::Escape) {
            return event.action == KeyAction::Press;
        }
        match self.attempt.key(event, context) {
            Some(Wish::Leave | Wish::GoOn) => return true,
            Some(Wish::Pause | Wish::Help) => self.attempt.freeze(context),
            Some(Wish::Restart) => {
                self.trail.points.clear();
                self.attempt.restart(context);
            }
            None => {}
        }
        false
    }

    /// A click on the bar goes back too, and so does any once the cheering is over.
    pub fn is_left_by(&self, event: MouseEvent) -> bool {
        matches!(event.action, MouseAction::Press(_))
            && (event.at.y == self.bar || self.attempt.has_celebrated())
    }

    pub fn is_running(&self) -> bool {
        self.attempt.is_running() && !self.attempt.has_celebrated()
    }

    pub fn tick(&mut self, time: Instant, context: &mut Context) {
        let events = self.attempt.tick(time, context);
        self.trail.note(&self.attempt.state, events);
    }

    pub fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.attempt.draw_level("trying it", context, frame);
        self.bar = frame.area.bottom() - 1;
        let (pen, bindings) = (Pen(context.depth()), &context.settings.bindings);
        let [left, right, jump, restart] =
            [Control::Left, Control::Right, Control::Jump, Control::Restart]
                .map(|it| bindings.name(it));
        let (back, again) = (("tab", "back to drawing"), (&*restart, "again"));
        let line = match self.attempt.state.won_at() {
            _ if self.attempt.is_frozen() => return self.attempt.draw_keys(context, frame),
            Some(time) => {
                let cheer = pen.span(GOLD, format!("You finished it in {time}! "));
                [cheer].into_iter().chain(pen.keys(&[back, again])).collect()
            }
            None => {
                let run = format!("{left}/{right}");
                let keys = pen.keys(&[back, (&run, "run"), (&jump, "jump"), again]);
                let is_from_start = self.attempt.level.map.start.asked.is_none();
                let from = if is_from_start { "From the start:" } else { "From the cursor:" };
                let fits = from.len() + keys.width() <= frame.area.width.into();
                fits.then(|| pen.span(TEXT, from)).into_iter().chain(keys).collect()
            }
        };
        widgets::bar(frame, pen.0, line);
    }
}
