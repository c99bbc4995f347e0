//! What authors and their bots wait for: reading other tools' maps, and the lines of `trace -`.

use std::io::Write;
use std::time::{Duration, Instant};

use base64::Engine;
use skyhop::map::{Legend, Map};

use crate::common::Scratch;
use crate::generate;
use crate::sources::Sources;
use crate::table::{self, Target, Unit};

const COLUMNS: [&str; 4] = ["Figure", "200 columns", "2,000", "20,000"];

/// A name, and the text of a grid of numbers in that form.
type Form = (&'static str, fn(&[Vec<u32>]) -> String);

const FORMS: [Form; 6] = [
    ("CSV", |rows| joined(rows, "", ",", "")),
    ("Spaced numbers", |rows| joined(rows, "", " ", "")),
    ("An array in code", |rows| format!("level = [\n{}]", joined(rows, "[", ", ", "],  # row"))),
    ("Tiled, CSV", |rows| tmx(rows, r#"encoding="csv""#, &joined(rows, "", ",", ","))),
    ("Tiled, zlib", |rows| tmx(rows, r#"encoding="base64" compression="zlib""#, &packed(rows))),
    ("Tiled, JSON", |rows| {
        let size = format!(r#""width":{},"height":{}"#, rows[0].len(), rows.len());
        format!(r#"{{{size},"layers":[{{{size},"data":{:?}}}]}}"#, rows.concat())
    }),
];

/// Prints how many times a second it restores and steps, waiting for each answer or for a batch.
const PYTHON: &str = r#"
import json, subprocess, sys, time
game = subprocess.Popen([sys.argv[1], "trace", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
def ask(lines: bytes, answers: int) -> None:
    game.stdin.write(lines)
    game.stdin.flush()
    for _ in range(answers // 2):
        game.stdout.readline()
        assert "error" not in json.loads(game.stdout.readline())
ask(b"map: level.map\nskip %s right\nsave here\n" % sys.argv[2].encode(), 2)
batch, best = int(sys.argv[3]), 0.0
for _ in range(20):
    start = time.perf_counter()
    for _ in range(2000 // batch):
        ask(b"restore here\n1 right+jump\n" * batch, 2 * batch)
    best = max(best, 2000 / (time.perf_counter() - start))
print(best)
"#;

pub fn report(_: &Sources) {
    let grids = [1, 10, 100].map(generate::level);
    let row = |figure: &str, measure: &dyn Fn(&str) -> Duration| {
        let times = grids.each_ref().map(|grid| Unit::Seconds.show(measure(grid).as_secs_f64()));
        println!("| {figure} | {} |", times.join(" | "));
    };

    table::begin_with("Reading a generated level, in the library", &COLUMNS);
    row("Its own format", &|grid| time_reading(grid, &Legend::default(), grid));
    for (name, write) in FORMS {
        row(name, &|grid| {
            let (rows, legend) = numbered(grid);
            time_reading(&write(&rows), &legend, grid)
        });
    }

    table::begin_with("One line of `trace -`, among many that come at once", &COLUMNS);
    for (line, count) in [
        ("save a", 20_000),
        ("restore a", 20_000),
        ("skip 30 right", 5000),
        ("look", 2000),
        ("look all", 20),
    ] {
        row(&format!("`{line}`"), &|grid| time_lines(grid, line, count));
    }
    row("`new`, the map and `reset`", &|grid| time_lines(grid, "new\nmap: level.map\nreset", 20));

    table::begin("Restores and steps a second from Python");
    let scratch = Scratch::with(&[("level.map", &grids[2])]);
    for (depth, batch) in [("1", "1"), ("100000", "1"), ("100000", "50")] {
        let arguments = ["-c", PYTHON, crate::common::SKYHOP, depth, batch];
        let Ok(output) = scratch.command("python3", &arguments).output() else { return };
        let rate = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();
        let figure = format!("From tick {depth}, {batch} at a time");
        table::row(figure, rate, Unit::Count, Target::AtLeast(50_000.0));
    }
}

/// The quickest of a few readings of `text`, which must be the same map as `grid`.
fn time_reading(text: &str, legend: &Legend, grid: &str) -> Duration {
    let read = || Map::parse(text, legend).unwrap();
    assert_eq!(read().fingerprint(), grid.parse::<Map>().unwrap().fingerprint());
    let once = |_| {
        let start = Instant::now();
        std::hint::black_box(read());
        start.elapsed()
    };
    (0..9).map(once).min().unwrap()
}

/// What `lines` add to a process's time, for each of `count` times that they are sent.
fn time_lines(grid: &str, lines: &str, count: u32) -> Duration {
    let scratch = Scratch::with(&[("level.map", grid)]);
    let [none, all] = [0, count].map(|count| {
        let input = format!("{lines}\n").repeat(count as usize);
        scratch.write("input", &format!("map: level.map\nsave a\n{input}"));
        let once = |_| {
            let start = Instant::now();
            assert!(scratch.shell("$0 trace - < input > /dev/null").status().unwrap().success());
            start.elapsed()
        };
        (0..5).map(once).min().unwrap()
    });
    all.saturating_sub(none) / count
}

/// `grid` with its glyphs' codes for numbers, and the legend for those.
fn numbered(grid: &str) -> (Vec<Vec<u32>>, Legend) {
    let plain = grid.parse::<Map>().unwrap().to_string();
    let rows = plain.lines().map(|row| row.bytes().map(u32::from).collect()).collect();
    let tiles = <skyhop::map::Tile as strum::IntoEnumIterator>::iter();
    let legend: String =
        tiles.map(|tile| format!("{tile}: {}\n", u32::from(tile.glyph()))).collect();
    (rows, legend.parse().unwrap())
}

fn joined(rows: &[Vec<u32>], before: &str, between: &str, after: &str) -> String {
    let cells = |row: &Vec<u32>| row.iter().map(u32::to_string).collect::<Vec<_>>().join(between);
    rows.iter().map(|row| format!("{before}{}{after}\n", cells(row))).collect()
}

fn tmx(rows: &[Vec<u32>], encoding: &str, data: &str) -> String {
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!("<map {size}><layer {size}><data {encoding}>{data}</data></layer></map>")
}

fn packed(rows: &[Vec<u32>]) -> String {
    let bytes: Vec<u8> = rows.concat().into_iter().flat_map(u32::to_le_bytes).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(&bytes).unwrap();
    base64::engine::general_purpose::STANDARD.encode(zlib.finish().unwrap())
}
