//! Lines of text in the interface's colours, and finding what can be clicked in them.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::app::clickable::Clickable;
use crate::frame::Paint;
use crate::sim::Ticks;
use crate::term::Key;
use crate::view::Depth;
use crate::view::art::interface::{ACCENT, QUIET, SELECTED, TEXT, TROUBLE};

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
pub(super) fn named_keys(line: &Line, row: Rect, depth: Depth) -> Vec<(Rect, Key)> {
    let mut x = usize::from(row.x) + usize::from(row.width).saturating_sub(line.width()) / 2;
    let named = |pair: &[Span]| {
        let left = u16::try_from(x).ok()?;
        x += pair[0].width();
        let name = Some(pair[0].content.trim()).filter(|_| pair[0].style == ACCENT.style(depth))?;
        let width = (pair[0].width() + pair[1].width()) as u16;
        Some((Rect { x: left, width, ..row }, name.parse().ok()?))
    };
    line.spans.windows(2).filter_map(named).collect()
}
