//! Cells packed into 32 bits, so that rows compare a vector at a time.

use ratatui::buffer::{self, CellWidth};

use super::palette::{Palette, Shade};
use crate::frame::{Dot, Emphasis, Tone};

/// A [`Style`] above an 11-bit glyph. Cells that look the same are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(u32);

/// From the low bits up: ink (9), bold, dim, reversed, paper (9). So styles sort by paper first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Style(u32);

const GLYPH_BITS: u32 = 11;
/// The glyph of a wide character's second cell. Those below are ASCII, those above [`Symbols`].
const TAIL: u32 = 0x80;

impl Cell {
    /// What the terminal shows here is not known. Equal to no cell of a frame.
    pub const UNKNOWN: Cell = Cell(0);
    pub const BLANK: Cell = Cell(b' ' as u32);

    fn new(glyph: u32, style: Style) -> Cell {
        Cell(style.0 << GLYPH_BITS | glyph)
    }

    #[inline(always)]
    fn of(dot: Dot, shade: impl FnMut(Tone) -> Shade) -> Cell {
        let (glyph, tones) = (u32::from(dot.glyph()), [dot.ink(), dot.paper()]);
        Cell::new(glyph, Style::new(tones, dot.emphasis(), glyph == u32::from(b' '), shade))
    }

    /// Packs one row.
    pub fn pack(row: &[Dot], packed: &mut [Cell], palette: &mut Palette) {
        // With no true colour in it, a row is packed a vector at a time.
        let mut all = 0;
        for (&dot, packed) in row.iter().zip(&mut *packed) {
            all |= dot.ink().bits() as u32 | dot.paper().bits() as u32;
            *packed = Cell::of(dot, Shade::of);
        }
        if Tone::from_bits(all).is_exact() {
            let mut last = None;
            for (&dot, packed) in row.iter().zip(packed) {
                let known = last.filter(|&(known, _)| known == dot);
                let new = || (dot, Cell::of(dot, |tone| palette.shade(tone)));
                *packed = last.insert(known.unwrap_or_else(new)).1;
            }
        }
    }

    fn glyph(self) -> u32 {
        self.0 & ((1 << GLYPH_BITS) - 1)
    }

    pub fn style(self) -> Style {
        Style(self.0 >> GLYPH_BITS)
    }

    pub fn is_ascii(self) -> bool {
        self.glyph() < TAIL
    }

    pub fn is_tail(self) -> bool {
        self.glyph() == TAIL
    }

    /// The character of an ASCII cell.
    pub fn byte(self) -> u8 {
        self.0 as u8
    }

    /// Whether it looks the same in every ink.
    pub fn is_blank(self) -> bool {
        self.glyph() == u32::from(b' ') && !self.style().is_reversed()
    }

    /// The style nearest to `pen` that draws this cell.
    pub fn style_from(self, pen: Style) -> Style {
        if self.is_blank() { self.style().with_ink_of(pen) } else { self.style() }
    }
}

impl Style {
    pub const PLAIN: Style = Style(0);
    const BOLD: u32 = Emphasis::BOLD.bits() << Shade::BITS;
    const DIM: u32 = Emphasis::DIM.bits() << Shade::BITS;
    const REVERSED: u32 = Emphasis::REVERSED.bits() << Shade::BITS;
    const PAPER_SHIFT: u32 = 12;
    const INK_AND_WEIGHT: u32 = Style::REVERSED - 1;

    /// A space has no ink unless it is reversed, so that blanks which look the same are equal, and
    /// do not use up the palette.
    #[inline(always)]
    fn new(
        [ink, paper]: [Tone; 2],
        emphasis: Emphasis,
        is_space: bool,
        mut shade: impl FnMut(Tone) -> Shade,
    ) -> Style {
        let is_blank = is_space & !emphasis.contains(Emphasis::REVERSED);
        let weight = emphasis.bits() << Shade::BITS;
        let paper = shade(paper).0 << Style::PAPER_SHIFT;
        Style(paper | if is_blank { 0 } else { shade(ink).0 | weight })
    }

    #[inline(always)]
    fn of(cell: &buffer::Cell, is_space: bool, palette: &mut Palette) -> Style {
        let tones = [cell.fg.into(), cell.bg.into()];
        Style::new(tones, cell.modifier.into(), is_space, |tone| palette.shade(tone))
    }

    pub fn ink(self) -> Shade {
        Shade(self.0 & (Style::BOLD - 1))
    }

    pub fn paper(self) -> Shade {
        Shade(self.0 >> Style::PAPER_SHIFT)
    }

    pub fn is_bold(self) -> bool {
        self.0 & Style::BOLD != 0
    }

    pub fn is_dim(self) -> bool {
        self.0 & Style::DIM != 0
    }

    pub fn is_reversed(self) -> bool {
        self.0 & Style::REVERSED != 0
    }

    /// Without the ink and its weight.
    pub fn background(self) -> Style {
        Style(self.0 & !Style::INK_AND_WEIGHT)
    }

    pub fn with_ink_of(self, other: Style) -> Style {
        Style(self.background().0 | other.0 & Style::INK_AND_WEIGHT)
    }
}

/// The symbols beyond ASCII that have been packed, such as those of a map's name.
#[derive(Default)]
pub(super) struct Symbols {
    texts: Vec<String>,
    overflowed: bool,
}

impl Symbols {
    const CAPACITY: usize = (1 << GLYPH_BITS) - TAIL as usize - 1;

    /// Packs one row. What a terminal cannot safely show becomes `?`.
    pub fn pack(&mut self, row: &[buffer::Cell], packed: &mut [Cell], palette: &mut Palette) {
        let mut is_ascii = true;
        for (cell, packed) in row.iter().zip(&mut *packed) {
            match *cell.symbol().as_bytes() {
                [byte @ b' '..=b'~'] => {
                    *packed = Cell::new(byte.into(), Style::of(cell, byte == b' ', palette));
                }
                _ => is_ascii = false,
            }
        }
        if !is_ascii {
            self.pack_others(row, packed, palette);
        }
    }

    #[cold]
    fn pack_others(&mut self, row: &[buffer::Cell], packed: &mut [Cell], palette: &mut Palette) {
        let mut cells = row.iter().enumerate();
        while let Some((x, cell)) = cells.next() {
            let symbol = cell.symbol();
            let width = (!symbol.contains(char::is_control)).then(|| symbol.cell_width());
            let style = Style::of(cell, symbol == " " || width == Some(0), palette);
            let glyph = match width {
                Some(0) => Some(b' '.into()),
                Some(1) if symbol.len() == 1 => continue,
                Some(1) => self.glyph(symbol),
                Some(2) if x + 1 < row.len() => self.glyph(symbol).inspect(|_| {
                    packed[x + 1] = Cell::new(TAIL, style);
                    cells.next();
                }),
                _ => None,
            };
            packed[x] = Cell::new(glyph.unwrap_or(b'?'.into()), style);
        }
    }

    fn glyph(&mut self, symbol: &str) -> Option<u32> {
        let index = self.texts.iter().position(|text| text == symbol).unwrap_or(self.texts.len());
        if index == Symbols::CAPACITY {
            self.overflowed = true;
            return None;
        }
        if index == self.texts.len() {
            self.texts.push(symbol.to_owned());
        }
        Some(TAIL + 1 + index as u32)
    }

    /// Writes a cell's symbol. A wide character's second cell has none.
    pub fn write(&self, cell: Cell, out: &mut Vec<u8>) {
        match cell.glyph() {
            ..TAIL => out.push(cell.byte()),
            TAIL => {}
            glyph => out.extend(self.texts[(glyph - TAIL - 1) as usize].bytes()),
        }
    }

    /// Whether every cell of `row` is ASCII.
    pub fn are_absent_from(&self, row: &[Cell]) -> bool {
        self.texts.is_empty() || row.iter().fold(true, |all, cell| all & cell.is_ascii())
    }

    /// Whether a symbol was turned away for want of room.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }
}
