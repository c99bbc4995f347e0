//! What stands above an imported grid: header lines, perhaps as a spreadsheet saved them, and other
//! languages' comments.

use std::borrow::Cow;

use super::labels;
use super::tokens::{SEPARATORS, is_comment_line};
use crate::map::diagnostic::Errors;
use crate::map::legend::{Glyphs, Legend};
use crate::map::parse::HeaderReader;
use crate::map::text::{Line, Lines};

pub(super) struct Preamble {
    pub header: HeaderReader,
    /// The number of the first line that is not part of it.
    pub first_row: Option<u32>,
    /// Whether it has a spreadsheet's quotes or empty cells.
    pub is_from_spreadsheet: bool,
    /// Whether it has a comment, such as `# cow`, that could also be a row.
    pub has_comment_of_glyphs: bool,
}

impl Preamble {
    /// Reads it before the grid's form is known, to learn which marks are glyphs.
    pub fn glance<'a>(lines: impl Lines<'a>, legend: &Legend) -> Self {
        Preamble::read(lines, legend, None, &mut Errors::default())
    }

    /// Reads it above a grid with this `separator` between its cells.
    pub fn read<'a>(
        lines: impl Lines<'a>,
        legend: &Legend,
        separator: Option<char>,
        errors: &mut Errors,
    ) -> Self {
        let mut header = HeaderReader::new(legend.clone());
        let (mut first_row, mut in_comment) = (None, false);
        let (mut is_from_spreadsheet, mut has_comment_of_glyphs) = (false, false);
        for line in lines {
            let (text, legend) = (line.text.trim(), &header.legend);
            let is_padding =
                |mark| (mark == '"' || SEPARATORS.contains(&mark)) && !legend.gives(mark);
            // Excel's way of naming its separator.
            let names_separator =
                line.text.strip_prefix("sep=").is_some_and(|rest| rest.len() == 1);
            if in_comment || is_comment_line(text) && !text.starts_with("//") {
                in_comment = (in_comment || text.starts_with("/*")) && !text.contains("*/");
                has_comment_of_glyphs |= Glyphs::new(legend).spell(text);
            } else if text.chars().all(|mark| mark == ' ' || is_padding(mark)) || names_separator {
                is_from_spreadsheet |= !text.is_empty();
            } else {
                let typed = as_typed(line.text, separator);
                let is_header = !labels::is_line_of_labels(text)
                    && header.read(Line::new(line.number, &typed), errors);
                if !is_header || errors.is_full() {
                    first_row = Some(line.number);
                    break;
                }
                is_from_spreadsheet |= text.starts_with('"');
            }
        }
        Preamble { header, first_row, is_from_spreadsheet, has_comment_of_glyphs }
    }
}

/// A line as it was typed, before a spreadsheet cut it into cells, quoted them and added empty ones.
fn as_typed(text: &str, separator: Option<char>) -> Cow<'_, str> {
    let after_quote = || {
        let mut marks = text.split('"').skip(2).filter_map(|rest| rest.chars().next());
        marks.find(|mark| SEPARATORS.contains(mark)).unwrap_or(',')
    };
    let Some(separator) = separator.or_else(|| text.starts_with('"').then(after_quote)) else {
        return text.into();
    };
    let mut cells: Vec<String> = text.split(separator).map(String::from).collect();
    if text.contains('"') {
        let mut reader = csv::ReaderBuilder::new();
        let mut reader =
            reader.has_headers(false).delimiter(separator as u8).from_reader(text.as_bytes());
        if let Some(Ok(record)) = reader.records().next() {
            cells = record.iter().map(String::from).collect();
        }
    }
    cells.truncate(
        cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1),
    );
    // A key and its value may have a cell each.
    match &cells[..] {
        [key, value @ ..] if key.trim_end().ends_with(':') => {
            format!("{key} {}", value.join(&separator.to_string())).into()
        }
        _ => cells.join(&separator.to_string()).into(),
    }
}
