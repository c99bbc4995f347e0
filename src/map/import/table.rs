//! Finds the rows of a grid whose cells are separated: a spreadsheet's, or an array from code.

use rustc_hash::FxHashMap;

use super::code::several;
use super::tokens::{BLANKS, Syntax, Token, Tokens};
use super::unnamed::Unnamed;
use crate::map::diagnostic::{Diagnostic, Errors, quoted};
use crate::map::legend::Glyphs;
use crate::map::numbers::whole_number;
use crate::map::parse::{Rows, excess, uneven_list};
use crate::map::text::{Line, Lines};

/// Levels in a list, rows in a level and cells in a row, and a constructor's brackets around them.
const DEEPEST: usize = 4;

pub(super) struct Table<'a, 'g, L> {
    lines: L,
    syntax: Syntax,
    glyphs: Glyphs<'g>,
    survey: Survey<'a>,
    row_end: RowEnd,
}

/// What ends a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RowEnd {
    Line,
    /// Closing the bracket at this depth.
    Bracket(usize),
    /// This many cells of a flat list.
    Count(usize),
}

/// A piece of a table, with where it is written.
pub(super) enum Step<'a> {
    Cell(Line<'a>, &'a str),
    /// The end of the row that began at this place.
    RowEnd(Line<'a>, &'a str),
    /// A cell outside the brackets of any row.
    Stray(Line<'a>, &'a str),
}

/// Which edges of a table are not terrain.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    pub has_header_row: bool,
    pub has_index_column: bool,
}

/// What a first pass finds out.
#[derive(Default)]
struct Survey<'a> {
    /// For each depth, from 1, how many brackets open there and where the second does.
    brackets: Vec<(usize, Option<(Line<'a>, &'a str)>)>,
    /// Lines with anything written in a cell, the last of them, and the longest up to that cell.
    lines: usize,
    last_line: Option<Line<'a>>,
    longest: usize,
    cells: usize,
    has_empty_cells: bool,
    ends_empty: bool,
    has_bare_cells: bool,
    /// Quoted cells of one character, longer ones, and those of the longer that are not numbers.
    short_strings: usize,
    long_strings: usize,
    worded_strings: usize,
}

impl<'a, 'g, L: Lines<'a>> Table<'a, 'g, L> {
    /// Fails for what leaves no rows to read, such as brackets that do not pair up.
    pub fn survey(
        lines: L,
        syntax: Syntax,
        glyphs: Glyphs<'g>,
        width: Option<usize>,
    ) -> Result<Self, Diagnostic> {
        let survey = Survey::of(Tokens::new(lines.clone(), syntax, &glyphs), syntax)?;
        // The brackets around each level are those outside a row's, if a row has any.
        let around_rows = usize::from(!survey.has_strings_for_rows());
        let levels = survey.brackets.iter().rev().nth(around_rows);
        if let Some(&(count, Some((line, bracket)))) = levels {
            return Err(several(line, bracket, count, "levels"));
        }
        let row_end =
            if survey.has_strings_for_rows() { RowEnd::Line } else { survey.row_end(width)? };
        Ok(Table { lines, syntax, glyphs, survey, row_end })
    }

    /// Whether it is a list of strings that are rows rather than cells.
    pub fn has_strings_for_rows(&self) -> bool {
        self.survey.has_strings_for_rows()
    }

    /// Whether it is one list, which `width:` cuts into rows.
    pub fn is_flat(&self) -> bool {
        matches!(self.row_end, RowEnd::Count(_))
    }

    /// The content of each string.
    pub fn strings(&self) -> impl Iterator<Item = Line<'a>> {
        let strings = self.tokens().filter(|&(token, ..)| token == Token::Quoted);
        strings.map(|(_, line, text)| line.narrowed(text))
    }

    /// Its width and height, if its rows are equally long.
    pub fn size(&self) -> Option<(usize, usize)> {
        let (mut width, mut height, mut length) = (None, 0, 0);
        for step in self.steps() {
            match step {
                Step::Cell(..) => length += 1,
                Step::RowEnd(..) if *width.get_or_insert(length) == length => {
                    (height, length) = (height + 1, 0)
                }
                Step::RowEnd(..) | Step::Stray(..) => return None,
            }
        }
        Some((width?, height))
    }

    /// Its cells in reading order, and the end of each row.
    pub fn steps(&self) -> impl Iterator<Item = Step<'a>> {
        let mut tokens = self.tokens();
        let (mut begun, mut length) = (None, 0);
        std::iter::from_fn(move || {
            while self.row_end != RowEnd::Count(length) {
                let Some((token, line, text)) = tokens.next() else { break };
                match (token, self.row_end) {
                    (Token::Cell | Token::Quoted, RowEnd::Bracket(depth))
                        if tokens.depth != depth =>
                    {
                        if !text.is_empty() {
                            return Some(Step::Stray(line, text));
                        }
                    }
                    (Token::Cell | Token::Quoted, _) => {
                        begun.get_or_insert((line, text));
                        length += 1;
                        let cell = if token == Token::Cell { text } else { unquoted(text) };
                        return Some(Step::Cell(line, cell));
                    }
                    (Token::Open, RowEnd::Bracket(depth)) if tokens.depth == depth => {
                        begun = Some((line, text))
                    }
                    (Token::Close, RowEnd::Bracket(_)) | (Token::LineEnd, RowEnd::Line)
                        if begun.is_some() =>
                    {
                        break;
                    }
                    (Token::Open | Token::Close | Token::LineEnd, _) => {}
                }
            }
            length = 0;
            begun.take().map(|(line, text)| Step::RowEnd(line, text))
        })
    }

    /// Gives all but its `labels` to `rows`.
    pub fn read(&self, labels: Labels, rows: &mut Rows<'_>) -> Result<(), Diagnostic> {
        let must_be_even = !self.survey.brackets.is_empty() && !self.is_flat();
        let (mut lengths, mut unnamed) = (Vec::new(), Unnamed::default());
        let (mut is_header_row, mut is_index) = (labels.has_header_row, labels.has_index_column);
        // Where rows have an index, a line with none is only a gap between them.
        let mut is_gap = false;
        for step in self.steps() {
            match step {
                Step::Cell(..) if is_header_row => {}
                Step::Cell(_, cell) if std::mem::take(&mut is_index) => is_gap = cell.is_empty(),
                Step::Cell(_, "") if is_gap => {}
                Step::Cell(line, cell) if is_gap => {
                    return Err(line.error(cell, "this row has no index, and the others do"));
                }
                Step::Cell(line, cell) => {
                    rows.locate(line, cell);
                    match self.glyphs.cell(cell).ok_or_else(|| whole_number(cell)) {
                        Ok(tile) => rows.push_tile(line, cell, tile),
                        Err(None) => rows.push(line, cell),
                        Err(Some(number)) => {
                            unnamed.note(number, || line.error(cell, ""));
                            rows.push_tile(line, cell, Default::default());
                        }
                    }
                }
                Step::RowEnd(line, begins) => {
                    is_index = labels.has_index_column;
                    if std::mem::take(&mut is_header_row) || is_gap {
                        continue;
                    }
                    lengths.extend(must_be_even.then(|| (line, begins, rows.length())));
                    if let Some(excess) = excess(1, lengths.len()) {
                        return Err(line.error(begins, excess));
                    }
                    rows.end_row(line, begins)?;
                }
                Step::Stray(line, cell) => {
                    rows.errors.add(|| line.error(cell, "a cell outside the brackets of any row"));
                }
            }
        }
        blame_uneven_rows(&lengths, rows.errors);
        unnamed.finish(&self.glyphs)
    }

    fn tokens(&self) -> Tokens<'a, '_, L> {
        Tokens::new(self.lines.clone(), self.syntax, &self.glyphs)
    }
}

impl<'a> Survey<'a> {
    fn of(tokens: Tokens<'a, '_, impl Lines<'a>>, syntax: Syntax) -> Result<Self, Diagnostic> {
        let (mut survey, mut open) = (Survey::default(), Vec::new());
        let (mut cells, mut written) = (0, 0);
        for (token, line, text) in tokens {
            match token {
                Token::Open if open.len() == DEEPEST => {
                    let error = line.error(text, "these brackets are nested too deep");
                    return Err(error.suggest("keep only the array of rows"));
                }
                Token::Open => {
                    survey.brackets.resize(survey.brackets.len().max(open.len() + 1), (0, None));
                    let (count, second) = &mut survey.brackets[open.len()];
                    *count += 1;
                    *second = second.or((*count == 2).then_some((line, text)));
                    open.push((line, text));
                }
                Token::Close => {
                    open.pop().ok_or_else(|| line.error(text, "this bracket closes nothing"))?;
                }
                Token::Cell if syntax.separator == ' ' && whole_number(text).is_none() => {
                    return Err(spaced_glyph(line, text));
                }
                Token::Cell | Token::Quoted => {
                    survey.count(token, text);
                    cells += 1;
                    if !survey.ends_empty {
                        survey.lines += usize::from(written == 0);
                        (written, survey.last_line) = (cells, Some(line));
                        survey.longest = survey.longest.max(written);
                    }
                }
                Token::LineEnd => (cells, written) = (0, 0),
            }
        }
        match open.pop() {
            Some((line, text)) => Err(line.error(text, "this bracket is never closed")),
            None => Ok(survey),
        }
    }

    #[inline]
    fn count(&mut self, token: Token, text: &str) {
        self.cells += 1;
        self.ends_empty = text.is_empty() || token == Token::Quoted && unquoted(text).is_empty();
        self.has_empty_cells |= self.ends_empty;
        if token == Token::Cell {
            self.has_bare_cells |= !text.is_empty();
        } else if text.chars().nth(1).is_some() && text != ESCAPED_BACKSLASH {
            self.long_strings += 1;
            let is_padded = text.starts_with("00");
            self.worded_strings += usize::from(whole_number(text).is_none() || is_padded);
        } else {
            self.short_strings += usize::from(!text.is_empty());
        }
    }

    fn has_strings_for_rows(&self) -> bool {
        !self.has_bare_cells
            && self.long_strings > self.short_strings
            && match self.brackets[..] {
                // A spreadsheet that quotes every cell has several on a line.
                [] => self.longest == 1,
                [(1, _)] => true,
                _ => self.worded_strings > 0,
            }
    }

    fn row_end(&self, width: Option<usize>) -> Result<RowEnd, Diagnostic> {
        if !matches!(self.brackets[..], [] | [(1, _)]) {
            return Ok(RowEnd::Bracket(self.brackets.len()));
        }
        let Some(last) = self.last_line else { return Ok(RowEnd::Line) };
        let Some(width) = width else {
            if self.lines > 1 || self.cells > self.longest + 1 {
                return Ok(RowEnd::Line);
            }
            let message = format!("a flat list of {} cells needs a `width:`", self.cells);
            let error = last.error(last.text.trim(), message);
            return Err(
                error.suggest("put `width: N` above it, where N is the number of cells in a row")
            );
        };
        let fits = self.cells.is_multiple_of(width);
        // Rows of the right width but for an index column are not a list to cut up anew.
        let has_index = self.lines > 1 && self.brackets.is_empty() && self.longest == width + 1;
        let must_be_flat = self.lines == 1 || !self.brackets.is_empty() || self.longest > width;
        match must_be_flat {
            true if has_index && self.cells == self.lines * self.longest => Ok(RowEnd::Line),
            true if fits || self.ends_empty && self.lines == 1 => Ok(RowEnd::Count(width)),
            true => Err(uneven_list(last, last.text.trim(), self.cells, width)),
            false if fits && !self.has_empty_cells => Ok(RowEnd::Count(width)),
            false => Ok(RowEnd::Line),
        }
    }
}

const ESCAPED_BACKSLASH: &str = r"\\";

/// The cell that stands between a pair of quotes.
fn unquoted(text: &str) -> &str {
    if text == ESCAPED_BACKSLASH { &text[1..] } else { text.trim_matches(BLANKS) }
}

/// Blames the rows of an array that differ from most. Each is where it begins, and its length.
fn blame_uneven_rows(rows: &[(Line<'_>, &str, usize)], errors: &mut Errors) {
    let mut votes = FxHashMap::<usize, usize>::default();
    rows.iter().for_each(|&(.., length)| *votes.entry(length).or_default() += 1);
    let Some(&(.., usual)) = rows.iter().rev().max_by_key(|(.., length)| votes[length]) else {
        return;
    };
    for (line, begins, length) in rows.iter().filter(|&&(.., length)| length != usual) {
        errors.add(|| {
            line.error(begins, format!("this row has {length} cells, but others have {usual}"))
                .suggest("make an array's rows equally long, or give a flat list a `width:`")
        });
    }
}

fn spaced_glyph(line: Line<'_>, cell: &str) -> Diagnostic {
    let message = format!("spaces separate only numbers, and {} is not one", quoted(cell));
    line.error(cell, message)
        .suggest("put commas between the cells or, if the spaces are sky, write them as `.`")
}
