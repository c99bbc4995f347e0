//! Drawing the list of published levels, under a preview of the selected one.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use strum::VariantArray;

use super::list::{List, MOST_LINES};
use crate::app::context::Context;
use crate::app::level::Level;
use crate::app::screens::widgets::{Pen, centered, fit, menu_items};
use crate::frame::Frame;
use crate::sim::State;
use crate::store::{Listing, Ranking};
use crate::view::art::interface::{ACCENT, GOLD, HEADING, QUIET, SELECTED, TEXT, TROUBLE};
use crate::view::{Look, Scene, View};

/// The widths of the figures: plays, clear rate, record and likes.
const FIGURE_WIDTHS: [usize; 4] = [6, 6, 9, 6];
const ID_WIDTH: usize = 6;
const AUTHOR_WIDTH: usize = 13;
/// The marks around a line, and those for a level that is finished and one that is liked.
const MARKS_WIDTH: usize = 7;
const WIDEST_TABLE: u16 = 100;
/// A window that is narrower has no room for the author and the first figures.
const NARROWEST_FULL_TABLE: u16 = 68;

pub struct Picture<'a> {
    pub list: &'a List,
    pub preview: Option<&'a Level>,
    pub is_searching: bool,
    pub context: &'a Context,
}

impl Picture<'_> {
    /// Fills all of `frame` but its last row.
    pub fn draw(&self, frame: &mut Frame) {
        let (area, depth) = (frame.area, self.context.depth());
        frame.clear(area, TEXT, depth);
        let lines = (area.height * 2 / 5).clamp(3, MOST_LINES as u16);
        // The tabs, the headings, the details and the keys take a row each.
        let above = Rect { height: area.height.saturating_sub(lines + 4), ..area };
        if let Some(level) = self.preview.filter(|_| !above.is_empty()) {
            let state = State::new(&level.map);
            let scene = Scene { map: &level.map, state: &state, ghosts: &[], status: None };
            let look = Look { overview: true, ..self.context.backdrop_look() };
            View::default().draw_in(&scene, look, above, frame.cells(above));
        }
        let table =
            centered(Rect { y: above.bottom(), height: lines + 3, ..area }, WIDEST_TABLE, u16::MAX)
                .intersection(area);
        let mut all = vec![self.tabs(table), self.heading(table)];
        all.extend(self.body(table, lines.into()));
        all.resize(usize::from(lines) + 2, Line::default());
        all.push(self.details());
        self.context.allow_clicks(menu_items(&all, 0, table));
        frame.render(Paragraph::new(all), table);
    }

    fn pen(&self) -> Pen {
        Pen(self.context.depth())
    }

    fn tabs(&self, table: Rect) -> Line<'static> {
        let (pen, List { ranking, search, .. }) = (self.pen(), self.list);
        let mut line = Line::default();
        if table.width >= NARROWEST_FULL_TABLE {
            line.push_span(pen.span(HEADING, " Community  "));
        }
        line.extend(rankings(self.context).iter().map(|tab| match tab == ranking {
            true => pen.span(SELECTED, format!("[{tab}]")),
            false => pen.span(QUIET, format!(" {tab} ")),
        }));
        if self.is_searching || !search.is_empty() {
            let cursor = if self.is_searching { "_" } else { "" };
            line.push_span(pen.span(ACCENT, format!("  /{search}{cursor}")));
        }
        if let total @ 1.. = self.list.total() {
            let place = format!("{} of {total} ", self.list.selection.0 + 1);
            let room = usize::from(table.width).saturating_sub(line.width());
            line.extend((room > place.len()).then(|| pen.span(QUIET, format!("{place:>room$}"))));
        }
        line
    }

    fn heading(&self, table: Rect) -> Line<'static> {
        let figures = ["Plays", "Clear", "Record", "Likes"].map(str::to_owned);
        self.pen().line(QUIET, format!("     {}", columns(table, "ID", "Level", "By", figures)))
    }

    fn body(&self, table: Rect, lines: usize) -> Vec<Line<'static>> {
        let (pen, list) = (self.pen(), self.list);
        if list.total() == 0 {
            let (paint, remark) = match &list.error {
                Some(error) => (TROUBLE, error.as_str()),
                None if !list.is_current() => (QUIET, "Loading..."),
                None if !list.search.is_empty() => (QUIET, "No level matches."),
                None => {
                    (QUIET, "No levels yet. Draw one under Make, or: ssh HOST publish < my.map")
                }
            };
            return vec![Line::default(), pen.line(paint, remark).centered()];
        }
        let first =
            list.selection.0.saturating_sub(lines / 2).min(list.total().saturating_sub(lines));
        let line = |place| match list.get(place) {
            Some(listing) => self.line(table, listing, place == list.selection.0),
            None => Line::default(),
        };
        (first..first + lines).map(line).collect()
    }

    fn line(&self, table: Rect, listing: &Listing, is_selected: bool) -> Line<'static> {
        let Listing { id, title, author_name, fingerprint, is_liked, .. } = listing;
        let is_finished = self.context.progress.has_finished(*fingerprint);
        let parts = [
            (GOLD, if is_finished { "* " } else { "  " }.to_owned()),
            (TEXT, columns(table, &id.to_string(), title, author_name, listing.figures())),
            (ACCENT, if *is_liked { "+" } else { " " }.to_owned()),
        ];
        self.pen().item(is_selected, parts)
    }

    /// Anyone can take a name, so the author's key is shown too.
    fn details(&self) -> Line<'static> {
        let Some(listing) = self.list.selected() else { return Line::default() };
        let mut parts = vec![format!("By {}, key {}", listing.author_name, listing.author.tag(10))];
        let record = self.preview.and_then(|level| self.context.progress.record(level));
        parts.extend(record.map(|record| format!("your best is {}", record.time)));
        parts.extend(listing.is_liked.then(|| "you like it".to_owned()));
        self.pen().line(QUIET, parts.join("; ")).centered()
    }
}

/// The lists that this player has.
pub fn rankings(context: &Context) -> Vec<Ranking> {
    let has = |ranking: &Ranking| *ranking != Ranking::Yours || context.progress.owner.is_some();
    Ranking::VARIANTS.iter().copied().filter(has).collect()
}

fn columns(table: Rect, id: &str, title: &str, author: &str, figures: [String; 4]) -> String {
    let is_full = table.width >= NARROWEST_FULL_TABLE;
    let figures = figures.iter().zip(FIGURE_WIDTHS).skip(if is_full { 0 } else { 2 });
    let figures: String = figures.map(|(figure, width)| format!("{figure:>width$}")).collect();
    let (id, author) = (fit(id, ID_WIDTH), fit(author, if is_full { AUTHOR_WIDTH } else { 0 }));
    let taken = MARKS_WIDTH + id.len() + author.len() + figures.len() + 1;
    format!("{id}{} {author}{figures}", fit(title, usize::from(table.width).saturating_sub(taken)))
}
