//! Frames to bytes: pack the frame, shift what the terminal shows toward it, paint the rest.

mod cell;
mod grid;
mod paint;
mod palette;
mod part;
mod print;
mod shift;
mod writer;

use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use cell::{Cell, Symbols};
use grid::Grid;
use paint::Painter;
use palette::Palette;
pub use part::Allowance;
use part::{Costs, Part};
pub use print::print;
pub use shift::Scroll;
use shift::Shifter;
use writer::{CursorAndPen, Writer};

use crate::frame::{Frame, Row};

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";

/// Turns each frame into the few bytes that make a terminal show it.
///
/// Every byte must reach the terminal, in order: skip a frame before encoding it, never after.
/// Colours are `Color::Indexed` or `Color::Rgb`, and any other is the terminal's own. Beyond 255
/// true colours in a frame, the rest are rounded. The modifiers are bold, dim and reversed.
///
/// ```
/// use ratatui::buffer::Buffer;
/// use skyhop::term::{Encoder, Scroll};
///
/// let (mut encoder, frame) = (Encoder::default(), Buffer::with_lines(["hello"]));
/// let (mut first, mut second) = (Vec::new(), Vec::new());
/// encoder.encode(&frame, Scroll::default(), &mut first);
/// encoder.encode(&frame, Scroll::default(), &mut second);
/// assert!(!first.is_empty() && second.is_empty());
/// ```
#[derive(Default)]
pub struct Encoder {
    /// What the terminal shows, if `remembers`.
    shown: Grid,
    remembers: bool,
    wanted: Grid,
    window: Option<Size>,
    symbols: Symbols,
    palette: Palette,
    cursor: CursorAndPen,
    shifter: Shifter,
    painter: Painter,
}

impl Encoder {
    /// Adds to `out` what turns the last frame into this one: nothing, if they look the same.
    pub fn encode(&mut self, frame: &Buffer, scroll: Scroll, out: &mut Vec<u8>) {
        self.encode_within(&frame.into(), scroll, None, out);
    }

    /// The same, but a frame that takes more than the `allowance` is sent only in part. Gives
    /// whether the terminal then shows all of it; if not, later calls send the rest.
    pub fn encode_within(
        &mut self,
        frame: &Frame,
        mut scroll: Scroll,
        allowance: Option<Allowance>,
        out: &mut Vec<u8>,
    ) -> bool {
        if frame.area.is_empty() {
            self.forget();
            return true;
        }
        self.pack(frame);
        if self.symbols.overflowed() || self.palette.overflowed() {
            (self.symbols, self.palette) = Default::default();
            self.forget();
            self.pack(frame);
        }
        let Grid { width, height, .. } = self.wanted;
        let start = out.len();
        out.extend_from_slice(BEGIN_FRAME);
        let fills_window = self.window.is_none_or(|window| window.width == frame.area.width);
        let mut writer =
            Writer { cursor: &mut self.cursor, palette: &self.palette, out, width, fills_window };
        if !self.remembers || (self.shown.width, self.shown.height) != (width, height) {
            writer.clear();
            self.shown.reset(width, height);
            self.remembers = true;
            scroll = Scroll::default();
        }
        self.shifter.shift(&mut self.shown, &self.wanted, scroll, &self.symbols, &mut writer);
        let unpainted = writer.mark();
        self.painter.paint(&mut self.shown, &self.wanted, &self.symbols, &mut writer);
        let mut is_whole = true;
        if let Some(allowance) = allowance.filter(|it| writer.out.len() > start + it.bytes) {
            // However much the shifts took, half of the allowance is left for painting.
            let bytes = (start + allowance.bytes).saturating_sub(unpainted.length);
            let (bytes, all) =
                (bytes.max(allowance.bytes / 2), writer.out.len() - unpainted.length);
            let costs = Costs::new(allowance.centre, &self.shown, &self.wanted);
            let mut merged = Grid::default();
            Part::paint_about(bytes, all, &costs, |part| {
                writer.go_back_to(&unpainted);
                part.merge(&self.shown, &self.wanted, &self.symbols, &mut merged);
                self.painter.paint(&mut self.shown, &merged, &self.symbols, &mut writer);
                writer.out.len() - unpainted.length
            });
            is_whole = merged == self.wanted;
            self.wanted = merged;
        }
        std::mem::swap(&mut self.shown, &mut self.wanted);
        if out.len() == start + BEGIN_FRAME.len() {
            out.truncate(start);
        } else {
            out.extend_from_slice(END_FRAME);
        }
        is_whole
    }

    /// Whether the next frame is a full repaint, even if it has the size of the last.
    pub fn has_forgotten(&self) -> bool {
        !self.remembers
    }

    /// Makes the next frame a full repaint. A frame of another size is one anyway.
    pub fn forget(&mut self) {
        self.remembers = false;
    }

    /// Tells the size that the terminal reports, and makes the next frame a full repaint.
    ///
    /// Without this, frames are taken to be as wide as the window. One that is clamped, or
    /// stands in for a window of 0x0, is not, and must not lean on the terminal's right edge.
    pub fn set_window(&mut self, window: Size) {
        self.window = Some(window);
        self.forget();
    }

    fn pack(&mut self, frame: &Frame) {
        let (width, height) = (frame.area.width.into(), frame.area.height.into());
        if (self.wanted.width, self.wanted.height) != (width, height) {
            self.wanted.reset(width, height);
        }
        for y in 0..frame.area.height {
            let packed = self.wanted.row_mut(y.into());
            match frame.row(y) {
                Row::Dots(dots) => Cell::pack(dots, packed, &mut self.palette),
                Row::Cells(cells) => self.symbols.pack(cells, packed, &mut self.palette),
            }
        }
    }
}
