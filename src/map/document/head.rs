//! All that stands above the first row: header lines, comments and blank lines.

use std::fmt;
use std::sync::Arc;

use super::line::TextLine;
use crate::map::diagnostic::ParseError;
use crate::map::legend::{Glyphs, Legend};
use crate::map::parse;
use crate::map::text::Line;
use crate::map::tile::Tile;

#[derive(Debug)]
pub(super) struct Head {
    lines: Vec<TextLine>,
    /// How new lines end.
    ending: String,
    /// The legend that the text is read on top of.
    below: Arc<Legend>,
    /// That, with what these lines say.
    legend: Legend,
    /// Every glyph that means a tile, the best to write first.
    glyphs: Vec<(char, Tile)>,
}

impl Head {
    /// Whether `line` is a right header line, a comment or blank.
    pub fn admits(line: &TextLine, below: &Legend) -> bool {
        let is_header = || read(std::slice::from_ref(line), below).is_ok();
        line.is_blank() || line.is_comment() || line.text.contains(':') && is_header()
    }

    pub fn new(lines: Vec<TextLine>, below: &Legend, ending: String) -> Result<Self, ParseError> {
        Head::of(lines, Arc::new(below.clone()), ending)
    }

    /// These lines, which hold no legend of their own, on top of `below`.
    pub fn on_top_of(&self, below: &Legend) -> Self {
        Head::new(self.lines.clone(), below, self.ending.clone()).expect("the lines were right")
    }

    pub fn below(&self) -> &Legend {
        &self.below
    }

    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    pub fn ending(&self) -> &str {
        &self.ending
    }

    pub fn tile(&self, wanted: char) -> Option<Tile> {
        self.glyphs.iter().find(|&&(glyph, _)| glyph == wanted).map(|&(_, tile)| tile)
    }

    /// The glyphs that mean `wanted`, its default one first and a space last.
    pub fn glyphs_of(&self, wanted: Tile) -> impl Iterator<Item = char> {
        self.glyphs.iter().filter(move |&&(_, tile)| tile == wanted).map(|&(glyph, _)| glyph)
    }

    /// The value of each line with this key.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        let values: Vec<&str> = self.lines.iter().filter_map(|line| value_of(line, key)).collect();
        values.into_iter().map(str::trim)
    }

    /// This head with `values` as those of `key`, and as few lines changed as that takes.
    pub fn with(&self, key: &str, values: &[&str]) -> Result<Self, ParseError> {
        let places: Vec<usize> =
            (0..self.lines.len()).filter(|&at| value_of(&self.lines[at], key).is_some()).collect();
        let old: Vec<&str> = self.values(key).collect();
        // Those at the end that stay are matched first, so that one more or one fewer is one line.
        let same = old.iter().rev().zip(values.iter().rev()).take_while(|(old, new)| old == new);
        let same_start = old.iter().zip(values).take_while(|(old, new)| old == new).count();
        let same = same.count().min(old.len().min(values.len()) - same_start);
        let (changed, values) = (&places[..places.len() - same], &values[..values.len() - same]);

        let mut lines = self.lines.clone();
        for (&at, value) in changed.iter().zip(values) {
            let old = value_of(&self.lines[at], key).unwrap_or_default();
            let (text, start) =
                (&mut lines[at].text, self.lines[at].text.len() - old.trim_start().len());
            text.replace_range(start..start + old.trim().len(), value);
        }
        changed.iter().skip(values.len()).rev().for_each(|&at| drop(lines.remove(at)));
        let after = changed.last().map(|last| last + 1).or(places.first().copied());
        let at = after.unwrap_or_else(|| self.end_of_header()).min(lines.len());
        lines.splice(at..at, values.iter().skip(changed.len()).map(|value| self.line(key, value)));
        Head::of(lines, self.below.clone(), self.ending.clone())
    }

    /// This head with a legend line that gives `tile` one more glyph, and that glyph.
    pub fn with_glyph_for(&self, tile: Tile) -> (Self, char) {
        let mut free =
            "$&JNR".chars().chain('\u{c0}'..).filter(|&glyph| self.tile(glyph).is_none());
        let glyph = free.next().expect("no file holds every character");
        let mut lines = self.lines.clone();
        lines.insert(self.end_of_header(), self.line(&tile.to_string(), &glyph.to_string()));
        let head = Head::of(lines, self.below.clone(), self.ending.clone());
        (head.expect("any free character can be a glyph"), glyph)
    }

    pub fn bytes(&self) -> usize {
        // The legend holds the lines' text once more.
        let lines = self.lines.iter().map(|line| size_of::<TextLine>() + 2 * line.text.len());
        size_of::<Head>() + size_of_val(&*self.glyphs) + lines.sum::<usize>()
    }

    fn of(lines: Vec<TextLine>, below: Arc<Legend>, ending: String) -> Result<Self, ParseError> {
        let legend = read(&lines, &below)?;
        let known = Glyphs::new(&legend);
        let candidates =
            (' '..='~').chain(legend.glyphs.keys().copied().filter(|it| !it.is_ascii()));
        let mut glyphs: Vec<(char, Tile)> =
            candidates.filter_map(|glyph| Some((glyph, known.tile(glyph)?))).collect();
        glyphs.sort_by_key(|&(glyph, tile)| (glyph != tile.glyph(), glyph == ' ', glyph));
        Ok(Head { lines, ending, below, legend, glyphs })
    }

    /// After the last header line, or with none, after the comments that open the file.
    fn end_of_header(&self) -> usize {
        let last = self.lines.iter().rposition(|line| !line.is_blank() && !line.is_comment());
        last.map_or(self.lines.iter().take_while(|line| line.is_comment()).count(), |last| last + 1)
    }

    fn line(&self, key: &str, value: &str) -> TextLine {
        TextLine { text: format!("{key}: {value}"), ending: self.ending.clone() }
    }
}

fn read(lines: &[TextLine], below: &Legend) -> Result<Legend, ParseError> {
    let lines = lines
        .iter()
        .zip(1..)
        .filter(|(line, _)| !line.is_comment())
        .map(|(line, number)| Line::new(number, &line.text));
    parse::legend(lines, below.clone())
}

/// All after the colon, if `line` has this key.
fn value_of<'a>(line: &'a TextLine, key: &str) -> Option<&'a str> {
    let (name, value) = line.text.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then_some(value)
}

impl PartialEq for Head {
    fn eq(&self, other: &Head) -> bool {
        self.lines == other.lines
    }
}

impl Eq for Head {}

impl fmt::Display for Head {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| match line.ending.is_empty() {
            true => write!(out, "{}{}", line.text, self.ending),
            false => write!(out, "{line}"),
        })
    }
}
