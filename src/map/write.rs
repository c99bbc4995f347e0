//! A map as text again.

use std::fmt::{self, Write};
use std::time::Duration;

use super::{Edge, Header, Map, Medals, Theme, TilePos};

/// The map in its default glyphs. With no legend, the text reads back as the same map.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.header;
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
        ];
        let says = header.says.iter().map(|text| ("say", Some(text.clone())));
        for (key, value) in entries.into_iter().chain(says) {
            value.iter().try_for_each(|value| writeln!(f, "{key}: {value}"))?;
        }
        // Sky is written as dots, so that rows and columns of it count.
        for row in 0..self.height() {
            (0..self.width()).try_for_each(|column| {
                f.write_char(self.tile(TilePos::new(column, row)).glyph())
            })?;
            f.write_char('\n')?;
        }
        Ok(())
    }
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
