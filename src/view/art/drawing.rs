//! A picture at one size. Its boxes are read when it is first drawn, since a game shows few of them.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::lines::{Lines, Mistake, Read};
use crate::frame::{Brush, Depth, Paint};
use crate::view::scale::Scale;

const NO_PEN: u8 = u8::MAX;

/// The pens of a file at some line, by letter.
pub type Pens = [Option<Paint>; 128];

/// A drawing as its file has it.
pub struct Source<'a> {
    pub scales: SmallVec<[Scale; 3]>,
    pub down: i32,
    pub is_slab: bool,
    pub pens: Arc<Pens>,
    /// The line of its `size`.
    pub line: usize,
    /// A box of glyphs, and perhaps a box of pens.
    pub boxes: &'a str,
    pub drawing: OnceLock<Drawing>,
}

/// A picture at one size, facing right.
#[derive(Default)]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// The rows of it that lie below the feet.
    pub down: i32,
    pub frames: usize,
    pub pens: Vec<Paint>,
    /// The pens at each depth of colour.
    brushes: [OnceLock<Vec<Brush>>; 4],
    /// Row after row, with each frame's part of a row in turn.
    pub marks: Vec<Mark>,
}

/// One character of a drawing.
#[derive(Clone, Copy)]
pub struct Mark {
    pub glyph: u8,
    /// Its place among the drawing's pens. Any number beyond them draws nothing.
    pub pen: u8,
}

impl Drawing {
    #[inline]
    pub(in crate::view) fn brushes(&self, depth: Depth) -> &[Brush] {
        let prepare = || self.pens.iter().map(|pen| Brush::new(pen, depth)).collect();
        self.brushes[depth as usize].get_or_init(prepare)
    }
}

impl Source<'_> {
    pub fn drawing(&self) -> &Drawing {
        self.drawing.get_or_init(|| self.read().expect("the tests read every drawing"))
    }

    pub fn read(&self) -> Result<Drawing, Mistake> {
        let mut reader = Reader { source: self, lines: Lines::after(self.line, self.boxes) };
        reader.drawing().map_err(|cause| reader.lines.mistake(cause))
    }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    lines: Lines<'a>,
}

impl Reader<'_> {
    fn drawing(&mut self) -> Read<Drawing> {
        let ruler = Ruler::read(self.lines.next()?.unwrap_or_default())?;
        let (width, frames) = (ruler.width as i32, ruler.frames);
        let marks = Vec::with_capacity(self.source.boxes.len() / 2);
        let mut drawing =
            Drawing { width, down: self.source.down, frames, marks, ..Drawing::default() };
        let mut numbers = [NO_PEN; 128];

        let mut masked_rows = Vec::new();
        while let Some((glyphs, pen)) = ruler.row(self.lines.next()?)? {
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
            let Some((letters, "")) = ruler.row(self.lines.next()?)? else {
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
        if !masked_rows.is_empty() && ruler.row(self.lines.next()?)?.is_some() {
            return Err("there are more rows of pens than rows that need them".into());
        }
        if self.lines.next()?.is_some() {
            return Err("the drawing has ended above".into());
        }
        check_size(&drawing, self.source)?;
        Ok(drawing)
    }

    /// The place of the pen `letter` in `used`, to which it is added if it is new.
    #[inline]
    fn number_of(&self, letter: u8, numbers: &mut [u8; 128], used: &mut Vec<Paint>) -> Read<u8> {
        let index = usize::from(letter);
        if numbers[index] == NO_PEN {
            numbers[index] = used.len() as u8;
            let missing = || format!("there is no `pen {}` above", char::from(letter));
            used.push(self.source.pens[index].ok_or_else(missing)?);
        }
        Ok(numbers[index])
    }
}

fn check_size(drawing: &Drawing, source: &Source) -> Read<()> {
    if source.scales.is_empty() || drawing.height == 0 {
        return Err("a drawing needs a size and a row".into());
    }
    let fits = |scale: &Scale| {
        let (bands, spare) =
            ((drawing.height - 1) / scale.rows(), (drawing.height - 1) % scale.rows());
        bands > 0 && spare == 0 && drawing.width > 2 * scale.rim()
    };
    if source.is_slab && !source.scales.iter().all(fits) {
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
