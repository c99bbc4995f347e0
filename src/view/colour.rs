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
        match (depth, self.exact) {
            (Depth::True, Some(exact)) => exact,
            (Depth::True | Depth::Full, _) => xterm(self.full),
            (Depth::Basic | Depth::Mono, _) => xterm(self.basic),
        }
    }

    /// This colour, `percent` of the way to `other`. Short of true colour, it is the nearer one.
    pub fn mixed(self, other: Colour, percent: i32) -> Colour {
        let (from, to) = (self.rgb(Depth::True), other.rgb(Depth::True));
        let mix = |part: usize| {
            let (from, to) = (i32::from(from[part]), i32::from(to[part]));
            (from + (to - from) * percent / 100) as u8
        };
        Colour { exact: Some([0, 1, 2].map(mix)), ..if percent < 50 { self } else { other } }
    }
}

impl Depth {
    #[inline]
    pub(crate) fn colour(self, colour: Colour) -> Color {
        match (self, colour.exact) {
            (Depth::True, Some([red, green, blue])) => Color::Rgb(red, green, blue),
            (Depth::True | Depth::Full, _) => Color::Indexed(colour.full),
            (Depth::Basic, _) => Color::Indexed(colour.basic),
            (Depth::Mono, _) => Color::Reset,
        }
    }
}

/// The WCAG contrast ratio of two colours, from 1 to 21.
pub(super) fn contrast(one: Rgb, other: Rgb) -> f32 {
    let lightness = |rgb| {
        let [red, green, blue] = light(rgb);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let ratio = lightness(one) / lightness(other);
    ratio.max(1.0 / ratio)
}

/// The light that a colour gives off in each channel, from 0 to 1.
pub(super) fn light(rgb: Rgb) -> [f32; 3] {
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
