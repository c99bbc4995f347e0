//! The story, which is two lines a world. Each fits a window of 80 columns.

/// One world's part of the story.
pub struct Chapter {
    pub name: &'static str,
    /// Until its boss is beaten.
    pub arrival: &'static str,
    /// From then on.
    pub farewell: &'static str,
}

const CHAPTERS: [Chapter; 6] = [
    Chapter {
        name: "The Meadow",
        arrival: "The stars have gone out, and a humming wire runs through the grass. Follow it.",
        farewell: "Bramble was only cross: the hum kept him awake. He nods toward the dunes.",
    },
    Chapter {
        name: "The Dunes",
        arrival: "The wire runs on under the sand, where something big is chewing on it.",
        farewell: "Old Sandjaw spits out the wire, and leaves a tunnel leading down.",
    },
    Chapter {
        name: "The Cavern",
        arrival: "The crystals here glow with starlight. It is leaking from the wire.",
        farewell: "King Croak sulks, and lets slip that the wire climbs the mountain.",
    },
    Chapter {
        name: "The Summit",
        arrival: "Someone up here stays awake all night, and must have seen the stars go.",
        farewell: "Hoarfrost saw it all: they were reeled in, one by one, across the sea.",
    },
    Chapter {
        name: "The Reef",
        arrival: "The wire dives under the waves. Take a breath, and hop in.",
        farewell: "Captain Clack was paid in stars to keep the gate. He hands you the key.",
    },
    Chapter {
        name: "The Works",
        arrival: "Here the wire ends, in a machine that runs on stars and makes only noise.",
        farewell: "The Dynamo winds down, and up the chimney go the stars, every one.",
    },
];

/// The chapter of `world`, counted from 1.
pub fn chapter(world: u8) -> &'static Chapter {
    &CHAPTERS[usize::from(world).clamp(1, CHAPTERS.len()) - 1]
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_fits_the_usual_window() {
        for chapter in super::CHAPTERS {
            assert!(chapter.arrival.len().max(chapter.farewell.len()) <= 78, "{}", chapter.name);
        }
    }
}
