//! The tools, worked as keys work them.

use super::bench::{Bench, Limits, Tool};
use super::{palette, tiles};
use crate::app::screens::widgets::Pen;
use crate::map::{Document, Legend, Tile, TilePos};
use crate::view::Depth;

const ROOM: &str = ".....\n.....\n@...D\n#####\n";

fn bench(text: &str) -> Bench {
    let document = Document::read(text, &Legend::default()).unwrap();
    Bench::new(document, TilePos::new(0, 0), Limits { tiles: 60, history_bytes: usize::MAX })
}

fn enter_at(bench: &mut Bench, places: &[(i32, i32)]) {
    for &(column, row) in places {
        bench.move_to(TilePos::new(column, row));
        bench.enter();
    }
}

#[track_caller]
fn check(bench: &Bench, expected: &str) {
    assert_eq!(bench.document().write().0, expected);
}

#[test]
fn each_tool_draws_in_one_step_that_can_be_undone() {
    for (tool, places, expected) in [
        (Tool::Pencil, &[(1, 1)][..], ".....\n.#...\n@...D\n#####\n"),
        (Tool::Line, &[(1, 2), (3, 0)], "...#.\n..#..\n@#..D\n#####\n"),
        (Tool::Box, &[(3, 1), (1, 0)], ".###.\n.###.\n@...D\n#####\n"),
        (Tool::Fill, &[(2, 2)], "#####\n#####\n@###D\n#####\n"),
    ] {
        let mut bench = bench(ROOM);
        bench.take_tool(tool);
        enter_at(&mut bench, places);
        check(&bench, expected);
        assert!(bench.undo() && !bench.undo());
        check(&bench, ROOM);
        assert!(bench.redo() && !bench.redo());
        check(&bench, expected);
    }
}

#[test]
fn a_quick_stroke_leaves_no_gap() {
    let mut bench = bench(ROOM);
    bench.press();
    bench.move_to(TilePos::new(4, 0));
    bench.release();
    check(&bench, "#####\n.....\n@...D\n#####\n");
}

#[test]
fn glyphs_go_to_the_right_only_while_they_are_typed_in_a_row() {
    let mut bench = bench(ROOM);
    [Tile::Crate, Tile::Sky, Tile::Coin, Tile::Earth]
        .into_iter()
        .for_each(|tile| bench.type_tile(tile));
    bench.erase();
    bench.move_to(bench.cursor().offset(0, 1));
    bench.type_tile(Tile::Crate);
    check(&bench, "X.o..\n..X..\n@...D\n#####\n");
}

#[test]
fn picking_takes_the_tile_and_the_pencil() {
    let mut bench = bench(ROOM);
    bench.take_tool(Tool::Pick);
    enter_at(&mut bench, &[(4, 2), (2, 2)]);
    check(&bench, ".....\n.....\n@.D.D\n#####\n");
}

#[test]
fn signs_keep_their_words_when_they_are_moved_or_copied() {
    let mut bench = bench("say: a\nsay: b\n.....\n@?.?D\n#####\n");
    bench.take_tool(Tool::Select);
    enter_at(&mut bench, &[(0, 1), (1, 1), (1, 1), (4, 0)]);
    check(&bench, "say: b\nsay: a\n...@?\n...?D\n#####\n");
    assert!(bench.copy() && bench.paste());
    enter_at(&mut bench, &[(0, 1)]);
    check(&bench, "say: a\nsay: b\nsay: a\n...@?\n.?.?D\n#####\n");
}

#[test]
fn a_boss_that_is_cut_and_pasted_is_the_same_boss() {
    let mut bench = bench("fight: owl\n@M..D\n#####\n");
    bench.take_tool(Tool::Select);
    enter_at(&mut bench, &[(1, 0), (1, 0)]);
    assert!(bench.cut() && bench.paste());
    enter_at(&mut bench, &[(3, 0)]);
    check(&bench, "fight: owl\n@..MD\n#####\n");
}

#[test]
fn the_map_does_not_grow_past_its_limit() {
    let mut bench = bench(ROOM);
    enter_at(&mut bench, &[(15, 0)]);
    assert!(bench.is_past_limit);
    check(&bench, ROOM);
}

#[test]
fn a_bounded_history_drops_its_oldest_steps() {
    let limits = Limits { tiles: 60, history_bytes: 2_000 };
    let mut bench = Bench::new(bench(ROOM).document().clone(), TilePos::new(0, 0), limits);
    for tile in [Tile::Coin, Tile::Crate].repeat(50) {
        bench.take_brush(tile);
        bench.enter();
    }
    let steps = std::iter::from_fn(|| bench.undo().then_some(())).count();
    assert!((2..50).contains(&steps), "{steps}");
}

#[test]
fn every_explanation_fits_in_the_palette() {
    for tile in tiles::all() {
        let line = palette::explained(tile, bench(ROOM).document(), Pen(Depth::Mono));
        assert!(line.width() <= 78 && tiles::name(tile).len() <= 10, "{line}");
    }
}
