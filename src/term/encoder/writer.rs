//! The shortest bytes for each thing that the terminal is asked to do.

use std::ops::Range;

use ratatui::style::Color;

use super::cell::{Cell, Style, Symbols};
use super::palette::{Palette, Shade};

/// What is known of the terminal's cursor and pen.
#[derive(Clone, Default)]
pub(super) struct CursorAndPen {
    column: Column,
    row: usize,
    pen: Style,
}

#[derive(Clone, Copy, Default)]
enum Column {
    At(usize),
    /// After the window's last column is written. Some terminals then leave the cursor on that
    /// column; zellij and JediTerm leave it past the edge, and drop the next character.
    AtOrPastEdge,
    #[default]
    Unknown,
}

/// Writes to `out`, and follows what that does to the cursor.
pub(super) struct Writer<'a> {
    pub cursor: &'a mut CursorAndPen,
    pub palette: &'a Palette,
    pub out: &'a mut Vec<u8>,
    pub width: usize,
    /// Whether the frame's right edge is the terminal's.
    pub fills_window: bool,
}

/// A place in the output, to go back to.
pub(super) struct Mark {
    pub length: usize,
    cursor: CursorAndPen,
}

/// A move along one axis.
#[derive(Clone, Copy)]
enum Step {
    Repeat(&'static [u8], usize),
    Command(usize, u8),
}

impl Step {
    fn length(self) -> usize {
        match self {
            Step::Repeat(bytes, count) => bytes.len() * count,
            Step::Command(count, _) => 3 + digits(count),
        }
    }

    fn or(self, other: Step) -> Step {
        if other.length() < self.length() { other } else { self }
    }
}

impl Writer<'_> {
    pub fn pen(&self) -> Style {
        self.cursor.pen
    }

    pub fn mark(&self) -> Mark {
        Mark { length: self.out.len(), cursor: self.cursor.clone() }
    }

    /// Takes back all that was written since `mark`.
    pub fn go_back_to(&mut self, mark: &Mark) {
        self.out.truncate(mark.length);
        self.cursor.clone_from(&mark.cursor);
    }

    /// Blanks the screen, whatever state the terminal was left in.
    pub fn clear(&mut self) {
        self.out.extend_from_slice(b"\x1b[?7l\x1b[r\x1b[m\x1b[H\x1b[2J");
        *self.cursor = CursorAndPen { column: Column::At(0), row: 0, pen: Style::PLAIN };
    }

    /// What a shift leaves in the cells that it exposes. Terminals fill them with either the
    /// pen's paper or their own, so it is known only when those are the same.
    pub fn exposed(&self) -> Cell {
        if self.pen().background() == Style::PLAIN { Cell::BLANK } else { Cell::UNKNOWN }
    }

    /// Writes ASCII cells that `style` draws.
    pub fn write(&mut self, x: usize, y: usize, style: Style, cells: &[Cell]) {
        self.set_pen(style);
        self.go(x, y);
        self.put(x, cells);
    }

    /// As [`write`](Self::write), for `columns` of a whole `row`.
    ///
    /// Scrolling exposes the end of row after row, and going back to it by number would be most of
    /// a frame's bytes. Backspaces get there or a column short, which is as good if the cell
    /// before is the same: one more is written, and no terminal lets it go past the edge.
    pub fn write_part(&mut self, y: usize, row: &[Cell], columns: Range<usize>, style: Style) {
        let (x, count) = (columns.start, columns.len());
        if matches!(self.cursor.column, Column::AtOrPastEdge) && columns.end == row.len() && x > 0 {
            let (along, widened) = (self.steps(x, y).1, &row[x - 1..]);
            if along.length() + count + 1 < self.move_cost(x, y)
                && widened.iter().all(|&cell| cell == row[x])
            {
                self.set_pen(style);
                self.step(along);
                self.step(Step::Repeat(b"\x08", count));
                self.cursor.row = y;
                return self.put(x - 1, widened);
            }
        }
        self.write(x, y, style, &row[columns]);
    }

    fn put(&mut self, x: usize, cells: &[Cell]) {
        self.out.extend(cells.iter().map(|cell| cell.byte()));
        self.cursor.column = match x + cells.len() {
            end if end < self.width => Column::At(end),
            _ if self.fills_window => Column::AtOrPastEdge,
            _ => Column::Unknown,
        };
    }

    /// Writes a symbol beyond ASCII. Terminals disagree on the widths of these.
    pub fn write_symbol(&mut self, x: usize, y: usize, cell: Cell, symbols: &Symbols) {
        self.set_pen(cell.style());
        self.go(x, y);
        symbols.write(cell, self.out);
        self.cursor.column = Column::Unknown;
    }

    /// Moves the contents of part of a row left, or right if `by` is negative.
    pub fn shift_columns(&mut self, y: usize, columns: Range<usize>, by: isize) {
        let count = by.unsigned_abs();
        let start = Some(columns.start);
        // The second command puts back what lies right of the range.
        let end = (columns.end < self.width || !self.fills_window).then(|| columns.end - count);
        let (delete, insert) = if by > 0 { (start, end) } else { (end, start) };
        for (x, command) in [(delete, b'P'), (insert, b'@')] {
            let Some(x) = x else { continue };
            self.go(x, y);
            self.step(Step::Command(count, command));
        }
    }

    /// Moves the contents of some rows up, or down if `by` is negative.
    pub fn shift_rows(&mut self, rows: Range<usize>, by: isize) {
        if !self.fills_window {
            // Nothing will paint over the part of an exposed row that lies outside the frame.
            self.set_pen(Style::PLAIN);
        }
        self.out.extend_from_slice(b"\x1b[");
        push_number(rows.start + 1, self.out);
        self.out.push(b';');
        push_number(rows.end, self.out);
        self.out.push(b'r');
        let (edge, feed): (_, &[u8]) =
            if by > 0 { (rows.end - 1, b"\n") } else { (rows.start, b"\x1bM") };
        self.jump(0, edge);
        self.step(Step::Repeat(feed, by.unsigned_abs()));
        // Ending the region should send the cursor home, but not every terminal's does.
        self.out.extend_from_slice(b"\x1b[r\x1b[H");
        (self.cursor.column, self.cursor.row) = (Column::At(0), 0);
    }

    fn set_pen(&mut self, style: Style) {
        change_style(self.cursor.pen, style, self.palette, self.out);
        self.cursor.pen = style;
    }

    /// How many bytes it takes to get to a cell.
    pub fn move_cost(&self, x: usize, y: usize) -> usize {
        let (across, along) = self.steps(x, y);
        (across.length() + along.length()).min(jump_length(x, y))
    }

    fn go(&mut self, x: usize, y: usize) {
        let (across, along) = self.steps(x, y);
        if across.length() + along.length() < jump_length(x, y) {
            self.step(across);
            self.step(along);
        } else {
            self.jump(x, y);
        }
        (self.cursor.column, self.cursor.row) = (Column::At(x), y);
    }

    /// The shortest moves to a cell's column and to its row.
    fn steps(&self, x: usize, y: usize) -> (Step, Step) {
        let across = match self.cursor.column {
            Column::At(column) if column == x => Step::Repeat(b"", 0),
            _ if x == 0 => Step::Repeat(b"\r", 1),
            Column::At(column) if column < x => Step::Command(x - column, b'C'),
            Column::At(column) => Step::Repeat(b"\x08", column - x)
                .or(Step::Command(column - x, b'D'))
                .or(Step::Command(x + 1, b'G')),
            Column::AtOrPastEdge | Column::Unknown => Step::Command(x + 1, b'G'),
        };
        let distance = y.abs_diff(self.cursor.row);
        let along = if y < self.cursor.row {
            Step::Repeat(b"\x1bM", distance).or(Step::Command(distance, b'A'))
        } else {
            Step::Repeat(b"\n", distance).or(Step::Command(distance, b'B'))
        };
        (across, along)
    }

    fn jump(&mut self, x: usize, y: usize) {
        self.out.extend_from_slice(b"\x1b[");
        push_count(y + 1, self.out);
        if x > 0 {
            self.out.push(b';');
            push_number(x + 1, self.out);
        }
        self.out.push(b'H');
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Repeat(bytes, count) => {
                for _ in 0..count {
                    bytes.iter().for_each(|&byte| self.out.push(byte));
                }
            }
            Step::Command(count, command) => {
                self.out.extend_from_slice(b"\x1b[");
                push_count(count, self.out);
                self.out.push(command);
            }
        }
    }
}

fn jump_length(x: usize, y: usize) -> usize {
    3 + digits(y + 1) + usize::from(x > 0) + digits(x + 1)
}

/// About how many bytes [`change_style`] writes.
pub(super) fn style_cost(from: Style, to: Style) -> usize {
    let colour =
        |from: Shade, to: Shade| usize::from(from != to) * if to.is_exact() { 16 } else { 9 };
    colour(from.ink(), to.ink())
        + colour(from.paper(), to.paper())
        + 3 * usize::from(from.is_bold() != to.is_bold())
}

/// Writes the SGR sequence that turns one style into another, if they differ.
pub(super) fn change_style(from: Style, to: Style, palette: &Palette, out: &mut Vec<u8>) {
    if from == to {
        return;
    }
    out.extend_from_slice(b"\x1b[");
    if to != Style::PLAIN {
        // One code ends both bold and dim.
        let lighten = from.is_bold() && !to.is_bold() || from.is_dim() && !to.is_dim();
        let attributes: [(bool, &[u8]); 5] = [
            (lighten, b"22;"),
            (to.is_bold() && (lighten || !from.is_bold()), b"1;"),
            (to.is_dim() && (lighten || !from.is_dim()), b"2;"),
            (to.is_reversed() && !from.is_reversed(), b"7;"),
            (from.is_reversed() && !to.is_reversed(), b"27;"),
        ];
        for (needed, code) in attributes {
            if needed {
                out.extend_from_slice(code);
            }
        }
        if from.ink() != to.ink() {
            push_color(30, palette.color(to.ink()), out);
        }
        if from.paper() != to.paper() {
            push_color(40, palette.color(to.paper()), out);
        }
        out.pop();
    }
    out.push(b'm');
}

fn push_color(base: usize, color: Color, out: &mut Vec<u8>) {
    let extended = base + 8;
    let numbers: &[usize] = match color {
        Color::Indexed(index @ ..8) => &[base + usize::from(index)],
        Color::Indexed(index @ ..16) => &[base + 60 + usize::from(index) - 8],
        Color::Indexed(index) => &[extended, 5, index.into()],
        Color::Rgb(red, green, blue) => &[extended, 2, red.into(), green.into(), blue.into()],
        _ => &[base + 9],
    };
    for &number in numbers {
        push_number(number, out);
        out.push(b';');
    }
}

/// A count of 1 goes without saying.
fn push_count(count: usize, out: &mut Vec<u8>) {
    if count > 1 {
        push_number(count, out);
    }
}

/// How many bytes [`push_count`] writes.
fn digits(count: usize) -> usize {
    [2, 10, 100, 1000].iter().filter(|&&least| count >= least).count()
}

fn push_number(number: usize, out: &mut Vec<u8>) {
    itoa::Buffer::new().format(number as u16).bytes().for_each(|digit| out.push(digit));
}
