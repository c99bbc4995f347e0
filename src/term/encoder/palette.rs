//! Numbers of 9 bits for colours, so that a cell in true colour is as small as any other.

use ratatui::style::Color;
use rustc_hash::FxHashMap;

/// 0 is the terminal's own colour. Then come the 256 indexed ones, then those of a [`Palette`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shade(pub u32);

impl Shade {
    pub const BITS: u32 = 9;
    const FIRST_EXACT: u32 = 257;

    fn indexed(index: u8) -> Self {
        Shade(u32::from(index) + 1)
    }

    pub fn is_exact(self) -> bool {
        self.0 >= Shade::FIRST_EXACT
    }
}

/// The true colours that have been given a number.
#[derive(Default)]
pub(super) struct Palette {
    colours: Vec<Color>,
    shades: FxHashMap<[u8; 3], Shade>,
    /// The last two that were asked for, since neighbouring cells mostly share an ink and a paper.
    latest: [Option<([u8; 3], Shade)>; 2],
    overflowed: bool,
}

impl Palette {
    #[inline(always)]
    pub fn shade(&mut self, color: Color) -> Shade {
        match color {
            Color::Indexed(index) => Shade::indexed(index),
            Color::Rgb(r, g, b) => {
                let known = self.latest.iter().flatten().find(|(rgb, _)| *rgb == [r, g, b]);
                match known {
                    Some(&(_, shade)) => shade,
                    None => self.exact([r, g, b]),
                }
            }
            _ => Shade(0),
        }
    }

    /// With no number left, it gives the nearest of the 256.
    #[inline(never)]
    fn exact(&mut self, rgb: [u8; 3]) -> Shade {
        let next = Shade(Shade::FIRST_EXACT + self.colours.len() as u32);
        let shade = match self.shades.get(&rgb) {
            Some(&shade) => shade,
            None if next.0 < 1 << Shade::BITS => {
                self.colours.push(Color::Rgb(rgb[0], rgb[1], rgb[2]));
                self.shades.insert(rgb, next);
                next
            }
            None => {
                self.overflowed = true;
                let [red, green, blue] = rgb.map(|level| level.saturating_sub(35) / 40);
                Shade::indexed(16 + 36 * red + 6 * green + blue)
            }
        };
        self.latest = [Some((rgb, shade)), self.latest[0]];
        shade
    }

    pub fn color(&self, shade: Shade) -> Color {
        match shade.0 {
            0 => Color::Reset,
            index @ ..Shade::FIRST_EXACT => Color::Indexed((index - 1) as u8),
            exact => self.colours[(exact - Shade::FIRST_EXACT) as usize],
        }
    }

    /// Whether a colour was turned away for want of a number.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }
}
