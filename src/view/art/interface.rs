//! The colours and pictures of the status line, the menus and the collision overlay.

use crate::frame::{Colour, Paint, Weight};

const PANEL: Colour = Colour::indexed(234, 0);

pub const TEXT: Paint = Paint::on(Colour::indexed(253, 7), PANEL);
pub const QUIET: Paint = Paint::on(Colour::indexed(246, 7), PANEL);
pub const HEADING: Paint = Paint::on(Colour::indexed(231, 15), PANEL).weighted(Weight::Bold);
pub const FRAME: Paint = Paint::on(Colour::indexed(74, 6), PANEL);
pub const ACCENT: Paint = Paint::on(Colour::indexed(122, 14), PANEL).weighted(Weight::Bold);
pub const TROUBLE: Paint = Paint::on(Colour::indexed(210, 9), PANEL).weighted(Weight::Bold);
pub const SELECTED: Paint =
    Paint::on(Paint::BLACK, Colour::indexed(220, 11)).weighted(Weight::Block);
pub const GOLD: Paint = Paint::on(Colour::indexed(220, 11), PANEL).weighted(Weight::Bold);
pub const STAR: Paint = Paint::on(Colour::indexed(51, 14), PANEL).weighted(Weight::Bold);
pub const GEM: Paint = Paint::on(Colour::indexed(213, 13), PANEL).weighted(Weight::Bold);
pub const POWER: Paint = Paint::on(Colour::indexed(51, 14), PANEL).weighted(Weight::Bold);
pub const HEALTH: Paint =
    Paint::on(Colour::indexed(231, 15), Colour::indexed(160, 1)).weighted(Weight::Block);
pub const STORY: Paint = Paint::on(Colour::indexed(183, 13), PANEL);
pub const SILVER: Paint = Paint::on(Colour::indexed(189, 15), PANEL).weighted(Weight::Bold);
pub const BRONZE: Paint = Paint::on(Colour::indexed(173, 3), PANEL).weighted(Weight::Bold);

pub const RAY: Paint = Paint::ink(Colour::indexed(51, 14)).weighted(Weight::Bold);
pub const CORNER: Paint = Paint::on(Paint::BLACK, Colour::indexed(51, 14)).weighted(Weight::Block);
pub const TOUCHED_TILE: Colour = Colour::indexed(91, 5);
pub const ROUTE: Paint = Paint::on(Paint::BLACK, Colour::indexed(51, 14)).weighted(Weight::Block);
pub const OUT_OF_REACH: Paint = Paint::on(Colour::indexed(244, 8), Colour::indexed(235, 0));

/// `#` is the face of a letter; the rest is its shadow.
pub const LOGO: [&str; 6] = rows(include_str!("logo.txt"));
/// The face of the logo's letters, from the top down.
pub const LOGO_FACE: [Paint; 5] = [
    face(Colour::indexed(230, 15), Colour::indexed(229, 15)),
    face(Colour::indexed(228, 11), Colour::indexed(227, 11)),
    face(Colour::indexed(220, 11), Colour::indexed(221, 11)),
    face(Colour::indexed(214, 11), Colour::indexed(215, 11)),
    face(Colour::indexed(208, 3), Colour::indexed(209, 3)),
];
pub const LOGO_SHADOW: Paint =
    Paint::on(Colour::indexed(17, 0), Colour::indexed(18, 0)).weighted(Weight::Faint);

const fn face(paper: Colour, ink: Colour) -> Paint {
    Paint::on(ink, paper).weighted(Weight::Bold)
}

pub const MEDAL: [&str; 5] = rows(include_str!("medal.txt"));

pub const TROPHY: [&str; 7] = rows(include_str!("trophy.txt"));

/// The map behind the title. Its middle 20 columns are what an 80-column window shows.
pub const TITLE_SCENE: &str = include_str!("title.map");

/// The map of the ending, which holding right wins.
pub const ENDING_SCENE: &str = include_str!("ending.map");

/// The lines of `text`, which are all as long, without the `|` at each end.
const fn rows<const N: usize>(mut text: &str) -> [&str; N] {
    assert!(
        text.len().is_multiple_of(N),
        "a picture's rows must be as many as before, and all as long"
    );
    let (mut rows, mut y, length) = ([""; N], 0, text.len() / N);
    while y < N {
        let (line, rest) = text.split_at(length);
        let line = line.trim_ascii_end();
        rows[y] = line.split_at(line.len() - 1).0.split_at(1).1;
        (text, y) = (rest, y + 1);
    }
    rows
}
