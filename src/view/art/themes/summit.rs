//! Snow and peaks under the stars.

use crate::view::art::{Footing, Layer, Material, Placement, Strip, ThemeArt};
use crate::view::paint::{Colour, Paint};

const SNOW: Paint = Paint::on(Colour(231, 15), Colour(153, 6));
const SLATE: Paint = Paint::on(Colour(146, 12), Colour(60, 0));
const ICE: Paint = Paint::on(Colour(123, 14), Colour(31, 4));
const RIME: Paint = Paint::on(Colour(25, 4), Colour(87, 14));

pub const SUMMIT: ThemeArt = ThemeArt {
    sky: &[
        Colour(17, 0),
        Colour(17, 0),
        Colour(18, 0),
        Colour(18, 0),
        Colour(19, 0),
        Colour(25, 0),
        Colour(25, 0),
    ],
    scenery: &[
        Layer {
            distance: 16,
            period: 97,
            footing: Footing::Air,
            paint: Paint::ink(Colour(146, 8)),
            shapes: &[
                Placement(2, 3, STARS),
                Placement(30, 20, STARS),
                Placement(44, 0, STARS),
                Placement(74, 27, STARS),
            ],
        },
        Layer {
            distance: 64,
            period: 260,
            footing: Footing::Heavens,
            paint: Paint::on(Colour(103, 7), Colour(103, 0)),
            shapes: &[Placement(64, 6, MOON)],
        },
        Layer {
            distance: 4,
            period: 160,
            footing: Footing::Horizon(80, &[Colour(235, 0), Colour(234, 0), Colour(233, 0)]),
            paint: Paint::on(Colour(110, 8), Colour(235, 0)),
            shapes: &[Placement(2, 0, PEAK), Placement(60, 0, RIDGE), Placement(106, 0, PEAK)],
        },
    ],
    earth: Material {
        top: Strip::rough("~*~~.~~~*~~~~.~*~~~~.~~", b"()", SNOW),
        seam: Strip::rough("--  -.-- -  ---   --.-  -   -- -  ", b"::", SLATE),
        body: Strip::rough("   .    /     .     '    /   .     :     ", b"::", SLATE),
        underside: Strip::rough("_v___V__v____.__", br"\/", SLATE),
    },
    crates: Material {
        top: Strip::new("---/", b"[]", RIME),
        seam: Strip::new("___|____", b"||", ICE),
        body: Strip::new("__/____|", b"||", ICE),
        underside: Strip::new("__/____|", b"||", ICE),
    },
    island: Material::island(Paint::on(Colour(55, 0), Colour(147, 13)), Colour(189, 13)),
    lone_crate: ["[/ ]", "[_/]"],
    growth: &[Strip::rough(
        r"     /|\               .         /|\/|\           .       ",
        b"  ",
        Paint::ink(Colour(72, 2)),
    )],
    marks: Paint::ink(Colour(146, 7)),
};

const STARS: &[&str] = &[".            ", "            *", "     .       "];

const MOON: &[&str] = &[" .%%%%'", "%%%%'  ", "%%%%.  ", " '%%%%."];

#[rustfmt::skip]
const PEAK: &[&str] = &[
    r"                  /\                     ",
    r"                 /  \                    ",
    r"               .'^v^ '.                  ",
    r"             .'        \                 ",
    r"            /           '.   /\          ",
    r"          .'              '-'  '.        ",
    r"        .'                       \       ",
    r"      .'                          '.     ",
    r"   .-'                              '-.  ",
    r".-'                                    '.",
];

#[rustfmt::skip]
const RIDGE: &[&str] = &[
    r"            /\            ",
    r"          .'^^'.          ",
    r"        .'      \         ",
    r"     .-'         '-.      ",
    r".---'               '----.",
];
