//! Publishing and racing, on a usual map and on ones 10 and 100 times as long.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::crowd::sample;
use crate::errand::{Output, errand};
use crate::races::{ROOM_SIZE, gather};
use crate::runner::running_map;
use crate::server::{self, Server};
use crate::usage::Usage;
use crate::{Figure, client, generate};

const COLUMNS: [usize; 3] = [200, 2000, 20_000];
/// With so many rows, the longest map has as many tiles as a published one may.
const ROWS: usize = 5;
const TRIES: usize = 7;
const RACERS: u16 = 4 * ROOM_SIZE;
const COUNTDOWN: Duration = Duration::from_secs(3);

/// The medians for one command, in milliseconds. They include logging in.
#[derive(Clone, Copy, Default)]
struct Timing {
    wait: f64,
    server_cpu: f64,
}

/// For one size of map.
#[derive(Clone, Copy, Default)]
struct Racing {
    /// From the racers being ready to the last room's countdown, in milliseconds.
    preparing: f64,
    core_percent_each: f64,
    frames_a_second: f64,
    megabytes: f64,
}

pub async fn publishing() -> Vec<Figure> {
    let folder = server::folder_with(&running_map(COLUMNS[0]));
    let options = ["--allow-publish", "--no-campaign"];
    let server = Server::start(folder.path(), &options);
    let [mut publish, mut get] = [[Timing::default(); 3]; 2];
    for (size, columns) in COLUMNS.into_iter().enumerate() {
        let (author, map) = (size as u8, low_map(columns));
        let (timing, printed) = time(&server, author, "publish", &map).await;
        let words = format!("get {}", printed.text().split_whitespace().last().unwrap());
        let (get_timing, printed) = time(&server, author, &words, "").await;
        assert!(printed.text().ends_with(&map));
        (publish[size], get[size]) = (timing, get_timing);
    }
    let (refusing, printed) = time(&server, 9, "publish", &low_map(10 * COLUMNS[2])).await;
    printed.assert_refused("limit");
    vec![
        Figure::new("Columns", "200 / 2,000 / 20,000".into()),
        by_size("`publish`, ms", 1, publish.map(|it| it.wait)),
        by_size("  the server's CPU, ms", 1, publish.map(|it| it.server_cpu))
            .against("at most 15 times", publish[2].server_cpu <= 15.0 * publish[1].server_cpu),
        by_size("`get`, ms", 1, get.map(|it| it.wait)),
        Figure::new("Refusing 200,000 columns", format!("{:.1} ms", refusing.wait)),
    ]
}

pub async fn racing() -> Vec<Figure> {
    let mut all = [Racing::default(); 3];
    for (size, columns) in COLUMNS.into_iter().enumerate() {
        all[size] = race(columns).await;
    }
    let [usual, _, longest] = all.map(|it| it.core_percent_each);
    vec![
        by_size("Making four rooms' courses ready, ms", 0, all.map(|it| it.preparing)),
        by_size(
            "CPU for each of their 32 racers, % of a core",
            2,
            all.map(|it| it.core_percent_each),
        )
        .against("at most 1.5 times", longest <= 1.5 * usual),
        by_size("  frames a second", 0, all.map(|it| it.frames_a_second)),
        by_size("  the server's memory, MB", 0, all.map(|it| it.megabytes)),
    ]
}

/// The lowest rows of a level of pits, walls and walkers. Only sky is left out.
fn low_map(columns: usize) -> String {
    let level = generate::level(columns / COLUMNS[0]);
    let rows: Vec<&str> = level.lines().collect();
    rows[rows.len() - ROWS..].join("\n")
}

/// Runs a command several times, with any `map` as its input. Gives what it printed last.
async fn time(server: &Server, author: u8, words: &str, map: &str) -> (Timing, Output) {
    let (mut waits, mut costs, mut printed) = (Vec::new(), Vec::new(), Output::default());
    for number in 0..TRIES {
        // A map that is sent twice is stored only once.
        let input = if map.is_empty() { String::new() } else { format!("name: {number}\n{map}") };
        let (user, before) = (("author", Some(client::key(author))), Usage::of(server));
        printed = errand(server.address, user, words, input.as_bytes()).await;
        waits.push(before.at.elapsed());
        costs.push(Usage::of(server).cpu.saturating_sub(before.cpu));
    }
    let [wait, server_cpu] = [waits, costs].map(|mut times| {
        times.sort();
        times[TRIES / 2].as_secs_f64() * 1e3
    });
    (Timing { wait, server_cpu }, printed)
}

async fn race(columns: usize) -> Racing {
    let folder = server::folder_with(&running_map(columns));
    let server = Server::start(folder.path(), &["--no-campaign"]);
    let racers = gather(&server, RACERS).await;
    sleep(Duration::from_secs(1)).await;
    let ready = Instant::now();
    racers.iter().for_each(|racer| racer.is_to_press_enter.store(true, Relaxed));
    while racers.iter().any(|racer| racer.saw_go.get().is_none()) {
        sleep(Duration::from_millis(100)).await;
    }
    let go = racers.iter().filter_map(|racer| racer.saw_go.get()).max().unwrap();
    let sample = sample(&server, &racers).await;
    Racing {
        preparing: (*go - ready).saturating_sub(COUNTDOWN).as_secs_f64() * 1e3,
        core_percent_each: sample.core_percent_each,
        frames_a_second: sample.frames_a_second.iter().sum::<f64>() / f64::from(RACERS),
        megabytes: sample.megabytes,
    }
}

fn by_size(name: &'static str, places: usize, values: [f64; 3]) -> Figure {
    Figure::new(name, values.map(|value| format!("{value:.places$}")).join(" / "))
}
