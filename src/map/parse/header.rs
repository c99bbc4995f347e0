//! The `key: value` lines above a grid, or in a legend file.

use std::str::FromStr;
use std::time::Duration;

use rustc_hash::FxHashMap;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use super::cells::{SEPARATORS, unpadded};
use super::fit::KeyLines;
use super::form::{Form, Separator};
use super::rows::LONGEST_SIDE;
use super::{aside, title};
use crate::map::diagnostic::{Diagnostic, Errors, choices, nearest, quoted};
use crate::map::legend::Glyphs;
use crate::map::text::{Line, clean, is_harmful};
use crate::map::{Edge, Header, Legend, Medals, Tile};

/// Reads header lines on top of a legend.
pub(super) struct HeaderReader {
    pub legend: Legend,
    /// The line that gave each setting, and each glyph.
    settings: Vec<(Setting, u32)>,
    glyphs: FxHashMap<char, u32>,
    /// Free text, which may end in a spreadsheet's padding. Only the grid's form can tell.
    maybe_padded: Vec<(Text, String)>,
}

#[derive(Clone, Copy, Debug)]
enum Key {
    Setting(Setting),
    Tile(Tile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
enum Setting {
    Name,
    Author,
    Hint,
    Theme,
    Goal,
    Medals,
    Star,
    Fight,
    Say,
    Pack,
    Width,
}

/// Where in a header a line of free text goes.
#[derive(Clone, Copy, Debug)]
enum Text {
    Name,
    Author,
    Hint,
    Pack,
    /// The sign of this number.
    Say(usize),
}

impl HeaderReader {
    pub fn new(legend: Legend) -> Self {
        let (settings, glyphs, maybe_padded) = Default::default();
        HeaderReader { legend, settings, glyphs, maybe_padded }
    }

    /// Reads `line` unless it is a row of the grid, and tells whether it did.
    pub fn read(&mut self, line: Line<'_>, errors: &mut Errors) -> bool {
        let is_padding = |character: char| {
            matches!(character, ' ' | '"' | ',' | ';' | '\t') && !self.legend.gives(character)
        };
        // Excel's way of naming its separator.
        let names_separator = line.text.strip_prefix("sep=").is_some_and(|rest| rest.len() == 1);
        if line.text.chars().all(is_padding) || names_separator {
            return true;
        }
        if line.text.starts_with('"') {
            let mut after_quote =
                line.text.split('"').skip(2).filter_map(|text| text.chars().next());
            let separator = after_quote.find(|next| SEPARATORS.contains(next)).unwrap_or(',');
            let text = unpadded(line.text, separator);
            let waiting = self.maybe_padded.len();
            let is_header = self.read_plain(Line::new(line.number, &text), errors);
            if let Some((text, value)) = self.maybe_padded.split_off(waiting).pop() {
                self.set_text(text, value.trim_start_matches(separator));
            }
            return is_header;
        }
        self.read_plain(line, errors)
    }

    pub fn key_lines(&self) -> KeyLines {
        let lines_of = |wanted| {
            self.settings.iter().filter(move |(given, _)| *given == wanted).map(|&(_, line)| line)
        };
        KeyLines { says: lines_of(Setting::Say).collect(), goal: lines_of(Setting::Goal).next() }
    }

    /// The header, now that the grid is known to have `form`.
    pub fn finish(mut self, form: Form) -> Header {
        if let Form::Separated(Separator::Mark(separator)) = form {
            for (text, value) in std::mem::take(&mut self.maybe_padded) {
                // The colon keeps a quote at the start of the value from opening a cell.
                let value = unpadded(&format!(":{value}"), separator);
                self.set_text(text, value[1..].trim_start().trim_start_matches(separator));
            }
        }
        self.legend.header
    }

    fn read_plain(&mut self, line: Line<'_>, errors: &mut Errors) -> bool {
        let result = match split(line.text) {
            Some((name, value)) => match Key::named(name) {
                Some(key) => self.read_value(line, name, key, value, errors),
                None if self.could_be_row(line.text) => return false,
                None => Err(unknown_key(line, name)),
            },
            None => match self.stray_text(line) {
                Some(error) => Err(error),
                None => return false,
            },
        };
        errors.keep(result);
        true
    }

    fn read_value(
        &mut self,
        line: Line<'_>,
        name: &str,
        key: Key,
        mut value: &str,
        errors: &mut Errors,
    ) -> Result<(), Diagnostic> {
        // Free text keeps its slashes, as an address needs to.
        let is_text = matches!(
            key,
            Key::Setting(
                Setting::Name | Setting::Author | Setting::Hint | Setting::Say | Setting::Pack
            )
        );
        if let Some(start) = value.find("//").filter(|_| !is_text) {
            errors.add(|| aside::comment_error(line, &value[start..]));
            value = &value[..start];
        }
        match key {
            Key::Setting(setting) => self.set(line, name, setting, value),
            Key::Tile(tile) => self.add_glyphs(line, tile, value),
        }
    }

    fn could_be_row(&self, text: &str) -> bool {
        let glyphs = Glyphs::new(&self.legend);
        text.split(':').all(|part| glyphs.spell(part))
    }

    /// The error for a line of words with no key, or `None` if it is a row.
    fn stray_text(&self, line: Line<'_>) -> Option<Diagnostic> {
        let text = line.text.trim().trim_end_matches(SEPARATORS);
        let (word, rest) = text.split_once([' ', '=', ',', ';', '\t']).unwrap_or((text, ""));
        let value = rest.trim_start_matches([' ', '=']);
        // `Theme Park` and `sky high` are titles.
        let lacks_colon = match Key::named(word) {
            Some(Key::Setting(_)) => word.starts_with(char::is_lowercase),
            Some(Key::Tile(_)) => value.split(' ').all(|glyph| glyph.chars().count() == 1),
            None => false,
        };
        if lacks_colon && !value.is_empty() {
            let error = line.error(word, format!("`{word}` needs a colon after it"));
            return Some(
                error.suggest(format!("did you mean {}?", quoted(&format!("{word}: {value}")))),
            );
        }
        let named = self.settings.iter().any(|&(setting, _)| setting == Setting::Name);
        title::error(line, text, &Glyphs::new(&self.legend), named)
    }

    fn set(
        &mut self,
        line: Line<'_>,
        name: &str,
        setting: Setting,
        value: &str,
    ) -> Result<(), Diagnostic> {
        let first = self.settings.iter().find(|&&(given, _)| given == setting);
        if setting == Setting::Say && first.is_none() {
            // They take the place of a legend's.
            self.legend.header.says.clear();
        } else if let Some((_, first)) = first.filter(|_| setting != Setting::Say) {
            let error = line.error(name, format!("a second `{setting}:` line"));
            return Err(error.suggest(format!("the first is on line {first}")));
        }
        self.settings.push((setting, line.number));

        let word = value.trim_matches(is_gap);
        match setting {
            Setting::Name => self.add_text(Text::Name, value),
            Setting::Author => self.add_text(Text::Author, value),
            Setting::Hint => self.add_text(Text::Hint, value),
            Setting::Pack => self.add_text(Text::Pack, value),
            Setting::Say => {
                self.legend.header.says.push(String::new());
                self.add_text(Text::Say(self.legend.header.says.len() - 1), value);
            }
            Setting::Fight => self.legend.header.fight = Some(one_of(line, setting, word)?),
            Setting::Star => self.legend.header.star = Some(star(line, word)?),
            Setting::Theme => self.legend.header.theme = one_of(line, setting, word)?,
            Setting::Goal => {
                let edge = goal(line, word)?;
                self.legend.header.goal = edge.unwrap_or_default();
                self.legend.header.needs_coins = edge.is_none();
            }
            Setting::Medals => self.legend.header.medals = Some(medals(line, word)?),
            Setting::Width => self.legend.width = Some(width(line, word)?),
        }
        Ok(())
    }

    fn add_text(&mut self, text: Text, value: &str) {
        self.set_text(text, value);
        self.maybe_padded.push((text, value.to_owned()));
    }

    fn set_text(&mut self, text: Text, value: &str) {
        let header = &mut self.legend.header;
        let value = clean(&value.replace('\t', " ")).trim().to_owned();
        let slot = match text {
            Text::Name => &mut header.name,
            Text::Author => &mut header.author,
            Text::Hint => &mut header.hint,
            Text::Pack => &mut header.pack,
            Text::Say(sign) => return header.says[sign] = value,
        };
        *slot = Some(value).filter(|value| !value.is_empty());
    }

    fn add_glyphs(&mut self, line: Line<'_>, tile: Tile, value: &str) -> Result<(), Diagnostic> {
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
            let glyph = word.parse().ok().filter(|&glyph| !is_harmful(glyph)).ok_or_else(|| {
                line.error(word, format!("{} is not one glyph", quoted(word)))
                    .suggest("put a space between glyphs, as in `crate: # S ?`")
            })?;
            let other = self.legend.glyphs.insert(glyph, tile).filter(|&other| other != tile);
            match (self.glyphs.insert(glyph, line.number), other) {
                (Some(first), Some(other)) => Err(line
                    .error(word, format!("`{glyph}` is given for two tiles"))
                    .suggest(format!("line {first} gives it for `{other}`"))),
                _ => Ok(()),
            }
        })
    }
}

impl Key {
    fn named(name: &str) -> Option<Key> {
        let name = name.replace([' ', '-'], "_");
        name.parse().map(Key::Setting).or_else(|_| name.parse().map(Key::Tile)).ok()
    }
}

/// Whether `text` begins with a known key and its colon.
pub(super) fn has_key(text: &str) -> bool {
    split(text.trim_start_matches('"')).is_some_and(|(name, _)| Key::named(name).is_some())
}

/// The key and the value, if `text` has the shape of a header line.
fn split(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once(':')?;
    let name = name.trim();
    let in_name = |character: char| character.is_alphanumeric() || " _-".contains(character);
    (name.starts_with(char::is_alphabetic) && name.chars().all(in_name)).then_some((name, value))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

fn unknown_key(line: Line<'_>, name: &str) -> Diagnostic {
    let settings: Vec<String> = Setting::iter().map(|setting| setting.to_string()).collect();
    let keys = settings.iter().cloned().chain(Tile::iter().map(|tile| tile.to_string()));
    let suggestion = match nearest(name, keys) {
        Some(key) => format!("did you mean `{key}:`?"),
        None if name.contains(' ') => title::suggestion(line.text.trim()),
        None => format!("use a tile's name, or one of: `{}:`", settings.join(":`, `")),
    };
    line.error(name, format!("unknown header key {}", quoted(name))).suggest(suggestion)
}

fn one_of<T>(line: Line<'_>, setting: Setting, word: &str) -> Result<T, Diagnostic>
where
    T: FromStr + IntoEnumIterator + ToString,
{
    word.parse().map_err(|_| {
        let error = line.error(word, format!("unknown {setting} {}", quoted(word)));
        error.suggest(choices(word, T::iter()))
    })
}

/// The edge to reach, or none if the goal is the coins.
fn goal(line: Line<'_>, word: &str) -> Result<Option<Edge>, Diagnostic> {
    const COINS: &str = "coins";
    if word.eq_ignore_ascii_case(COINS) {
        return Ok(None);
    }
    let goals = Edge::iter().map(|edge| edge.to_string()).chain([COINS.to_owned()]);
    one_of(line, Setting::Goal, word).map(Some).map_err(|error| error.suggest(choices(word, goals)))
}

fn star(line: Line<'_>, word: &str) -> Result<Duration, Diagnostic> {
    time(word).ok_or_else(|| {
        line.error(word, format!("{} is not a time", quoted(word)))
            .suggest("give seconds, as in `star: 11.5`")
    })
}

fn width(line: Line<'_>, word: &str) -> Result<usize, Diagnostic> {
    word.parse().ok().filter(|width| (1..=LONGEST_SIDE).contains(width)).ok_or_else(|| {
        line.error(word, "`width:` takes a whole number from 1 to the limit of 65,535 on a side")
    })
}

fn medals(line: Line<'_>, text: &str) -> Result<Medals, Diagnostic> {
    let error = |part, message: &str| {
        line.error(part, message).suggest("give gold, silver and bronze: `medals: 12.5 20 1:05`")
    };
    let words = text.split(is_gap).filter(|word| !word.is_empty()).take(4);
    let times = words.map(|word| {
        time(word).ok_or_else(|| error(word, &format!("{} is not a time", quoted(word))))
    });
    match times.collect::<Result<Vec<_>, _>>()?[..] {
        [gold, silver, bronze] if gold <= silver && silver <= bronze => {
            Ok(Medals { gold, silver, bronze })
        }
        [_, _, _] => Err(error(text, "the medals' times must go from fastest to slowest")),
        _ => Err(error(text, "`medals:` takes three times")),
    }
}

/// Seconds, or minutes and seconds, to the nearest thousandth.
fn time(word: &str) -> Option<Duration> {
    let number = |text: &str| {
        let plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        text.parse::<f64>().ok().filter(|_| plain)
    };
    let seconds = match word.split_once(':') {
        Some((minutes, seconds)) => {
            f64::from(minutes.parse::<u16>().ok()?) * 60.0
                + number(seconds).filter(|&s| s < 60.0)?
        }
        None => number(word)?,
    };
    (seconds < 1e9).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
