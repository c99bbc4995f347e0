//! The player and the things. They are the same in every theme: the player is the one white
//! block, and whatever is red kills.

use super::{Animation, Sprite};
use crate::view::paint::{Colour, Paint, Weight};

const WHITE: Colour = Colour(231, 15);
const GOLD: Colour = Colour(226, 11);
const STEEL: Colour = Colour(248, 8);
const MINT: Colour = Colour(122, 14);

const fn block(ink: Colour, paper: Colour) -> Paint {
    Paint::on(ink, paper).weighted(Weight::Block)
}

const fn bright(ink: Colour) -> Paint {
    Paint::ink(ink).weighted(Weight::Bold)
}

pub const HEAD: Paint = block(Paint::BLACK, WHITE);
pub const LIMBS: Paint = bright(WHITE);
pub const DANGER: Paint = block(WHITE, Colour(160, 1));
pub const ALARM: Paint = block(Paint::BLACK, Colour(208, 9));
pub const COIN_INK: Paint = bright(GOLD);
pub const GHOST: Paint = Paint::ink(Colour(159, 14)).weighted(Weight::Faint);
const DOORWAY: Paint = block(Colour(52, 0), Colour(220, 11));
const COIL: Paint = block(Paint::BLACK, Colour(49, 10));
const DECK: Paint = block(Paint::BLACK, STEEL);

const fn two_tone(large: [&'static str; 2], small: &'static str, paints: [Paint; 2]) -> Sprite {
    let main = if large[0].is_empty() { paints[1] } else { paints[0] };
    Sprite { large: [(large[0], paints[0]), (large[1], paints[1])], small: (small, main) }
}

const fn sprite(large: [&'static str; 2], small: &'static str, paint: Paint) -> Sprite {
    two_tone(large, small, [paint, paint])
}

const fn player(large: [&'static str; 2], small: &'static str) -> Sprite {
    two_tone(large, small, [HEAD, LIMBS])
}

const fn baddy(large: [&'static str; 2], small: &'static str) -> Sprite {
    two_tone(large, small, [DANGER, LIMBS])
}

pub const STAND: Sprite = player(["(oo", r"/ \"], "oo");
pub const BLINK: Sprite = player(["(--", r"/ \"], "oo");
/// Shown by the distance covered, so that the feet keep pace with the ground.
pub const RUN: [Sprite; 4] = [
    player(["(oo", "/ >"], "o>"),
    player(["(oo", " |>"], "o>"),
    player(["(oo", r"< \"], "o>"),
    player(["(oo", r"<| "], "o>"),
];
pub const RISE: Sprite = player(["(^^", "/ /"], "^^");
pub const FLOAT: Sprite = player(["(oo", "< >"], "^^");
pub const FALL: Sprite = player(["(OO", r"\ /"], "OO");
pub const WALL_SLIDE: Sprite = player(["oo]", " <]"], "o]");
pub const DIE: Animation = Animation {
    ticks_per_frame: 6,
    frames: &[player(["x_x", r"/ \"], "xx"), player(["X_X", r"- -"], "XX")],
};
pub const WIN: Animation = Animation {
    ticks_per_frame: 10,
    frames: &[player(["^o^", r"/ \"], "^^"), player(["^_^", r"< >"], "^o")],
};

pub const WALKER: Animation = Animation {
    ticks_per_frame: 15,
    frames: &[baddy(["{>>", r"/\/"], ">>"), baddy(["{>>", r"\/\"], ">>")],
};

pub const FOLLOWER_ASLEEP: Sprite = sprite(["-.-", "vvv"], "--", DANGER);
pub const FOLLOWER_WAKING: Sprite = sprite(["O.O", "vvv"], "!!", ALARM);
pub const FOLLOWER: Animation = Animation {
    ticks_per_frame: 12,
    frames: &[sprite([">.<", "VvV"], "><", DANGER), sprite([">o<", "vVv"], "><", DANGER)],
};

pub const CRUSHER: Sprite = sprite(["[--]", "VVVV"], "VV", DANGER);
pub const CRUSHER_WARNING: Sprite = sprite(["[OO]", "VVVV"], "!!", ALARM);
pub const CRUSHER_DROPPING: Sprite = sprite(["[><]", "VVVV"], "VV", DANGER);
pub const CRUSHER_SPENT: Sprite = sprite(["[@@]", "VVVV"], "VV", DANGER);
/// Marks the way down, since the crusher itself may be above the window.
pub const CRUSHER_PATH: Sprite = sprite(["!  !", ""], "!!", LIMBS);

pub const SPIKES: Sprite = sprite(["", r"/\/\"], "^^", DANGER);

const COIN_AT_REST: Sprite = sprite(["($)", ""], "$", COIN_INK);
/// Mostly at rest: a room of coins that never stopped turning would be costly on a slow link.
pub const COIN: Animation = Animation {
    ticks_per_frame: 6,
    frames: &{
        let mut frames = [COIN_AT_REST; 20];
        frames[17] = sprite([")$(", ""], "S", COIN_INK);
        frames[18] = sprite([" | ", ""], "|", COIN_INK);
        frames[19] = frames[17];
        frames
    },
};

pub const DOOR: Sprite = sprite([r"/''\", "| .|"], "[]", DOORWAY);
pub const DOOR_SIGN: Sprite = sprite(["", "EXIT"], "", COIN_INK);
/// The edge to reach on a map with no door, chequered by turns.
pub const FINISH_LINE: [(u8, Paint); 2] = [(b'#', DOORWAY), (b' ', Paint::on(GOLD, Paint::BLACK))];

pub const SPRING: Sprite = two_tone(["", "[ZZ]"], "ZZ", [COIL, COIL]);
pub const SPRING_RELEASED: Sprite = two_tone(["[TT]", " zz "], "TT", [COIL, bright(MINT)]);

pub const FLAG: Sprite = two_tone(["|>>", "|__"], "|>", [DECK, LIMBS]);
pub const FLAG_RAISED: Animation = Animation {
    ticks_per_frame: 20,
    frames: &[
        two_tone(["|->", "|__"], "|>", [COIL, LIMBS]),
        two_tone(["|~>", "|__"], "|>", [COIL, LIMBS]),
    ],
};

/// A lift hangs from its top, so its picture stands a whole tile lower than that.
pub const LIFT: Sprite = two_tone(["[o----o]", r" '-..-' "], "o--o", [DECK, Paint::ink(STEEL)]);
