//! Colours, and how each one looks at each colour depth.

use std::sync::LazyLock;

use ratatui::style::Color;

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Any red, green and blue: true colour.
    True,
    /// The 256 of xterm.
    #[default]
    Full,
    /// The 16 of ANSI.
    Basic,
    /// None: only bold, dim and reverse.
    Mono,
}

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// A colour, with what stands in for it at each depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Colour {
    /// With none, true colour uses `full` as well, which takes half the bytes to send.
    pub exact: Option<Rgb>,
    /// The index among 256.
    pub full: u8,
    /// The index among 16.
    pub basic: u8,
}

impl Colour {
    pub const BLACK: Colour = Colour::indexed(16, 0);

    pub const fn indexed(full: u8, basic: u8) -> Self {
        Colour { exact: None, full, basic }
    }

    /// What it looks like in xterm.
    pub fn rgb(self, depth: Depth) -> Rgb {
        depth.tone(self).rgb()
    }

    /// This colour, `percent` of the way to `other`. Short of true colour, it is the nearer one.
    pub fn mixed(self, other: Colour, percent: i32) -> Colour {
        let exact = Some(mixed(self.rgb(Depth::True), other.rgb(Depth::True), percent));
        Colour { exact, ..if percent < 50 { self } else { other } }
    }
}

impl Depth {
    /// Whether it has the colours to fill scenery in.
    pub(crate) fn is_rich(self) -> bool {
        matches!(self, Depth::True | Depth::Full)
    }

    #[inline]
    pub(crate) fn tone(self, colour: Colour) -> Tone {
        match (self, colour.exact) {
            (Depth::True, Some(exact)) => Tone::exactly(exact),
            (Depth::True | Depth::Full, _) => Tone::indexed(colour.full),
            (Depth::Basic, _) => Tone::indexed(colour.basic),
            (Depth::Mono, _) => Tone::default(),
        }
    }

    pub(crate) fn colour(self, colour: Colour) -> Color {
        self.tone(colour).into()
    }
}

/// A colour as a terminal is told it, in 25 bits. 0 is the terminal's own, and then come the 256
/// indexed ones. With the top bit set, the others are red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tone(u32);

impl Tone {
    pub(crate) const MASK: u64 = (1 << 25) - 1;
    const EXACT: u32 = 1 << 24;

    pub const fn indexed(index: u8) -> Tone {
        Tone(index as u32 + 1)
    }

    fn exactly([red, green, blue]: Rgb) -> Tone {
        Tone(u32::from_be_bytes([1, red, green, blue]))
    }

    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Tone {
        Tone(bits & Tone::MASK as u32)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0 as u64
    }

    #[inline(always)]
    pub fn is_exact(self) -> bool {
        self.0 & Tone::EXACT != 0
    }

    /// What it looks like in xterm, whose own colour is taken to be black.
    pub fn rgb(self) -> Rgb {
        let [_, exact @ ..] = self.0.to_be_bytes();
        if self.is_exact() { exact } else { xterm(self.0.saturating_sub(1) as u8) }
    }

    /// This tone, `percent` of the way to `other`, in true colour.
    pub(crate) fn mixed(self, other: Tone, percent: i32) -> Tone {
        Tone::exactly(mixed(self.rgb(), other.rgb(), percent))
    }
}

impl From<Tone> for Color {
    #[inline]
    fn from(tone: Tone) -> Color {
        match tone.0.to_be_bytes() {
            [0, 0, 0, 0] => Color::Reset,
            [0, ..] => Color::Indexed((tone.0 - 1) as u8),
            [_, red, green, blue] => Color::Rgb(red, green, blue),
        }
    }
}

/// A colour that has a name is the terminal's own.
impl From<Color> for Tone {
    #[inline(always)]
    fn from(color: Color) -> Tone {
        if let Color::Indexed(index) = color {
            Tone::indexed(index)
        } else if let Color::Rgb(red, green, blue) = color {
            Tone::exactly([red, green, blue])
        } else {
            Tone::default()
        }
    }
}

fn mixed(from: Rgb, to: Rgb, percent: i32) -> Rgb {
    std::array::from_fn(|part| {
        let (from, to) = (i32::from(from[part]), i32::from(to[part]));
        (from + (to - from) * percent / 100) as u8
    })
}

/// The WCAG contrast ratio of two colours, from 1 to 21.
pub(crate) fn contrast(one: Rgb, other: Rgb) -> f32 {
    let lightness = |rgb| {
        let [red, green, blue] = light(rgb);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let ratio = lightness(one) / lightness(other);
    ratio.max(1.0 / ratio)
}

/// The light that a colour gives off in each channel, from 0 to 1.
pub(crate) fn light(rgb: Rgb) -> [f32; 3] {
    static LIGHT: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|level| (level as f32 / 255.0).powf(2.2)));
    rgb.map(|level| LIGHT[usize::from(level)])
}

fn xterm(index: u8) -> Rgb {
    let bits = |on: u8| [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { on });
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index {
        4 => [0, 0, 238],
        7 => [229; 3],
        8 => [127; 3],
        12 => [92, 92, 255],
        0..8 => bits(205),
        9..16 => bits(255),
        16..232 => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        232.. => [8 + 10 * (index - 232); 3],
    }
}
