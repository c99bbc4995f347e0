//! Maps as other tools keep them. What the first release read is in `maps.rs`.

use std::io::Write;
use std::path::Path;

use base64::Engine;
use skyhop::map::{Legend, Map, Place, Tile, TilePos};
use strum::IntoEnumIterator;

use crate::maps::{check, check_errors, parse, parse_with};

/// What most cases here stand for.
const SMALL: &str = "..=\n##X";

#[track_caller]
fn check_with(legend: &str, text: &str, plain: &str) {
    assert_eq!(parse_with(legend, text).to_string().trim_end(), plain);
}

#[track_caller]
fn check_refused(text: &str, words: &str) {
    let error = text.parse::<Map>().map(|map| map.to_string()).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

/// The fixture `name`, with the legend of the same stem if `has_legend`: its text, or its errors.
fn fixture(name: &str, has_legend: bool) -> Result<String, String> {
    let path = Path::new("tests/fixtures/imports").join(name);
    let legend = has_legend.then(|| Legend::load(path.with_extension("legend")).unwrap());
    let map = Map::load(path, &legend.unwrap_or_default());
    map.map(|map| map.to_string()).map_err(|error| error.to_string())
}

#[test]
fn files_that_people_have() {
    for (name, has_legend, plain) in [
        ("spaced-ids.txt", true, "......\n......\nXXXXXX\n"),
        ("spaced-minus-one.txt", true, "....\n....\n####\n"),
        ("size-lines.txt", false, "...\n###\n"),
        ("pandas-index.csv", false, "....\n....\n####\n"),
        ("tiled-export.csv", true, "......\n...o..\n@....D\n###.##\n"),
        ("small.tmx", false, ".....\n..X..\n#####\n"),
        ("small.tmj", false, ".....\n..X..\n#####\n"),
        ("template-literal.txt", false, "........\n@..o...D\n########\n"),
        ("row-comments.txt", false, "....\n####\n"),
    ] {
        assert_eq!(fixture(name, has_legend).as_deref(), Ok(plain), "{name}");
    }
    for (name, words) in [
        ("spaced-ids.txt", "line 3, column 1: no legend names the number 21"),
        ("spaced-minus-one.txt", "the number -1"),
        ("tiled-export.csv", "the numbers -1, 11..13"),
        ("several-levels.txt", "holds 2 levels"),
    ] {
        assert!(fixture(name, false).unwrap_err().contains(words), "{:?}", fixture(name, false));
    }
}

#[test]
fn an_element_with_endless_attributes_is_refused_before_they_are_compared() {
    let attributes: String = (0..2000).map(|number| format!(" a{number} = ''")).collect();
    check_refused(&format!("<map {attributes}/>"), "limit of 1000 attributes");
}

#[test]
fn numbers() {
    let legend = "sky: -1\nearth: 0 16..31\ncrate: 1024\nsky_island: -9..-5";
    for separator in [",", ", ", ";", "\t", " ", "    ", " \t "] {
        let text = "-1,-1,-7\n16,31,1024".replace(',', separator);
        check_with(legend, &text, SMALL);
    }
    check_with(legend, " -1  -1   -5\n  0  20 1024", SMALL);
    check_with(legend, "[['-1', '-1', '-5'], ['0', '20', '1024']]", SMALL);
    check_with(legend, "coin: 20\n-1,-1,20\n19,21,1024", "..o\n##X");
    check_with("sky: 12\ncrate: 21", "12  12\n21  21", "..\nXX");
    check_with("crate: 4..6", "0,0\n4,6", "..\nXX");
    for text in [
        "0.0,0.0,3.0\n1.0,1.0,2.0",
        "0.0 0.0 3.0\n1.0 1.0 2.0",
        "0.000e+00 0.000e+00 3.000e+00\n1.000e+00 1.000e+00 2.000e+00",
        "[[0. 0. 3.]\n [1. 1. 2.]]",
        "00,00,03\n01,01,02",
        "00 00 03\n01 01 02",
        "{0x00, 0x00, 0x03},\n{0x01, 0x01, 0x02}",
        "0  0  3\n1  1  2",
        "0,0,-2147483645\n1,1073741825,2",
    ] {
        check(text, SMALL);
    }
    check_refused("0,0\n1,1.5", "`1.5` is not one glyph or a whole number");
    check_refused("12 12 12\n21 21 21", "the numbers 12, 21");
    check_refused("0 0 0\n21 21 21 21\n21", "the number 21");
    check_errors("crate: 9..5\n@", &[(1, 8, "`5..9`")]);
    check_errors("crate: 1..20\ncoin: 11\n@", &[(2, 7, "`11` is given for two tiles")]);
}

#[test]
fn unnamed_numbers_come_with_a_legend_to_start_from() {
    let text = "-1,-1,40,-1\n0,16,17,18";
    let expected = "\
error: no legend names the numbers -1, 16..18, 40
 --> <text>:1:1
  |
1 | -1,-1,40,-1
  | ^^
  |
  = help: give each its tile in a `skyhop.legend` beside the map, or in --legend; start from
          sky: -1
          crate: 0 16..18 40";
    assert_eq!(text.parse::<Map>().unwrap_err().render(false), expected);
    check_refused(text, "start from `sky: -1`, `crate: 0 16..18 40`");
    check_with("sky: -1\ncrate: 0 16..18 40", text, "..X.\nXXXX");
}

#[test]
fn size_lines_are_never_terrain() {
    for size in ["3\n2", "2\n3", "3 2", "3,2", "3x2", "2"] {
        check(&format!("{size}\n0 0 3\n1 1 2"), SMALL);
        check(&format!("{size}\n0,0,3\n1,1,2"), SMALL);
    }
    check("3,2,\n0,0,3\n1,1,2", SMALL);
    check("name: A\n3 2\n..=\n##X", "name: A\n..=\n##X");
    check("12\n@..........D\n############", "@..........D\n############");
    check_refused("3\n3\n0 0 3\n1 1 2", "size line, but the grid below is 3x2");
    check("3\n@..\n###", "=..\n@..\n###");
    check("1,,1\n0,0,0\n1,1,1", "#.#\n...\n###");
    check("3,3\n0,0\n1,1", "==\n..\n##");
}

#[test]
fn header_rows_and_index_columns_are_never_terrain() {
    for text in [
        ",0,1,2\n0,0,0,3\n1,1,1,2",
        "\t0\t1\t2\n0\t0\t0\t3\n1\t1\t1\t2",
        "   0  1  2\n0  0  0  3\n1  1  1  2",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,3\n\"2\",1,1,2",
        "row,col_0,col_1,col_2\n0,0,0,3\n1,1,1,2",
        ",A,B,C\n1,0,0,3\n2,1,1,2",
        ",0,1,2\n,,,\n0,0,0,3\n,,,\n1,1,1,2",
        ",V1,V2,V3\n7,0,0,3\n5,1,1,2",
        "col1,col2,col3\n0,0,3\n1,1,2",
    ] {
        check(text, SMALL);
    }
    check("0,1,2,3,4\n0,0,0,0,3\n1,1,1,1,2", "....=\n####X");
    check("0,0,0\n1,0,0\n2,0,0\n3,0,0\n4,1,1", "..\n..\n..\n..\n##");
    check_refused("0,1,2,3\n0,0,0,0\n1,1,1,1", "could be a header row or terrain");
    check_refused("A,B,C\n0,0,3\n1,1,2", "could be a header row");
    check_refused("0,0,0\n1,0,0\n2,1,1", "could be an index column");
    check("width: 4\n0,1,2,3\n0,0,0,0\n1,1,1,1", ".#X=\n....\n####");
    check("0,0,0\n1,0,1\n2,2,2", "...\n#.#\nXXX");
}

#[test]
fn code_around_an_array_does_no_harm() {
    for text in [
        "[[0,0,3], // sky, mostly\n[1,1,2]] // floor",
        "# Level 1\nimport numpy as np\n\ngrid = np.array([\n  # air\n  [0, 0, 3],  # 0\n  [1, 1, 2]\n], dtype=int)\nprint(grid)",
        "#include <stdint.h>\n/* The map,\n   row by row */\nconst int WIDTH = 3;\nint map[2][3] = {\n/* 0 */ {0, 0, /* a */ 3},\n/* 1 */ {1, 1, 2},\n};",
        "/**\n * A level.\n */\n[0, 0, 3],\n[1, 1, 2]",
        "local map = { -- rows\n  {0, 0, 3}, -- sky\n  {1, 1, 2},\n}\nreturn map",
        "export const level = [[0, 0, 3], [1, 1, 2]] as const;\nexport default level;",
        "LEVEL = ((0, 0, 3), (1, 1, 2))",
        "LEVEL = (\n  \"..=\"  # sky\n  \"##X\"\n)",
        "let level = &[\n  &[0, 0, 3],\n  &[1, 1, 2],\n];",
        "let level = vec![\n  vec![0, 0, 3],\n  vec![1, 1, 2],\n];",
        "[\n  `..=`,\n  `##X`, // floor\n]",
        "[[[0,0,3],[1,1,2]]]",
        "# made by savetxt\n0 0 3\n1 1 2 # floor",
        "# a level\n0,0,3 # sky\n1,1,2",
        "[[., ., =], # sky\n [#, #, X]]",
    ] {
        check(text, SMALL);
    }
    check_refused("#N/A,0\n1,1", "`#N/A`");
    check_refused("0,0\n1,#DIV/0!", "`#DIV/0!` is not one glyph");
    check_refused("#,##,#\n#,#,#", "`##` is not one glyph");
    check_refused("nmae: A\nlevel = [[0],[1]]", "`name:`?");
}

#[test]
fn strings_of_several_lines() {
    for text in [
        "const level = `\n..=\n##X\n`;",
        "const level = String.raw`..=\n##X`.trim();\nplay(level);",
        "def level():\n    text = \"\"\"\\\n      =\n    ##X\n    \"\"\"",
        "LEVEL = '''\n0,0,3\n1,1,2\n'''",
        "let level = r#\"\n..=\n##X\"#;",
        "`\n..=\n##X\n`",
    ] {
        check(text, SMALL);
    }
    check("level = `\nname: A\n@D\n`", "name: A\n@D");
    check_refused("level = ['@/\\\\', '###']", "could be an escape or a slope");
    check_refused("level = `\n@/\\\\\n`", "could be an escape or a slope");
    check("slope_down: \\\nlevel = `\n@/\\\n`", "@/\\");
    check("[['@', '/', '\\\\'], ['#', '#', '#']]", "@/\\\n###");
}

#[test]
fn markdown() {
    for text in [
        "```\n..=\n##X\n```",
        "Here is my level, with `=` on top:\n\n```text\n..=\n##X\n```\n\nHave fun!",
        "1. Save this:\n   ```csv\n   0,0,3\n   1,1,2\n   ```",
        "```python\ngrid = [[0, 0, 3], [1, 1, 2]]\n```",
    ] {
        check(text, SMALL);
    }
    check(&format!("Mine:\n```xml\n{}\n```", tmx("", &csv_layer("0,0,3,1,1,2"))), SMALL);
    check("goal: left\n```\n.@\n```", "goal: left\n.@");
    check("```\n @\n ##\n```", ".@.\n.##");
    check("~~~\n@..D\n####\n~~~", "@..D\n####");
    check("~~~\n~@~\n~~~", "~~~\n~@~\n~~~");
    check("earth: `\n@..\n```", "@..\n###");
    check_errors("Look:\n```\n@Q\n```", &[(3, 2, "glyph `Q`")]);
}

#[test]
fn several_levels_are_counted() {
    check_refused("[[[0],[1]], [[0],[1]], [[0],[1]]]", "holds 3 levels");
    check_refused("one = [[0],[1]]\ntwo = [[0],[1]]", "holds 2 arrays");
    check_refused("levels = [`\n@D\n`, `\n@.D\n`]", "holds 2 levels");
    check_refused("levels = [\n`\n@D\n`,\n`\n@.D\n`,\n]", "holds 2 levels");
    check_refused("```\n@D\n```\nand\n```\n@.D\n```", "holds 2 fenced blocks");
}

#[test]
fn other_games_names_get_ours() {
    for (key, name) in
        [("wall", "crate"), ("player", "start"), ("Enemy", "walker"), ("exit", "door")]
    {
        check_errors(&format!("{key}: Q\n@"), &[(1, 1, &format!("did you mean `{name}:`?"))]);
    }
    check_errors("P..D\n####", &[(1, 1, "`start: P`")]);
}

#[test]
fn other_games_glyphs_are_not_taken_for_the_newer_tiles() {
    check_refused("--T--\n--H--\n#####", "unknown glyph `T`");
    let error = Map::parse("-<>-\nXXXX", &"sky: -".parse().unwrap()).unwrap_err().to_string();
    assert!(error.contains("unknown glyph `<`") && error.contains("`belt_left: <`"), "{error}");
    check_with("sky: -\nbelt_left: <", "-<-\nXXX", ".<.\nXXX");
    check("..K.L\n#####", "..K.L\n#####");
    check("@KL\n###", "@KL\n###");

    for title in ["Sky", "Lava Vault", "LAVA", "Salty Bay", "* My Walk *", "<b>Walk</b>"] {
        check_refused(&format!("{title}\n@.D\n###"), "reads as a title");
    }
    check_refused("name: A\nSalty walk\n@.D", "reads as a title");
    check_refused("@.D\n###\nall that stuff", "reads as words");
    for row in ["@..D // walk", "@..D // a", "@..D//walk", "@..D /* walk */", "@..D # walk a lot"] {
        check_refused(&format!("{row}\n####"), "a comment takes a whole line");
    }
    for row in ["@.//..", "@ //  o", "@./*\\.", "@ /* o  #", "@//\\\\"] {
        assert_eq!(parse(row).width() as usize, row.len());
    }
    let map = parse("slope_up: 7\n@..\n77.");
    assert_eq!(parse(&map.to_string()).fingerprint(), map.fingerprint());
}

/// The numbers of [`SMALL`], one of them flipped, in each of Tiled's compressions.
const PACKED: [(&str, &str); 4] = [
    ("", "AAAAAAAAAAADAACAAQAAAAEAAAACAAAA"),
    ("zlib", "eJxjYIAAZgaGBkYgDcJMQAwABuQAiA=="),
    ("gzip", "H4sIAAAAAAACA2NggABmBoYGRiANwkxADAC/32XXGAAAAA=="),
    ("zstd", "KLUv/SAYwQAAAAAAAAAAAAADAACAAQAAAAEAAAACAAAA"),
];

fn tmx(attributes: &str, content: &str) -> String {
    let size = r#"width="3" height="2" tilewidth="16" tileheight="16""#;
    format!(
        "<?xml version=\"1.0\"?>\n<map {size} {attributes}>\n<tileset source=\"gone.tsx\"/>\n{content}</map>"
    )
}

fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer width="3" height="2"><data {attributes}>{data}</data></layer>"#)
}

fn csv_layer(data: &str) -> String {
    layer(r#"encoding="csv""#, data)
}

fn tmj(layers: &str) -> String {
    format!(r#"{{ "height":2, "layers":[{layers}], "tileheight":16, "tilewidth":16, "width":3 }}"#)
}

#[test]
fn tiled_in_every_encoding() {
    check(&tmx("", &csv_layer("\n0,0,2147483651,\n1,1,2\n")), SMALL);
    let tiles =
        r#"<tile/><tile gid="0"/><tile gid="3"/><tile gid="1"/><tile gid="1"/><tile gid="2"/>"#;
    let old =
        tmx("", &layer("", tiles)).replace("\n<map", "\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<map");
    check(&old, SMALL);
    for (compression, data) in PACKED {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        check(&tmx("", &layer(&attributes, &format!("\n   {data}\n  "))), SMALL);
        let data = data.replace('/', "\\/");
        check(
            &tmj(&format!(
                r#"{{"compression":"{compression}","data":"{data}","width":3,"height":2}}"#
            )),
            SMALL,
        );
    }
}

#[test]
fn tiled_layers_lie_over_each_other() {
    let layers = ["9,9,9,9,9,9", "0,0,1,1,1,1", "0,0,3,9,0,2"];
    let [back, ground, front] = layers.map(csv_layer);
    check_with("sky: 9", &tmx("", &format!("{back}<group>{ground}</group>{front}")), SMALL);
    let [back, ground, front] =
        layers.map(|data| format!(r#"{{"width":3,"height":2,"data":[{data}]}}"#));
    let text = tmj(&format!(r#"{back},{{"layers":[{ground}]}},{{"image":"a.png"}},{front}"#));
    check_with("sky: 9", &text, SMALL);
    check_refused(&text, "no legend names the number 9");
    assert_eq!(parse_with("sky: 9", &text).place(TilePos::new(2, 1)), Place { line: 2, column: 3 });
}

#[test]
fn tiled_objects() {
    let objects = r#"<objectgroup><object name="Player" x="7" y="9"/><object gid="20" x="16" y="16" width="16" height="16"/>
        <object type="earth" x="0" y="16" width="48" height="16"/><object name="camera" x="40" y="4"/></objectgroup>"#;
    check_with("coin: 20", &tmx("", objects), "@o.\n###");
    let objects = r#"{"objects":[{"type":"start","x":7,"y":9},{"gid":2,"x":32,"y":32,"width":16,"height":16}]}"#;
    check(&tmj(objects), "@..\n..X");
}

#[test]
fn an_infinite_tiled_map_is_as_large_as_what_is_drawn() {
    let chunks = [(-2, "0,0,0,0,0,1"), (0, "0,0,0,3,1,2")];
    let xml = chunks
        .map(|(x, data)| format!(r#"<chunk x="{x}" y="-3" width="2" height="3">{data}</chunk>"#));
    check(&tmx(r#"infinite="1""#, &(csv_layer(&xml.concat()) + &csv_layer(""))), SMALL);
    let json = chunks
        .map(|(x, data)| format!(r#"{{"x":{x},"y":-3,"width":2,"height":3,"data":[{data}]}}"#));
    check(
        &tmj(&format!(r#"{{"chunks":[{}]}}"#, json.join(","))).replacen(
            '{',
            r#"{"infinite":true,"#,
            1,
        ),
        SMALL,
    );
}

#[test]
fn tiled_errors() {
    check_errors(&tmx("", &csv_layer("1,1")), &[(4, 29, "3x2 needs 6 cells, and has 2")]);
    check_refused(&tmx("", &csv_layer("1,x")), "`x` is not a tile's number");
    check_refused(&tmx(r#"orientation="isometric""#, ""), "`isometric`");
    check_refused(&tmx("", ""), "no tiles");
    check_refused(&tmx("", "<layer>"), "not whole XML");
    check_refused(
        &tmx("", &layer(r#"encoding="base64" compression="zlib""#, "AAAA")),
        "cannot be unpacked",
    );
    check_refused("<?xml version=\"1.0\"?><tileset/>", "is a `tileset`, not a Tiled map");
    check_refused(r#"{"rows": ["@D", "XX"]}"#, "has no `layers`");
    check_refused(&tmj("{\"data\": [1,").replace('}', ""), "not a Tiled map");
    check_refused(&tmx("", &"<group>".repeat(100_000)), "XML");
}

#[test]
fn what_tiled_has_packed_is_unpacked_only_so_far() {
    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zeros.write_all(&[0; 1 << 20]).unwrap();
    let zeros = base64::engine::general_purpose::STANDARD.encode(zeros.finish().unwrap());
    let packed = layer(r#"encoding="base64" compression="zlib""#, &zeros);
    check_refused(&tmx("", &packed), "needs 6 cells, and has more");
    let grown = |text: String, side| {
        text.replace(r#"width="3" height="2""#, &format!(r#"width="{side}" height="{side}""#))
    };
    check_refused(&grown(tmx("", &packed), 5000), "16 million tiles");
    check_refused(&grown(tmx("", &packed.repeat(5)), 4000), "64 million cells");
}

/// Records hold their maps as text, so every map must read back, whatever its rows look like.
#[test]
fn any_map_that_is_imported_can_be_written_and_read_back() {
    let tiles = Tile::iter().filter(|tile| !matches!(tile, Tile::Start | Tile::Sign | Tile::Boss));
    let glyphs: Vec<String> = tiles.map(|tile| tile.glyph().to_string()).collect();
    let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        // Few kinds to a map make words, comments and fences likely.
        let kinds: Vec<&str> = (0..4).map(|_| &*glyphs[random.usize(..glyphs.len())]).collect();
        let (width, height) = (random.usize(2..7), random.usize(1..4));
        let cells: Vec<&str> = (0..width * height).map(|_| kinds[random.usize(..4)]).collect();
        let text = format!("width: {width}\n{cells:?}");
        let Ok(map) = text.parse::<Map>() else { continue };
        assert_eq!(parse(&map.to_string()).to_string(), map.to_string(), "{text}");
        read += 1;
    }
    assert!(read > 1000, "only {read} were maps");
}
