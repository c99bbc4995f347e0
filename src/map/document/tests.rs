use strum::IntoEnumIterator;

use super::Document;
use crate::map::{Legend, Map, Tile, TileArea, TilePos, campaign};

fn read(text: &str) -> Document {
    Document::read(text, &Legend::default()).unwrap()
}

/// Checks what `before` becomes when `tiles` are painted, each at its column and row.
#[track_caller]
fn check(before: &str, tiles: &[(i32, i32, Tile)], after: &str) {
    let mut document = read(before);
    for &(column, row, tile) in tiles {
        document.paint(&[(TilePos::new(column, row), tile)]);
    }
    let (text, map) = document.write();
    assert_eq!(text, after);
    assert!(document.holds(&map.unwrap()));
}

#[test]
fn what_is_not_edited_is_written_as_it_was_read() {
    for text in [
        "@ D\n###",
        "// a\r\nName :  Odd  \r\n\r\n@.d \t\r\n  // between\r\n\r\n112\r\n\r\n// end",
        "crate: \u{2588}\r@  D\r\u{2588}\u{2588}##\r",
        "width: 9\n@ D\r\r\n###\n",
    ] {
        check(text, &[], text);
    }
}

#[test]
fn a_tile_is_written_as_the_author_writes_it() {
    check("@000D\r\n11111\r\n", &[(2, 0, Tile::Earth), (0, 1, Tile::Sky)], "@010D\r\n01111\r\n");
    check("@x..D\n#####", &[(2, 0, Tile::Crate)], "@xx.D\n#####");
    check("crate: #\n@..D\n####", &[(1, 0, Tile::Earth)], "crate: #\n@1.D\n####");
    check("coin: ^\n@..D\n####", &[(1, 0, Tile::Spikes)], "coin: ^\nspikes: $\n@$.D\n####");
}

#[test]
fn the_map_grows_in_any_direction() {
    check("@ D\n###", &[(5, 0, Tile::Coin)], "@ D  o\n###");
    check("@ D\n###", &[(-2, 1, Tile::Crate)], "  @ D\nX ###");
    check("// a\r\n@ D\r\n###", &[(1, -2, Tile::Coin)], "// a\r\n o\r\n\r\n@ D\r\n###");
    check("@ D\r\n###", &[(0, 2, Tile::Crate)], "@ D\r\n###\r\nX\r\n");
    check("width: 3\n@.D\n###\n// z", &[(3, 2, Tile::Crate)], "width: 4\n@.D\n###\n...X\n// z");
    check("@ D\n###", &[(9, 9, Tile::Sky)], "@ D\n###");
}

#[test]
fn erasing_at_an_edge_does_not_shrink_it() {
    check(" o\n@ D\n###", &[(1, 0, Tile::Sky)], ".\n@ D\n###");
    check("@ D  o\n###", &[(5, 0, Tile::Sky)], "@ D  .\n###");
    check("@ D o\n#####", &[(4, 0, Tile::Sky)], "@ D\n#####");
    check("width: 3\n@Do", &[(2, 0, Tile::Sky)], "width: 3\n@D.");
}

#[test]
fn the_header_follows_signs_and_the_boss() {
    let signs = "Say:  one\n// a\nsay: two\n@.?.?D\n######";
    check(signs, &[(1, 0, Tile::Sign)], "say: Hello!\nSay:  one\n// a\nsay: two\n@??.?D\n######");
    check(signs, &[(3, 0, Tile::Sign)], "Say:  one\nsay: Hello!\n// a\nsay: two\n@.???D\n######");
    check(signs, &[(2, 0, Tile::Sky)], "// a\nsay: two\n@...?D\n######");
    check(
        "@....D\n######",
        &[(2, 0, Tile::Boss), (3, 0, Tile::Boss)],
        "fight: ram\n@..M.D\n######",
    );
    check("fight: owl\n@.M.D\n#####", &[(2, 0, Tile::Start)], "..@.D\n#####");
}

#[test]
fn tiles_are_never_taken_for_a_comment() {
    let slopes = |first| [(first, 0, Tile::SlopeUp), (first + 1, 0, Tile::SlopeUp)];
    check("    @ D\n#######", &slopes(1), ".// @ D\n#######");
    check("    @ D\n#######", &slopes(0), "slope_up: $\n$/  @ D\n#######");
}

#[test]
fn a_fault_of_the_tiles_is_not_blamed_on_how_they_are_written() {
    let (text, map) = read("width: 3\nfight: ram\nM @").write();
    assert_eq!(text, "width: 3\nfight: ram\nM @");
    assert!(map.unwrap_err().to_string().contains("the boss has no floor"));
}

#[test]
fn a_header_value_is_changed_in_place_or_refused() {
    let mut document = read("// a\r\nNAME :  Old \r\nhint: Go\r\n\r\n@D\r\n##");
    document.set_value("name", "New\x1b").unwrap();
    document.set_value("hint", "").unwrap();
    document.set_value("theme", "dunes").unwrap();
    assert!(document.set_value("medals", "3 2 1").is_err());
    assert_eq!(document.write().0, "// a\r\nNAME :  New \r\ntheme: dunes\r\n\r\n@D\r\n##");
}

#[test]
fn cropping_keeps_every_comment() {
    let mut document = read("say: a\n?...\n// b\n.@D.\n.##.\n// c\n....\n// d\n");
    document.crop(TileArea { first: TilePos::new(1, 1), last: TilePos::new(2, 2) });
    assert_eq!(document.write().0, "// b\n@D\n##\n// c\n// d\n");
}

#[test]
fn a_copy_of_a_map_reads_the_same_under_any_legend() {
    let legend: Legend = "sky: - |\ncrate: # o".parse().unwrap();
    for map in campaign().take(4) {
        let copy = Map::parse(&Document::of_map(&map, &legend).write().0, &legend).unwrap();
        assert_eq!((copy.fingerprint(), copy.header()), (map.fingerprint(), map.header()));
    }
}

#[test]
fn whatever_is_drawn_reads_back_as_drawn() {
    let tiles: Vec<Tile> = Tile::iter().filter(|&tile| tile != Tile::Boss).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let mut document =
            read(["@ D\n###", "// a\r\n@0D\r\n111\r\n", "sky: -\n@-D\nXXX"][round % 3]);
        let few: Vec<Tile> = (0..4).map(|_| tiles[random.usize(..tiles.len())]).collect();
        for _ in 0..random.usize(..40) {
            let at = TilePos::new(random.i32(-2..6), random.i32(-2..2));
            if document.tile(at) != Tile::Start {
                document.paint(&[(at, few[random.usize(..4)])]);
            }
        }
        let (text, map) = document.write();
        assert!(map.as_ref().is_ok_and(|map| document.holds(map)), "{text}\n{:?}", map.err());
        assert_eq!(read(&text).write().0, text);
    }
}
