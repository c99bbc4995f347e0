//! "Setup": the map's header, edited in place.

use ratatui::layout::{Position, Rect, Size};
use strum::IntoEnumIterator;

use super::command::Command;
use super::dialog::{self, Answer, Dialog, Easel};
use super::field::Field;
use super::finding::first_message;
use super::hotspots::Hotspots;
use super::workbench::Workbench;
use crate::app::screens::menu::Selection;
use crate::app::screens::widgets::fit;
use crate::frame::Frame;
use crate::map::{Document, Edge, Fight, Theme, clean};
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, GOLD, QUIET, SELECTED, TEXT, TROUBLE};

const WIDTH: u16 = 66;
const LABEL_WIDTH: u16 = 11;

/// One line of the header.
struct Entry {
    key: &'static str,
    /// What it can be, the default first. With none, it is typed.
    options: fn() -> Vec<String>,
    help: &'static str,
}

const ENTRIES: [Entry; 9] = [
    typed("name", "The level's title."),
    typed("author", "Who made it."),
    typed("hint", "Shown at the start. {jump} becomes the player's own key."),
    Entry {
        key: "theme",
        options: names::<Theme>,
        help: "How it looks. Left and right change it.",
    },
    Entry { key: "goal", options: goals, help: "With no door, the edge that wins; or every coin." },
    typed("medals", "Seconds for gold, silver and bronze, as in 12 20 30."),
    typed("star", "Seconds for experts, fewer than for gold."),
    typed("pack", "The heading that it is listed under."),
    Entry {
        key: "fight",
        options: names::<Fight>,
        help: "Which boss it has. Left and right change it.",
    },
];

const fn typed(key: &'static str, help: &'static str) -> Entry {
    Entry { key, options: Vec::new, help }
}

fn names<T: IntoEnumIterator + ToString>() -> Vec<String> {
    T::iter().map(|it| it.to_string()).collect()
}

fn goals() -> Vec<String> {
    let mut goals = names::<Edge>();
    goals.rotate_left(1);
    goals.into_iter().chain(["coins".to_owned()]).collect()
}

/// The header as a form. A line is put into the document when it is left.
pub struct HeaderForm {
    selection: Selection,
    field: Field,
    /// The medals that suit the level, as they are written.
    suggestion: Option<String>,
    error: Option<String>,
    inside: Rect,
    hotspots: Hotspots<usize>,
}

impl HeaderForm {
    pub fn new(document: &Document, suggestion: Option<String>) -> Self {
        let (selection, error, inside, hotspots) = Default::default();
        let field = Field::new(document.value(ENTRIES[0].key).unwrap_or_default());
        HeaderForm { selection, field, suggestion, error, inside, hotspots }
    }

    fn entries(document: &Document) -> &'static [Entry] {
        &ENTRIES[..ENTRIES.len() - usize::from(document.header().fight.is_none())]
    }

    /// The lines that can be selected: the entries, and then the suggestion.
    fn count(&self, document: &Document) -> usize {
        HeaderForm::entries(document).len() + usize::from(self.suggestion.is_some())
    }

    fn entry(&self, document: &Document) -> Option<&'static Entry> {
        HeaderForm::entries(document).get(self.selection.0)
    }

    /// Gives whether what was typed is right.
    fn commit(&mut self, bench: &mut Workbench) -> bool {
        let Some(&Entry { key, .. }) = self.entry(bench.document()) else { return true };
        let text = self.field.text();
        let is_same = text == clean(bench.document().value(key).unwrap_or_default());
        let set =
            if is_same { Ok(()) } else { bench.edit(|document| document.set_value(key, &text)) };
        self.error = set.err().map(first_message);
        self.error.is_none()
    }

    fn select(&mut self, selection: Selection, bench: &mut Workbench) {
        if self.commit(bench) {
            self.selection = selection;
            let value = self.entry(bench.document()).and_then(|it| bench.document().value(it.key));
            self.field = Field::new(value.unwrap_or_default());
        }
    }

    fn step(&mut self, by: isize, bench: &mut Workbench) {
        let mut selection = self.selection;
        selection.step(by, self.count(bench.document()));
        self.select(selection, bench);
    }

    /// Changes a line that has options, or takes the suggestion.
    fn turn(&mut self, by: isize, bench: &mut Workbench) {
        let Some(entry) = self.entry(bench.document()) else {
            let medals = self.suggestion.as_deref().unwrap_or_default();
            let set = bench.edit(|document| document.set_value("medals", medals));
            self.error = set.err().map(first_message);
            return;
        };
        let (options, now) = ((entry.options)(), self.field.text());
        let mut place =
            Selection(options.iter().position(|it| it.eq_ignore_ascii_case(&now)).unwrap_or(0));
        place.step(by, options.len());
        if let Some(option) = options.get(place.0) {
            self.field = Field::new(option);
            self.commit(bench);
        }
    }
}

impl Dialog for HeaderForm {
    fn key(&mut self, event: KeyEvent, bench: &mut Workbench) -> Answer {
        let entry = self.entry(bench.document());
        let is_typed = entry.is_some_and(|entry| (entry.options)().is_empty());
        match event.key {
            _ if is_typed && self.field.key(event) => {}
            Key::Up => self.step(-1, bench),
            Key::Down | Key::Tab => self.step(1, bench),
            Key::Left => self.turn(-1, bench),
            Key::Right | Key::Char(' ') => self.turn(1, bench),
            Key::Enter if entry.is_none() => self.turn(1, bench),
            Key::Enter | Key::Ctrl('e') if self.commit(bench) => {
                return Answer::Close(Command::Nothing);
            }
            Key::Ctrl(_) if self.commit(bench) => return Answer::Pass,
            // The second Esc gives up on a wrong value.
            Key::Escape if self.error.is_some() || self.commit(bench) => {
                return Answer::Close(Command::Nothing);
            }
            _ => {}
        }
        Answer::Stay
    }

    fn click(&mut self, at: Position, bench: &mut Workbench) -> Answer {
        match self.hotspots.at(at) {
            Some(line) => {
                self.select(Selection(line), bench);
                self.turn(1, bench);
            }
            None if !self.inside.contains(at) && self.commit(bench) => {
                return Answer::Close(Command::Nothing);
            }
            None => {}
        }
        Answer::Stay
    }

    fn settle(&mut self, bench: &mut Workbench) {
        self.commit(bench);
    }

    fn suggest(&mut self, medals: String) {
        self.suggestion = Some(medals);
    }

    fn draw(&mut self, Easel { pen, bench, .. }: Easel, frame: &mut Frame) {
        let (document, count) = (bench.document(), self.count(bench.document()));
        let footer = pen.keys(&[("up/down", "move"), ("esc", "done")]);
        self.inside =
            dialog::panel("Setup", Size::new(WIDTH, count as u16 + 2), footer, pen, frame);
        let shown = usize::from(self.inside.height - 1);
        let lines =
            (0..count).skip(dialog::first_shown(self.selection.0, count, shown)).take(shown);
        self.hotspots.clear();
        for (line, area) in lines.zip(self.inside.rows()) {
            let is_selected = line == self.selection.0;
            self.hotspots.add(area, line);
            let Some(entry) = HeaderForm::entries(document).get(line) else {
                let medals = self.suggestion.as_deref().unwrap_or_default();
                let offer = format!("Take the suggested medals: {medals}");
                frame.render(pen.item(is_selected, [(GOLD, offer)]), area);
                continue;
            };
            let mut text = pen.item(is_selected, [(QUIET, fit(entry.key, 6))]);
            text.push_span(pen.span(TEXT, " "));
            let value = document.value(entry.key).map(clean);
            match (entry.options)().first() {
                Some(default) => {
                    let value = format!("< {} >", value.as_ref().unwrap_or(default));
                    text.push_span(pen.span(if is_selected { SELECTED } else { ACCENT }, value));
                }
                None if is_selected => text.extend(self.field.line(pen, area.width - LABEL_WIDTH)),
                None => text.push_span(pen.span(TEXT, value.unwrap_or_default())),
            }
            frame.render(text, area);
        }
        let help = self.entry(document).map_or("They suit the quickest route found.", |it| it.help);
        let (paint, words) = self.error.as_ref().map_or((QUIET, help), |error| (TROUBLE, error));
        let last_row = self.inside.rows().next_back().unwrap_or_default();
        frame.render(pen.line(paint, words).centered(), last_row);
    }
}
