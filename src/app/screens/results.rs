//! How a level went, and where to go next.

use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::Display;

use super::attempt::{Flaw, Win};
use super::board::Board;
use super::menu::{HeldKey, MenuKey, Selection};
use super::screen::{Go, News, Order, Screen};
use super::share::Share;
use super::watch::Watch;
use super::widgets::{self, Panel, Pen, fit, medal_paint};
use crate::app::campaign::Role;
use crate::app::community::{Answer, CommunityRequest};
use crate::app::compute::Pending;
use crate::app::context::{Context, Onward};
use crate::app::controls::Control;
use crate::app::level::LevelId;
use crate::app::progress::Saving;
use crate::app::race::sight::ordinal;
use crate::app::{daily, story};
use crate::frame::{Frame, Paint};
use crate::store::{PublishedId, Rank};
use crate::term::KeyEvent;
use crate::view::art::interface::{ACCENT, GEM, GOLD, HEADING, MEDAL, QUIET, STORY, TEXT, TROUBLE};

/// The columns that the panel needs for its figures, and for a medal's picture too.
const LEAST_WIDTH: u16 = 32;
const WIDTH_WITH_MEDAL: u16 = 44;

pub struct Results {
    win: Win,
    items: Vec<Item>,
    selection: Selection,
    like: Option<Pending<Answer<()>>>,
    /// That of the player's best, on a server.
    rank: Option<Pending<Answer<Option<Rank>>>>,
    pub held_key: HeldKey,
}

#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "title_case")]
enum Item {
    #[strum(to_string = "Next level")]
    Next,
    #[strum(to_string = "Go on")]
    GoOn,
    #[strum(to_string = "Copy for friends")]
    Share,
    #[strum(to_string = "Play again")]
    Again,
    #[strum(to_string = "Watch your best")]
    Watch,
    Leaderboard,
    #[strum(to_string = "Like this level")]
    Like(PublishedId),
    Leave,
}

impl Results {
    pub fn new(win: Win, context: &mut Context) -> Self {
        let is_ranked = context.entrant.is_some() && context.progress.owner.is_some();
        let level = win.level.fingerprint();
        let rank = is_ranked.then(|| context.ask(|promise| CommunityRequest::Rank(level, promise)));
        let onward = context.after_winning(&win.level);
        let offered = [
            (Item::GoOn, matches!(onward, Some(Onward::Map(_) | Onward::Finale))),
            (Item::Next, matches!(onward, Some(Onward::Level(_)))),
            (Item::Share, daily::boast(&win.level, &context.progress).is_some()),
            (Item::Again, true),
            (Item::Watch, context.progress.record(&win.level).is_some()),
            (Item::Leaderboard, context.online.is_some()),
            (Item::Leave, true),
        ];
        let mut items: Vec<Item> =
            offered.into_iter().filter_map(|(item, offered)| offered.then_some(item)).collect();
        if let (&LevelId::Published(id), Some(_)) = (win.level.id(), &context.progress.owner) {
            items.insert(items.len() - 1, Item::Like(id));
        }
        Results {
            win,
            items,
            selection: Selection::default(),
            like: None,
            rank,
            held_key: HeldKey::default(),
        }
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

    /// The line between the figures and the menu, which is empty in a level with no gem.
    fn gems(&self, context: &Context) -> Line<'static> {
        let (pen, level) = (Pen(context.depth()), &self.win.level);
        let kept = context.progress.record(level).map_or(0, |record| record.gems);
        match (self.win.gems, level.map.gems()) {
            (0, 1) if kept == 0 => pen.line(QUIET, "A gem is still hidden here."),
            (1, 1) => pen.line(GEM, "<> You found the gem!"),
            (_, 0 | 1) => Line::default(),
            (found, all) => pen.line(GEM, format!("<> {found} of {all} gems")),
        }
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
            (None, Saving::Done) => match self.rank.as_ref().and_then(Pending::get) {
                Some(Ok(Some(Rank { place, of }))) => {
                    (ACCENT, format!("Saved. You are {} of {of} here", ordinal(*place as usize)))
                }
                _ => (QUIET, "Saved".into()),
            },
        }
    }
}

impl Screen for Results {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        if self.held_key.swallow(event.key, context.now) {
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
            Item::Next | Item::GoOn => Go::BackWith(Order::GoOn),
            Item::Again => Go::BackWith(Order::Restart),
            Item::Share => Share::open(&self.win.level, context),
            Item::Watch => Watch::best_run(&self.win.level, context),
            Item::Leaderboard => Go::to(Board::new(&self.win.level, context)),
            Item::Like(id) => {
                self.like = Some(context.ask(|promise| CommunityRequest::Like(id, true, promise)));
                Go::Nowhere
            }
            Item::Leave => Go::BackWith(Order::Leave),
        }
    }

    fn hear(&mut self, _news: &News, _is_covered: bool, context: &mut Context) -> Go {
        if let Some(answer) = self.like.as_ref().and_then(Pending::get).cloned() {
            context.say(answer.err().unwrap_or_else(|| "You like this level.".to_owned()));
            self.like = None;
        }
        Go::Nowhere
    }

    fn is_panel(&self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let (pen, room) = (Pen(context.depth()), room_beside(context.spotlight.get(), frame.area));
        let medal = self
            .win
            .level
            .medal(self.win.time)
            .filter(|_| self.win.flaw.is_none() && room.width >= WIDTH_WITH_MEDAL);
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
        lines.push(self.gems(context).centered());
        let focus = if self.selection.0 == 0 && room.height > 8 {
            0
        } else {
            lines.len() + self.selection.0
        };
        lines.extend(pen.menu(&self.items, self.selection.0));
        if let Some(number) = self.win.level.number().filter(|&it| Role::of(it) == Role::Boss) {
            widgets::bar(frame, pen.0, pen.line(STORY, story::chapter(number.world).farewell));
        }
        if let (LevelId::Daily(_), Some(today)) = (&self.win.level.id, context.today())
            && let days @ 1.. = daily::streak(today, &context.progress)
        {
            widgets::message(
                frame,
                pen.0,
                &format!("Streak {days}. A new level comes at midnight UTC."),
            );
        }
        let (paint, saving) = self.saving(context);
        let footer = pen.line(paint, format!(" {saving} "));
        let panel = Panel { title: "Level complete".into(), lines, footer, focus };
        context.allow_clicks(panel.draw_within(room, frame, pen.0));
    }
}

/// The best part of `window` for the panel, of those that leave `hero` in view.
fn room_beside(hero: Rect, window: Rect) -> Rect {
    let left = Rect { width: hero.left(), ..window };
    let right =
        Rect { x: hero.right(), width: window.width.saturating_sub(hero.right()), ..window };
    let above = Rect { height: hero.top(), ..window };
    let below =
        Rect { y: hero.bottom(), height: window.height.saturating_sub(hero.bottom()), ..window };
    let side = std::cmp::max_by_key(left, right, |room| room.width);
    let end = std::cmp::max_by_key(above, below, |room| room.height);
    // A frame and one line are the least that can be worked.
    [side, end]
        .into_iter()
        .find(|room| room.width >= LEAST_WIDTH.min(window.width) && room.height > 2)
        .unwrap_or(window)
}
