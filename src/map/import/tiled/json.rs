//! Tiled's `.tmj`.

use std::fmt;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::layers::{Cells, Drawing, Object, Patch, check_orientation};
use crate::map::TilePos;
use crate::map::diagnostic::{Diagnostic, Place};

/// A parsed value does not know where it was written.
const PLACE: Place = Place { line: 1, column: 1 };

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    orientation: String,
    infinite: bool,
    width: u32,
    height: u32,
    tilewidth: f64,
    tileheight: f64,
    layers: Option<Vec<Layer>>,
}

/// A layer of any kind, a group of layers, or a chunk.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    compression: Option<String>,
    data: Option<Data>,
    chunks: Vec<Layer>,
    layers: Vec<Layer>,
    objects: Vec<FileObject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FileObject {
    r#type: String,
    class: String,
    name: String,
    gid: Option<u32>,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// It is read by hand, since an untagged enum would first hold every number in 32 bytes.
enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

pub(super) fn read(text: &str) -> Result<Drawing, Diagnostic> {
    let advice = "of other JSON, keep only the array of rows";
    let file: File = serde_json::from_str(text).map_err(|error| {
        let place =
            Place { line: error.line().max(1) as u32, column: error.column().max(1) as u32 };
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        let cause: String = cause.chars().take(120).collect();
        Diagnostic::at_place(place, format!("this JSON is not a Tiled map: {cause}"))
            .suggest(advice)
    })?;
    let no_layers =
        || Diagnostic::of_file("this JSON is not a Tiled map: it has no `layers`").suggest(advice);
    check_orientation(&file.orientation, PLACE)?;
    let mut patches = Vec::new();
    for layer in file.layers.ok_or_else(no_layers)? {
        layer.gather("", (file.tilewidth, file.tileheight), &mut patches);
    }
    Ok(Drawing { size: (!file.infinite).then_some((file.width, file.height)), patches })
}

impl Layer {
    /// Adds all that it holds to `patches`. A chunk has the `compression` of its layer.
    fn gather(self, compression: &str, tile_size: (f64, f64), patches: &mut Vec<Patch>) {
        let Layer { x, y, width, height, .. } = self;
        let compression = self.compression.as_deref().unwrap_or(compression);
        patches.extend(self.data.map(|data| {
            let cells = match data {
                Data::Numbers(numbers) => Cells::Numbers(numbers),
                Data::Base64(text) => {
                    Cells::Base64 { text, compression: compression.chars().take(16).collect() }
                }
            };
            Patch { corner: TilePos::new(x, y), width, height, cells, place: PLACE }
        }));
        for inner in self.chunks.into_iter().chain(self.layers) {
            inner.gather(compression, tile_size, patches);
        }
        patches.extend(self.objects.iter().filter_map(|object| {
            let class = if object.r#type.is_empty() { &object.class } else { &object.r#type };
            let (corner, size) = ((object.x, object.y), (object.width, object.height));
            Object { names: [class, &object.name], gid: object.gid, corner, size }
                .patch(tile_size, PLACE)
        }));
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of numbers, or base64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(numbers)).map(Data::Numbers)
    }
}
