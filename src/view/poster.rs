//! A picture of a whole map, a part at a time, for printing.

use ratatui::buffer::Buffer;

use super::art::Art;
use super::art::interface::{LOGO, LOGO_FACE, LOGO_SHADOW, OUT_OF_REACH, ROUTE};
use super::canvas::Canvas;
use super::look::Look;
use super::scale::{Scale, Spot};
use super::scenery::Backdrop;
use super::viewport::{Decor, Viewport};
use super::{hero, level};
use crate::frame::{Depth, Frame};
use crate::map::{Map, Tile, TilePos};
use crate::sim::{Buttons, Kind, Point, Rect, State, Ticks, Touch, step};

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

    /// Fills `buffer` with the part of the map from the tile `corner` on.
    pub fn draw(&self, corner: TilePos, buffer: &mut Buffer) {
        let origin = self.scale.of_tile(corner);
        // Every part of one picture must have the same scenery, however tall the part is.
        let mut frame = Frame::default();
        frame.resize(buffer.area.as_size());
        self.paint(origin, &mut frame, Backdrop::new(0, origin.x));
        frame.copy_to(buffer, buffer.area.as_position());
    }

    /// Fills `frame` with the middle of the map's bottom, in big tiles if it has room, and the
    /// logo from row `logo` down.
    pub fn draw_as_backdrop(mut self, logo: Option<u16>, frame: &mut Frame) {
        let window = Spot::new(frame.area.width.into(), frame.area.height.into());
        if Look::default().scale(frame.area.as_size()) == Scale::Huge {
            self.scale = Scale::Huge;
        }
        let spare = self.scale.of_tile(TilePos::new(self.map.width(), self.map.height())) - window;
        let mut canvas =
            self.paint(Spot::new(spare.x / 2, spare.y), frame, Backdrop::new(window.y, 0));
        if let Some(top) = logo {
            let corner = Spot::new((window.x - LOGO[0].len() as i32) / 2, top.into());
            draw_logo(&mut canvas, corner, self.depth);
        }
    }

    fn paint<'f>(&self, origin: Spot, frame: &'f mut Frame, backdrop: Backdrop) -> Canvas<'f> {
        let mut viewport = Viewport {
            canvas: Canvas::new(frame, 0..frame.area.height, self.depth),
            art: Art::of(self.map.header().theme),
            scale: self.scale,
            origin,
            decor: if self.depth == Depth::Mono { Decor::None } else { Decor::Full },
            idle_time: Ticks::ZERO,
        };
        let (state, mut memory) = (State::new(self.map), level::Memory::default());
        level::draw(&mut viewport, self.map, &state, &mut memory, backdrop);

        let area = viewport.visible().tiles();
        for row in area.first.row..=area.last.row {
            for column in area.first.column..=area.last.column {
                self.shade(&mut viewport, TilePos::new(column, row));
            }
        }
        // The route goes behind the coins, flags and other things that it passes.
        let is_clear = |point: &&Point| self.map.tile(point.tile()).spawn().is_none();
        for &point in self.route.within(viewport.visible()).iter().filter(is_clear) {
            viewport.put(self.scale.of_point(point), b'*', ROUTE);
        }
        hero::draw(&mut viewport, &state, &memory.effects, Look::default(), state.player.feet);
        if let Some(at) = self.furthest {
            viewport.text(
                self.scale.of_tile(at),
                &"????????"[..self.scale.columns() as usize],
                ROUTE,
            );
        }
        viewport.canvas
    }

    /// Crosses out a floor that is out of reach, and a door or a thing to take that is.
    fn shade(&self, viewport: &mut Viewport, at: TilePos) {
        let foot = self.scale.of_tile(at).offset(0, self.scale.rows() - 1);
        let tile = self.map.tile(at);
        let marks = if tile == Tile::Sky && self.map.tile(at.offset(0, 1)).is_floor() {
            &"x x x x "[..self.scale.columns() as usize]
        } else if tile.spawn().is_some_and(|spawn| is_sought(Kind::of(spawn))) {
            "x"
        } else {
            return;
        };
        if (self.is_out_of_reach)(at) {
            viewport.text(foot, marks, OUT_OF_REACH);
        }
    }
}

fn is_sought(kind: Kind) -> bool {
    matches!(
        kind.description().touch,
        Touch::Wins | Touch::Gives(_) | Touch::SwapsBlocks | Touch::MarksCheckpoint
    )
}

fn draw_logo(canvas: &mut Canvas, corner: Spot, depth: Depth) {
    for (row, y) in LOGO.iter().zip(0..) {
        canvas.erase(corner.y + y, corner.x - 2..corner.x + row.len() as i32 + 2);
        for (glyph, x) in row.bytes().zip(0..) {
            match glyph {
                b'#' => canvas.put(corner.offset(x, y), glyph, LOGO_FACE[y as usize]),
                b' ' => {}
                _ if depth != Depth::Mono => canvas.put(corner.offset(x, y), glyph, LOGO_SHADOW),
                _ => {}
            }
        }
    }
}
