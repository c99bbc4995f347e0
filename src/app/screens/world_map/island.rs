//! The picture of each world, read from the files in `islands/`.
//!
//! A file has three parts, with an empty line between them:
//!
//! 1. `stops`, with the column and row of each level in turn; then a line for each paint: its
//!    letter, its ink, and `on` a paper unless the sky shows through. A colour is its number among
//!    256, a slash, and its number among 16.
//! 2. The glyphs, each row between two `|`.
//! 3. The letter of each glyph's paint, laid out in the same way. A space is sky.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::frame::{Colour, Paint};
use crate::view::Spot;

/// The columns and rows of every island.
pub const SIZE: Spot = Spot::new(66, 19);

const FILES: [(&str, &str); 6] = [
    ("1-meadow.txt", include_str!("islands/1-meadow.txt")),
    ("2-dunes.txt", include_str!("islands/2-dunes.txt")),
    ("3-cavern.txt", include_str!("islands/3-cavern.txt")),
    ("4-summit.txt", include_str!("islands/4-summit.txt")),
    ("5-reef.txt", include_str!("islands/5-reef.txt")),
    ("6-works.txt", include_str!("islands/6-works.txt")),
];

static ISLANDS: LazyLock<[Island; 6]> = LazyLock::new(|| {
    FILES.map(|(name, text)| read(text).unwrap_or_else(|line| panic!("{name}: wrong: {line}")))
});

pub struct Island {
    stops: Vec<Spot>,
    pub cells: Vec<(Spot, char, Paint)>,
}

impl Island {
    /// The island of `world`, counted from 1.
    pub fn of(world: u8) -> &'static Island {
        &ISLANDS[usize::from(world).clamp(1, ISLANDS.len()) - 1]
    }

    /// Where its level `level` is, counted from 1.
    pub fn stop(&self, level: u8) -> Spot {
        self.stops[usize::from(level).clamp(1, self.stops.len()) - 1]
    }
}

/// Fails with the line that is wrong.
fn read(text: &str) -> Result<Island, &str> {
    let mut lines = text.lines();
    let [head, glyphs, letters]: [Vec<&str>; 3] =
        std::array::from_fn(|_| lines.by_ref().take_while(|line| !line.is_empty()).collect());
    let (&stops, paints) = head.split_first().ok_or(text)?;
    let stop = |pair| two_numbers(pair, ',').map(|(x, y)| Spot::new(x.into(), y.into()));
    let stops = stops.split(' ').skip(1).map(stop).collect::<Option<_>>().ok_or(stops)?;
    let paints = paints.iter().map(|&line| paint(line).ok_or(line));
    let paints: HashMap<char, Paint> = paints.collect::<Result<_, _>>()?;

    let mut cells = Vec::new();
    for y in 0..SIZE.y {
        let [glyphs, letters] = [&glyphs, &letters].map(|rows| {
            let line = *rows.get(y as usize).ok_or("too few rows")?;
            let row = line.strip_prefix('|').and_then(|row| row.strip_suffix('|'));
            row.filter(|row| row.is_ascii() && row.len() == SIZE.x as usize).ok_or(line)
        });
        for ((glyph, letter), x) in glyphs?.chars().zip(letters?.chars()).zip(0..) {
            if letter != ' ' {
                cells.push((Spot::new(x, y), glyph, *paints.get(&letter).ok_or(letters?)?));
            }
        }
    }
    Ok(Island { stops, cells })
}

fn paint(line: &str) -> Option<(char, Paint)> {
    let colour = |pair| two_numbers(pair, '/').map(|(full, basic)| Colour::indexed(full, basic));
    match line.split(' ').collect::<Vec<_>>()[..] {
        [letter, ink] => Some((letter.parse().ok()?, Paint::ink(colour(ink)?))),
        [letter, ink, "on", paper] => {
            Some((letter.parse().ok()?, Paint::on(colour(ink)?, colour(paper)?)))
        }
        _ => None,
    }
}

fn two_numbers(pair: &str, between: char) -> Option<(u8, u8)> {
    let (first, second) = pair.split_once(between)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_island_reads_and_has_a_stop_for_each_level() {
        assert!(super::ISLANDS.iter().all(|island| island.stops.len() == 7));
    }
}
