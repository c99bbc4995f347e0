//! The levels of today and of the past week, over a picture of the selected one.

use jiff::civil::Date;
use ratatui::text::Line;

use super::game::Game;
use super::help::Help;
use super::levels;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, News, Screen};
use super::share::Share;
use super::widgets::{self, Panel, Pen, fit, medal_paint};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::daily;
use crate::app::level::{Level, LevelId};
use crate::app::progress::Progress;
use crate::frame::Frame;
use crate::generate::{Difficulty, Options};
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, GEM, GOLD, QUIET, TEXT};

const NAME_WIDTH: usize = 20;

pub struct Daily {
    /// From today back.
    days: Vec<Day>,
    selection: Selection,
}

struct Day {
    date: Date,
    generated: Pending<Level>,
    /// The one that was generated or, where that is now another, the one that the player's record
    /// was set on. There is none until it is known which.
    level: Option<Level>,
}

/// Gives way to a game of one day's level, as soon as that is made.
pub struct DailyStart(Day);

impl Daily {
    pub fn open(context: &mut Context) -> Go {
        let mut screen = Daily { days: Vec::new(), selection: Selection::default() };
        screen.turn_over(context);
        if screen.days.is_empty() { Go::Nowhere } else { Go::to(screen) }
    }

    /// A word for the title screen.
    pub fn note(context: &Context) -> Option<String> {
        let today = context.today()?;
        match daily::streak(today, &context.progress) {
            0 => None,
            _ if daily::record(today, &context.progress).is_none() => Some("new".to_owned()),
            days => Some(format!("streak {days}")),
        }
    }

    /// Lists the days that are open now. The selection stays on its day.
    fn turn_over(&mut self, context: &mut Context) {
        let selected = self.days.get(self.selection.0).map(|day| day.date);
        let dates = context.today().into_iter().flat_map(daily::open_days);
        self.days = dates.map(|date| Day::new(date, context)).collect();
        self.selection.0 = self.days.iter().position(|day| Some(day.date) == selected).unwrap_or(0);
    }

    fn line(&self, place: usize, day: &Day, context: &Context) -> Line<'static> {
        let date =
            if place == 0 { "Today".into() } else { day.date.strftime("%a %-d").to_string() };
        let name = day.level().and_then(|level| level.map.header().name.as_deref());
        let difficulty = Options::daily(day.date).difficulty;
        let stars = Difficulty::all().map(|step| if step <= difficulty { '*' } else { '.' });
        let time = daily::record(day.date, &context.progress).map(|record| record.time);
        let medal = day.level().zip(time).and_then(|(level, time)| level.medal(time));
        let record = day.level().and_then(|level| context.progress.record(level));
        let parts = [
            (QUIET, fit(&date, 7)),
            (TEXT, fit(name.unwrap_or("..."), NAME_WIDTH)),
            (QUIET, format!(" {}", stars.collect::<String>())),
            (TEXT, format!("{:>9} ", time.map_or("-".to_owned(), |time| time.to_string()))),
            (medal.map_or(QUIET, medal_paint), fit(medal.map_or("", Into::into), 7)),
            (GEM, fit(if record.is_some_and(|record| record.gems > 0) { "<>" } else { "" }, 2)),
        ];
        Pen(context.depth()).item(place == self.selection.0, parts)
    }

    fn streak(&self, context: &Context) -> Line<'static> {
        let (pen, progress, today) = (Pen(context.depth()), &context.progress, self.days[0].date);
        let (streak, longest) = (daily::streak(today, progress), daily::longest_streak(progress));
        let mut line = match (streak, daily::record(today, progress)) {
            (0, _) => pen.line(ACCENT, "Finish today's level to start a streak."),
            (_, None) => pen.line(GOLD, format!("Streak {streak}. Finish today's to keep it.")),
            (_, Some(_)) => pen.line(GOLD, format!("Streak {streak}. Come back tomorrow.")),
        };
        let was_longer = longest > streak.into();
        line.extend(was_longer.then(|| pen.span(QUIET, format!(" Longest: {longest}."))));
        line
    }
}

impl Day {
    fn new(date: Date, context: &mut Context) -> Self {
        Day { date, generated: context.compute(move || daily::level(date)), level: None }
    }

    fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// Settles on a level, if all that it takes has come. It may have to ask the store for one.
    fn settle(&mut self, progress: &mut Progress) {
        let Some(generated) = self.generated.get().filter(|_| self.level.is_none()) else { return };
        let recorded = daily::record(self.date, progress).map(|record| record.map);
        self.level = match recorded.filter(|&map| map != generated.fingerprint()) {
            None => Some(generated.clone()),
            Some(other) => match progress.recall_map(other) {
                Some(map) => Some(Level::with_id(LevelId::Daily(self.date), map)),
                None => (!progress.awaits_replay(other)).then(|| generated.clone()),
            },
        };
    }
}

impl Screen for Daily {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let level = self.days[self.selection.0].level().cloned();
        match (MenuKey::of(event, context), event.key, level) {
            (Some(MenuKey::Move(by)), ..) => self.selection.step(by, self.days.len()),
            (Some(MenuKey::Back | MenuKey::Leave), ..) => return Go::Back,
            (Some(MenuKey::Control(Control::Help)), ..) => return Go::to(Help::default()),
            (Some(MenuKey::Choose), _, Some(level)) => return Go::Play(level, None),
            (Some(MenuKey::Choose), _, None) => {
                let day = Day::new(self.days[self.selection.0].date, context);
                return Go::to(DailyStart(day));
            }
            (Some(_), Key::Char('c'), Some(level)) => return Share::open(&level, context),
            (Some(_), key, Some(level)) => return levels::show_records(key, &level, context),
            _ => {}
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _is_covered: bool, context: &mut Context) -> Go {
        if matches!(news, News::NewDay) {
            self.turn_over(context);
        }
        self.days.iter_mut().for_each(|day| day.settle(&mut context.progress));
        Go::Nowhere
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        levels::preview(self.days[self.selection.0].level(), context, frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_backdrop(context, frame);
        let (pen, level) = (Pen(context.depth()), self.days[self.selection.0].level());
        let days = self.days.iter().enumerate();
        let mut lines: Vec<Line> = days.map(|(at, day)| self.line(at, day, context)).collect();
        lines.extend([
            Line::default(),
            self.streak(context).centered(),
            pen.line(QUIET, "One level for everybody, new at midnight UTC.").centered(),
        ]);
        let title = format!("Daily: {}", self.days[0].date.strftime("%A %-d %B"));
        let footer = level.map(|level| widgets::medal_times(level, pen)).unwrap_or_default();
        let panel = Panel { title, lines, footer, focus: self.selection.0 };
        context.allow_clicks(panel.draw_aside(frame, pen.0));

        let mut keys = vec![("enter", "play")];
        if level.is_some_and(|level| context.progress.record(level).is_some()) {
            keys.extend([("c", "copy for friends"), ("v", "watch")]);
        }
        keys.extend(context.online.as_ref().map(|_| ("b", "leaderboard")));
        keys.push(("esc", "back"));
        context.allow_clicks(widgets::bar(frame, pen.0, pen.keys(&keys)));
    }
}

impl DailyStart {
    pub fn new(date: Date, context: &mut Context) -> Self {
        DailyStart(Day::new(date, context))
    }
}

impl Screen for DailyStart {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Back | MenuKey::Leave) => Go::Back,
            _ => Go::Nowhere,
        }
    }

    fn hear(&mut self, _news: &News, _is_covered: bool, context: &mut Context) -> Go {
        self.0.settle(&mut context.progress);
        let game = self.0.level().map(|level| Game::new(level.clone(), None, context));
        game.map_or(Go::Nowhere, Go::instead)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        widgets::blank(frame, context.depth());
        widgets::notice(frame, context.depth(), "Making a level...");
    }
}
