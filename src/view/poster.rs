//! A picture of a whole map, a part at a time, for printing.

use ratatui::buffer::Buffer;

use super::art::interface::{LOGO, LOGO_FACE, LOGO_SHADOW, OUT_OF_REACH, ROUTE};
use super::canvas::Canvas;
use super::effects::Effects;
use super::paint::Depth;
use super::scale::{Scale, Spot};
use super::stage::{Decor, Stage};
use super::{Motion, actors, draw_world};
use crate::map::{Map, Tile, TilePos};
use crate::sim::{Buttons, Point, Rect, State, step};

/// A map at its start, with marks on it.
pub struct Poster<'a> {
    pub map: &'a Map,
    pub scale: Scale,
    pub depth: Depth,
    pub route: Route,
    /// Where a route that does not win gets furthest.
    pub furthest: Option<TilePos>,
    pub is_out_of_reach: &'a dyn Fn(TilePos) -> bool,
}

/// The places that the middle of the player passes through, from left to right.
#[derive(Default)]
pub struct Route(Vec<Point>);

impl Route {
    pub fn of(map: &Map, buttons: impl Iterator<Item = Buttons>) -> Self {
        let mut state = State::new(map);
        let place = |buttons| {
            step(map, &mut state, buttons);
            state.player.rect().centre()
        };
        // Every third tick makes a dotted line, which hides little of the map.
        let mut places: Vec<Point> = buttons
            .map(place)
            .enumerate()
            .filter(|(tick, _)| tick % 3 == 0)
            .map(|(_, place)| place)
            .collect();
        places.sort_by_key(|place| place.x);
        Route(places)
    }

    fn within(&self, area: Rect) -> &[Point] {
        let [first, end] =
            [area.left, area.right].map(|x| self.0.partition_point(|place| place.x < x));
        &self.0[first..end]
    }
}

impl<'a> Poster<'a> {
    /// The map with no marks.
    pub fn plain(map: &'a Map, depth: Depth) -> Self {
        Poster {
            map,
            scale: Scale::Large,
            depth,
            route: Route::default(),
            furthest: None,
            is_out_of_reach: &|_| false,
        }
    }

    /// Fills `frame` with the part of the map from the tile `corner` on.
    pub fn draw(&self, corner: TilePos, frame: &mut Buffer) {
        self.paint(self.scale.of_tile(corner), frame).copy_to(frame, frame.area, self.depth);
    }

    /// Fills `frame` with the middle of the map's bottom, and the logo from row `logo` down.
    pub fn draw_as_backdrop(&self, logo: Option<u16>, frame: &mut Buffer) {
        let window = Spot::new(frame.area.width.into(), frame.area.height.into());
        let spare = self.scale.of_tile(TilePos::new(self.map.width(), self.map.height())) - window;
        let mut canvas = self.paint(Spot::new(spare.x / 2, spare.y), frame);
        if let Some(top) = logo {
            let corner = Spot::new((window.x - LOGO[0].len() as i32) / 2, top.into());
            draw_logo(&mut canvas, corner, self.depth);
        }
        canvas.copy_to(frame, frame.area, self.depth);
    }

    fn paint(&self, origin: Spot, frame: &Buffer) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.resize(frame.area.as_size());
        let decor = if self.depth == Depth::Mono { Decor::None } else { Decor::Full };
        let mut stage = Stage { canvas: &mut canvas, scale: self.scale, origin, decor };
        let state = State::new(self.map);
        draw_world(&mut stage, self.map, &state, &Effects::default(), Motion::Full);

        let area = stage.visible().tiles();
        for row in area.first.row..=area.last.row {
            for column in area.first.column..=area.last.column {
                self.shade(&mut stage, TilePos::new(column, row));
            }
        }
        for &point in self.route.within(stage.visible()) {
            stage.put(self.scale.of_point(point), b'*', ROUTE);
        }
        actors::draw_player(&mut stage, &state, state.player.feet, Motion::Reduced);
        if let Some(at) = self.furthest {
            stage.text(self.scale.of_tile(at), &"????"[..self.scale.columns() as usize], ROUTE);
        }
        canvas
    }

    /// Hatches sky that is out of reach, and crosses out a coin or a door that is.
    fn shade(&self, stage: &mut Stage, at: TilePos) {
        let corner = self.scale.of_tile(at);
        let last = corner + Spot::new(self.scale.columns(), self.scale.rows()).offset(-1, -1);
        match self.map.tile(at) {
            Tile::Sky if (self.is_out_of_reach)(at) => {
                for y in corner.y..=last.y {
                    stage.text(
                        Spot::new(corner.x, y),
                        &"x x "[..self.scale.columns() as usize],
                        OUT_OF_REACH,
                    );
                }
            }
            Tile::Coin | Tile::Door if (self.is_out_of_reach)(at) => {
                stage.put(Spot::new(corner.x, last.y), b'x', OUT_OF_REACH)
            }
            _ => {}
        }
    }
}

fn draw_logo(canvas: &mut Canvas, corner: Spot, depth: Depth) {
    for (row, y) in LOGO.iter().zip(0..) {
        canvas.erase(corner.y + y, corner.x - 2..corner.x + row.len() as i32 + 2);
        for (glyph, x) in row.bytes().zip(0..) {
            match glyph {
                b'#' => canvas.put(corner.offset(x, y), glyph, LOGO_FACE[y as usize]),
                _ if depth != Depth::Mono => canvas.put(corner.offset(x, y), glyph, LOGO_SHADOW),
                _ => {}
            }
        }
    }
}
