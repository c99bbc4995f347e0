//! The list of levels, over a picture of the selected one.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::board::Board;
use super::help::Help;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, News, Screen};
use super::watch::Watch;
use super::widgets::{self, Panel, Pen, fit, medal_paint};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::frame::Frame;
use crate::sim::State;
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, GOLD, QUIET, TEXT, TROUBLE};
use crate::view::{Scene, View};

/// The columns of a line that are not the level's title.
const FIGURES_WIDTH: usize = 32;

pub struct Levels {
    selection: Selection,
}

impl Levels {
    /// Opens at the first level that has not been finished.
    pub fn new(context: &Context) -> Self {
        let unfinished =
            context.levels.iter().position(|level| context.progress.record(level).is_none());
        Levels::at(unfinished.unwrap_or(0))
    }

    pub fn at(place: usize) -> Self {
        Levels { selection: Selection(place) }
    }

    /// Starts `level`, or says what opens it.
    pub fn play(level: Level, context: &mut Context) -> Go {
        let Some(lock) = context.campaign().lock(&level) else { return Go::Play(level, None) };
        context.say(format!("Not yet! {lock}"));
        Go::Nowhere
    }

    fn line(&self, index: usize, level: &Level, width: usize, context: &Context) -> Line<'static> {
        let record = context.progress.record(level);
        let (coins, all) = (record.map_or(0, |record| record.coins), level.map.coins());
        let medal = record.and_then(|record| level.medal(record.time));
        let mut parts = vec![(TEXT, fit(&level.title(), width))];
        if context.campaign().lock(level).is_some() {
            parts.push((QUIET, format!("{:>24}", "locked")));
        } else if level.errors.is_empty() {
            let time = record.map_or("-".to_owned(), |record| record.time.to_string());
            let haul = if all > 0 { format!("${coins}/{all}") } else { String::new() };
            parts.extend([
                (TEXT, format!("{time:>9}")),
                (if coins == all { GOLD } else { QUIET }, format!("{haul:>8} ")),
                (medal.map_or(QUIET, medal_paint), fit(medal.map_or("", Into::into), 6)),
            ]);
        } else {
            parts.push((TROUBLE, format!("{:>24}", "has errors")));
        }
        Pen(context.depth()).item(index == self.selection.0, parts)
    }
}

impl Screen for Levels {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let Some(level) = context.levels.get(self.selection.0).cloned() else {
            return MenuKey::of(event, context).map_or(Go::Nowhere, |_| Go::Back);
        };
        match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => self.selection.step(by, context.levels.len()),
            Some(MenuKey::Choose) => return Levels::play(level, context),
            Some(MenuKey::Back | MenuKey::Leave) => return Go::Back,
            Some(MenuKey::Control(Control::Help)) => return Go::to(Help::default()),
            Some(_) => return show_records(event.key, &level, context),
            None => {}
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _is_covered: bool, context: &mut Context) -> Go {
        let id = match news {
            News::Reached(id) => Some(id),
            News::Relisted(before) => before.get(self.selection.0).map(Level::id),
            _ => None,
        };
        let place = id.and_then(|id| context.place_of(id)).unwrap_or(self.selection.0);
        self.selection = Selection(place.min(context.levels.len().saturating_sub(1)));
        Go::Nowhere
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        preview(context.levels.get(self.selection.0), context, frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_backdrop(context, frame);
        let (area, pen) = (frame.area, Pen(context.depth()));
        let Some(level) = context.levels.get(self.selection.0) else {
            return widgets::notice(frame, pen.0, "No levels are left here.");
        };
        // A server may list thousands, so only those that can be in view are looked at.
        let first = self.selection.0.saturating_sub(area.height.into());
        let near = context.levels.iter().enumerate().skip(first).take(2 * usize::from(area.height));
        let widest = near.clone().map(|(_, level)| level.title().width()).max().unwrap_or(0);
        let width = widest.min(usize::from(area.width).saturating_sub(FIGURES_WIDTH)).clamp(12, 40);
        let (mut lines, mut focus) = (Vec::new(), 0);
        for (index, level) in near {
            if let Some(heading) = heading(&context.levels, index) {
                lines.extend((index > 0).then(Line::default));
                let heading = fit(heading, width + FIGURES_WIDTH / 2);
                lines.push(Line::styled(heading, ACCENT.style(pen.0)));
            }
            focus = if index == self.selection.0 { lines.len() } else { focus };
            lines.push(self.line(index, level, width, context));
        }
        let title = level.map.header().author.as_ref().map_or("Levels".to_owned(), |author| {
            format!("Levels: this one by {}", fit(author, 32).trim_end())
        });
        let panel = Panel { title, lines, footer: widgets::medal_times(level, pen), focus };
        context.allow_clicks(panel.draw_aside(frame, pen.0));

        let mut keys = vec![("enter", "play")];
        keys.extend(context.progress.record(level).map(|_| ("v", "watch your best")));
        keys.extend(context.online.as_ref().map(|_| ("b", "leaderboard")));
        keys.push(("esc", "back"));
        context.allow_clicks(widgets::bar(frame, pen.0, pen.keys(&keys)));
    }
}

/// What the keys lead to that any list of levels has for the selected one: `v` to the player's best
/// run, and `b` to its board.
pub fn show_records(key: Key, level: &Level, context: &mut Context) -> Go {
    match key {
        Key::Char('v') => Watch::best_run(level, context),
        Key::Char('b') if context.online.is_some() => Go::to(Board::new(level, context)),
        _ => Go::Nowhere,
    }
}

/// The heading above the level at `index`, if it is the first of its pack.
fn heading(levels: &[Level], index: usize) -> Option<&str> {
    let pack = |index: usize| levels[index].map.header().pack.as_deref();
    (pack(index) != index.checked_sub(1).and_then(pack))
        .then(|| pack(index).unwrap_or("Other levels"))
}

/// Fills the frame with the start of `level`, or with nothing.
pub fn preview(level: Option<&Level>, context: &Context, frame: &mut Frame) {
    let Some(Level { map, .. }) = level else {
        return widgets::blank(frame, context.depth());
    };
    let scene = Scene { map, state: &State::new(map), ghosts: &[], status: None };
    View::default().paint(&scene, context.backdrop_look(), frame);
}
