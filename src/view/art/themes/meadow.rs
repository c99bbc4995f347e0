//! Grass and hills under a blue sky.

use crate::view::art::{Footing, Layer, Material, Placement, Strip, ThemeArt};
use crate::view::paint::{Colour, Paint};

const GRASS: Paint = Paint::on(Colour(154, 0), Colour(34, 2));
const SOIL: Paint = Paint::on(Colour(179, 3), Colour(94, 0));
const PLANK: Paint = Paint::on(Colour(94, 0), Colour(179, 3));
const LID: Paint = Paint::on(Colour(130, 0), Colour(222, 11));

pub const MEADOW: ThemeArt = ThemeArt {
    sky: &[
        Colour(25, 4),
        Colour(26, 4),
        Colour(26, 4),
        Colour(32, 4),
        Colour(33, 4),
        Colour(33, 4),
    ],
    scenery: &[
        Layer {
            distance: 8,
            period: 150,
            footing: Footing::Air,
            paint: Paint::ink(Colour(153, 12)),
            shapes: &[
                Placement(6, 8, CLOUD),
                Placement(52, 20, WISP),
                Placement(63, 5, BIRDS),
                Placement(92, 12, CLOUD),
                Placement(128, 26, WISP),
            ],
        },
        Layer {
            distance: 4,
            period: 140,
            footing: Footing::Horizon(76, &[Colour(30, 4), Colour(29, 4), Colour(23, 4)]),
            paint: Paint::on(Colour(37, 12), Colour(30, 4)),
            shapes: &[Placement(0, 0, HILL), Placement(51, 0, KNOLL), Placement(84, 0, HILL)],
        },
    ],
    earth: Material {
        top: Strip::rough(r#"""'"^""'""""'^"'"""^"'"""'""^""#, b"()", GRASS),
        seam: Strip::rough("-~  --~-   ~--  -~-~   -- ~-   --~  -", b"::", SOIL),
        body: Strip::rough("  .    ,   '     .  :     .   ,    .     ", b"::", SOIL),
        underside: Strip::rough("_.__,___._.____,__._", br"\/", SOIL),
    },
    crates: Material {
        top: Strip::new("---+", b"[]", LID),
        seam: Strip::new("___|____", b"||", PLANK),
        body: Strip::new("_______|", b"||", PLANK),
        underside: Strip::new("_______|", b"||", PLANK),
    },
    island: Material::island(Paint::on(Colour(22, 0), Colour(120, 10)), Colour(157, 10)),
    lone_crate: [r"|\/|", r"|/\|"],
    growth: &[
        Strip::rough(
            r"  ,      \|/        ,,         v      ,    \/        ",
            b"  ",
            Paint::ink(Colour(82, 10)),
        ),
        Strip::rough(
            "     *                  *                      *                   ",
            b"  ",
            Paint::ink(Colour(219, 13)),
        ),
    ],
    marks: Paint::ink(Colour(153, 14)),
};

#[rustfmt::skip]
const CLOUD: &[&str] = &[
    r"      .--.       ",
    r"  .-(      ).-.  ",
    r" (___.___.)____) ",
];

#[rustfmt::skip]
const WISP: &[&str] = &[
    r"   .-.    ",
    r" (___)__) ",
];

const BIRDS: &[&str] = &["v     ", "    v "];

#[rustfmt::skip]
const HILL: &[&str] = &[
    r"                      .--------.                        ",
    r"                 .---'          '---.                   ",
    r"             .--'                    '--.               ",
    r"         .--'                            '---.          ",
    r"     .--'                                     '---.     ",
    r".---'                                              '---.",
];

#[rustfmt::skip]
const KNOLL: &[&str] = &[
    r"              .-------.               ",
    r"       .-----'         '----.         ",
    r".-----'                      '-------.",
];
