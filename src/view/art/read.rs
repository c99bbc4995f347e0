//! Reads an art file, but for the boxes of its drawings. `docs/art.md` describes the format.

use std::iter::Peekable;
use std::str::{FromStr, SplitAsciiWhitespace};
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::drawing::{Pens, Source};
use super::lines::{Lines, Mistake, Read};
use super::sheet::{Band, Layer, Picture, Place, Sheet};
use crate::frame::{Colour, Paint, Weight};
use crate::sim::Ticks;
use crate::view::scale::Spot;

type Words<'a> = Peekable<SplitAsciiWhitespace<'a>>;

pub fn read(text: &str) -> Result<Sheet<'_>, Mistake> {
    let mut reader = Reader {
        lines: Lines::after(0, text),
        pens: Arc::new([None; 128]),
        picture: None,
        sheet: Sheet::default(),
    };
    reader.all().map_err(|cause| reader.lines.mistake(cause))?;
    check(&reader.sheet)?;
    Ok(reader.sheet)
}

/// Finds what can be told only at the end.
fn check(sheet: &Sheet) -> Result<(), Mistake> {
    let mut pictures = sheet.pictures.values().flatten();
    if let Some(empty) = pictures.find(|picture| picture.drawings.is_empty()) {
        return Err(Mistake { line: empty.line, cause: "this picture has no drawing".into() });
    }
    let mut places = sheet.layers.iter().flat_map(|layer| &layer.places);
    match places.find(|place| sheet.picture(place.name, "").is_none()) {
        Some(&Place { line, name, .. }) => {
            Err(Mistake { line, cause: format!("this file has no `picture {name}`") })
        }
        None => Ok(()),
    }
}

struct Reader<'a> {
    lines: Lines<'a>,
    pens: Arc<Pens>,
    /// The name of the picture that is being read.
    picture: Option<&'a str>,
    sheet: Sheet<'a>,
}

impl<'a> Reader<'a> {
    fn all(&mut self) -> Read<()> {
        while let Some(line) = self.lines.next()? {
            let text = line.split_once("//").map_or(line, |(before, _)| before);
            let mut words = text.split_ascii_whitespace().peekable();
            if let Some(first) = words.next() {
                self.statement(first, &mut words)?;
            }
            if let Some(extra) = words.next() {
                return Err(format!("`{extra}` is one word too many"));
            }
        }
        Ok(())
    }

    fn statement(&mut self, first: &'a str, words: &mut Words<'a>) -> Read<()> {
        match first {
            "colour" => {
                let (name, colour) = (word(words, "a name")?, self.colour(words)?);
                self.sheet.colours.insert(name, colour);
            }
            "pen" => {
                let &[letter] = word(words, "a letter")?.as_bytes() else {
                    return Err("a pen's name is one character".into());
                };
                Arc::make_mut(&mut self.pens)[usize::from(letter)] = Some(self.paint(words)?);
            }

            "picture" => self.begin_picture(words)?,
            "ticks" => {
                self.picture()?.ticks = list(words, |it| count(it).map(|n| Ticks(n as u32)))?
            }
            "flights" => self.picture()?.flights = list(words, pair)?,
            "joins" => self.picture()?.stagger = Some(number(words)?),
            "kills" => self.picture()?.kills = true,
            "size" => self.drawing(words)?,

            "sky" => {
                let band = self.band(words)?;
                if self.sheet.sky.last().is_some_and(|last| last.height >= band.height) {
                    return Err("each `sky` must be higher than the last".into());
                }
                self.sheet.sky.push(band);
            }
            "horizon" => self.sheet.highest_horizon = Some(number(words)?),
            "layer" => {
                let (speed, period) = (labelled(words, "speed")?, labelled(words, "period")?);
                self.sheet.layers.push(Layer { speed, period, ..Layer::default() });
            }
            "storey" => self.layer()?.storey = Some(count(word(words, "a height")?)?),
            "skew" => self.layer()?.skew = number(words)?,
            "drift" => self.layer()?.drift = pair(word(words, "two numbers")?)?,
            "airy" => self.layer()?.is_airy = true,
            "floor" => {
                let band = self.band(words)?;
                self.layer()?.floors.push(band);
            }
            "place" => {
                let (line, name) = (self.lines.number, word(words, "a picture's name")?);
                let places = list(words, pair)?.into_iter().map(|at| Place { line, name, at });
                self.layer()?.places.extend(places);
            }
            _ => return Err(format!("no line starts with `{first}`")),
        }
        Ok(())
    }

    fn begin_picture(&mut self, words: &mut Words<'a>) -> Read<()> {
        let (name, states): (_, Vec<_>) = (word(words, "a name")?, words.collect());
        let others = self.sheet.pictures.entry(name).or_default();
        let overlaps = |other: &&Picture| {
            other.states == states || other.states.iter().any(|state| states.contains(state))
        };
        if let Some(other) = others.iter().find(overlaps) {
            return Err(format!("line {} has this picture already", other.line));
        }
        others.push(Picture { line: self.lines.number, states, ..Picture::default() });
        self.picture = Some(name);
        Ok(())
    }

    fn picture(&mut self) -> Read<&mut Picture<'a>> {
        let pictures = self.picture.and_then(|name| self.sheet.pictures.get_mut(name));
        pictures.and_then(|all| all.last_mut()).ok_or_else(|| "this belongs in a `picture`".into())
    }

    fn layer(&mut self) -> Read<&mut Layer<'a>> {
        self.sheet.layers.last_mut().ok_or_else(|| "this belongs in a `layer`".into())
    }

    fn band(&self, words: &mut Words) -> Read<Band> {
        Ok(Band { height: number(words)?, colour: self.colour(words)? })
    }

    /// `INK [on PAPER [COVER%]] [WEIGHT]`
    fn paint(&self, words: &mut Words) -> Read<Paint> {
        let mut paint = Paint::ink(self.colour(words)?);
        if words.next_if_eq(&"on").is_some() {
            paint.paper = Some(self.colour(words)?);
            if let Some(cover) = words.next_if(|word| word.ends_with('%')) {
                paint.cover = parse::<u8>(cover.trim_end_matches('%'))?.min(Paint::OPAQUE);
            }
        }
        paint.weight = match words.next() {
            None => Weight::Plain,
            Some("faint") => Weight::Faint,
            Some("outline") => Weight::Outline,
            Some("bold") => Weight::Bold,
            Some("block") => Weight::Block,
            Some(other) => {
                return Err(format!("`{other}` is not `faint`, `outline`, `bold` or `block`"));
            }
        };
        Ok(paint)
    }

    /// A name, or `[#RRGGBB/]FULL/BASIC`.
    fn colour(&self, words: &mut Words) -> Read<Colour> {
        let text = word(words, "a colour")?;
        let written = || {
            let mut parts = text.rsplitn(3, '/');
            let basic = parts.next()?.parse().ok().filter(|&index| index < 16)?;
            let mut colour = Colour::indexed(parts.next()?.parse().ok()?, basic);
            if let Some(exact) = parts.next() {
                let digits = exact.strip_prefix('#').filter(|digits| digits.len() == 6)?;
                let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
                colour.exact = Some(rgb);
            }
            Some(colour)
        };
        self.sheet.colours.get(text).copied().or_else(written).ok_or_else(|| {
            format!("`{text}` is neither named above nor written like `214/11` or `#ffb020/214/11`")
        })
    }

    /// `size SIZE... [down ROWS]`, and the boxes below it.
    fn drawing(&mut self, words: &mut Words) -> Read<()> {
        let mut scales = SmallVec::new();
        while let Some(size) = words.next_if(|&word| word != "down") {
            scales.push(size.parse().map_err(|_| format!("`{size}` is not 8x4, 4x2 or 2x1"))?);
        }
        let down = if words.next().is_some() { number(words)? } else { 0 };
        let is_slab = self.picture()?.stagger.is_some();
        let (pens, line, boxes) = (self.pens.clone(), self.lines.number, self.lines.skip_boxes());
        let source = Source { scales, down, is_slab, pens, line, boxes, drawing: OnceLock::new() };
        self.picture()?.drawings.push(source);
        Ok(())
    }
}

fn word<'a>(words: &mut Words<'a>, wanted: &str) -> Read<&'a str> {
    words.next().ok_or_else(|| format!("{wanted} is missing"))
}

fn parse<T: FromStr>(text: &str) -> Read<T> {
    text.parse().map_err(|_| format!("`{text}` is not a whole number, or is too large"))
}

/// Art's numbers are small, so that no sum of them overflows.
fn small(text: &str) -> Read<i32> {
    parse::<i16>(text).map(i32::from)
}

fn number(words: &mut Words) -> Read<i32> {
    small(word(words, "a number")?)
}

fn count(text: &str) -> Read<i32> {
    Some(small(text)?).filter(|&count| count > 0).ok_or_else(|| format!("`{text}` is under 1"))
}

fn labelled(words: &mut Words, label: &str) -> Read<i32> {
    words.next_if_eq(&label).ok_or_else(|| format!("`{label}` is missing"))?;
    count(word(words, "a number")?)
}

fn pair(text: &str) -> Read<Spot> {
    let (x, y) = text.split_once(',').ok_or_else(|| format!("`{text}` is not like `12,3`"))?;
    Ok(Spot::new(small(x)?, small(y)?))
}

fn list<T>(words: &mut Words, item: impl Fn(&str) -> Read<T>) -> Read<Vec<T>> {
    words.map(item).collect()
}
