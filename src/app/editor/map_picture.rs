//! The map as the game draws it, with the editor's marks on top.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use super::camera::Camera;
use super::dots::Dots;
use super::studio::Studio;
use crate::frame::{Frame, Paint};
use crate::map::{Document, Map, Tile, TileArea, TilePos};
use crate::view::art::interface::{ACCENT, GOLD, OUT_OF_REACH, ROUTE, SELECTED, TROUBLE};
use crate::view::poster::Poster;
use crate::view::{Depth, Spot};

/// The map to draw, which is made again only when the document changes.
#[derive(Default)]
pub struct MapPicture(Option<(Document, Option<TilePos>, Map)>);

/// Draws marks at places of the document.
struct Marker<'a> {
    camera: &'a Camera,
    document: &'a Document,
    depth: Depth,
    frame: &'a mut Buffer,
}

impl MapPicture {
    pub fn draw(&mut self, studio: &Studio, depth: Depth, frame: &mut Frame) {
        let Studio { bench, camera, checker, .. } = studio;
        let (document, cursor) = (bench.shown(), bench.cursor());
        let start = checker.last.as_ref().and_then(|finding| finding.start);
        self.0.take_if(|(drawn, from, _)| (&*drawn, *from) != (document, start));
        let (.., map) =
            self.0.get_or_insert_with(|| (document.clone(), start, document.sketch(start)));

        let mut field = Buffer::empty(camera.field);
        let poster = Poster { scale: camera.scale, ..Poster::plain(map, depth) };
        poster.draw(document.to_grid(camera.corner), &mut field);
        let mut marker = Marker { camera, document, depth, frame: &mut field };
        marker.blank_outside();
        let route = checker.last.as_ref().and_then(|finding| finding.route.as_ref());
        route.filter(|_| studio.shows_route).inspect(|route| marker.dots(route, '*', ACCENT));
        studio.trail.iter().for_each(|trail| marker.dots(trail, '+', GOLD));
        if studio.shows_arc {
            let mut upward = (0..).map(|up| cursor.offset(0, -up));
            let from = upward.find(|&at| !document.tile(at).is_floor()).unwrap_or(cursor);
            marker.dots(
                &Dots::of_jumps(map, document.area().first, document.to_grid(from)),
                'o',
                ROUTE,
            );
        }
        bench.selection().inspect(|&area| marker.outline(area));
        let problems = checker.current().into_iter().flat_map(|finding| &finding.problems);
        problems.filter_map(|problem| problem.at).for_each(|at| marker.alarm(at));
        marker.cursor(cursor);
        frame.cells(field.area).merge(&field);
    }
}

impl Marker<'_> {
    /// Beyond the map there is a dot for each tile, and nothing else.
    fn blank_outside(&mut self) {
        let (inside, scale) = (self.camera.screen_area(self.document.area()), self.camera.scale);
        let field = self.camera.field;
        for at in field.positions().filter(|&at| !inside.contains(at)) {
            let within = (
                i32::from(at.x - field.x) % scale.columns(),
                i32::from(at.y - field.y) % scale.rows(),
            );
            let glyph = if within == (1, 0) { '.' } else { ' ' };
            self.frame[at].set_char(glyph).set_style(OUT_OF_REACH.style(self.depth));
        }
    }

    /// The dots go only over sky, and on the sky's own colour unless `paint` is a block.
    fn dots(&mut self, dots: &Dots, glyph: char, paint: Paint) {
        let (scale, style) = (self.camera.scale, paint.style(self.depth));
        for &dot in &dots.points {
            let spot = scale.of_tile(dots.corner) + scale.of_point(dot);
            let at = self.camera.on_screen(spot);
            if let Some(at) =
                at.filter(|&at| self.document.tile(self.camera.tile_at(at)) == Tile::Sky)
            {
                let paper: Color =
                    if paint == ROUTE { style.bg.unwrap_or_default() } else { self.frame[at].bg };
                self.frame[at].set_char(glyph).set_style(style.bg(paper));
            }
        }
        // A fall ends under the map, where it may be out of view.
        let bottom = scale.of_tile(self.document.area().last.offset(0, 1)).y - 1;
        for &death in &dots.deaths {
            let spot = scale.of_tile(dots.corner) + scale.of_point(death);
            let Some(at) = self.camera.on_screen(Spot::new(spot.x, spot.y.min(bottom))) else {
                continue;
            };
            let style = TROUBLE.style(self.depth).add_modifier(Modifier::REVERSED);
            self.frame.set_string(
                at.x.saturating_sub(2).max(self.camera.field.x),
                at.y,
                "died",
                style,
            );
        }
    }

    fn outline(&mut self, area: TileArea) {
        let (first, last) = self.corners(area);
        let (origin, field) = (self.camera.origin(), self.camera.field);
        for x in first.x.max(origin.x)..=last.x.min(origin.x + i32::from(field.width)) {
            self.put(Spot::new(x, first.y - 1), '-', ROUTE);
            self.put(Spot::new(x, last.y + 1), '-', ROUTE);
        }
        for y in (first.y - 1).max(origin.y)..=(last.y + 1).min(origin.y + i32::from(field.height))
        {
            let glyph = if (first.y..=last.y).contains(&y) { '|' } else { '+' };
            self.put(Spot::new(first.x - 1, y), glyph, ROUTE);
            self.put(Spot::new(last.x + 1, y), glyph, ROUTE);
        }
    }

    fn alarm(&mut self, at: TilePos) {
        let style = TROUBLE.style(self.depth).add_modifier(Modifier::REVERSED);
        if let Some(at) = self.camera.on_screen(self.camera.scale.of_tile(at)) {
            self.frame[at].set_char('!').set_style(style);
        }
    }

    /// Brackets on each side of the tile, which stays in view.
    fn cursor(&mut self, at: TilePos) {
        let (first, last) = self.corners(TileArea::single(at));
        for y in first.y..=last.y {
            self.put(Spot::new(first.x - 1, y), '[', SELECTED);
            self.put(Spot::new(last.x + 1, y), ']', SELECTED);
        }
    }

    fn corners(&self, area: TileArea) -> (Spot, Spot) {
        let scale = self.camera.scale;
        (scale.of_tile(area.first), scale.of_tile(area.last.offset(1, 1)).offset(-1, -1))
    }

    fn put(&mut self, spot: Spot, glyph: char, paint: Paint) {
        if let Some(at) = self.camera.on_screen(spot) {
            self.frame[at].set_char(glyph).set_style(paint.style(self.depth));
        }
    }
}
