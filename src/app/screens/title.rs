//! The title screen.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::community::Community;
use super::daily::Daily;
use super::endless::Endless;
use super::help::Help;
use super::levels::Levels;
use super::menu::{MenuKey, Selection};
use super::players::Players;
use super::race::Entrance;
use super::screen::{Go, News, Screen};
use super::settings::SettingsMenu;
use super::widgets::{self, Panel, Pen};
use super::world_map::WorldMap;
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::editor::Make;
use crate::app::messages::{LONGEST_NAME, Online};
use crate::frame::Frame;
use crate::map::text::counted;
use crate::term::KeyEvent;
use crate::view::art::interface::{ACCENT, LOGO, QUIET, TEXT, TROUBLE};
use crate::view::poster::Poster;

const NARROWEST_ROSTER: u16 = 24;

pub struct Title {
    selection: Selection,
    /// Counting the finished levels takes reading them all, which the first frame does not wait for.
    reading: Option<Pending<()>>,
}

/// A line of the menu.
struct Entry {
    label: &'static str,
    open: fn(&mut Context) -> Go,
    is_offered: fn(&Context) -> bool,
    /// A word or two on how the player is doing there.
    note: fn(&Context) -> Option<String>,
}

/// There is room for twelve in a window of 80x24.
const ENTRIES: &[Entry] = &[
    Entry {
        is_offered: |context| !context.levels.is_empty(),
        note: levels_finished,
        ..entry("Play", play)
    },
    Entry { is_offered: knows_the_time, note: Daily::note, ..entry("Daily", Daily::open) },
    Entry { is_offered: knows_the_time, note: Endless::note, ..entry("Endless", Endless::open) },
    Entry { is_offered: has_company, ..entry("Race", |_| Go::to(Entrance::default())) },
    Entry {
        is_offered: |context| context.rights.is_some(),
        ..entry("Community", |context| Go::to(Community::new(context)))
    },
    Entry { is_offered: can_make, ..entry("Make", |context| Go::to(Make::new(context))) },
    Entry { is_offered: has_more_levels, ..entry("More levels", more_levels) },
    Entry { is_offered: has_company, ..entry("Players", |_| Go::to(Players::default())) },
    entry("Settings", |_| Go::to(SettingsMenu::default())),
    entry("Help", |_| Go::to(Help::default())),
    entry("Quit", |_| Go::Back),
];

const fn entry(label: &'static str, open: fn(&mut Context) -> Go) -> Entry {
    Entry { label, open, is_offered: |_| true, note: |_| None }
}

fn play(context: &mut Context) -> Go {
    match context.campaign().levels {
        [] => Go::to(Levels::new(context)),
        _ => Go::to(WorldMap::new(context)),
    }
}

fn levels_finished(context: &Context) -> Option<String> {
    if context.progress.is_new_player() {
        return None;
    }
    let levels = context.campaign().totals().levels;
    (levels.got > 0).then(|| levels.to_string())
}

/// It takes somewhere to keep them, which a guest has not and a server need not allow.
fn can_make(context: &Context) -> bool {
    let is_allowed = context.rights.map_or(context.online.is_none(), |rights| rights.publishes);
    is_allowed && context.progress.owner.is_some()
}

fn has_company(context: &Context) -> bool {
    context.entrant.is_some()
}

fn knows_the_time(context: &Context) -> bool {
    context.time_of_day.is_some()
}

fn has_more_levels(context: &Context) -> bool {
    (1..context.levels.len()).contains(&context.campaign().levels.len())
}

fn more_levels(context: &mut Context) -> Go {
    Go::to(Levels::at(context.campaign().levels.len()))
}

fn entries(context: &Context) -> Vec<&'static Entry> {
    ENTRIES.iter().filter(|entry| (entry.is_offered)(context)).collect()
}

impl Title {
    pub fn new(context: &mut Context) -> Self {
        let levels = context.levels.clone();
        let must_read = !context.progress.is_new_player()
            && !levels.iter().all(|level| level.map.is_summarised());
        let read = move || levels.iter().for_each(|level| _ = level.fingerprint());
        Title { selection: Selection::default(), reading: must_read.then(|| context.compute(read)) }
    }

    fn menu(&self, context: &Context) -> Vec<Line<'static>> {
        let (pen, entries) = (Pen(context.depth()), entries(context));
        let is_ready = self.reading.as_ref().is_none_or(|reading| reading.get().is_some());
        let note = |entry: &&Entry| if is_ready { (entry.note)(context) } else { None };
        let notes = entries.iter().map(note).map(Option::unwrap_or_default);
        let texts: Vec<(&str, String)> = entries.iter().map(|it| it.label).zip(notes).collect();
        let width = texts.iter().map(|(label, note)| label.len() + note.len() + 2).max();
        let line = |(place, (label, note)): (usize, (&str, String))| {
            let label = widgets::fit(label, width.unwrap_or(0) - note.len());
            pen.item(place == self.selection.0, [(TEXT, label), (QUIET, note)])
        };
        texts.into_iter().enumerate().map(line).collect()
    }
}

impl Screen for Title {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        match MenuKey::of(event, context) {
            Some(MenuKey::Move(by)) => self.selection.step(by, entries(context).len()),
            Some(MenuKey::Choose) => return (entries(context)[self.selection.0].open)(context),
            Some(MenuKey::Control(Control::Help)) => return Go::to(Help::default()),
            // One Esc too many on the way back through the menus should not end the game.
            Some(MenuKey::Leave) => return Go::Back,
            _ => {}
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _is_covered: bool, context: &mut Context) -> Go {
        // Entries come and go with the levels that they lead to.
        if let News::Relisted(_) = news {
            self.selection.step(0, entries(context).len());
        }
        Go::Nowhere
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        widgets::title_scene(frame, context.depth());
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let (area, pen) = (frame.area, Pen(context.depth()));
        let has_logo = usize::from(area.width) >= LOGO[0].len() && area.height >= 18;
        let top = (area.height / 2).saturating_sub(11).max(1);
        Poster::plain(&widgets::SCENE, context.depth())
            .draw_as_backdrop(has_logo.then_some(top), frame);

        let title = if has_logo { String::new() } else { "SKYHOP".to_owned() };
        let lines = self.menu(context);
        let menu = Panel { title, lines, focus: self.selection.0, ..Panel::default() };
        let y = if has_logo { top + LOGO.len() as u16 + 1 } else { 0 };
        let height = (menu.lines.len() as u16 + 2).min(area.height - 1 - y);
        let room = if has_logo { Rect { y, height, ..area } } else { area };
        // Who is online goes under the menu or, if there is no room there, beside it.
        let height = context.online.as_ref().map_or(0, |online| online.some.len()) as u16 + 2;
        let under = Rect { y: room.bottom(), height, ..area };
        let x = (area.width + menu.width()).div_ceil(2);
        let beside = Rect { x, width: area.width.saturating_sub(x), height, ..room };
        let roster = [under, beside]
            .into_iter()
            .find(|room| has_logo && room.width >= NARROWEST_ROSTER && room.bottom() < area.height);
        context.allow_clicks(menu.draw_within(room, frame, pen.0));

        let others = context.online.as_ref().filter(|online| online.count > 0);
        let mut last_line = Line::default();
        match (others, roster) {
            (Some(online), Some(room)) => {
                who_is_online(online, context, room).draw_within(room, frame, pen.0);
            }
            (Some(online), None) => {
                last_line.push_span(pen.span(ACCENT, format!("{}. ", head_count(online))))
            }
            (None, _) => {}
        }
        last_line.extend(
            match (&context.progress.trouble, &context.progress.owner, &context.name) {
                (Some(error), ..) => pen.line(TROUBLE, error.to_string()),
                (None, None, _) => pen.line(
                    QUIET,
                    "You are a guest: nothing is saved. Connect with an SSH key to keep records.",
                ),
                (None, Some(player), Some(name)) => {
                    let (kind, tag) = (context.key_kind.unwrap_or("the"), player.tag(10));
                    pen.line(
                        QUIET,
                        format!("You are {name}, with {kind} key {tag}. NAME@host renames you."),
                    )
                }
                (None, Some(_), None) => {
                    pen.keys(&[("up/down", "move"), ("enter", "choose"), ("?", "help")])
                }
            },
        );
        context.allow_clicks(widgets::bar(frame, pen.0, last_line));
    }
}

fn who_is_online(online: &Online, context: &Context, room: Rect) -> Panel {
    let pen = Pen(context.depth());
    let longest = online.some.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let names = longest.min(LONGEST_NAME) + 1;
    let places = usize::from(room.width).saturating_sub(names + 4).min(24);
    let line = |(name, level): &(Arc<str>, Option<Arc<str>>)| {
        let (whole, short) = match level.as_deref() {
            Some(title) => (title, title.split(' ').next().unwrap_or(title)),
            None => ("in the menus", "menus"),
        };
        let place = if whole.len() <= places { whole } else { short };
        Line::from(vec![
            pen.span(ACCENT, widgets::fit(name, names)),
            pen.span(TEXT, widgets::fit(place, places)),
        ])
    };
    let lines = online.some.iter().map(line).collect();
    Panel { title: head_count(online), lines, ..Panel::default() }
}

fn head_count(online: &Online) -> String {
    format!("{} online", counted(online.count, "other"))
}
