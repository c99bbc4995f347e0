//! What stands above and below the map: the tools, the verdict, the tiles and the advice.

use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Wrap};
use strum::IntoEnumIterator;

use super::command::Command;
use super::finding::Outcome;
use super::hotspots::Hotspots;
use super::palette;
use super::studio::{Note, Studio};
use super::tiles::{self, TilePictures};
use super::workbench::{Gesture, Tool};
use crate::app::clickable::Clickable;
use crate::app::screens::widgets::{self, Pen};
use crate::frame::Frame;
use crate::map::{Tile, clean};
use crate::view::Scale;
use crate::view::art::interface::{
    ACCENT, FRAME, GOLD, HEADING, QUIET, ROUTE, SELECTED, TEXT, TROUBLE,
};

/// A tile's picture, and its name under it.
const SWATCH_HEIGHT: u16 = tiles::HEIGHT + 1;
const MORE_WIDTH: u16 = 8;
/// The cursor's column and row.
const PLACE_WIDTH: usize = 9;

/// The parts of the window.
pub struct Rows {
    tools: Rect,
    verdict: Rect,
    pub field: Rect,
    pub advice: Rect,
    swatches: Rect,
    keys: Rect,
}

pub struct Bars<'a> {
    pub studio: &'a Studio,
    pub pictures: &'a TilePictures,
    pub hotspots: &'a mut Hotspots<Command>,
    pub pen: Pen,
    pub frame: &'a mut Frame,
}

impl Rows {
    pub fn of(window: Rect) -> Self {
        let is_small = Scale::for_window(window.as_size()) == Scale::Small;
        let [one, swatches] = [1, if is_small { 0 } else { SWATCH_HEIGHT }].map(Constraint::Length);
        let [tools, verdict, field, advice, swatches, keys] =
            window.layout(&Layout::vertical([one, one, Constraint::Fill(1), one, swatches, one]));
        Rows { tools, verdict, field, advice, swatches, keys }
    }
}

impl Bars<'_> {
    /// Gives the keys that it names, which can be clicked too.
    pub fn draw(mut self, rows: &Rows) -> Clickable {
        self.hotspots.clear();
        self.tools(rows.tools);
        self.verdict(rows.verdict);
        self.swatches(rows.swatches);
        // A long line takes some of the map's room.
        let advice = Paragraph::new(self.advice(rows.advice.width)).wrap(Wrap { trim: false });
        let height = (advice.line_count(rows.advice.width) as u16).min(rows.field.height / 4 + 1);
        let area = Rect { y: rows.advice.bottom() - height, height, ..rows.advice };
        self.frame.render(Clear, area);
        self.frame.render(advice.style(TEXT.style(self.pen.0)), area);
        self.keys(rows.keys)
    }

    /// What does not fit is left to the menu.
    fn tools(&mut self, mut room: Rect) {
        let (pen, chosen) = (self.pen, self.studio.bench.tool());
        let mut last =
            vec![(" Setup", Command::Setup), (" Save", Command::Save), (" Play ", Command::Play)];
        last.extend(self.studio.publisher.as_ref().map(|_| ("Publish", Command::AskToPublish)));
        self.hotspots.draw(&pen.span(HEADING, " Menu"), Command::Menu, &mut room, self.frame);
        let mut end = split_off(&mut room, last.iter().map(|(label, _)| label.len()).sum());
        for (label, command) in last {
            let paint = if command == Command::Play { ACCENT } else { HEADING };
            self.hotspots.draw(&pen.span(paint, label), command, &mut end, self.frame);
        }
        let is_roomy = room.width >= 42;
        self.hotspots.draw(&pen.span(FRAME, "|"), Command::Nothing, &mut room, self.frame);
        for tool in Tool::iter().filter(|&tool| is_roomy || tool == chosen) {
            let (label, command) = match tool == chosen {
                true if is_roomy => (pen.span(SELECTED, format!("[{tool}]")), Command::Tool(tool)),
                true => (pen.span(SELECTED, format!("[{tool}]")), Command::NextTool),
                false => (pen.span(TEXT, format!(" {tool} ")), Command::Tool(tool)),
            };
            self.hotspots.draw(&label, command, &mut room, self.frame);
        }
        let history = [
            ("|", FRAME, Command::Nothing),
            (" Undo", TEXT, Command::Undo),
            (" Redo", TEXT, Command::Redo),
        ];
        for (label, paint, command) in history {
            self.hotspots.draw(&pen.span(paint, label), command, &mut room, self.frame);
        }
    }

    fn verdict(&mut self, mut room: Rect) {
        let pen = self.pen;
        // A problem's words need the room more than the label does.
        let has_problem = self.studio.checker.current().is_some_and(|it| !it.problems.is_empty());
        let view = [
            (if has_problem { "" } else { " scroll" }, Command::Nothing),
            (" < ", Command::Scroll(-2, 0)),
            ("^ ", Command::Scroll(0, -1)),
            ("v ", Command::Scroll(0, 1)),
            ("> ", Command::Scroll(2, 0)),
            (" Zoom ", Command::Zoom),
        ];
        if room.width >= 60 {
            let mut end = split_off(&mut room, view.iter().map(|(label, _)| label.len()).sum());
            for (label, command) in view {
                let paint = if command == Command::Nothing { QUIET } else { HEADING };
                self.hotspots.draw(&pen.span(paint, label), command, &mut end, self.frame);
            }
            if !self.studio.is_saved() {
                let mark = pen.line(GOLD, " unsaved");
                let area = split_off(&mut room, mark.width());
                self.frame.render(mark, area);
            }
        }
        let Some(finding) = self.studio.checker.current() else {
            return self.frame.render(pen.line(QUIET, " Checking..."), room);
        };
        let first = finding.problems.first().map_or("", |problem| &problem.message);
        let (paint, verdict, detail) = match (&finding.outcome, finding.problems.len()) {
            (Outcome::Finishable(time), count) => {
                let so_far = if self.studio.checker.is_busy() { " so far" } else { "" };
                let detail = match count {
                    0 if so_far.is_empty() => format!(": a bot took {time}. No warnings"),
                    0 => format!(": a bot took {time}. Looking closer..."),
                    1 => format!("  1 warning{so_far}: {first}"),
                    _ => format!("  {count} warnings{so_far}: {first}"),
                };
                (ACCENT, "Finishable", detail)
            }
            (Outcome::Impossible, _) => (TROUBLE, "Impossible", format!(": {first}")),
            (Outcome::Searching, _) => (GOLD, "No route yet", format!(": {first}")),
            (Outcome::Unknown, _) => (GOLD, "Unknown", format!(": {first}")),
            (Outcome::Invalid, _) => (TROUBLE, "Invalid", format!(": {first}")),
        };
        let detail_paint = match finding.problems.is_empty() {
            true => QUIET,
            false if paint == ACCENT => GOLD,
            false => TEXT,
        };
        let line = vec![pen.span(paint, format!(" {verdict}")), pen.span(detail_paint, detail)];
        self.frame.render(Line::from(line), room);
        self.hotspots.add(room, Command::NextProblem);
    }

    /// The first tiles of the palette. A brush from further on takes the last place.
    fn swatches(&mut self, mut room: Rect) {
        if room.is_empty() {
            return;
        }
        let (pen, bench) = (self.pen, &self.studio.bench);
        let more = split_off(&mut room, MORE_WIDTH.into());
        let width = |&tile: &Tile| 1 + (tiles::name(tile).len() as u16).max(1 + tiles::WIDTH);
        let overflows = |shown: &[Tile]| shown.iter().map(width).sum::<u16>() > room.width;
        let mut shown = tiles::all();
        while overflows(&shown)
            && let Some(last) = shown.iter().rposition(|&tile| tile != bench.brush)
        {
            shown.remove(last);
        }
        let mut x = room.x;
        for tile in shown {
            let area = Rect { x, width: width(&tile), ..room };
            let paint = |usual| if tile == bench.brush { SELECTED } else { usual };
            let glyph = pen.span(paint(ACCENT), palette::glyph(tile, bench.document()));
            self.frame.render(glyph, Rect::new(x + 1, area.y, 1, 1));
            self.pictures.draw(tile, Position::new(x + 2, area.y), self.frame);
            let name = pen.span(paint(TEXT), tiles::name(tile));
            self.frame.render(name, Rect::new(x + 1, area.y + tiles::HEIGHT, area.width, 1));
            self.hotspots.add(area, Command::Brush(tile));
            x = area.right();
        }
        for (line, area) in
            [pen.line(HEADING, "More"), pen.line(HEADING, "tiles"), pen.line(ACCENT, "ctrl-p")]
                .into_iter()
                .zip(more.rows())
        {
            self.frame.render(line.centered(), area);
        }
        self.hotspots.add(more, Command::Palette);
    }

    /// News, or what matters at the cursor, or else how to draw and what the marks mean.
    fn advice(&self, width: u16) -> Line<'static> {
        let (pen, Studio { bench, checker, note, .. }) = (self.pen, self.studio);
        let (at, document) = (bench.cursor(), bench.shown());
        let mut problems = checker.current().into_iter().flat_map(|finding| &finding.problems);
        let (paint, words) = match (note, problems.find(|problem| problem.at == Some(at))) {
            (Some(Note::Plain(note)), _) => (GOLD, note.clone()),
            (Some(Note::Trouble(note)), _) => (TROUBLE, note.clone()),
            (_, Some(problem)) => (TROUBLE, format!("! {}", problem.message)),
            _ if document.tile(at) == Tile::Sign && bench.gesture().is_none() => {
                let glyph = palette::glyph(Tile::Sign, document);
                (
                    TEXT,
                    format!(
                        "Type {glyph} to change the sign's words: {}",
                        clean(&document.signs()[&at])
                    ),
                )
            }
            (Some(Note::Brush), _) => return palette::explained(bench.brush, document, pen),
            _ if !document.area().contains(at) => {
                (TEXT, "Draw out here, and the map grows.".into())
            }
            _ => return pen.spread(pen.line(TEXT, self.how_to()), self.legend(), width),
        };
        pen.line(paint, format!(" {words}"))
    }

    /// Each leaves room for the whole legend in 80 columns.
    fn how_to(&self) -> &'static str {
        let Studio { bench, checker, camera, .. } = self.studio;
        let problems = checker.current().into_iter().flat_map(|finding| &finding.problems);
        let is_hidden = problems.filter_map(|it| it.at).any(|at| !camera.view().contains(at));
        match bench.tool() {
            _ if is_hidden => " Ctrl-N goes to a problem out of view.",
            Tool::Pencil => " Type a glyph or click. Space erases.",
            Tool::Line | Tool::Box => " Drag, or press Enter at each end.",
            Tool::Fill => " Click or Enter fills an area.",
            Tool::Pick => " Click or Enter takes a tile to draw.",
            Tool::Select => " Drag or Enter marks an area to move.",
        }
    }

    /// The marks that are on the map now.
    fn legend(&self) -> Line<'static> {
        let Studio { checker, shows_route, shows_arc, trail, .. } = self.studio;
        let has_route = checker.last.as_ref().is_some_and(|finding| finding.route.is_some());
        let marks = [
            (has_route && *shows_route, ACCENT, "*", " bot's route "),
            (trail.is_some(), GOLD, "+", " your trail "),
            (*shows_arc, ROUTE, "o", " jump "),
        ];
        let shown = marks.into_iter().filter(|&(is_shown, ..)| is_shown);
        shown
            .flat_map(|(_, paint, mark, is)| {
                [self.pen.span(QUIET, " "), self.pen.span(paint, mark), self.pen.span(QUIET, is)]
            })
            .collect()
    }

    fn keys(&mut self, mut room: Rect) -> Clickable {
        let (pen, bench) = (self.pen, &self.studio.bench);
        let (moves, cancels) = (("arrows", "move"), ("esc", "cancel"));
        let (save, leave, menu) = (("ctrl-s", "save"), ("ctrl-q", "leave"), ("esc", "menu"));
        let keys = match bench.gesture() {
            Some(Gesture::Carry { .. }) => {
                vec![moves, ("click/enter", "put it down"), cancels]
            }
            Some(Gesture::Line(..) | Gesture::Box(..) | Gesture::Select(_)) => {
                vec![("arrows", "stretch"), ("enter", "finish"), cancels]
            }
            _ if bench.selection().is_some() => {
                vec![
                    ("drag/enter", "move"),
                    ("ctrl-c", "copy"),
                    ("ctrl-x", "cut"),
                    ("delete", "clear"),
                ]
            }
            _ if room.width >= 80 => {
                vec![("tab", "play here"), ("ctrl-r", "from start"), save, leave, menu]
            }
            // The last are left out first, and the menu has them all.
            _ => vec![("tab", "play"), menu, save, leave],
        };
        let at = bench.shown().to_grid(bench.cursor());
        let place = pen.line(QUIET, format!("{},{} ", at.column, at.row));
        if room.width >= 60 {
            self.frame.render(place.right_aligned(), split_off(&mut room, PLACE_WIDTH));
        }
        widgets::strip(self.frame, room, pen.0, pen.keys(&keys))
    }
}

/// Takes `width` columns off the right of `room`.
fn split_off(room: &mut Rect, width: usize) -> Rect {
    let width = room.width.min(width as u16);
    room.width -= width;
    Rect { x: room.right(), width, ..*room }
}
