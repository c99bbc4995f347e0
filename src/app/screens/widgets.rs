//! The pieces that screens are drawn from. All of them are ASCII, and read without colour.

use std::sync::LazyLock;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::app::clickable::Clickable;
use crate::app::display::SMALLEST;
use crate::app::level::{Level, Medal};
use crate::map::Map;
use crate::sim::Ticks;
use crate::term::Key;
use crate::view::art::interface::*;
use crate::view::poster::Poster;
use crate::view::{Depth, Paint};

/// What the title and its menus stand in front of.
pub static SCENE: LazyLock<Map> =
    LazyLock::new(|| TITLE_SCENE.parse().expect("the title scene is a map"));

const BORDER: border::Set = border::Set {
    top_left: ".",
    top_right: ".",
    bottom_left: "'",
    bottom_right: "'",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// What a line of a menu begins with.
const SELECTED_MARK: &str = " > ";
const UNSELECTED_MARK: &str = "   ";

/// In a wider window, the two ends of a line would be too far apart to read together.
const WIDEST_SPREAD: usize = 90;

/// Makes text in the interface's colours at one depth.
#[derive(Clone, Copy)]
pub struct Pen(pub Depth);

impl Pen {
    pub fn span(self, paint: Paint, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), paint.style(self.0))
    }

    pub fn line(self, paint: Paint, text: impl Into<String>) -> Line<'static> {
        self.span(paint, text).into()
    }

    /// A line of a menu. The selected one is marked as well as coloured.
    pub fn item(
        self,
        selected: bool,
        parts: impl IntoIterator<Item = (Paint, String)>,
    ) -> Line<'static> {
        let mark = if selected { SELECTED_MARK } else { UNSELECTED_MARK };
        let [before, after] = [mark, " "].map(|mark| (TEXT, mark.to_owned()));
        let parts = [before].into_iter().chain(parts).chain([after]);
        parts
            .map(|(paint, text)| self.span(if selected { SELECTED } else { paint }, text))
            .collect()
    }

    /// The lines of a menu of plain labels, all as wide as the widest.
    pub fn menu(
        self,
        labels: impl IntoIterator<Item = impl ToString>,
        selected: usize,
    ) -> Vec<Line<'static>> {
        let labels: Vec<String> = labels.into_iter().map(|label| label.to_string()).collect();
        let width = labels.iter().map(|label| label.width()).max().unwrap_or(0) + 2;
        let item = |(index, label): (usize, &String)| {
            self.item(index == selected, [(TEXT, fit(label, width))]).centered()
        };
        labels.iter().enumerate().map(item).collect()
    }

    /// Keys, each with what it does.
    pub fn keys(self, keys: &[(&str, &str)]) -> Line<'static> {
        let hint = |(key, does): &(&str, &str)| {
            [self.span(ACCENT, format!(" {key}")), self.span(QUIET, format!(" {does} "))]
        };
        keys.iter().flat_map(hint).collect()
    }

    /// How much later `time` is than `best`, or how much sooner, in seconds.
    pub fn gap(self, time: Ticks, best: Ticks) -> Span<'static> {
        let (paint, sign) = if time <= best { (ACCENT, '-') } else { (TROUBLE, '+') };
        let gap = time.max(best) - time.min(best);
        let hundredths = gap.duration().as_millis() / 10;
        self.span(paint, format!(" {sign}{}.{:02} ", hundredths / 100, hundredths % 100))
    }

    /// `left` and `right` at the ends of a line, or `left` alone if there is no room for both.
    pub fn spread(
        self,
        mut left: Line<'static>,
        right: Line<'static>,
        width: u16,
    ) -> Line<'static> {
        let width = usize::from(width).min(WIDEST_SPREAD);
        if let Some(spare) = width.checked_sub(left.width() + right.width() + 3) {
            left.push_span(self.span(TEXT, " ".repeat(spare + 1)));
            left.extend(right);
        }
        left
    }

    pub fn picture(self, paint: Paint, rows: &[&str]) -> Vec<Line<'static>> {
        rows.iter().map(|row| self.line(paint, *row).centered()).collect()
    }
}

/// A framed box, as large as what it holds.
#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    /// Set into the bottom of the frame.
    pub footer: Line<'static>,
    /// The line to keep in view when they do not all fit.
    pub focus: usize,
}

impl Panel {
    /// Draws it in the middle of the frame.
    pub fn draw(self, frame: &mut Buffer, depth: Depth) -> Clickable {
        let area = frame.area;
        self.draw_within(area, frame, depth)
    }

    /// Draws it on the right and above the bar, which leaves the start of most levels in view.
    pub fn draw_aside(self, frame: &mut Buffer, depth: Depth) -> Clickable {
        let area = frame.area;
        let width = (self.width() + 2).max(area.width / 2).min(area.width);
        self.draw_within(Rect::new(area.width - width, 0, width, area.height - 1), frame, depth)
    }

    /// Draws it from the line `scrolled` on, which is first held to what there is to scroll.
    pub fn draw_scrolled(
        self,
        scrolled: &mut usize,
        frame: &mut Buffer,
        depth: Depth,
    ) -> Clickable {
        let shown = usize::from(frame.area.height.saturating_sub(2));
        *scrolled = self.lines.len().saturating_sub(shown).min(*scrolled);
        Panel { focus: *scrolled + shown / 2, ..self }.draw(frame, depth)
    }

    /// The width that it would like.
    pub fn width(&self) -> u16 {
        let widest = self.lines.iter().chain([&self.footer]).map(Line::width).max().unwrap_or(0);
        u16::try_from(widest.max(self.title.width() + 2) + 4).unwrap_or(u16::MAX)
    }

    pub fn draw_within(self, room: Rect, frame: &mut Buffer, depth: Depth) -> Clickable {
        let (pen, width) = (Pen(depth), self.width());
        let padding = u16::from(self.lines.len() + 4 <= room.height.into());
        let height = self.lines.len().min(room.height.into()) as u16 + 2 + 2 * padding;
        let area = centered(room, width, height);

        let shown = usize::from(area.height.saturating_sub(2 + 2 * padding));
        let first =
            self.focus.saturating_sub(shown / 2).min(self.lines.len().saturating_sub(shown));
        let inside = area.inner(Margin::new(1, 1 + padding));
        let last_row = area.rows().next_back().unwrap_or_default();
        let clickable = Clickable {
            keys: named_keys(&self.footer, last_row, depth),
            ..menu_items(&self.lines, first, inside)
        };
        let mut block = border(&self.title, self.footer, depth)
            .padding(Padding::symmetric((width <= room.width).into(), padding));
        if first + shown < self.lines.len() {
            block = block.title(pen.line(ACCENT, " v ").right_aligned());
        }
        Clear.render(area, frame);
        let lines: Vec<Line> = self.lines.into_iter().skip(first).take(shown).collect();
        Paragraph::new(lines).block(block).render(area, frame);
        clickable
    }
}

/// The [`Pen::item`]s among `lines`, which are drawn in `area` from the line `first` on.
pub fn menu_items(lines: &[Line], first: usize, area: Rect) -> Clickable {
    let mut menu = Clickable::default();
    let rows = std::iter::repeat_n(Rect::ZERO, first).chain(area.rows());
    for (line, row) in lines.iter().zip(rows.chain(std::iter::repeat(Rect::ZERO))) {
        match line.spans.first().map(|span| &*span.content) {
            Some(SELECTED_MARK) => menu.selected = menu.items.len(),
            Some(UNSELECTED_MARK) => {}
            _ => continue,
        }
        menu.items.push(row);
    }
    menu
}

/// The [`Pen::keys`] in `line`, which is centred in `row`.
fn named_keys(line: &Line, row: Rect, depth: Depth) -> Vec<(Rect, Key)> {
    let mut x = usize::from(row.x) + usize::from(row.width).saturating_sub(line.width()) / 2;
    let named = |pair: &[Span]| {
        let left = u16::try_from(x).ok()?;
        x += pair[0].width();
        let key = pair[0].content.trim().parse().ok()?;
        let width = (pair[0].width() + pair[1].width()) as u16;
        (pair[0].style == ACCENT.style(depth)).then_some((Rect { x: left, width, ..row }, key))
    };
    line.spans.windows(2).filter_map(named).collect()
}

/// The middle of `room`. `Rect::centered` would run a constraint solver, at every frame.
pub fn centered(room: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(room.width), height.min(room.height));
    let (left, top) = ((room.width - width).div_ceil(2), (room.height - height).div_ceil(2));
    Rect::new(room.x + left, room.y + top, width, height)
}

/// The frame of a panel.
pub fn border(title: &str, footer: Line<'static>, depth: Depth) -> Block<'static> {
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    Block::bordered()
        .border_set(BORDER)
        .style(TEXT.style(depth))
        .border_style(FRAME.style(depth))
        .title(Pen(depth).line(HEADING, title).centered())
        .title_bottom(footer.centered())
}

/// Fills the frame's last row with `line`, less the keys at its end that do not fit.
pub fn bar(frame: &mut Buffer, depth: Depth, line: Line) -> Clickable {
    strip(frame, frame.area.rows().next_back().unwrap_or_default(), depth, line)
}

/// The same for the row `area`.
pub fn strip(frame: &mut Buffer, area: Rect, depth: Depth, mut line: Line) -> Clickable {
    Clear.render(area, frame);
    frame.set_style(area, TEXT.style(depth));
    while line.width() > area.width.into() && line.spans.len() > 3 {
        line.spans.truncate(line.spans.len() - 2);
    }
    let fits = line.width() <= area.width.into();
    let keys = named_keys(&line, area, depth);
    if fits { line.centered() } else { line }.render(area, frame);
    Clickable { keys, ..Clickable::default() }
}

pub fn message(frame: &mut Buffer, depth: Depth, text: &str) {
    bar(frame, depth, Pen(depth).line(GOLD, text));
}

/// Writes `lines` across the top of the level, wrapping those that are too long.
pub fn banner(frame: &mut Buffer, depth: Depth, lines: Vec<Line>) {
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let width = (widest + 2).min(frame.area.width.into()) as u16;
    let paragraph = Paragraph::new(lines).wrap(Wrap { trim: false }).style(TEXT.style(depth));
    let height = paragraph
        .line_count(width.saturating_sub(2))
        .min(usize::from(frame.area.height) / 2) as u16;
    let area = Rect::new((frame.area.width - width) / 2, 1, width, height).intersection(frame.area);
    Clear.render(area, frame);
    paragraph.block(Block::new().padding(Padding::horizontal(1))).render(area, frame);
}

/// One line in a panel of its own.
pub fn notice(frame: &mut Buffer, depth: Depth, text: &str) {
    Panel { lines: vec![Pen(depth).line(TEXT, text)], ..Panel::default() }.draw(frame, depth);
}

pub fn title_scene(frame: &mut Buffer, depth: Depth) {
    Poster::plain(&SCENE, depth).draw_as_backdrop(None, frame);
}

pub fn blank(frame: &mut Buffer, depth: Depth) {
    frame.reset();
    frame.set_style(frame.area, TEXT.style(depth));
}

pub fn too_small(frame: &mut Buffer, depth: Depth) {
    let text =
        format!("Paused: window too small. It needs {}x{}.", SMALLEST.width, SMALLEST.height);
    frame.reset();
    Paragraph::new(text)
        .wrap(Wrap { trim: true })
        .style(TEXT.style(depth))
        .render(frame.area, frame);
}

/// `text` cut or padded to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= width
    };
    let cut: String = text.chars().take_while(fits).collect();
    let padding = " ".repeat(width.saturating_sub(cut.width()));
    cut + &padding
}

pub fn medal_paint(medal: Medal) -> Paint {
    match medal {
        Medal::Star => STAR,
        Medal::Gold => GOLD,
        Medal::Silver => SILVER,
        Medal::Bronze => BRONZE,
    }
}

pub fn medal_times(level: &Level, pen: Pen) -> Line<'static> {
    let time = |(medal, time)| pen.span(medal_paint(medal), format!(" {medal} {time} "));
    level.medals().map(time).collect()
}
