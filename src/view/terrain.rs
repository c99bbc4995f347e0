//! Tiles, joined up with edges and corners; and the sides of the map.

use std::ops::Range;

use super::art::{Material, Strip, ThemeArt, sprites};
use super::paint::Paint;
use super::scale::{Scale, Spot};
use super::stage::{Decor, Stage};
use crate::map::{Edge, Goal, Map, Tile, TilePos};
use crate::sim::Length;

/// Tiles that a path is drawn into a hill for.
const LONGEST_PATH: i32 = 10;

/// Tiles of one kind, side by side.
#[derive(Clone, Copy)]
struct Run {
    first: TilePos,
    tiles: i32,
    /// Whether the kind ends at the left and at the right.
    open: [bool; 2],
}

pub(super) fn draw(stage: &mut Stage, map: &Map, art: &ThemeArt) {
    // One more row below, for what grows up from it.
    let area = stage.visible().grown(Length::STEP).tiles();
    let columns = area.first.column.max(0)..(area.last.column + 1).min(map.width());
    for row in area.first.row.max(0)..(area.last.row + 1).min(map.height()) {
        let mut column = columns.start;
        while column < columns.end {
            let first = TilePos::new(column, row);
            let tile = map.tile(first);
            let mut tiles = 1;
            if tile != Tile::Sky {
                let look = joins(map, first);
                let alike = |at| map.tile(at) == tile && joins(map, at) == look;
                tiles = (1..columns.end - column).take_while(|&n| alike(first.offset(n, 0))).count()
                    as i32
                    + 1;
                let open = [-1, tiles].map(|n| map.tile(first.offset(n, 0)) != tile);
                draw_run(stage, map, art, Run { first, tiles, open });
            }
            column += tiles;
        }
        draw_paths(stage, map, &art.earth, row, columns.clone());
    }
    draw_sides(stage, map, art);
}

/// Whether the tile at `at` carries on above and below. The ground carries on below the map.
/// Earth is packed against crates, though its grass runs on under one that just stands there.
fn joins(map: &Map, at: TilePos) -> [bool; 2] {
    let (tile, above, below) = (map.tile(at), at.offset(0, -1), at.offset(0, 1));
    let is_earth = tile == Tile::Earth;
    let roofed = || (-1..=1).all(|across| map.tile(above.offset(across, 0)).is_solid());
    [
        map.tile(above) == tile || (is_earth && roofed()),
        map.tile(below) == tile
            || (is_earth && map.tile(below).is_solid())
            || below.row == map.height(),
    ]
}

/// Carries the top of open ground on into the hill beside it, to show that the player can go in.
fn draw_paths(stage: &mut Stage, map: &Map, earth: &Material, row: i32, columns: Range<i32>) {
    let ink = earth.top.paint.paper.unwrap_or(earth.top.paint.ink);
    let path = Strip { paint: Paint { ink, ..earth.seam.paint }, ..earth.top };
    let is_earth = |at: TilePos| map.tile(at) == Tile::Earth;
    for column in columns.start - LONGEST_PATH..columns.end + LONGEST_PATH {
        let open = TilePos::new(column, row);
        if is_earth(open) && !map.tile(open.offset(0, -1)).is_floor() {
            for side in [-1, 1] {
                let inward = (1..=LONGEST_PATH).map(|tiles| open.offset(tiles * side, 0));
                for first in inward.take_while(|&at| is_earth(at) && is_earth(at.offset(0, -1))) {
                    draw_strip(stage, &path, Run { first, tiles: 1, open: [false; 2] }, 0);
                }
            }
        }
    }
}

fn draw_run(stage: &mut Stage, map: &Map, art: &ThemeArt, run: Run) {
    let corner = stage.scale.of_tile(run.first);
    let joined = joins(map, run.first);
    let large = stage.scale == Scale::Large;
    match map.tile(run.first) {
        Tile::Earth => {
            draw_material(stage, &art.earth, run, joined);
            if large && !joined[0] && stage.decor == Decor::Full {
                draw_growth(stage, map, art, run);
            }
        }
        Tile::Crate if large && run.tiles == 1 && run.open == [true; 2] && joined == [false; 2] => {
            stage.text(corner, art.lone_crate[0], art.crates.top.paint);
            stage.text(corner.offset(0, 1), art.lone_crate[1], art.crates.body.paint);
        }
        Tile::Crate => draw_material(stage, &art.crates, run, joined),
        Tile::SkyIsland => draw_material(stage, &art.island, run, joined),
        Tile::LiftH => {
            let track = Strip { pattern: ". ", ends: *b"::", stagger: 0, paint: art.marks };
            draw_strip(stage, &track, run, 0);
        }
        Tile::LiftV => {
            for column in 0..run.tiles {
                let top = stage.scale.of_tile(run.first.offset(column, 0));
                stage.put(top.offset(stage.scale.columns() / 2, 0), b':', art.marks);
            }
        }
        _ => {}
    }
}

fn draw_material(stage: &mut Stage, material: &Material, run: Run, [above, below]: [bool; 2]) {
    draw_strip(stage, if above { &material.seam } else { &material.top }, run, 0);
    if stage.scale == Scale::Large {
        draw_strip(stage, if below { &material.body } else { &material.underside }, run, 1);
    }
}

fn draw_growth(stage: &mut Stage, map: &Map, art: &ThemeArt, run: Run) {
    let places = (0..run.tiles).map(|column| run.first.offset(column, 0));
    for first in places.filter(|at| map.tile(at.offset(0, -1)) == Tile::Sky) {
        for strip in art.growth {
            draw_strip(stage, strip, Run { first, tiles: 1, open: [false; 2] }, -1);
        }
    }
}

/// Draws `strip` along `run`, `down` rows from the top of its tiles.
fn draw_strip(stage: &mut Stage, strip: &Strip, run: Run, down: i32) {
    let corner = stage.scale.of_tile(run.first).offset(0, down);
    let at = corner - stage.origin;
    let end = at.x + run.tiles * stage.scale.columns();
    let skipped = (corner.x + (-at.x).max(0) + strip.stagger * run.first.row) as usize;
    let pattern = strip.pattern.as_bytes();
    let mut glyphs = pattern[skipped % pattern.len()..].iter().chain(pattern.iter().cycle());
    stage.canvas.draw(at.y, at.x..end, strip.paint, |_| glyphs.next().copied().unwrap_or(b' '));
    for ((x, glyph), open) in [at.x, end - 1].into_iter().zip(strip.ends).zip(run.open) {
        if open {
            stage.canvas.put(Spot::new(x, at.y), glyph, strip.paint);
        }
    }
}

/// Shows where the map ends in a window wider than it, and the edge that wins.
fn draw_sides(stage: &mut Stage, map: &Map, art: &ThemeArt) {
    let end = stage.scale.of_tile(TilePos::new(map.width(), map.height()));
    let rows = stage.origin.y..stage.origin.y + stage.canvas.height();
    for y in rows.clone().filter(|y| y % 2 == 0) {
        stage.put(Spot::new(-1, y), b':', art.marks);
        stage.put(Spot::new(end.x, y), b':', art.marks);
    }

    let Goal::Edge(edge) = map.goal() else { return };
    let columns = stage.origin.x.max(0)..(stage.origin.x + stage.canvas.width()).min(end.x);
    let (columns, rows) = match edge {
        Edge::Top => (columns, 0..1),
        Edge::Right => (end.x - 1..end.x, rows),
        Edge::Bottom => (columns, end.y - 1..end.y),
        Edge::Left => (0..1, rows),
    };
    for at in rows.flat_map(|y| columns.clone().map(move |x| Spot::new(x, y))) {
        if !map.tile(stage.scale.point(at).tile()).is_floor() {
            let (glyph, paint) = sprites::FINISH_LINE[((at.x + at.y) & 1) as usize];
            stage.put(at, glyph, paint);
        }
    }
}
