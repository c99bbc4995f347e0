//! A table's header row and index column, as pandas, R and spreadsheets write them.

use super::table::{Labels, Step, Table};
use super::tokens::SEPARATORS;
use crate::map::diagnostic::Diagnostic;
use crate::map::legend::Glyphs;
use crate::map::numbers::whole_number;
use crate::map::parse::LONGEST_SIDE;
use crate::map::text::{Line, Lines};

/// Fewer cells than this count upward too often by chance.
const SHORTEST: usize = 3;

/// A row's or a column's cells.
type Cells<'a> = Vec<(Line<'a>, &'a str)>;

/// Which of the first row and the first column count the others, and are not terrain. Where they
/// could be either, it is an error, unless `width:` says that the table is as wide as it is written.
pub(super) fn find<'a>(
    table: &Table<'a, '_, impl Lines<'a>>,
    glyphs: &Glyphs<'_>,
    given_width: Option<usize>,
) -> Result<Labels, Diagnostic> {
    let ([top, below], [left, beside]) = edges(table);
    if table.is_flat() || given_width == Some(below.len()) {
        return Ok(Labels::default());
    }
    let is_index = |first: usize| left.len() > first && counts(texts(&left[first..]));
    // The corner is empty, has a name, or is left out.
    let has_corner = top
        .first()
        .is_some_and(|(_, cell)| cell.chars().count() != 1 && whole_number(cell).is_none());
    let lacks_corner = top.len() + 1 == below.len();
    let across = &top[usize::from(has_corner && !lacks_corner)..];
    let has_both = (has_corner || lacks_corner) && across.len() > 1 && counts(texts(across)) && is_index(1)
        // The index of a table that was cut or sorted does not count, but its corner tells of it.
        || has_corner && top.len() == below.len() && is_labels(across, &below, "a header row", glyphs)?;
    if has_both {
        return Ok(Labels { has_header_row: true, has_index_column: true });
    }

    let has_header_row =
        top.len() == below.len() && is_labels(&top, &below, "a header row", glyphs)?;
    let skip = usize::from(has_header_row);
    let has_index_column = left.len() == beside.len()
        && is_index(skip)
        && is_labels(&left[skip..], &beside[skip..], "an index column", glyphs)?;
    Ok(Labels { has_header_row, has_index_column })
}

/// Whether `text` is a header row such as `col1,col2,col3`, which would otherwise pass for a title.
pub(super) fn is_line_of_labels(text: &str) -> bool {
    let cells = text.split(SEPARATORS).map(|cell| cell.trim_matches([' ', '"']));
    cells.clone().nth(SHORTEST - 1).is_some() && (counts(cells.clone()) || counts(cells.skip(1)))
}

fn is_labels(
    cells: &[(Line<'_>, &str)],
    next: &[(Line<'_>, &str)],
    what: &str,
    glyphs: &Glyphs<'_>,
) -> Result<bool, Diagnostic> {
    let (Some(&(line, first)), Some(&(_, last))) = (cells.first(), cells.last()) else {
        return Ok(false);
    };
    // Layers of sky, earth and crate count upward too, but in every column.
    if cells.len() < SHORTEST
        || !counts(texts(cells))
        || next.last().is_some_and(|&(_, it)| it == last)
    {
        return Ok(false);
    }
    if cells.iter().any(|(_, cell)| glyphs.cell(cell).is_none()) {
        return Ok(true);
    }
    let message = format!("the cells from `{first}` to `{last}` could be {what} or terrain");
    Err(line
        .error(first, message)
        .suggest("remove them or, if they are terrain, give the map its `width:`"))
}

/// The first two rows and, as far as the first could be an index, the first two columns. Rows of
/// empty cells are left out.
fn edges<'a>(table: &Table<'a, '_, impl Lines<'a>>) -> ([Cells<'a>; 2], [Cells<'a>; 2]) {
    let (mut rows, mut columns): ([Cells; 2], [Cells; 2]) = Default::default();
    let (mut cells, mut count) = (Cells::new(), 0);
    for step in table.steps() {
        match step {
            Step::Cell(line, cell) if cells.len() <= LONGEST_SIDE => cells.push((line, cell)),
            Step::RowEnd(..) if cells.iter().all(|(_, cell)| cell.is_empty()) => cells.clear(),
            Step::RowEnd(..) => {
                columns.iter_mut().zip(&cells).for_each(|(column, &cell)| column.push(cell));
                rows.get_mut(count).into_iter().for_each(|row| row.append(&mut cells));
                cells.clear();
                count += 1;
                let is_index = |skip: usize| counts(texts(&columns[0][skip..]));
                if count > LONGEST_SIDE || count == 4 && !is_index(0) && !is_index(1) {
                    break;
                }
            }
            Step::Cell(..) | Step::Stray(..) => break,
        }
    }
    (rows, columns)
}

fn texts<'c>(cells: &'c [(Line<'_>, &'c str)]) -> impl Iterator<Item = &'c str> {
    cells.iter().map(|&(_, cell)| cell)
}

/// Whether `labels` go up by one from 0, 1 or `A`, after any letters that they begin with.
fn counts<'c>(labels: impl Iterator<Item = &'c str>) -> bool {
    let mut values = labels.map(value);
    let Some(Some(first @ 0..=1)) = values.next() else { return false };
    values.zip(first + 1..).all(|(value, expected)| value == Some(expected))
}

/// The number of `7`, `V7` or `col_7`, or of a spreadsheet's column `G`.
fn value(label: &str) -> Option<i64> {
    if (1..=3).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        let digit = |letter: u8| i64::from(letter.to_ascii_uppercase() - b'A') + 1;
        return Some(label.bytes().fold(0, |sum, letter| sum * 26 + digit(letter)));
    }
    whole_number(label.trim_start_matches(|next: char| next.is_alphabetic() || "_ ".contains(next)))
}
