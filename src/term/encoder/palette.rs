//! Numbers of 9 bits for colours, so that a cell in true colour is as small as any other.

use ratatui::style::Color;
use rustc_hash::FxHashMap;

/// 0 is the terminal's own colour. Then come the 256 indexed ones, then those of a [`Palette`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shade(pub u32);

impl Shade {
    pub const BITS: u32 = 9;
    const FIRST_EXACT: u32 = 257;

    pub fn is_exact(self) -> bool {
        self.0 >= Shade::FIRST_EXACT
    }
}

/// The true colours that have been given a number.
#[derive(Default)]
pub(super) struct Palette {
    colours: Vec<Color>,
    shades: FxHashMap<[u8; 3], Shade>,
    /// Neighbouring cells mostly share their colours.
    last: Option<([u8; 3], Shade)>,
    overflowed: bool,
}

impl Palette {
    #[inline]
    pub fn shade(&mut self, color: Color) -> Shade {
        match (color, self.last) {
            (Color::Indexed(index), _) => Shade(u32::from(index) + 1),
            (Color::Rgb(r, g, b), Some((last, shade))) if last == [r, g, b] => shade,
            (Color::Rgb(r, g, b), _) => self.exact([r, g, b]),
            _ => Shade(0),
        }
    }

    /// With no number left, it gives the nearest of the 256.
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
                self.shade(Color::Indexed(16 + 36 * red + 6 * green + blue))
            }
        };
        self.last = Some((rgb, shade));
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
