//! How a level went, and where to go next.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::text::Line;
use strum::Display;

use super::attempt::{Flaw, Win};
use super::board::Board;
use super::finale::Finale;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, Order, Screen};
use super::watch::Watch;
use super::widgets::{Panel, Pen, fit, medal_paint};
use crate::app::context::Context;
use crate::app::controls::{Control, QUICK};
use crate::app::progress::Saving;
use crate::term::{Key, KeyEvent};
use crate::view::Paint;
use crate::view::art::interface::{ACCENT, GOLD, HEADING, MEDAL, QUIET, TEXT, TROUBLE};

pub struct Results {
    win: Win,
    items: Vec<Item>,
    selection: Selection,
    /// The last key of the game and when it came, for as long as it goes on repeating.
    carried_over: Option<(Key, Instant)>,
}

#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "title_case")]
enum Item {
    #[strum(to_string = "Next level")]
    Next,
    #[strum(to_string = "Go on")]
    Finale,
    #[strum(to_string = "Play again")]
    Again,
    #[strum(to_string = "Watch your best")]
    Watch,
    Leaderboard,
    Leave,
}

impl Results {
    pub fn new(win: Win, context: &Context) -> Self {
        let has_finale = Finale::follows(&win.level, context);
        let offered = [
            (Item::Finale, has_finale),
            (Item::Next, !has_finale && context.level_after(&win.level.id).is_some()),
            (Item::Again, true),
            (Item::Watch, context.progress.record(&win.level).is_some()),
            (Item::Leaderboard, context.online.is_some()),
            (Item::Leave, true),
        ];
        let items =
            offered.into_iter().filter_map(|(item, offered)| offered.then_some(item)).collect();
        Results { win, items, selection: Selection::default(), carried_over: None }
    }

    /// Takes note of a key that came before the results were shown. Its repeats will not work them.
    pub fn carry_over(&mut self, key: Key, now: Instant) {
        self.carried_over = Some((key, now));
    }

    /// Five lines of figures, as many as the medal's picture has.
    fn figures(&self) -> [(&'static str, Paint, String); 5] {
        let level = &self.win.level;
        let all_coins = self.win.coins == level.map.coins();
        let best = match self.win.best_before {
            _ if self.win.flaw.is_some() => (QUIET, "-".to_owned()),
            Some(best) if best <= self.win.time => (TEXT, best.to_string()),
            Some(best) => (ACCENT, format!("new best, by {}", best - self.win.time)),
            None => (ACCENT, "your first".to_owned()),
        };
        let next_medal = level.medals().rfind(|&(_, slowest)| slowest < self.win.time);
        let medal = match (level.medal(self.win.time), next_medal) {
            (None, None) => ("", QUIET, String::new()),
            (Some(won), None) => ("Medal", medal_paint(won), won.to_string()),
            (Some(won), Some((next, time))) => {
                ("Medal", medal_paint(won), format!("{won}; {next} at {time}"))
            }
            (None, Some((next, time))) => ("Medal", QUIET, format!("{next} at {time}")),
        };
        [
            ("Time", HEADING, self.win.time.to_string()),
            ("Best", best.0, best.1),
            (
                "Coins",
                if all_coins { GOLD } else { TEXT },
                format!("{}/{}", self.win.coins, level.map.coins()),
            ),
            ("Deaths", TEXT, self.win.deaths.to_string()),
            medal,
        ]
    }

    fn saving(&self, context: &Context) -> (Paint, String) {
        match (self.win.flaw, context.progress.saving()) {
            (Some(Flaw::Reloaded), _) => (QUIET, "Reloaded: no record, not recorded".into()),
            (Some(Flaw::StartedElsewhere), _) => (QUIET, "Started with --at: no record".into()),
            (Some(Flaw::Assisted), _) => (QUIET, "Assisted: no record".into()),
            (Some(Flaw::Stepped), _) => (QUIET, "Single-stepped: no record".into()),
            (None, Saving::NotForGuests) => (QUIET, "Guests' results are not kept".into()),
            (None, Saving::Underway) => (QUIET, "Saving...".into()),
            (None, Saving::Failed(error)) => (TROUBLE, error.to_string()),
            (None, Saving::Done) => (QUIET, "Saved".into()),
        }
    }
}

impl Screen for Results {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        if self
            .carried_over
            .take()
            .is_some_and(|(key, at)| key == event.key && context.now <= at + QUICK)
        {
            self.carry_over(event.key, context.now);
            return Go::Nowhere;
        }
        let item = match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => {
                self.selection.step(by, self.items.len());
                return Go::Nowhere;
            }
            Some(MenuKey::Choose) => self.items[self.selection.0],
            Some(MenuKey::Back | MenuKey::Leave) => Item::Leave,
            Some(MenuKey::Control(Control::Restart)) => Item::Again,
            _ => return Go::Nowhere,
        };
        match item {
            Item::Next | Item::Finale => Go::BackWith(Order::GoOn),
            Item::Again => Go::BackWith(Order::Restart),
            Item::Watch => Watch::best_run(&self.win.level, context),
            Item::Leaderboard => Go::to(Board::new(&self.win.level, context)),
            Item::Leave => Go::BackWith(Order::Leave),
        }
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Buffer) {
        let pen = Pen(context.depth());
        let medal = self
            .win
            .level
            .medal(self.win.time)
            .filter(|_| self.win.flaw.is_none() && frame.area.width >= 48);
        let mut lines: Vec<Line> = Vec::new();
        for ((label, paint, value), picture) in self.figures().into_iter().zip(MEDAL) {
            let picture = medal.map(|medal| pen.span(medal_paint(medal), format!(" {picture}  ")));
            lines.push(
                picture
                    .into_iter()
                    .chain([pen.span(QUIET, fit(label, 7)), pen.span(paint, fit(&value, 25))])
                    .collect(),
            );
        }
        lines.push(Line::default());
        let focus = if self.selection.0 == 0 && frame.area.height > 8 {
            0
        } else {
            lines.len() + self.selection.0
        };
        lines.extend(pen.menu(&self.items, self.selection.0));
        let (paint, saving) = self.saving(context);
        let footer = pen.line(paint, format!(" {saving} "));
        Panel { title: "Level complete".into(), lines, footer, focus }.draw(frame, pen.0);
    }
}
