//! What people call the tiles.

use super::tile::Tile;

/// Other games' words for each.
const OTHER_NAMES: [(Tile, &str); 13] = [
    (Tile::Sky, "air empty blank nothing background space"),
    (Tile::Earth, "ground floor grass dirt"),
    (Tile::Crate, "wall solid block brick box stone collision"),
    (Tile::SkyIsland, "platform island cloud"),
    (Tile::Start, "player spawn hero player_start playerstart"),
    (Tile::Door, "exit end finish"),
    (Tile::Coin, "gold collectible pickup money"),
    (Tile::Walker, "enemy enemies baddy monster goomba"),
    (Tile::Spikes, "spike lava hazard trap"),
    (Tile::Spring, "trampoline bouncer"),
    (Tile::Checkpoint, "flag savepoint"),
    (Tile::Turret, "cannon"),
    (Tile::Gem, "diamond secret"),
];

impl Tile {
    /// The tile of this name, in either case and with a space or a hyphen for `_`.
    pub(super) fn named(name: &str) -> Option<Tile> {
        name.replace([' ', '-'], "_").parse().ok()
    }

    /// The tile that someone who wrote `word`, which is not a tile's name, most likely meant.
    pub(super) fn meant_by(word: &str) -> Option<Tile> {
        let word = word.replace([' ', '-'], "_").to_lowercase();
        let is_word = |name: &str| name == word || word.strip_suffix('s') == Some(name);
        OTHER_NAMES.iter().find(|(_, names)| names.split(' ').any(is_word)).map(|&(tile, _)| tile)
    }

    /// The tile that other games' maps most often mean by `glyph`, which is not one of ours.
    pub(super) fn usually_meant_by(glyph: char) -> Tile {
        match glyph.to_ascii_uppercase() {
            'P' => Tile::Start,
            'E' => Tile::Walker,
            '$' => Tile::Coin,
            _ => Tile::Crate,
        }
    }
}
