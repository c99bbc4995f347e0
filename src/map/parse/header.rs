//! The `key: value` lines above a grid, or in a legend file.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::comments::{comment_error, is_comment};
use super::keys::{self, Key, Setting};
use super::{stray_text, values};
use crate::map::diagnostic::{Diagnostic, Errors, quoted};
use crate::map::legend::Glyphs;
use crate::map::numbers::{self, Ranges};
use crate::map::places::KeyLines;
use crate::map::text::{Line, clean, is_harmful};
use crate::map::{Legend, Tile};

/// What people put between the words of a value, besides spaces.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Reads header lines on top of a legend.
pub(in crate::map) struct HeaderReader {
    pub legend: Legend,
    /// The lines that gave each setting, glyph and number.
    settings: FxHashMap<Setting, Vec<u32>>,
    glyphs: FxHashMap<char, (Tile, u32)>,
    numbers: Ranges<(Tile, u32)>,
}

impl HeaderReader {
    pub fn new(legend: Legend) -> Self {
        let (settings, glyphs, numbers) = Default::default();
        HeaderReader { legend, settings, glyphs, numbers }
    }

    /// Reads `line` unless it is a row of the grid, and tells whether it did.
    pub fn read(&mut self, line: Line<'_>, errors: &mut Errors) -> bool {
        if line.text.trim_matches([' ', '\t']).is_empty() || is_comment(line.text) {
            return true;
        }
        let result = match keys::split(line.text) {
            Some((name, value)) => match Key::named(name) {
                Some(key) => self.read_value(line, name, key, value, errors),
                None if self.could_be_row(line.text) => return false,
                None => Err(keys::unknown_key(line, name)),
            },
            None => match self.keyless_error(line) {
                Some(error) => Err(error),
                None => return false,
            },
        };
        errors.keep(result);
        true
    }

    pub(super) fn key_lines(&self) -> KeyLines {
        let lines = |setting| self.settings.get(&setting).cloned().unwrap_or_default();
        let [goal, medals] = [Setting::Goal, Setting::Medals].map(|setting| lines(setting).pop());
        KeyLines { says: lines(Setting::Say), goal, medals }
    }

    fn read_value(
        &mut self,
        line: Line<'_>,
        name: &str,
        key: Key,
        mut value: &str,
        errors: &mut Errors,
    ) -> Result<(), Diagnostic> {
        if let Some(start) = value.find("//").filter(|_| !key.takes_text()) {
            errors.add(|| comment_error(line, &value[start..]));
            value = &value[..start];
        }
        match key {
            Key::Setting(setting) => self.set(line, name, setting, value),
            Key::Tile(tile) => self.add_entries(line, tile, value),
        }
    }

    fn could_be_row(&self, text: &str) -> bool {
        let glyphs = Glyphs::new(&self.legend);
        text.split(':').all(|part| {
            glyphs.spell(part) && (glyphs.is_given(':') || !part.contains(|c| glyphs.is_strange(c)))
        })
    }

    /// The error for a line of words with no key, or `None` if it is a row.
    fn keyless_error(&self, line: Line<'_>) -> Option<Diagnostic> {
        let text = line.text.trim().trim_end_matches(SEPARATORS);
        let (word, rest) = text.split_once([' ', '=', ',', ';', '\t']).unwrap_or((text, ""));
        let value = rest.trim_start_matches([' ', '=']);
        let is_entry = |word: &str| word.chars().count() == 1 || numbers::range(word).is_some();
        // `Theme Park` and `sky high` are titles.
        let lacks_colon = match Key::named(word) {
            Some(Key::Setting(_)) => word.starts_with(char::is_lowercase),
            Some(Key::Tile(_)) => value.split(' ').all(is_entry),
            None => false,
        };
        if lacks_colon && !value.is_empty() {
            let error = line.error(word, format!("`{word}` needs a colon after it"));
            return Some(
                error.suggest(format!("did you mean {}?", quoted(&format!("{word}: {value}")))),
            );
        }
        let fills_width = self.legend.width == Some(line.text.len());
        let named = self.settings.contains_key(&Setting::Name);
        let glyphs = Glyphs::new(&self.legend);
        let is_row = fills_width && glyphs.spell(line.text);
        stray_text::above_grid(line, text, &glyphs, named).filter(|_| !is_row)
    }

    fn set(
        &mut self,
        line: Line<'_>,
        name: &str,
        setting: Setting,
        value: &str,
    ) -> Result<(), Diagnostic> {
        let (header, lines) = (&mut self.legend.header, self.settings.entry(setting).or_default());
        match (lines.first(), setting) {
            // They take the place of a legend's.
            (None, Setting::Say) => header.says.clear(),
            (None, _) | (_, Setting::Say) => {}
            (Some(first), _) => {
                let error = line.error(name, format!("a second `{setting}:` line"));
                return Err(error.suggest(format!("the first is on line {first}")));
            }
        }
        lines.push(line.number);

        let word = value.trim_matches(values::is_gap);
        let text = || {
            Some(clean(&value.replace('\t', " ")).trim().to_owned()).filter(|text| !text.is_empty())
        };
        match setting {
            Setting::Name => header.name = text(),
            Setting::Author => header.author = text(),
            Setting::Hint => header.hint = text(),
            Setting::Pack => header.pack = text(),
            Setting::Say => header.says.push(text().unwrap_or_default()),
            Setting::Theme => header.theme = values::one_of(line, setting, word)?,
            Setting::Fight => header.fight = Some(values::one_of(line, setting, word)?),
            Setting::Goal => {
                let edge = values::goal(line, word)?;
                (header.goal, header.needs_coins) = (edge.unwrap_or_default(), edge.is_none());
            }
            Setting::Medals => header.medals = Some(values::medals(line, word)?),
            Setting::Star => header.star = Some(values::star(line, word)?),
            Setting::Width => self.legend.width = Some(values::width(line, word)?),
        }
        Ok(())
    }

    /// Gives `tile` the glyphs and numbers that `value` lists.
    fn add_entries(&mut self, line: Line<'_>, tile: Tile, value: &str) -> Result<(), Diagnostic> {
        // A comma or a semicolon is a glyph only where it stands alone.
        let words = value.split_whitespace().flat_map(|word| {
            let alone = word.len() == 1;
            word.split(move |mark| !alone && SEPARATORS.contains(&mark))
        });
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        if words.peek().is_none() {
            let error = line.error(line.text.trim(), format!("`{tile}:` gives no glyph"));
            return Err(error.suggest("list the glyphs after the colon, as in `crate: # S ?`"));
        }
        words.try_for_each(|word| {
            // A digit is both.
            let glyph = word.parse().ok().filter(|&glyph| !is_harmful(glyph));
            let range = numbers::range(word);
            if glyph.is_none() && range.is_none() {
                let error = line
                    .error(word, format!("{} is not one glyph, a number or a range", quoted(word)));
                return Err(error.suggest("put a space between them, as in `crate: # S 21 30..39`"));
            }
            glyph.into_iter().try_for_each(|glyph| self.add_glyph(line, word, glyph, tile))?;
            range.into_iter().try_for_each(|range| self.add_numbers(line, word, range, tile))
        })
    }

    fn add_glyph(
        &mut self,
        line: Line<'_>,
        word: &str,
        glyph: char,
        tile: Tile,
    ) -> Result<(), Diagnostic> {
        self.legend.glyphs.insert(glyph, tile);
        let earlier =
            self.glyphs.insert(glyph, (tile, line.number)).map(|earlier| (glyph, earlier));
        refuse_two_tiles(line, word, tile, earlier)
    }

    fn add_numbers(
        &mut self,
        line: Line<'_>,
        word: &str,
        range: RangeInclusive<i64>,
        tile: Tile,
    ) -> Result<(), Diagnostic> {
        if range.is_empty() {
            let error = line.error(word, "a range goes from its least number to its greatest");
            return Err(error.suggest(format!(
                "did you mean `{}..{}`?",
                range.end(),
                range.start()
            )));
        }
        self.legend.numbers.insert(range.clone(), tile);
        refuse_two_tiles(line, word, tile, self.numbers.insert(range, (tile, line.number)))
    }
}

/// Refuses `word` if any of what it stands for was given `earlier`, on some line, for another tile.
fn refuse_two_tiles(
    line: Line<'_>,
    word: &str,
    tile: Tile,
    earlier: impl IntoIterator<Item = (impl std::fmt::Display, (Tile, u32))>,
) -> Result<(), Diagnostic> {
    match earlier.into_iter().find(|(_, (other, _))| *other != tile) {
        Some((entry, (other, first))) => Err(line
            .error(word, format!("`{entry}` is given for two tiles"))
            .suggest(format!("line {first} gives it for `{other}`"))),
        None => Ok(()),
    }
}
