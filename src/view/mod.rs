//! A game's state, drawn into a ratatui buffer.

use ratatui::buffer::Buffer;

use crate::map::{Map, TilePos};
use crate::sim::State;

/// Draws the moment `state` of `map` over the whole of `frame`, without colour.
pub fn draw_moment(map: &Map, state: &State, frame: &mut Buffer) {
    let player = state.player.tile();
    let area = frame.area;
    let origin = player.offset(-i32::from(area.width / 2), -i32::from(area.height / 2));
    for cell in area.positions() {
        let at: TilePos = origin.offset(cell.x.into(), cell.y.into());
        frame[cell].set_char(if at == player { '@' } else { map.tile(at).glyph() });
    }
}
