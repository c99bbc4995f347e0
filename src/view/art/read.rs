//! Reads an art file. `docs/art.md` describes the format.

use std::iter::Peekable;
use std::str::{FromStr, SplitAsciiWhitespace};

use super::sheet::{Band, Drawing, Layer, Mark, Picture, Place, Sheet};
use crate::sim::Ticks;
use crate::view::colour::Colour;
use crate::view::paint::{Paint, Weight};
use crate::view::scale::{Scale, Spot};

/// What is wrong in an art file, and on which line, from 1.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

type Words<'a> = Peekable<SplitAsciiWhitespace<'a>>;
/// The error is a cause, on the line that was read last.
type Read<T> = Result<T, String>;

const NO_PEN: u8 = u8::MAX;

pub fn read(text: &str) -> Result<Sheet<'_>, Mistake> {
    let mut reader = Reader {
        lines: text.lines(),
        line: 0,
        pens: [None; 128],
        picture: None,
        sheet: Sheet::default(),
    };
    reader.all().map_err(|cause| Mistake { line: reader.line, cause })?;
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
    lines: std::str::Lines<'a>,
    line: usize,
    /// By letter.
    pens: [Option<Paint>; 128],
    /// The name of the picture that is being read.
    picture: Option<&'a str>,
    sheet: Sheet<'a>,
}

impl<'a> Reader<'a> {
    fn all(&mut self) -> Read<()> {
        while let Some(line) = self.next_line()? {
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

    fn next_line(&mut self) -> Read<Option<&'a str>> {
        let Some(line) = self.lines.next() else { return Ok(None) };
        self.line += 1;
        if line.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
            Ok(Some(line.trim_end()))
        } else {
            Err("art is printable ASCII, with no tabs".into())
        }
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
                self.pens[usize::from(letter)] = Some(self.paint(words)?);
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
            "layer" => {
                let (distance, period) = (labelled(words, "distance")?, labelled(words, "period")?);
                self.sheet.layers.push(Layer { distance, period, ..Layer::default() });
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
                let (line, name) = (self.line, word(words, "a picture's name")?);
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
        others.push(Picture { line: self.line, states, ..Picture::default() });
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

    /// `size SIZE... [down ROWS]`, then a box of glyphs and perhaps a box of pens.
    fn drawing(&mut self, words: &mut Words) -> Read<()> {
        let mut scales = Vec::new();
        while let Some(size) = words.next_if(|&word| word != "down") {
            scales.push(size.parse().map_err(|_| format!("`{size}` is not 8x4, 4x2 or 2x1"))?);
        }
        let down = if words.next().is_some() { number(words)? } else { 0 };
        let ruler = Ruler::read(self.next_line()?.unwrap_or_default())?;
        let (width, frames) = (ruler.width as i32, ruler.frames);
        let mut drawing =
            Drawing { scales, width, height: 0, down, frames, pens: Vec::new(), marks: Vec::new() };
        let mut numbers = [NO_PEN; 128];

        let mut masked_rows = Vec::new();
        while let Some((glyphs, pen)) = ruler.row(self.next_line()?)? {
            let start = drawing.marks.len();
            let pen = match *pen.as_bytes() {
                [] => {
                    masked_rows.push(start);
                    NO_PEN
                }
                [letter] => self.number_of(letter, &mut numbers, &mut drawing.pens)?,
                _ => return Err("only one pen may follow a row".into()),
            };
            for frame in ruler.frames(glyphs) {
                let first = frame.len() - frame.trim_ascii_start().len();
                let drawn = first..frame.trim_ascii_end().len();
                let mark = |(x, &glyph)| Mark {
                    glyph,
                    pen: if drawn.contains(&x) { pen } else { NO_PEN },
                };
                drawing.marks.extend(frame.iter().enumerate().map(mark));
            }
            drawing.height += 1;
        }

        for &start in &masked_rows {
            let Some((letters, "")) = ruler.row(self.next_line()?)? else {
                return Err("a row of pens is needed here, for each row above with no pen".into());
            };
            let letters = ruler.frames(letters).flatten();
            for (mark, &letter) in drawing.marks[start..].iter_mut().zip(letters) {
                if letter != b' ' {
                    mark.pen = self.number_of(letter, &mut numbers, &mut drawing.pens)?;
                } else if mark.glyph != b' ' {
                    return Err(format!("the `{}` in this row has no pen", char::from(mark.glyph)));
                }
            }
        }
        if !masked_rows.is_empty() && ruler.row(self.next_line()?)?.is_some() {
            return Err("there are more rows of pens than rows that need them".into());
        }
        let picture = self.picture()?;
        check_size(&drawing, picture.stagger.is_some())?;
        picture.drawings.push(drawing);
        Ok(())
    }

    /// The place of the pen `letter` in `used`, to which it is added if it is new.
    #[inline]
    fn number_of(&self, letter: u8, numbers: &mut [u8; 128], used: &mut Vec<Paint>) -> Read<u8> {
        let index = usize::from(letter);
        if numbers[index] == NO_PEN {
            numbers[index] = used.len() as u8;
            let missing = || format!("there is no `pen {}` above", char::from(letter));
            used.push(self.pens[index].ok_or_else(missing)?);
        }
        Ok(numbers[index])
    }
}

fn check_size(drawing: &Drawing, is_slab: bool) -> Read<()> {
    if drawing.scales.is_empty() || drawing.height == 0 {
        return Err("a drawing needs a size and a row".into());
    }
    let fits = |scale: &Scale| {
        let (bands, spare) =
            ((drawing.height - 1) / scale.rows(), (drawing.height - 1) % scale.rows());
        bands > 0 && spare == 0 && drawing.width > 2 * scale.rim()
    };
    if is_slab && !drawing.scales.iter().all(fits) {
        return Err("a slab has whole tiles of rows and one row more, and two ends".into());
    }
    Ok(())
}

/// A line such as `+---+---+`, which says where a drawing's frames are.
struct Ruler<'a> {
    text: &'a str,
    width: usize,
    frames: usize,
}

impl<'a> Ruler<'a> {
    fn read(text: &'a str) -> Read<Self> {
        let inner = text.strip_prefix('+').and_then(|rest| rest.strip_suffix('+')).unwrap_or("");
        let width = inner.find('+').unwrap_or(inner.len());
        let is_even = |part: &str| part.len() == width && part.bytes().all(|byte| byte == b'-');
        if width == 0 || !inner.split('+').all(is_even) {
            return Err("a drawing starts with a line like `+---+---+`, in equal parts".into());
        }
        Ok(Ruler { text, width, frames: text.len() / (width + 1) })
    }

    /// The part of `line` that is under the ruler, and what follows it. None at the box's end.
    fn row(&self, line: Option<&'a str>) -> Read<Option<(&'a [u8], &'a str)>> {
        let line = line.unwrap_or_default();
        if line == self.text {
            return Ok(None);
        }
        let mut bars = (0..self.text.len()).step_by(self.width + 1);
        if let Some(x) = bars.find(|&x| line.as_bytes().get(x) != Some(&b'|')) {
            return Err(format!("column {} needs a `|`, or else the box needs its bottom", x + 1));
        }
        let (row, rest) = line.split_at(self.text.len());
        Ok(Some((row.as_bytes(), rest.trim_start())))
    }

    fn frames(&self, row: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        row.chunks_exact(self.width + 1).map(|frame| &frame[1..])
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
