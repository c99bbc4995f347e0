//! The maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). Tilesets are never opened: a
//! legend names the numbers that the layers hold.

mod canvas;
mod json;
mod layers;
mod xml;

use crate::map::diagnostic::Diagnostic;
use crate::map::legend::{Glyphs, Legend};
use crate::map::parse::Sheet;

/// The grid, or `None` if `text` is neither XML nor a JSON object.
pub(super) fn read(text: &str, legend: &Legend) -> Option<Result<Sheet, Diagnostic>> {
    let text = text.trim_start_matches('\u{feff}');
    let start = text.trim_start();
    let is_xml = ["<?xml", "<!DOCTYPE", "<!--", "<map ", "<tileset "]
        .iter()
        .any(|mark| start.starts_with(mark));
    let first_key = || start.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"');
    let drawing = if is_xml && (text.contains("<map") || !start.starts_with("<!--")) {
        xml::read(text)
    } else if first_key().is_some_and(|(_, rest)| rest.trim_start().starts_with(':')) {
        json::read(text)
    } else {
        return None;
    };
    Some(drawing.and_then(|drawing| canvas::paint(drawing, &Glyphs::new(legend))))
}
