//! Reads a grid whose cells are separated: a spreadsheet's, or an array pasted from code.

use rustc_hash::FxHashMap;

use super::cells::{Piece, Pieces};
use super::form::Separator;
use super::rows::{Rows, excess};
use crate::map::diagnostic::{Diagnostic, quoted};
use crate::map::legend::Glyphs;
use crate::map::text::Line;

/// What ends a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RowEnd {
    Line,
    /// Closing the bracket at this depth.
    Bracket(usize),
    /// This many cells of a flat list.
    Count(usize),
}

/// What a first pass finds out about a grid.
#[derive(Default)]
struct Survey<'a> {
    deepest: usize,
    outer_brackets: usize,
    /// Lines with anything written in a cell, the last of them, and the longest up to that cell.
    lines: usize,
    last_line: Option<Line<'a>>,
    longest: usize,
    cells: usize,
    has_empty_cells: bool,
    ends_empty: bool,
}

/// A row of an array, where it begins.
struct ArrayRow<'a> {
    line: Line<'a>,
    begins: &'a str,
    length: usize,
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    separator: Separator,
    rows: &mut Rows<'_>,
) -> Result<(), Diagnostic> {
    let glyphs = rows.glyphs;
    let survey = Survey::of(lines.clone(), separator, &glyphs)?;
    let row_end = survey.row_end(rows.given_width)?;
    let mut reader = Reader { rows, row_end, begun: None, array: None };
    reader.array = (survey.deepest > 0 && !matches!(row_end, RowEnd::Count(_))).then(Vec::new);

    let mut depth = 0;
    for line in lines {
        for (piece, text) in Pieces::new(line.text, separator, &glyphs, depth) {
            match piece {
                Piece::Open => depth += 1,
                Piece::Close => depth -= 1,
                Piece::Cell => reader.add(line, text, depth),
            }
            reader.after(piece, line, text, depth)?;
        }
        if row_end == RowEnd::Line {
            reader.end_row()?;
        }
    }
    reader.end_row()?;
    reader.compare_lengths();
    Ok(())
}

pub(super) fn uneven_list(line: Line<'_>, text: &str, cells: usize, width: usize) -> Diagnostic {
    line.error(text, format!("{cells} cells do not make whole rows of {width}"))
        .suggest("correct `width:`, or look for a missing or extra cell")
}

impl<'a> Survey<'a> {
    /// Also finds the errors after which the grid cannot be read: brackets that do not pair up,
    /// and glyphs between spaces.
    fn of(
        lines: impl Iterator<Item = Line<'a>>,
        separator: Separator,
        glyphs: &Glyphs<'_>,
    ) -> Result<Self, Diagnostic> {
        let (mut survey, mut open) = (Survey::default(), Vec::new());
        for line in lines {
            let (mut cells, mut written) = (0, 0);
            for (piece, text) in Pieces::new(line.text, separator, glyphs, open.len()) {
                match piece {
                    Piece::Open if open.len() == 2 => {
                        let error = line.error(text, "brackets are nested more than two deep");
                        return Err(error.suggest("keep only the array of rows"));
                    }
                    Piece::Open => {
                        survey.outer_brackets += usize::from(open.is_empty());
                        open.push((line, text));
                        survey.deepest = survey.deepest.max(open.len());
                    }
                    Piece::Close => {
                        open.pop()
                            .ok_or_else(|| line.error(text, "this bracket closes nothing"))?;
                    }
                    Piece::Cell if separator == Separator::Space && !is_number(text) => {
                        return Err(spaced_glyph(line, text));
                    }
                    Piece::Cell => {
                        cells += 1;
                        survey.ends_empty = text.is_empty();
                        survey.has_empty_cells |= text.is_empty();
                        written = if text.is_empty() { written } else { cells };
                    }
                }
            }
            survey.cells += cells;
            if written > 0 {
                (survey.lines, survey.last_line) = (survey.lines + 1, Some(line));
                survey.longest = survey.longest.max(written);
            }
        }
        match open.pop() {
            Some((line, text)) => Err(line.error(text, "this bracket is never closed")),
            None => Ok(survey),
        }
    }

    fn row_end(&self, width: Option<usize>) -> Result<RowEnd, Diagnostic> {
        if self.deepest == 2 || self.outer_brackets > 1 {
            return Ok(RowEnd::Bracket(self.deepest));
        }
        let Some(last) = self.last_line else { return Ok(RowEnd::Line) };
        let Some(width) = width else {
            let error = || {
                let message = format!("a flat list of {} cells needs a `width:`", self.cells);
                let error = last.error(last.text.trim(), message);
                error.suggest("put `width: N` above it, where N is the number of cells in a row")
            };
            return if self.lines == 1 && self.cells <= self.longest + 1 {
                Err(error())
            } else {
                Ok(RowEnd::Line)
            };
        };
        let fits = self.cells.is_multiple_of(width);
        let must_be_flat = self.lines == 1 || self.deepest > 0 || self.longest > width;
        match must_be_flat {
            true if fits || self.ends_empty && self.lines == 1 => Ok(RowEnd::Count(width)),
            true => Err(uneven_list(last, last.text.trim(), self.cells, width)),
            false if fits && !self.has_empty_cells => Ok(RowEnd::Count(width)),
            false => Ok(RowEnd::Line),
        }
    }
}

struct Reader<'a, 'r, 'g> {
    rows: &'r mut Rows<'g>,
    row_end: RowEnd,
    /// Where the present row begins.
    begun: Option<(Line<'a>, &'a str)>,
    /// The rows so far, if they must all be of one length.
    array: Option<Vec<ArrayRow<'a>>>,
}

impl<'a> Reader<'a, '_, '_> {
    /// Adds a cell, if at this `depth` of brackets it is in a row.
    fn add(&mut self, line: Line<'a>, cell: &'a str, depth: usize) {
        if !matches!(self.row_end, RowEnd::Bracket(wanted) if wanted != depth) {
            self.begun.get_or_insert((line, cell));
            self.rows.locate(line, cell);
            self.rows.push(line, cell);
        } else if !cell.is_empty() {
            self.rows.errors.add(|| line.error(cell, "a cell outside the brackets of any row"));
        }
    }

    /// Begins or ends a row, after a piece that leaves `depth` brackets open.
    fn after(
        &mut self,
        piece: Piece,
        line: Line<'a>,
        text: &'a str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        match (piece, self.row_end) {
            (Piece::Open, RowEnd::Bracket(row)) if depth == row => self.begun = Some((line, text)),
            (Piece::Close, RowEnd::Bracket(_)) => self.end_row()?,
            (Piece::Cell, RowEnd::Count(width)) if self.rows.length() == width => self.end_row()?,
            _ => {}
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Diagnostic> {
        let Some((line, begins)) = self.begun.take() else { return Ok(()) };
        if let Some(array) = &mut self.array {
            array.push(ArrayRow { line, begins, length: self.rows.length() });
            if let Some(excess) = excess(1, array.len()) {
                return Err(line.error(begins, excess));
            }
        }
        self.rows.end_row(line, begins)
    }

    /// Blames the rows of an array that differ from most.
    fn compare_lengths(&mut self) {
        let Some(array) = &self.array else { return };
        let mut votes = FxHashMap::<usize, usize>::default();
        array.iter().for_each(|row| *votes.entry(row.length).or_default() += 1);
        let Some(usual) = array.iter().rev().max_by_key(|row| votes[&row.length]) else { return };
        for ArrayRow { line, begins, length } in array.iter().filter(|r| r.length != usual.length) {
            self.rows.errors.add(|| {
                let message =
                    format!("this row has {length} cells, but others have {}", usual.length);
                line.error(begins, message)
                    .suggest("make an array's rows equally long, or give a flat list a `width:`")
            });
        }
    }
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit())
}

fn spaced_glyph(line: Line<'_>, cell: &str) -> Diagnostic {
    let message = format!("spaces separate only digits, and {} is not one", quoted(cell));
    line.error(cell, message)
        .suggest("put commas between the cells or, if the spaces are sky, write them as `.`")
}
