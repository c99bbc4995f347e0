//! Every tile, to choose the one to draw with.

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;

use super::command::Command;
use super::dialog::{self, Answer, Dialog, Easel};
use super::hotspots::Hotspots;
use super::tiles::{self, HEIGHT, WIDTH};
use super::workbench::Workbench;
use crate::app::screens::menu::Selection;
use crate::app::screens::widgets::{Pen, fit};
use crate::frame::Frame;
use crate::map::{Document, Tile};
use crate::term::{Key, KeyEvent};
use crate::view::art::interface::{ACCENT, HEADING, SELECTED, TEXT};

/// A picture, and the longest name.
const ENTRY_WIDTH: u16 = WIDTH + 11;
const MOST_COLUMNS: u16 = 5;

pub struct Palette {
    selection: Selection,
    columns: u16,
    hotspots: Hotspots<Tile>,
}

impl Palette {
    pub fn new(brush: Tile) -> Self {
        let selection = Selection(tiles::place_of(brush));
        Palette { selection, columns: MOST_COLUMNS, hotspots: Hotspots::default() }
    }
}

impl Dialog for Palette {
    fn key(&mut self, event: KeyEvent, bench: &mut Workbench) -> Answer {
        let (all, row) = (tiles::all(), self.columns as isize);
        let by = match event.key {
            Key::Left => -1,
            Key::Right => 1,
            Key::Up if self.selection.0 >= self.columns.into() => -row,
            Key::Down => row,
            Key::Enter | Key::Char(' ') => {
                return Answer::Close(Command::Brush(all[self.selection.0]));
            }
            Key::Escape | Key::Ctrl('p') => return Answer::Close(Command::Nothing),
            Key::Char(key) => match bench.document().tile_for(event.text.unwrap_or(key)) {
                Some(tile) => return Answer::Close(Command::Brush(tile)),
                None => 0,
            },
            Key::Tab | Key::Ctrl(_) => return Answer::Pass,
            _ => 0,
        };
        self.selection.step(by, all.len());
        Answer::Stay
    }

    fn click(&mut self, at: Position, _: &mut Workbench) -> Answer {
        Answer::Close(self.hotspots.at(at).map_or(Command::Nothing, Command::Brush))
    }

    fn draw(&mut self, Easel { pen, bench, pictures, .. }: Easel, frame: &mut Frame) {
        let all = tiles::all();
        self.columns = ((frame.area.width - 3) / ENTRY_WIDTH).clamp(1, MOST_COLUMNS);
        let (columns, chosen) = (usize::from(self.columns), self.selection.0);
        let rows = all.len().div_ceil(columns);
        let size = Size::new(self.columns * ENTRY_WIDTH + 3, rows as u16 * HEIGHT + 2);
        let footer = pen.keys(&[("arrows", "move"), ("enter", "choose"), ("esc", "back")]);
        let inside = dialog::panel("Tiles", size, footer, pen, frame);

        let shown = usize::from((inside.height - 1) / HEIGHT);
        let first = dialog::first_shown(chosen / columns, rows, shown) * columns;
        self.hotspots.clear();
        for (place, &tile) in all.iter().skip(first).take(shown * columns).enumerate() {
            let x = inside.x + 1 + (place % columns) as u16 * ENTRY_WIDTH;
            let y = inside.y + (place / columns) as u16 * HEIGHT;
            pictures.draw(tile, Position::new(x, y), frame);
            let (glyph, is_chosen) = (glyph(tile, bench.document()), first + place == chosen);
            let lines = match is_chosen {
                true => [(SELECTED, tiles::name(tile)), (SELECTED, format!("{glyph} <--"))],
                false => [(TEXT, tiles::name(tile)), (ACCENT, glyph.to_string())],
            };
            for ((paint, text), y) in lines.into_iter().zip(y..) {
                frame.render(pen.span(paint, fit(&text, 10)), Rect::new(x + WIDTH + 1, y, 10, 1));
            }
            self.hotspots.add(Rect::new(x, y, ENTRY_WIDTH, HEIGHT), tile);
        }
        let last = inside.rows().next_back().unwrap_or_default();
        frame.render(explained(all[chosen], bench.document(), pen), last);
    }
}

/// What to type for `tile`.
pub fn glyph(tile: Tile, document: &Document) -> char {
    document.glyph_to_type(tile).filter(char::is_ascii).unwrap_or(' ')
}

/// `tile`'s glyph, its name and what it does.
pub fn explained(tile: Tile, document: &Document, pen: Pen) -> Line<'static> {
    Line::from(vec![
        pen.span(ACCENT, format!(" {} ", glyph(tile, document))),
        pen.span(HEADING, tiles::name(tile)),
        pen.span(TEXT, format!(": {}", tiles::explanation(tile))),
    ])
}
