//! The maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). Tilesets are never opened: a
//! legend names the numbers that the layers hold.

mod canvas;
mod json;
mod layers;
mod xml;

use crate::map::diagnostic::Diagnostic;
use crate::map::legend::{Glyphs, Legend};
use crate::map::parse::Sheet;
use crate::map::text::{Line, Lines};

/// The grid, or `None` if `lines` are neither XML nor a JSON object.
pub(super) fn read<'a>(
    mut lines: impl Lines<'a>,
    legend: &Legend,
) -> Option<Result<Sheet, Diagnostic>> {
    let is_written =
        |line: &Line<'_>| !line.text.trim().is_empty() && !line.text.trim_start().starts_with("//");
    let first =
        lines.find(is_written).filter(|line| line.text.trim_start().starts_with(['<', '{']))?;
    let mut text = first.text.trim_start().to_owned();
    text.extend(lines.flat_map(|line| ["\n", line.text]));
    Some(read_text(&text, legend)?.map_err(|mut error| {
        error.place.line += first.number - 1;
        error
    }))
}

fn read_text(text: &str, legend: &Legend) -> Option<Result<Sheet, Diagnostic>> {
    let is_xml = ["<?xml", "<!DOCTYPE", "<!--", "<map ", "<tileset "]
        .iter()
        .any(|mark| text.starts_with(mark));
    let first_key = || text.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"');
    let drawing = if is_xml && (text.contains("<map") || !text.starts_with("<!--")) {
        xml::read(text)
    } else if first_key().is_some_and(|(_, rest)| rest.trim_start().starts_with(':')) {
        json::read(text)
    } else {
        return None;
    };
    Some(drawing.and_then(|drawing| canvas::paint(drawing, &Glyphs::new(legend))))
}
