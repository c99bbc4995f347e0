//! The title screen.

use std::sync::{Arc, LazyLock};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::help::Help;
use super::levels::Levels;
use super::menu::{MenuKey, Selection};
use super::screen::{Go, Screen};
use super::settings::SettingsMenu;
use super::widgets::{self, Panel, Pen};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::messages::{LONGEST_NAME, Online};
use crate::map::Map;
use crate::term::KeyEvent;
use crate::view::art::interface::{ACCENT, LOGO, QUIET, TEXT, TITLE_SCENE, TROUBLE};
use crate::view::poster::Poster;

static SCENE: LazyLock<Map> =
    LazyLock::new(|| TITLE_SCENE.parse().expect("the title scene is a map"));

pub struct Title {
    selection: Selection,
}

/// A line of the menu.
struct Entry {
    label: &'static str,
    is_offered: fn(&Context) -> bool,
    open: fn(&mut Context) -> Go,
}

const ENTRIES: &[Entry] = &[
    Entry { label: "Play", is_offered: always, open: |context| Go::to(Levels::new(context)) },
    Entry { label: "Settings", is_offered: always, open: |_| Go::to(SettingsMenu::default()) },
    Entry { label: "Help", is_offered: always, open: |_| Go::to(Help::default()) },
    Entry { label: "Quit", is_offered: always, open: |_| Go::Back },
];

fn always(_: &Context) -> bool {
    true
}

fn entries(context: &Context) -> Vec<&'static Entry> {
    ENTRIES.iter().filter(|entry| (entry.is_offered)(context)).collect()
}

impl Title {
    pub fn new() -> Self {
        Title { selection: Selection::default() }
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

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Buffer) {
        Poster::plain(&SCENE, context.depth()).draw_as_backdrop(None, frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Buffer) {
        let (area, pen) = (frame.area, Pen(context.depth()));
        let has_logo = usize::from(area.width) >= LOGO[0].len() && area.height >= 18;
        let top = (area.height / 2).saturating_sub(11).max(1);
        Poster::plain(&SCENE, context.depth()).draw_as_backdrop(has_logo.then_some(top), frame);

        let lines = pen.menu(entries(context).iter().map(|entry| entry.label), self.selection.0);
        let title = if has_logo { String::new() } else { "SKYHOP".to_owned() };
        let below_logo = Rect { y: top + LOGO.len() as u16 + 1, height: 8, ..area };
        let room = if has_logo { below_logo } else { area };
        Panel { title, lines, focus: self.selection.0, ..Panel::default() }
            .draw_within(room, frame, pen.0);

        let others = context.online.as_ref().filter(|online| online.count > 0);
        let below_menu = Rect {
            y: room.bottom(),
            height: area.height.saturating_sub(room.bottom() + 1).min(7),
            ..area
        };
        let mut last_line = Line::default();
        match others {
            Some(online) if below_menu.height > 2 => {
                let panel = who_is_online(online, context, usize::from(below_menu.height) - 2);
                panel.draw_within(below_menu, frame, pen.0);
            }
            Some(online) => {
                last_line.push_span(pen.span(ACCENT, format!("{}. ", head_count(online))))
            }
            None => {}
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
        widgets::bar(frame, pen.0, last_line);
    }
}

fn who_is_online(online: &Online, context: &Context, room: usize) -> Panel {
    let pen = Pen(context.depth());
    let line = |(name, level): &(Arc<str>, Option<Arc<str>>)| {
        let place = level.as_deref().unwrap_or("in the menus");
        Line::from(vec![
            pen.span(ACCENT, widgets::fit(name, LONGEST_NAME + 1)),
            pen.span(TEXT, widgets::fit(place, 24)),
        ])
    };
    let lines = online.some.iter().take(room).map(line).collect();
    Panel { title: head_count(online), lines, ..Panel::default() }
}

fn head_count(online: &Online) -> String {
    format!("{} other{} online", online.count, if online.count == 1 { "" } else { "s" })
}
