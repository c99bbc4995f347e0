//! Moss and crystals underground.

use crate::view::art::{Footing, Layer, Material, Placement, Strip, ThemeArt};
use crate::view::paint::{Colour, Paint};

const MOSS: Paint = Paint::on(Colour(86, 0), Colour(29, 6));
const ROCK: Paint = Paint::on(Colour(245, 7), Colour(238, 0));
const STONE: Paint = Paint::on(Colour(17, 0), Colour(61, 5));
const LEDGE: Paint = Paint::on(Colour(54, 0), Colour(141, 13));

pub const CAVERN: ThemeArt = ThemeArt {
    sky: &[
        Colour(232, 0),
        Colour(233, 0),
        Colour(233, 0),
        Colour(17, 0),
        Colour(17, 0),
        Colour(18, 0),
    ],
    scenery: &[
        Layer {
            distance: 8,
            period: 110,
            footing: Footing::Air,
            paint: Paint::ink(Colour(30, 6)),
            shapes: &[Placement(12, 34, GLOW), Placement(58, 26, GLOW), Placement(88, 42, GLOW)],
        },
        Layer {
            distance: 4,
            period: 130,
            footing: Footing::Ceiling,
            paint: Paint::on(Colour(239, 8), Colour(235, 0)),
            shapes: &[Placement(4, 0, FANGS), Placement(54, 0, FANG), Placement(88, 0, FANGS)],
        },
        Layer {
            distance: 4,
            period: 150,
            footing: Footing::Horizon(84, &[Colour(233, 0), Colour(16, 0)]),
            paint: Paint::on(Colour(24, 4), Colour(233, 0)),
            shapes: &[Placement(26, 0, SPIRE), Placement(66, 0, CRYSTAL), Placement(118, 0, SPIRE)],
        },
    ],
    earth: Material {
        top: Strip::rough(r#"";""',""";"'"",";""'"";"#, b"()", MOSS),
        seam: Strip::rough("-- -.--  --.  ---  -.- --   .--- ", b"::", ROCK),
        body: Strip::rough("  .    <>     .   '     .      :    .   ,  ", b"::", ROCK),
        underside: Strip::rough("_v__.___V_.__v___", br"\/", ROCK),
    },
    crates: Material {
        top: Strip::new("--+", b"[]", LEDGE),
        seam: Strip::new("__|___", b"||", STONE),
        body: Strip::new("_____|", b"||", STONE),
        underside: Strip::new("_____|", b"||", STONE),
    },
    island: Material::island(Paint::on(Colour(23, 0), Colour(44, 14)), Colour(37, 6)),
    lone_crate: ["[<>]", "[__]"],
    growth: &[
        Strip::rough(
            r"   \|/                    |/                       ",
            b"  ",
            Paint::ink(Colour(171, 13)),
        ),
        Strip::rough(
            "             T.               ,       T                    ",
            b"  ",
            Paint::ink(Colour(43, 6)),
        ),
    ],
    marks: Paint::ink(Colour(245, 8)),
};

const GLOW: &[&str] = &[".       ", "       '"];

#[rustfmt::skip]
const FANGS: &[&str] = &[
    r"'.                         .'",
    r"  \          .-.          /  ",
    r"   \        /   \        /   ",
    r"    \      /     '.    .'    ",
    r"     \    /        '..'      ",
    r"      \  /                   ",
    r"       \/                    ",
];

#[rustfmt::skip]
const FANG: &[&str] = &[
    r"'.        .'",
    r"  \      /  ",
    r"   '.  .'   ",
    r"     \/     ",
];

#[rustfmt::skip]
const SPIRE: &[&str] = &[
    r"         /\         ",
    r"        |  |        ",
    r"        |  |        ",
    r"       /    \       ",
    r"      |      |      ",
    r"      |      |      ",
    r"     /        \     ",
    r"   .'          '.   ",
    r".-'              '-.",
];

#[rustfmt::skip]
const CRYSTAL: &[&str] = &[
    r"        /\        ",
    r"       /  \       ",
    r"  /\   |  |       ",
    r"  | \  |  |  /\   ",
    r"  |  \_|  |_/ |   ",
    r".-'           '--.",
];
