//! Where a replay's map comes from: a file that it names, a copy that it holds, or both.

use std::path::Path;

use super::statement::SourceLine;
use crate::map::text::Line;
use crate::map::{
    Diagnostic, Legend, LoadError, Map, ParseError, Place, StartRule, TilePos, built_in,
    map_of_lines,
};

/// What a replay says about its map.
#[derive(Debug, Default)]
pub(super) struct Source {
    map: Option<NamedFile>,
    legend: Option<NamedFile>,
    /// The lines of the copy, each with its `|`, and their numbers in the replay.
    copy: String,
    copy_numbers: Vec<u32>,
    start_rule: StartRule,
    /// The tile of an `at:` line, and where that line is.
    at: Option<(TilePos, Place)>,
}

/// Which map to use when a replay has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prefer {
    Copy,
    File,
}

#[derive(Debug)]
struct NamedFile {
    path: String,
    line: u32,
}

impl Source {
    pub fn add(&mut self, line: Line<'_>, says: SourceLine<'_>) -> Result<(), Diagnostic> {
        let (slot, key, path) = match says {
            SourceLine::MapPath(path) => (&mut self.map, "map", path),
            SourceLine::LegendPath(path) => (&mut self.legend, "legend", path),
            SourceLine::Copy => {
                self.copy.extend([line.text, "\n"]);
                self.copy_numbers.push(line.number);
                return Ok(());
            }
            SourceLine::Rules(version) => {
                self.start_rule =
                    if version == 1 { StartRule::Leftmost } else { StartRule::default() };
                return Ok(());
            }
            SourceLine::At(at) => {
                refuse_second(line, "at", self.at.map(|(_, first)| first.line))?;
                self.at = Some((at, line.place_of(line.text.trim())));
                return Ok(());
            }
        };
        refuse_second(line, key, slot.as_ref().map(|first| first.line))?;
        // A path typed on Windows names the same file everywhere.
        *slot = Some(NamedFile { path: path.replace('\\', "/"), line: line.number });
        Ok(())
    }

    /// Reads the map. Paths are relative to `folder`; `legend` serves unless one is named.
    pub fn map(&self, prefer: Prefer, folder: &Path, legend: &Legend) -> Result<Map, LoadError> {
        let map = self.read(prefer, folder, legend)?;
        let Some((at, place)) = self.at else { return Ok(map) };
        map.starting_at(at).map_err(|cause| {
            let message = format!("the player cannot start at {},{}: {cause}", at.column, at.row);
            ParseError::from(Diagnostic::at_place(place, message)).into()
        })
    }

    fn read(&self, prefer: Prefer, folder: &Path, legend: &Legend) -> Result<Map, LoadError> {
        let under_rules = |mut legend: Legend| {
            legend.start_rule = self.start_rule;
            legend
        };
        // `./` would only clutter the paths in errors.
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let legend = || match &self.legend {
            Some(file) => Legend::load(folder.join(&file.path)).map(under_rules),
            None => Ok(under_rules(legend.clone())),
        };
        match &self.map {
            Some(file) if prefer == Prefer::File || self.copy.is_empty() => {
                let path = folder.join(&file.path);
                match built_in(&file.path).filter(|_| path.symlink_metadata().is_err()) {
                    Some((_, map)) => Ok(map),
                    None => Map::load(path, &legend()?),
                }
            }
            // The legend is the file's. The copy has it folded in.
            Some(_) => Ok(self.read_copy(&under_rules(Legend::default()))?),
            None if self.copy.is_empty() => {
                let error = Diagnostic::of_file("the replay has no map")
                    .suggest("begin with `map: PATH`, or with the map's lines, each behind `| `");
                Err(ParseError::from(error).into())
            }
            None => Ok(self.read_copy(&legend()?)?),
        }
    }

    /// The line that names the map's file, if one does.
    pub fn map_line(&self) -> Option<u32> {
        self.map.as_ref().map(|file| file.line)
    }

    pub fn has_map(&self) -> bool {
        self.map.is_some() || !self.copy.is_empty()
    }

    pub fn copy_size(&self) -> usize {
        self.copy.len()
    }

    fn read_copy(&self, legend: &Legend) -> Result<Map, ParseError> {
        let lines = self
            .copy
            .lines()
            .zip(&self.copy_numbers)
            .map(|(text, &number)| Line::new(number, text).narrowed(&text.trim_start()[1..]));
        // If only some rows had the space, it could as well be a tile of sky.
        let is_spaced = |line: &Line<'_>| line.text.starts_with(' ');
        let mut written = lines.clone().filter(|line| !line.text.trim().is_empty());
        if written.clone().any(|line| is_spaced(&line))
            && let Some(line) = written.find(|line| !is_spaced(line))
        {
            return Err(line.error(&line.text[..0], "`|` needs a space after it").into());
        }
        let rows =
            lines.map(|line| line.narrowed(line.text.strip_prefix(' ').unwrap_or(line.text)));
        map_of_lines(rows, legend)
    }
}

fn refuse_second(line: Line<'_>, key: &str, first: Option<u32>) -> Result<(), Diagnostic> {
    let Some(first) = first else { return Ok(()) };
    let error = line.error(line.text.trim(), format!("a second `{key}:` line"));
    Err(error.suggest(format!("the first is on line {first}")))
}
