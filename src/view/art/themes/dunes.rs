//! Sand and mesas at sunset.

use crate::view::art::{Footing, Layer, Material, Placement, Strip, ThemeArt};
use crate::view::paint::{Colour, Paint};

const SAND: Paint = Paint::on(Colour(172, 0), Colour(222, 11));
const CLAY: Paint = Paint::on(Colour(216, 3), Colour(95, 0));
const BRICK: Paint = Paint::on(Colour(23, 0), Colour(37, 6));
const COPING: Paint = Paint::on(Colour(30, 0), Colour(80, 14));

pub const DUNES: ThemeArt = ThemeArt {
    sky: &[
        Colour(17, 0),
        Colour(17, 0),
        Colour(54, 0),
        Colour(55, 0),
        Colour(91, 0),
        Colour(97, 0),
        Colour(132, 0),
        Colour(132, 0),
        Colour(132, 0),
    ],
    scenery: &[
        Layer {
            distance: 64,
            period: 260,
            footing: Footing::Air,
            paint: Paint::on(Colour(216, 3), Colour(173, 0)),
            shapes: &[Placement(52, 52, SUN)],
        },
        Layer {
            distance: 8,
            period: 140,
            footing: Footing::Air,
            paint: Paint::ink(Colour(140, 5)),
            shapes: &[Placement(8, 15, STREAK), Placement(44, 4, STARS), Placement(90, 22, STREAK)],
        },
        Layer {
            distance: 4,
            period: 190,
            footing: Footing::Horizon(76, &[Colour(53, 0), Colour(53, 0), Colour(234, 0)]),
            paint: Paint::on(Colour(96, 5), Colour(53, 0)),
            shapes: &[
                Placement(4, 0, MESA),
                Placement(74, 0, BUTTE),
                Placement(112, 0, PYRAMID),
                Placement(160, 0, BUTTE),
            ],
        },
    ],
    earth: Material {
        top: Strip::rough("~~-~~~.~~-~-~~~~.~~-~~~-~", b"()", SAND),
        seam: Strip::rough("--~-  ---~--   -~---  --   ---~- ", b"::", CLAY),
        body: Strip::rough("   .     .  '     :      .   .     '     ", b"::", CLAY),
        underside: Strip::rough("__.___.__,____._", br"\/", CLAY),
    },
    crates: Material {
        top: Strip::new("-+--", b"[]", COPING),
        seam: Strip::new("_|______", b"||", BRICK),
        body: Strip::new("_____|__", b"||", BRICK),
        underside: Strip::new("_____|__", b"||", BRICK),
    },
    island: Material::island(Paint::on(Colour(94, 0), Colour(215, 3)), Colour(223, 3)),
    lone_crate: [r"|/\|", r"|\/|"],
    growth: &[Strip::rough(
        r"      \|/                  '|,               .:.        \/     ",
        b"  ",
        Paint::ink(Colour(114, 10)),
    )],
    marks: Paint::ink(Colour(218, 13)),
};

#[rustfmt::skip]
const SUN: &[&str] = &[
    r"     _%%%%%%%%_     ",
    r"  .%%%%%%%%%%%%%%.  ",
    r" %%%%%%%%%%%%%%%%%% ",
    r"%%%%%%%%%%%%%%%%%%%%",
    r"%%%%%%%%%%%%%%%%%%%%",
    r" %%%%%%%%%%%%%%%%%% ",
    r"  '%%%%%%%%%%%%%%'  ",
    r"     '%%%%%%%%'     ",
];

const STREAK: &[&str] = &["     ________      ", "____      _________"];

const STARS: &[&str] = &[".              ", "              +"];

#[rustfmt::skip]
const MESA: &[&str] = &[
    r"         .----------------.               ",
    r"         |                |               ",
    r"         |                '-----.         ",
    r"        /                       |         ",
    r"       /                         \        ",
    r"    .-'                           '-.     ",
    r".--'                                 '---.",
];

#[rustfmt::skip]
const BUTTE: &[&str] = &[
    r"     .----.     ",
    r"     |    |     ",
    r"    /      \    ",
    r".--'        '--.",
];

#[rustfmt::skip]
const PYRAMID: &[&str] = &[
    r"          .''.          ",
    r"        .'    '.        ",
    r"      .'        '.      ",
    r"    .'            '.    ",
    r"  .'                '.  ",
    r".'                    '.",
];
