//! Each tile as the palette offers it: its place there, its picture and what it does.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use strum::IntoEnumIterator;

use crate::frame::Frame;
use crate::map::{Fight, Header, Map, Theme, Tile, TilePos};
use crate::view::poster::Poster;
use crate::view::{Depth, Scale};

/// What a first level is made of. The rest follow in their own order.
const FIRST: [Tile; 13] = [
    Tile::Sky,
    Tile::Earth,
    Tile::Crate,
    Tile::SkyIsland,
    Tile::Coin,
    Tile::Spikes,
    Tile::Walker,
    Tile::Spring,
    Tile::Checkpoint,
    Tile::Door,
    Tile::Start,
    Tile::Water,
    Tile::Sign,
];

const SCALE: Scale = Scale::Large;
pub const WIDTH: u16 = SCALE.columns() as u16;
pub const HEIGHT: u16 = SCALE.rows() as u16;

pub fn all() -> Vec<Tile> {
    FIRST.into_iter().chain(Tile::iter().filter(|tile| !FIRST.contains(tile))).collect()
}

pub fn place_of(tile: Tile) -> usize {
    all().iter().position(|&other| other == tile).unwrap_or(0)
}

pub fn name(tile: Tile) -> String {
    let name = match tile {
        Tile::Sky => "eraser",
        Tile::SkyIsland => "island",
        Tile::Checkpoint => "flag",
        Tile::LiftH => "side lift",
        Tile::LiftV => "up lift",
        _ => return tile.to_string().replace('_', " "),
    };
    name.to_owned()
}

/// With the tile's glyph and name before it, this fits in 80 columns.
pub fn explanation(tile: Tile) -> &'static str {
    match tile {
        Tile::Sky => "Draws sky. Space and the right mouse button erase too.",
        Tile::Earth => "Ground. Only its top is solid, so build walls of crates.",
        Tile::Crate => "Solid on every side. Walls are made of these.",
        Tile::SkyIsland => "A ledge to jump up through, and to drop down through.",
        Tile::Start => "Where the player begins. Placing it moves it.",
        Tile::Door => "Touching it wins. With no door, the right edge wins.",
        Tile::Coin => "Collected on touch. A row of them shows the way.",
        Tile::Walker => "A baddy that patrols its floor, and can be stomped.",
        Tile::Follower => "A baddy that wakes and chases through the air.",
        Tile::Crusher => "Hangs in the air, and drops on a player beneath it.",
        Tile::Spikes => "Deadly to touch. Put them on the ground.",
        Tile::Spring => "Throws the player about 7 tiles up.",
        Tile::Checkpoint => "A checkpoint: the player comes back here after a death.",
        Tile::LiftH => "Draw a row of these: a lift goes to and fro along it.",
        Tile::LiftV => "Draw a column of these: a lift goes up and down it.",
        Tile::SlopeUp => "Ground that rises to the right.",
        Tile::SlopeDown => "Ground that falls to the right.",
        Tile::Key => "Opens one group of locks.",
        Tile::Lock => "Solid until touched with a key. Joined locks open together.",
        Tile::Switch => "Each touch swaps which of the two kinds of block is solid.",
        Tile::BlockOn => "Solid at first. A switch opens it.",
        Tile::BlockOff => "Open at first. A switch makes it solid.",
        Tile::Crumble => "Falls away soon after it is stood on, and comes back.",
        Tile::Ice => "Solid and slippery.",
        Tile::BeltLeft => "Solid, and carries the player to the left.",
        Tile::BeltRight => "Solid, and carries the player to the right.",
        Tile::Water => "The player sinks slowly, and swims up with jump.",
        Tile::Turret => "Solid, and fires toward the start's side.",
        Tile::Urchin => "Patrols as a walker does, but cannot be stomped.",
        Tile::Flyer => "Bobs in the air, and comes back after a stomp.",
        Tile::Boots => "Give the dash for the rest of the level.",
        Tile::Shield => "Takes one hit for the player.",
        Tile::Gem => "A secret to find.",
        Tile::Sign => "Shows your words to a player who is near.",
        Tile::Veil => "Looks like a crate but is sky. It hides a secret.",
        Tile::Boss => "Doors stay shut until it is beaten. Choose which under Setup.",
    }
}

/// The game's own picture of every tile, in one theme.
pub struct TilePictures {
    made_for: (Theme, Depth),
    pictures: Vec<Buffer>,
}

impl TilePictures {
    pub fn new(theme: Theme, depth: Depth) -> Self {
        let pictures = all().into_iter().map(|tile| picture(tile, theme, depth)).collect();
        TilePictures { made_for: (theme, depth), pictures }
    }

    pub fn follow(&mut self, theme: Theme, depth: Depth) {
        if self.made_for != (theme, depth) {
            *self = TilePictures::new(theme, depth);
        }
    }

    pub fn draw(&self, tile: Tile, corner: Position, frame: &mut Frame) {
        let picture = &self.pictures[place_of(tile)];
        let cells = frame.cells(Rect::from((corner, picture.area.as_size())));
        for at in picture.area.positions() {
            if let Some(cell) = cells.cell_mut((corner.x + at.x, corner.y + at.y)) {
                cell.clone_from(&picture[at]);
            }
        }
    }
}

/// Draws `tile` on a ledge, well above the scenery.
fn picture(tile: Tile, theme: Theme, depth: Depth) -> Buffer {
    const COLUMNS: usize = 5;
    const AT: TilePos = TilePos::new(2, 1);
    let mut tiles = vec![Tile::Sky; COLUMNS * 16];
    tiles[COLUMNS + 2] = tile;
    tiles[2 * COLUMNS..3 * COLUMNS].fill(Tile::SkyIsland);
    let header = Header { theme, fight: Some(Fight::Ram), ..Header::default() };
    let map = Map::sketch(header, COLUMNS, tiles, (tile == Tile::Start).then_some(AT));
    let mut square = Buffer::empty(Rect::new(0, 0, 2 * WIDTH, 2 * HEIGHT));
    Poster { scale: SCALE, ..Poster::plain(&map, depth) }.draw(AT.offset(0, -1), &mut square);
    // The telling part of these is above their tile.
    let (x, y) = match tile {
        Tile::Checkpoint => (2, HEIGHT - 1),
        Tile::Flyer | Tile::Boots | Tile::Shield | Tile::Boss => (0, HEIGHT - 1),
        _ => (0, HEIGHT),
    };
    let content = Rect::new(x, y, WIDTH, HEIGHT).positions().map(|at| square[at].clone());
    Buffer { area: Rect::new(0, 0, WIDTH, HEIGHT), content: content.collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_shows_the_part_of_a_thing_that_names_it() {
        for depth in [Depth::True, Depth::Full, Depth::Basic, Depth::Mono] {
            for (tile, part) in
                [(Tile::Checkpoint, "SAVE"), (Tile::Coin, "($)"), (Tile::Start, "(oo")]
            {
                let cells = picture(tile, Theme::default(), depth).content;
                let text: String = cells.iter().map(|cell| cell.symbol()).collect();
                assert!(text.contains(part), "{text:?} at {depth:?}");
            }
        }
    }
}
