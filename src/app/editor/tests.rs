//! The tools, worked as keys work them.

use strum::IntoEnumIterator;

use super::workbench::{Limits, Tool, Workbench};
use super::{palette, tiles};
use crate::app::screens::widgets::Pen;
use crate::map::{Document, Legend, Tile, TilePos};
use crate::view::Depth;

const ROOM: &str = ".....\n.....\n@...D\n#####\n";

fn bench(text: &str) -> Workbench {
    let document = Document::read(text, &Legend::default()).unwrap();
    Workbench::new(document, TilePos::new(0, 0), Limits { tiles: 60, history_bytes: usize::MAX })
}

fn enter_at(bench: &mut Workbench, places: &[(i32, i32)]) {
    for &(column, row) in places {
        bench.move_to(TilePos::new(column, row));
        bench.enter();
    }
}

#[track_caller]
fn check(bench: &Workbench, expected: &str) {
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
    let mut bench = Workbench::new(bench(ROOM).document().clone(), TilePos::new(0, 0), limits);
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

#[test]
fn any_work_reads_back_as_drawn_and_can_all_be_undone() {
    const START: &str = "// a\nwidth: 6\nsay: a\nfight: owl\n  o\n// b\n@?M  D\n######\n// c";
    let (tools, tiles): (Vec<Tool>, _) = (Tool::iter().collect(), tiles::all());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut bench = bench(START);
        for _ in 0..60 {
            match random.u8(..20) {
                0 | 1 => bench.take_tool(tools[random.usize(..tools.len())]),
                2 => bench.take_brush(tiles[random.usize(..tiles.len())]),
                3 => bench.type_tile([Tile::Sign, Tile::Boss, Tile::Start][random.usize(..3)]),
                4 => bench.erase(),
                5 => _ = bench.copy(),
                6 => _ = bench.cut(),
                7 => _ = bench.paste(),
                8 => bench.crop(),
                9 => _ = if random.bool() { bench.undo() } else { bench.redo() },
                10 => bench.press_eraser(),
                11..15 => bench.enter(),
                _ => bench.move_to(TilePos::new(random.i32(-2..8), random.i32(-2..5))),
            }
            let (document, (text, map)) = (bench.document(), bench.document().write());
            if let (Err(error), Some(_)) = (map, document.find(Tile::Start).next()) {
                assert!(error.to_string().contains("the boss has no"), "{text}\n{error}");
            }
            assert_eq!(text.lines().filter(|line| line.starts_with("//")).count(), 3, "{text}");
        }
        while bench.undo() {}
        check(&bench, START);
    }
}
