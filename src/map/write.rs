//! A map as text again.

use std::fmt;
use std::time::Duration;

use super::legend::{Glyphs, Legend, is_newer};
use super::parse::spells_words;
use super::{Edge, Header, Map, Medals, Theme, TilePos};

/// Stands for the first of two slopes that begin a row, which would make it a comment.
const OTHER_SLOPE: char = 'R';

/// The map in its default glyphs. With no legend, the text reads back as the same map.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.header;
        // Sky is written as dots, so that rows and columns of it count.
        let row = |row| {
            (0..self.width()).map(|column| self.tile(TilePos::new(column, row)).glyph()).collect()
        };
        let rows: Vec<String> = (0..self.height()).map(row).collect();
        let has_false_comment = rows.iter().any(|row| row.starts_with("//"));
        let entries = [
            ("name", header.name.clone()),
            ("author", header.author.clone()),
            ("hint", header.hint.clone()),
            ("theme", (header.theme != Theme::default()).then(|| header.theme.to_string())),
            ("goal", goal(header)),
            ("medals", header.medals.map(medals)),
            ("star", header.star.map(seconds)),
            ("fight", header.fight.map(|fight| fight.to_string())),
            ("pack", header.pack.clone()),
            ("width", needs_width(&rows).then(|| self.width().to_string())),
            ("slope_up", has_false_comment.then(|| OTHER_SLOPE.to_string())),
        ];
        let says = header.says.iter().map(|text| ("say", Some(text.clone())));
        for (key, value) in entries.into_iter().chain(says) {
            value.iter().try_for_each(|value| writeln!(f, "{key}: {value}"))?;
        }
        rows.iter().try_for_each(|row| match row.strip_prefix("//") {
            Some(rest) => writeln!(f, "{OTHER_SLOPE}/{rest}"),
            None => writeln!(f, "{row}"),
        })
    }
}

/// Whether, with no `width:`, `rows` would be refused as a title or as another game's glyphs.
fn needs_width(rows: &[String]) -> bool {
    let has = |is_wanted: fn(char) -> bool| rows.iter().any(|row| row.contains(is_wanted));
    let first = rows[0].split("//").next().unwrap_or_default();
    spells_words(first, &Glyphs::new(&Legend::default()))
        || !has(|glyph| matches!(glyph, '.' | '@')) && has(is_newer)
}

fn medals(Medals { gold, silver, bronze }: Medals) -> String {
    [gold, silver, bronze].map(seconds).join(" ")
}

fn seconds(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

fn goal(header: &Header) -> Option<String> {
    match header.needs_coins {
        true => Some("coins".to_owned()),
        false => (header.goal != Edge::default()).then(|| header.goal.to_string()),
    }
}
