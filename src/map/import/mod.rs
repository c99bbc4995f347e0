//! Maps as other tools keep them: spreadsheets, arrays in code, Markdown, and Tiled's files.
//!
//! Each is turned into rows for [`parse`], which reads all that none of them claims. A text is
//! claimed for marks that skyhop's own format has no use for, and where it could be read in two
//! ways, the error says so.

mod code;
mod form;
mod labels;
mod markdown;
mod preamble;
mod sizes;
mod table;
mod tiled;
mod tokens;
mod unnamed;

use form::Form;
use preamble::Preamble;
use table::Table;

use super::Map;
use super::diagnostic::{Diagnostic, Errors, ParseError};
use super::legend::{Glyphs, Legend};
use super::parse::{self, HeaderReader, Rows, Sheet};
use super::text::{Line, Lines};

/// Reads a map in any form, on top of `legend`.
pub(crate) fn map_of_lines<'a>(lines: impl Lines<'a>, legend: &Legend) -> Result<Map, ParseError> {
    // Marks that the legend makes glyphs cannot be fences or quotes, so it is read first.
    let given = Preamble::glance(lines.clone(), legend).header.legend;
    let lines = markdown::unfenced(lines, &given)?;
    if let Some(sheet) = tiled::read(lines.clone(), legend) {
        return Ok(parse::assemble(sheet?, HeaderReader::new(legend.clone()), std::iter::empty())?);
    }
    let lines = code::out_of_long_string(lines, &given)?;

    // Split the text into what is `above` the grid and its `body`. In code, the grid begins at its
    // declaration, and only lines that look like a header count above it.
    let declaration = code::only_declaration(lines.clone(), &given)?;
    let (above, declared) = (lines.clone(), declaration.map(|line| line.number));
    let above = above.take_while(move |line| Some(line.number) != declared);
    let above = above.filter(move |line| declared.is_none() || parse::has_header_shape(line.text));
    let glance = Preamble::glance(above.clone(), legend);
    let first = declared.or(glance.first_row).unwrap_or(u32::MAX);
    let body = lines.clone().skip_while(move |line| line.number < first);
    let body =
        body.map(move |line| declaration.filter(|it| it.number == line.number).unwrap_or(line));

    let is_declared = declaration.is_some();
    let size_lines =
        if is_declared { 0 } else { sizes::count(body.clone(), &glance.header.legend)? };
    let body = body.skip(size_lines);

    let form = Form::of(body.clone(), &glance.header.legend, is_declared);
    let is_own = match form {
        Form::Glyphs => size_lines == 0 && !glance.is_from_spreadsheet,
        // What was passed over as a comment is as likely to be a row, and the spaces sky.
        Form::Table(syntax) => syntax.separator == ' ' && glance.has_comment_of_glyphs,
    };
    if is_own {
        return parse::map(lines, legend);
    }

    let mut errors = Errors::default();
    let header = Preamble::read(above, legend, form.separator(), &mut errors).header;
    let (legend, glyphs) = (&header.legend, Glyphs::new(&header.legend));
    let sheet = match form {
        Form::Glyphs => parse::grid(body, legend, &mut errors),
        Form::Table(syntax) => Table::survey(body, syntax, glyphs, legend.width)
            .and_then(|table| read_table(&table, Rows::new(glyphs, legend.width, &mut errors))),
    };
    Ok(parse::assemble(errors.finish(sheet)?, header, lines)?)
}

fn read_table<'a>(
    table: &Table<'a, '_, impl Lines<'a>>,
    mut rows: Rows<'_>,
) -> Result<Sheet, Diagnostic> {
    if table.has_strings_for_rows() {
        table.strings().try_for_each(|row: Line<'_>| code::read_string(row, &mut rows))?;
        return rows.finish();
    }
    let labels = labels::find(table, &rows.glyphs, rows.given_width)?;
    table.read(labels, &mut rows)?;
    rows.finish()
}
