//! What a command's `MAP` stands for: a file, a built-in level's number, or `-` for standard input.

use std::io;
use std::path::Path;

use crate::map::{self, Legend, LevelNumber, LoadError, Map, file};

/// A map, with the text that it was read from.
pub struct Input {
    pub map: Map,
    pub text: String,
    /// Its place in the campaign, if it is a built-in level.
    pub number: Option<LevelNumber>,
}

pub fn load(name: &Path, legend: &Legend) -> Result<Input, LoadError> {
    if let Some((number, text)) = built_in(name) {
        return Ok(Input { map: text.parse()?, text: text.to_owned(), number: Some(number) });
    }
    let (name, text) = if name == Path::new("-") {
        let name = Path::new("<stdin>");
        (name, file::read_from(io::stdin(), name)?)
    } else {
        (name, file::read(name)?)
    };
    Ok(Input { map: Map::of_file(name, &text, legend)?, text, number: None })
}

/// The built-in level whose number is `name`, unless a file has that name.
pub fn built_in(name: &Path) -> Option<(LevelNumber, &'static str)> {
    map::built_in_text(name.to_str()?).filter(|_| name.symlink_metadata().is_err())
}
