//! Reading maps: every form of grid, the header, legends, the default start, errors and limits.

use std::time::Duration;

use skyhop::map::{Edge, Goal, Legend, LoadError, Map, Medals, Place, Theme, Tile, TilePos};

const PIPES: &str = "sky: -\ncrate: X S ? [ ]\nwalker: E";

#[track_caller]
pub fn parse(text: &str) -> Map {
    parse_with("", text)
}

#[track_caller]
pub fn parse_with(legend: &str, text: &str) -> Map {
    let map = Map::parse(text, &legend.parse().unwrap());
    map.unwrap_or_else(|error| panic!("\n{}", error.render(false)))
}

/// `text` is the map that `plain` is in the default glyphs.
#[track_caller]
pub fn check(text: &str, plain: &str) {
    assert_eq!(parse(text).to_string().trim_end(), plain);
}

/// `text` has exactly these errors: a line, a column and words of the message or suggestion.
#[track_caller]
pub fn check_errors(text: &str, expected: &[(u32, u32, &str)]) {
    let error = text.parse::<Map>().map(|map| map.to_string()).unwrap_err();
    assert_eq!(error.diagnostics().len(), expected.len(), "{error}");
    for (found, &(line, column, words)) in error.diagnostics().iter().zip(expected) {
        assert_eq!(found.place, Place { line, column }, "{found}");
        assert!(found.to_string().contains(words), "{found}");
    }
}

/// The map in `picture` starts at its `*`, which is sky.
#[track_caller]
fn check_start(picture: &str) {
    let map = parse(&picture.replace('*', "."));
    let Place { line, column } = map.place(map.start());
    let row = picture.lines().nth(line as usize - 1).unwrap();
    assert_eq!(row.chars().nth(column as usize - 1), Some('*'), "{:?}", map.start());
}

#[test]
fn glyphs() {
    check("@#X=DoWFC^S!-|.", "@#X=DoWFC^S!-|.");
    check("@x d.Owfcs0123", "@X.D.oWFCS.#X=");
    check("@\n###", "@..\n###");
    check("@  \t \n#   ", "@\n#");
    check("\n  \n@\n\n#\n\n \n", "@\n.\n#");
    check("// a\n@\n  // b: c\n#\n//", "@\n#");
    check("\u{feff}@.\r\n##\r\n", "@.\n##");
    check("@.\r##\r", "@.\n##");
    check("---\n|@|\n###", "---\n|@|\n###");
    check("..\n.@\n..", "..\n.@\n..");
}

#[test]
fn header() {
    let map = parse("NAME:Up: and away\n\n Author : Me\nhint: a, b,\ntheme: Cavern\ngoal:TOP\n@");
    let header = map.header();
    assert_eq!(header.name.as_deref(), Some("Up: and away"));
    assert_eq!(header.author.as_deref(), Some("Me"));
    assert_eq!(header.hint.as_deref(), Some("a, b,"));
    assert_eq!((header.theme, map.goal()), (Theme::Cavern, Goal::Edge(Edge::Top)));
    assert_eq!(parse("@").goal(), Goal::Edge(Edge::Right));
    assert_eq!(parse("goal: left\n@D").goal(), Goal::Door);
    check("name: a\x1b[2J\u{202e}\u{9b}b\tc\nhint:\n@", "name: a[2Jb c\n@");
    check("width: 4\n@\n##", "@...\n##..");
}

#[test]
fn medals() {
    let [gold, silver, bronze] = [12_500, 60_000, 65_250].map(Duration::from_millis);
    for times in ["12.5 60 65.25", "12.5,1:00, 1:05.25"] {
        let map = parse(&format!("medals: {times}\n@"));
        assert_eq!(map.header().medals, Some(Medals { gold, silver, bronze }));
    }
    check_errors("medals: 1 2\n@", &[(1, 9, "three times")]);
    check_errors("medals: 3 2 1\n@", &[(1, 9, "fastest to slowest")]);
    check_errors("medals: 1 2 1:75\n@", &[(1, 13, "not a time")]);
    check_errors("medals: 1 2 inf\n@", &[(1, 13, "not a time")]);
}

#[test]
fn legend_lines() {
    check("crate: # S ?\n@#S?s", "@XXXS");
    check("crate: #, ?\ncrate: %\n@#?%", "@XXX");
    check("Sky Island: ~\n@~", "@=");
    check("coin: ,\n,,,\n@,,\n###", "ooo\n@oo\n###");
    check("coin: ; ,\n@;,;", "@ooo");
    check("coin: :\nXX:X\n@:", "XXoX\n@o..");
    check("coin::\n::@", "oo@");
    check("earth: █\nstart: é\n.é\n██", ".@\n##");
    check("coin: \"\n\"@\"", "o@o");
}

#[test]
fn legend_files() {
    let check = |legend, text, plain| assert_eq!(parse_with(legend, text).to_string(), plain);
    check(PIPES, "[]-@E\nXS?XX", "XX.@W\nXXXXX\n");
    check(PIPES, "coin: ?\n@?S", "@oX\n");
    check("goal: top\nname: A", "name: B\n@", "name: B\ngoal: top\n@\n");
    check(PIPES, "[,],@,[\nX,],[,]", "XX@X\nXXXX\n");
    check(PIPES, "[\n0, 0,\n1, 1\n]", "..\n##\n");
    check(PIPES, "[[0, 0],\n[1, 1]]", "..\n##\n");
    let error = "sky: -\n@..D".parse::<Legend>().unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 1: a legend holds header lines only"));
}

#[test]
fn spreadsheets() {
    for separator in [",", ";", "\t"] {
        let check = |text: &str, plain| check(&text.replace(',', separator), plain);
        check(",@,,D\n#,#,#,#", ".@.D\n####");
        check("@,,,,\n#,#,,,", "@.\n##");
        check("@\n#,#", "@.\n##");
        check("@,,D\n,,", "@.D");
        check(",,\n@,,\n,,\n\n#,#,#\n,,", "@..\n...\n###");
        check(
            "name: A,,\n// b,,\ngoal: top,,\ncoin: * +,,\n,,\n@,*,+\n#,#,#",
            "name: A\ngoal: top\n@oo\n###",
        );
        check("\"name: A\",\"\"\n\"@\",\"\"\n\"#\",\"#\"", "name: A\n@.\n##");
        check("name:,A,\ngoal:,top,\n@,,\n#,#,#", "name: A\ngoal: top\n@..\n###");
    }
    check("\"// a, b\",\n\"hint: \"\"Go\"\", now,\",\n@,\n#,#", "hint: \"Go\", now,\n@.\n##");
    check("hint: Run, jump,,\n@,,\n#,#,#", "hint: Run, jump\n@..\n###");
    check("hint: \"Run\" now\n@,\n#,#", "hint: \"Run\" now\n@.\n##");
    check("\"coin: , \"\"\",,\n@,\",\",\"\"\"\"\n#,#,#", "@oo\n###");
    check("sep=;\n@;\n#;#", "@.\n##");
    check(" @ , . \n # , # ", "@.\n##");
}

#[test]
fn arrays() {
    for text in [
        "0,0,3,\n1,1,2,",
        "[\n0, 0, 3,\n\n1, 1, 2\n]",
        "[0,0,3,\n1,1,2]",
        "[0,0,3]\n[1,1,2]",
        "[0,0,3],\n[1,1,2],",
        "[[0,0,3],[1,1,2]]",
        "[\n\t[0, 0, 3,],\n\t// floor\n\t[1, 1,\n2],\n];",
        "{{0,0,3},{1,1,2}};",
        "[['.', ' ', '='], [\"#\", \"#\", \"X\"]]",
        "width: 3\n[0,0,3,1,1,2]",
        "width: 3\n0,0,3,1,1,2,",
        "width: 3\n[0,0,\n3,1,1,2]",
        "width: 3\n0,0,\n3,1,\n1,2",
        "width: 3\n[[0,0,3],[1,1,2]]",
        "width: 3\n0 0 3 1 1 2",
        "width: 3\n003112",
        "0 0 3\n\n1 1 2 ",
        "[[0 0 3]\n [1 1 2]]",
    ] {
        check(text, "..=\n##X");
    }
}

#[test]
fn declared_arrays() {
    for text in [
        "level = [\n  [0, 0, 3],\n  [1, 1, 2],\n]",
        "int map[2][3] = {\n{0,0,3},\n{1,1,2}\n};",
        "int map[2][3] =\n{\n{0,0,3},\n{1,1,2}\n};",
        "const level = [[0,0,3],[1,1,2]];",
        "d=[[0,0,3],[1,1,2]]",
        "const MAP: [[u8; 3]; 2] = [[0,0,3],[1,1,2]];",
        "level: list[list[int]] = [[0,0,3],[1,1,2]]",
        "int[,] map = new int[2,3] {{0,0,3},{1,1,2}};",
        "level = np.array([[0,0,3],\n[1,1,2]])",
        "width: 3\nlet map = vec![0,0,3,1,1,2];",
    ] {
        check(text, "..=\n##X");
    }
    check("hint: a = [b]\n@", "hint: a = [b]\n@");
    check("crate: [ ]\no=[]\n@", "o=XX\n@...");
    check("crate: [ ]\no,=,[\n@,,]", "o=X\n@.X");
    check_errors("Q =\n@", &[(1, 1, "glyph `Q`")]);
    check_errors("crate = [ ]\n@", &[(1, 1, "`crate: [ ]`")]);
    check_errors("a = [[0,7],[1,1]]", &[(1, 9, "number 7")]);
    check_errors("level = \"\"\"\n@", &[(1, 1, "never closed")]);
    check_errors("level = load()\n@", &[(1, 1, "keep only the rows")]);
}

#[test]
fn rows_as_strings() {
    for text in [
        "\" @.D\",\n\"####\",",
        "\" @.D\"\n\"####\"",
        "\" @.D\\n\" +\n\"####\\n\";",
        "[' @.D', '####']",
        "level = [\n\t\"    \",\n\t\" @.D \",\n\n\t// floor\n\t\"####\"\n]",
        "char *map[] = {\" @.D\", \"####\"};",
    ] {
        check(text, ".@.D\n####");
    }
    check("['@D', '', '##']", "@D\n..\n##");
    check_errors("['@.', '#Q']", &[(1, 10, "glyph `Q`")]);
    check_errors("\"10\",\"@\"\n\"11\",\"12\"", &[(1, 2, "10..12")]);
}

#[test]
fn misplaced_comments() {
    for row in ["@..D // start", "o..D // a, b, c", "@..D /* start */", "o..D # the end"] {
        check_errors(&format!("{row}\n####"), &[(1, 6, "a comment takes a whole line")]);
    }
    check_errors("goal: top // up\n@", &[(1, 11, "whole line")]);
    check_errors("crate: % // walls\n@%", &[(1, 10, "whole line")]);
    check("crate: /\n@.//", "@.XX");
    check("author: https://a.example\n@", "author: https://a.example\n@");

    for mark in ["# ", "#", "## ", "; ", "-- ", "/* "] {
        check_errors(&format!("{mark}my level\n@"), &[(1, 1, "did you mean `// my level`?")]);
    }
    check_errors("# Woods\n@", &[(1, 1, "`// Woods`")]);
    check_errors("# the start is @\n@", &[(1, 1, "`// the start is @`")]);
    check_errors("@\n# the floor\n#", &[(2, 1, "`// the floor`")]);
    check_errors("@\n#\n\nThe end.", &[(4, 1, "put `//` before")]);
    for row in ["# ooo", "# WooD", "#  cow", "# cow #", "#cow", "-- o"] {
        assert_eq!(parse(&format!("{row}\n@.\n##")).height(), 3);
    }
}

#[test]
fn spaces_that_are_sky() {
    check("@ o D\n#####", "@.o.D\n#####");
    check("@\n# # #", "@....\n#.#.#");
    check("  3\n1 1 1", "..=..\n#.#.#");
    check("0 0 0\n0 2 0\n11111", ".....\n..X..\n#####");
}

#[test]
fn titles() {
    for title in ["Woods", "woods", "WOODS", "Fox 2", "Cows!", "My Level", "Up", "Höhle", "森の道"]
    {
        check_errors(&format!("{title}\n@.D\n###"), &[(1, 1, &format!("`name: {title}`"))]);
    }
    for title in ["Theme Park", "sky high", "MyLevel", "World 1-1", "== Caves of Doom =="] {
        check_errors(&format!("{title}\n@"), &[(1, 1, &format!("`name: {title}`"))]);
    }
    check_errors("crate = # ?\n@", &[(1, 1, "`crate: # ?`")]);
    check_errors("@ egc D", &[(1, 3, "`e`"), (1, 4, "`g`")]);
    check_errors("// a\nWoods,,\nauthor: b\n@,,D\n#,#,#", &[(2, 1, "`name: Woods`")]);
    check_errors("Level 1: Woods\n@", &[(1, 1, "`name: Level 1: Woods`")]);
    check_errors("name Woods\n@", &[(1, 1, "`name: Woods`")]);
    for row in ["ooo", "XXXX", "xxxx", "Woo", "WooD", "XoDX", "xowx", "o o D", "D", "o  wod"] {
        assert_eq!(parse(&format!("{row}\n@.\n##")).height(), 3);
    }
    check("name: A\nWoods\n@", "name: A\nWooDS\n@....");
}

#[test]
fn errors() {
    check_errors("", &[(1, 1, "no grid")]);
    check_errors("@.Q\n#GGG#Q", &[(1, 3, "glyph `Q`"), (2, 2, "`crate: G`"), (2, 6, "`Q`")]);
    check_errors("XXQXX\n@", &[(1, 3, "glyph `Q`")]);
    check_errors("\t@\tD\n#####", &[(1, 1, "a tab"), (1, 3, "a tab")]);
    check_errors("@\u{a0}D\n###", &[(1, 2, "no-break space")]);
    check_errors("é@\u{200b}", &[(1, 1, "`é`"), (1, 3, "U+200B")]);
    check_errors("@..,.D\n######", &[(1, 4, "glyph `,`")]);
    check_errors("@.\n.@", &[(2, 2, "the first is at line 1, column 1")]);
    check_errors("nmae: A\nthme: b\n@Q", &[(1, 1, "`name:`?"), (2, 1, "`theme:`?"), (3, 2, "`Q`")]);
    check_errors("goal: up\ntheme: dune\n@", &[(1, 7, "top, right"), (2, 8, "`dunes`?")]);
    check_errors("name: A\nname: B\n@", &[(2, 1, "line 1")]);
    check_errors("@\n#\nname: A", &[(3, 1, "move it above")]);
    check_errors("coin: *\ncrate: *\n@", &[(2, 8, "two tiles")]);
    check_errors("coin: gold\ncrate:\n@", &[(1, 7, "not one glyph"), (2, 1, "no glyph")]);
    check_errors("width: 2\n@.\n###", &[(3, 1, "`width:` is 2")]);
    check_errors("name: A\n^^\n##", &[(2, 1, "no safe place")]);
}

#[test]
fn a_header_must_fit_its_grid() {
    check_errors("@..M\n####", &[(1, 4, "add a `fight:` line")]);
    check_errors("fight: rma\n@..M\n####", &[(1, 8, "`ram`?")]);
    check_errors("fight: ram\n@.MM\n####", &[(2, 4, "a second boss")]);
    check_errors("fight: ram\n@..M\n##", &[(2, 4, "no floor")]);
    check_errors("say: A\n@?.?\n####", &[(2, 4, "2 signs and 1 `say:` line")]);
    check_errors("say: A\nsay: B\n@,?\n#,#", &[(2, 1, "1 sign and 2 `say:` lines")]);
    check_errors("name: A\ngoal: coins\n@", &[(2, 1, "has none")]);
    let error = "@..?".parse::<Map>().unwrap_err().render(false);
    assert!(error.contains("1 | @..?\n  |    ^\n") && error.contains("`crate: ?`"), "{error}");

    let text =
        "hint: {jump} x\ngoal: coins\nstar: 1.5\nfight: owl\npack: P\nsay: a // b\n@?oM\n####";
    check(text, text);
}

#[test]
fn errors_of_separated_grids() {
    check_errors("0, 10, 0\n1, 1, 7", &[(1, 4, "the numbers 7, 10")]);
    check_errors("[[0,0],\n [0,0,0],\n [1,1,1]]", &[(1, 2, "2 cells, but others have 3")]);
    check_errors("[\n0,0,0,\n1,1\n]", &[(3, 1, "2 cells, but others have 3")]);
    check_errors("[0,0,1,1]", &[(1, 1, "needs a `width:`")]);
    check_errors("0,0,1,1", &[(1, 1, "needs a `width:`")]);
    check_errors("width: 3\n[0,0,1,1]", &[(2, 1, "4 cells do not make whole rows of 3")]);
    check_errors("[[0,0],[1,1]", &[(1, 1, "never closed")]);
    check_errors("0,0\n1,1,]", &[(2, 5, "closes nothing")]);
    check_errors("[[0,0],1,[1,1]]", &[(1, 8, "outside")]);
    check_errors("0 @ 0\n1 1 1", &[(1, 3, "commas")]);
    check_errors(". @ D\n# # #", &[(1, 1, "commas")]);
    check_errors("0 0 0 0 0 0 0 0\n1 1 11 1 1 1 1", &[(2, 5, "the number 11")]);
}

#[test]
fn errors_read_like_a_compilers() {
    let text = format!("name: A\n@{}\x1b{}", ".".repeat(99), "#".repeat(99));
    let expected = "\
error: an invisible character (U+001B)
 --> <text>:2:101
  |
2 | ....................................\u{fffd}################################...
  |                                     ^
  |
  = help: delete it, or use a space";
    assert_eq!(text.parse::<Map>().unwrap_err().render(false), expected);
    let error = "@?".repeat(50).parse::<Map>().unwrap_err();
    assert_eq!(error.diagnostics().len(), 20);
    assert!(error.render(false).ends_with("stopped after 20 errors"));
}

#[test]
fn an_error_in_json_keeps_its_suggestion() {
    let error = "nmae: A\n@".parse::<Map>().unwrap_err();
    let expected =
        r#"[{"line":1,"column":1,"message":"unknown header key `nmae`; did you mean `name:`?"}]"#;
    assert_eq!(serde_json::to_string(error.diagnostics()).unwrap(), expected);
}

#[test]
fn default_start() {
    check_start("*..\n###");
    check_start("..*.\n..##");
    check_start("^S*.\n####");
    check_start("*..\n#..\n###");
    check_start("....\n=...\n*...\n####");
    check_start("goal: bottom\n*...\n=...\n....\n###.");
    check_start("W..*.\n#####");
    check_start("C...\n....\n..*.\n####");
    check_start("*W\n##");
    assert_eq!(parse("^##\n###").start(), TilePos::new(1, -1));
    check_start("XXX...\nX.X*.D\nXXXXXX");
    check_start("XXXXXX.\nX....X.\nX....X*\nXXXXXXX");
    check_start("XXXXX\nX*.DX\nXXXXX");
    check_start(".....\nXXXXX\nX*.DX\nXXXXX");
    check_start(".....XXXX\n.....X.DX\n*....XXXX\n#########");
}

#[test]
fn the_default_start_is_furthest_from_the_goal() {
    check_start("goal: top\n.......\nXX.....\nX..===.\nX......\nX*.....\nXXXXXXX");
    check_start("goal: top\n....\n#...\n*W..\n####");
    check_start("goal: top\n....\nXXXX\nX..X\nX..X\nX*.X\nXXXX");
    check_start("goal: left\n......\n#...=.\n....*.\n#####.");
    check_start("goal: bottom\n...*\n...#\n....\n#...");
    check_start("goal: left\n*..D\n####");
    assert_eq!(parse("goal: left\n###").start(), TilePos::new(2, -1));
    check_errors("goal: top\n###", &[(2, 1, "no safe place")]);
}

#[test]
fn a_fingerprint_is_shown_in_hexadecimal() {
    let expected = "503536268b4694c0f9da6091c566bedfbf0ba30cb1828f7d6d10866b1a92ed3e";
    assert_eq!(parse("@D\n##").fingerprint().to_string(), expected);
}

#[test]
fn places() {
    let check = |text: &str, line, column| {
        let map = parse(text);
        let tiles = (0..map.height()).flat_map(|row| (0..9).map(move |c| TilePos::new(c, row)));
        let door = { tiles }.find(|&at| map.tile(at) == Tile::Door).unwrap();
        assert_eq!(map.place(door), Place { line, column }, "{text}");
    };
    check("name: A\n\n@\n// b\n\n..D", 6, 3);
    check(",,\n@,,,\"o\",D\n#,#", 2, 9);
    check("[[@, 0, 0], [0, 0, D]]", 1, 20);
    check("width: 2\n[@, 0,\n 0,\n D]", 4, 2);
    check("width: 2\n@..D", 2, 4);
    check("map = ['@.', '.D']", 1, 16);
    check("coin: é\n@,é,é,D\n#,#", 2, 7);
    assert_eq!(parse("\n@.\n##").place(TilePos::new(9, -3)), Place { line: 2, column: 2 });
}

#[test]
fn limits() {
    let wide = |width: usize| format!("@{}\n", ".".repeat(width - 1));
    assert_eq!(parse(&wide(65_535)).width(), 65_535);
    check_errors(&wide(65_536), &[(1, 1, "65,535")]);
    check_errors(&format!("@{}.\n#,#", ",".repeat(65_535)), &[(1, 1, "65,535")]);
    check_errors(&format!("@{}#", "\n".repeat(65_535)), &[(65_536, 1, "65,535")]);
    assert_eq!(parse(&(wide(4000) + &"#\n".repeat(3999))).height(), 4000);
    check_errors(&(wide(4000) + &"#\n".repeat(4000)), &[(4001, 1, "16 million")]);
    let coins = format!("@\n{}", format!("{}\n", "o".repeat(1000)).repeat(250));
    assert_eq!(parse(&coins).coins(), 250_000);
    check_errors(&(coins + "--"), &[(252, 1, "250,000 things")]);
}

#[test]
fn files() {
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        let path = folder.path().join("a\x1b.map");
        std::fs::write(&path, bytes).unwrap();
        Map::load(path, &Legend::default())
    };
    let text = "name: Höhle\n@D\n##\n";
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big] {
        assert_eq!(load(bytes).unwrap().to_string(), text);
    }

    let Err(LoadError::Invalid(error)) = load(&vec![b'\n'; (16 << 20) + 1]) else { panic!() };
    assert!(error.to_string().contains("16 MiB"));
    assert!(error.render(false).contains("a\u{fffd}.map:1:1"));
    let missing = Map::load(folder.path().join("gone.map"), &Legend::default());
    assert!(matches!(missing, Err(LoadError::Unreadable { .. })));
}
