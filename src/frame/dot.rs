//! One ASCII character of a frame in 64 bits, and how a pen changes one.

use ratatui::style::Style;

use super::colour::{Colour, Depth, Tone, contrast};
use super::paint::{Emphasis, Paint, READABLE, Weight};

/// From the low bits up: the glyph (7), the ink (25), its [`Emphasis`] (3), whether it is part
/// of a [`Weight::Block`], the paper (25), and whether the glyph is scenery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dot(u64);

const GLYPH: u64 = 0x7f;
const INK_SHIFT: u32 = 7;
const INK: u64 = Tone::MASK << INK_SHIFT;
const WEIGHT_SHIFT: u32 = 32;
const BLOCK: u64 = 1 << 35;
const PAPER_SHIFT: u32 = 36;
const PAPER: u64 = Tone::MASK << PAPER_SHIFT;
const SCENERY: u64 = 1 << 61;

impl Dot {
    pub const fn blank(paper: Tone) -> Dot {
        Dot(b' ' as u64 | paper.bits() << INK_SHIFT | paper.bits() << PAPER_SHIFT)
    }

    #[inline(always)]
    pub fn glyph(self) -> u8 {
        (self.0 & GLYPH) as u8
    }

    #[inline(always)]
    pub fn ink(self) -> Tone {
        Tone::from_bits(self.0 as u32 >> INK_SHIFT)
    }

    #[inline(always)]
    pub fn paper(self) -> Tone {
        Tone::from_bits((self.0 >> PAPER_SHIFT) as u32)
    }

    #[inline(always)]
    pub fn emphasis(self) -> Emphasis {
        Emphasis::from_bits_truncate((self.0 >> WEIGHT_SHIFT) as u32)
    }

    pub(crate) fn is_block(self) -> bool {
        self.0 & BLOCK != 0
    }

    pub(crate) fn is_scenery(self) -> bool {
        self.0 & SCENERY != 0
    }

    /// The same with another glyph, which must be printable ASCII.
    #[inline(always)]
    pub fn with_glyph(self, glyph: u8) -> Dot {
        Dot(self.0 & !GLYPH | u64::from(glyph) & GLYPH)
    }

    /// The same glyph, with whatever `style` sets.
    #[inline]
    pub fn styled(self, style: Style) -> Dot {
        let emphasis = (self.emphasis() - style.sub_modifier.into()) | style.add_modifier.into();
        Dot(self.0 & GLYPH | u64::from(emphasis.bits()) << WEIGHT_SHIFT)
            .with_ink(style.fg.map_or(self.ink(), Tone::from))
            .with_paper(style.bg.map_or(self.paper(), Tone::from))
    }

    /// The same glyph, on a block of `paper`.
    pub(crate) fn tinted(self, paper: Colour, depth: Depth) -> Dot {
        let front = Dot(self.0 & (GLYPH | INK) | weight_bits(Weight::Block, depth));
        front.with_paper(depth.tone(paper))
    }

    fn with_ink(self, ink: Tone) -> Dot {
        Dot(self.0 & !INK | ink.bits() << INK_SHIFT)
    }

    fn with_paper(self, paper: Tone) -> Dot {
        Dot(self.0 & !PAPER | paper.bits() << PAPER_SHIFT)
    }
}

fn weight_bits(weight: Weight, depth: Depth) -> u64 {
    let role = match weight {
        Weight::Faint | Weight::Outline => SCENERY,
        Weight::Plain | Weight::Bold => 0,
        Weight::Block => BLOCK,
    };
    u64::from(weight.emphasis(depth).bits()) << WEIGHT_SHIFT | role
}

/// A [`Paint`] at one depth of colour, worked out so that most glyphs take no branch to draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    /// The bits of a dot that outlast a glyph, and those that outlast a space.
    kept: [u64; 2],
    /// What the other bits become, with a space for the glyph.
    laid: u64,
    /// The bits of a glyph that show: all, or none.
    shown: u64,
    finish: Option<Finish>,
}

/// What depends on the paper that was there.
#[derive(Clone, Copy, Debug)]
enum Finish {
    /// So many hundredths of the brush's own paper are mixed in.
    Glow(u8),
    /// Bold ink is bright and must be seen, so on a light paper it turns black.
    Readable { black: Tone },
}

impl Brush {
    pub fn new(paint: &Paint, depth: Depth) -> Brush {
        let is_filled = paint.weight == Weight::Outline && depth.is_rich();
        let glows = depth == Depth::True && paint.paper.is_some() && paint.cover < Paint::OPAQUE;
        // A space hides the glyph behind it only if its paper does.
        let hides = paint.paper.is_some() && paint.cover >= Paint::OPAQUE / 2;
        let under_glyph = if hides && !glows { 0 } else { PAPER };
        let under_space = if hides { under_glyph } else { !0 };
        let colours =
            Dot::blank(depth.tone(paint.paper.unwrap_or_default())).with_ink(depth.tone(paint.ink));
        let may_be_lost = paint.weight == Weight::Bold && paint.paper.is_none();
        let readable = Finish::Readable { black: depth.tone(Colour::BLACK) };
        Brush {
            kept: [if is_filled { under_space } else { under_glyph }, under_space],
            laid: colours.0 | weight_bits(paint.weight, depth),
            shown: if is_filled { 0 } else { GLYPH },
            finish: glows.then_some(Finish::Glow(paint.cover)).or(may_be_lost.then_some(readable)),
        }
    }

    #[inline(always)]
    pub fn paint(&self, dot: &mut Dot, glyph: u8) {
        let kept = self.kept[usize::from(glyph == b' ')];
        let laid = self.laid ^ u64::from(glyph ^ b' ') & self.shown;
        dot.0 = dot.0 & kept | laid & !kept;
        if self.finish.is_some() {
            *dot = self.finished(*dot, glyph);
        }
    }

    #[inline(never)]
    fn finished(&self, dot: Dot, glyph: u8) -> Dot {
        let is_lost = |ink: Tone| contrast(ink.rgb(), dot.paper().rgb()) < READABLE;
        match self.finish {
            Some(Finish::Glow(cover)) => {
                dot.with_paper(dot.paper().mixed(Dot(self.laid).paper(), cover.into()))
            }
            Some(Finish::Readable { black })
                if glyph != b' ' && is_lost(dot.ink()) && !is_lost(black) =>
            {
                dot.with_ink(black)
            }
            Some(Finish::Readable { .. }) | None => dot,
        }
    }
}
