//! Tiled's `.tmx`.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::layers::{Cells, Drawing, Object, Patch, check_orientation};
use crate::map::TilePos;
use crate::map::diagnostic::{Diagnostic, Place, quoted};

/// The XML parser compares each attribute of an element with every other.
const MOST_ATTRIBUTES: usize = 1000;

/// Finds the places of elements that come in reading order. Counting on from the last one keeps a
/// file of many chunks linear.
struct PlaceFinder<'a> {
    text: &'a str,
    passed: usize,
    place: Place,
}

pub(super) fn read(text: &str) -> Result<Drawing, Diagnostic> {
    let attributes =
        |tag: &str| tag.split(['"', '\'']).filter(|it| it.trim_end().ends_with('=')).count();
    if text.split('<').any(|tag| attributes(tag) > MOST_ATTRIBUTES) {
        let message =
            format!("an XML element has more than the limit of {MOST_ATTRIBUTES} attributes");
        return Err(Diagnostic::of_file(message));
    }
    // Tiled's early files name a DTD, which is not fetched. Entities could make a file swell.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let place = Place { line: error.pos().row, column: error.pos().col };
        Diagnostic::at_place(place, format!("this is not whole XML: {error}"))
    })?;
    let mut places =
        PlaceFinder { text: document.input_text(), passed: 0, place: Place { line: 1, column: 1 } };
    let map = document.root_element();
    let place = places.find(map);
    if !map.has_tag_name("map") {
        let message = format!("this XML is a {}, not a Tiled map", quoted(map.tag_name().name()));
        return Err(Diagnostic::at_place(place, message));
    }
    check_orientation(map.attribute("orientation").unwrap_or_default(), place)?;
    let size = (number(map, "width", place)?, number(map, "height", place)?);
    let tile_size = (number(map, "tilewidth", place)?, number(map, "tileheight", place)?);

    let mut patches = Vec::new();
    // A tileset has object groups of its own, for its tiles' outlines.
    let layers = map.children().filter(|node| !node.has_tag_name("tileset"));
    for node in layers.flat_map(|node| node.descendants()) {
        match (node.tag_name().name(), node.parent_element()) {
            ("data", Some(layer)) if layer.has_tag_name("layer") && !has_chunks(node) => {
                patches.push(patch(layer, node, node, places.find(node))?);
            }
            ("chunk", Some(data)) => patches.push(patch(node, data, node, places.find(node))?),
            ("object", _) => {
                let place = places.find(node);
                patches.extend(object(node, place)?.patch(tile_size, place));
            }
            _ => {}
        }
    }
    let is_infinite = map.attribute("infinite") == Some("1");
    // An infinite map's layer with nothing on it has a size, but no chunks.
    patches.retain(|patch| {
        !is_infinite || !matches!(&patch.cells, Cells::Numbers(it) if it.is_empty())
    });
    Ok(Drawing { size: (!is_infinite).then_some(size), patches })
}

fn has_chunks(data: Node) -> bool {
    data.first_element_child().is_some_and(|child| child.has_tag_name("chunk"))
}

/// The patch with the size of `frame`, the encoding of `data` and the cells of `content`.
fn patch(frame: Node, data: Node, content: Node, place: Place) -> Result<Patch, Diagnostic> {
    let error = |message: String| Diagnostic::at_place(place, message);
    let text = content.text().unwrap_or_default().trim();
    let cells = match data.attribute("encoding") {
        Some("base64") if !text.is_empty() => {
            let compression = data.attribute("compression").unwrap_or_default().to_owned();
            Cells::Base64 { text: text.to_owned(), compression }
        }
        Some("csv" | "base64") => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            let number = |word: &str| {
                word.parse().map_err(|_| error(format!("{} is not a tile's number", quoted(word))))
            };
            Cells::Numbers(words.map(number).collect::<Result<_, _>>()?)
        }
        Some(other) => return Err(error(format!("unknown encoding {}", quoted(other)))),
        None => {
            let tiles = content.children().filter(|child| child.has_tag_name("tile"));
            Cells::Numbers(tiles.map(|tile| number(tile, "gid", place)).collect::<Result<_, _>>()?)
        }
    };
    let corner = TilePos::new(number(frame, "x", place)?, number(frame, "y", place)?);
    let (width, height) = (number(frame, "width", place)?, number(frame, "height", place)?);
    Ok(Patch { corner, width, height, cells, place })
}

fn object<'a>(node: Node<'a, '_>, place: Place) -> Result<Object<'a>, Diagnostic> {
    let class = node.attribute("type").or(node.attribute("class"));
    Ok(Object {
        names: [class, node.attribute("name")].map(Option::unwrap_or_default),
        gid: node.has_attribute("gid").then(|| number(node, "gid", place)).transpose()?,
        corner: (number(node, "x", place)?, number(node, "y", place)?),
        size: (number(node, "width", place)?, number(node, "height", place)?),
    })
}

/// The attribute `name`. Tiled leaves out those that are 0.
fn number<T: FromStr + Default>(node: Node, name: &str, place: Place) -> Result<T, Diagnostic> {
    node.attribute(name).map_or(Ok(T::default()), |text| {
        let message = || format!("`{name}` is {}, which is not a fit number", quoted(text));
        text.trim().parse().map_err(|_| Diagnostic::at_place(place, message()))
    })
}

impl PlaceFinder<'_> {
    fn find(&mut self, node: Node) -> Place {
        for character in self.text[self.passed..node.range().start].chars() {
            let Place { line, column } = self.place;
            self.place = match character {
                '\n' => Place { line: line + 1, column: 1 },
                _ => Place { line, column: column + 1 },
            };
        }
        self.passed = node.range().start;
        self.place
    }
}
