//! Players in a level, while a crowd browses thousands of others, and while the worst maps that are
//! allowed are checked and played.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use russh::client::Msg;
use russh::{Channel, ChannelMsg};
use skyhop::store::{CommunityJob, Job, NewLevel, PlayerId, Store};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::Figure;
use crate::common::{Emulator, Kind};
use crate::errand::errand;
use crate::runner::{Runner, endless_map};
use crate::server::{self, Server, keys_to_choose};
use crate::usage::Usage;
use crate::{client, runner};

const LEVELS: usize = 5000;
const BROWSERS: u8 = 100;
const KEY_INTERVAL: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_secs(10);
const DOWN: &str = "\x1b[B";

pub async fn measure() -> Vec<Figure> {
    let folder = server::folder_with(&endless_map());
    fill(folder.path());
    let starting = Instant::now();
    let server = Server::start(folder.path(), &["--allow-publish", "--no-campaign"]);
    let (address, started) = (server.address, starting.elapsed());
    // One on each of the server's threads, which take new connections in turn.
    let mut runners = Vec::new();
    for number in 0..std::thread::available_parallelism().map_or(1, |it| it.get().min(8)) {
        runners.push(Runner::start(address, 200 + number as u16).await);
    }
    sleep(Duration::from_secs(1)).await;
    runners.iter().for_each(|runner| runner.run_steadily());
    let mut figures = vec![
        Figure::new("Published levels, and as many in --maps", LEVELS.to_string()),
        Figure::new("  starting the server", milliseconds(started)),
    ];
    figures.extend(waits("A frame is late by, with nobody else", &runners).await);

    let mut others = JoinSet::new();
    for number in 0..BROWSERS {
        others.spawn(browse(address, number));
        sleep(KEY_INTERVAL / u32::from(BROWSERS)).await;
    }
    let before = Usage::of(&server);
    figures.extend(waits("A frame is late by, with 100 browsing", &runners).await);
    let after = Usage::of(&server);
    figures.extend([
        Figure::new("  CPU", format!("{:.0}% of a core", after.core_percent_since(before))),
        Figure::new("  memory", format!("{:.0} MB", after.megabytes)),
    ]);
    assert!(others.try_join_next().is_none(), "not all were browsing:\n{}", server.log());
    others.shutdown().await;

    let author = || ("author", Some(client::key(255)));
    let printed = errand(address, author(), "publish", crowded_map().as_bytes()).await.text();
    others.spawn(play(address, printed.split_whitespace().last().unwrap().to_owned()));
    let checking = Instant::now();
    errand(address, author(), "publish", baffling_map().as_bytes()).await.assert_refused("unknown");
    let checked = checking.elapsed();
    others.spawn(async move {
        loop {
            errand(address, author(), "publish", baffling_map().as_bytes()).await;
        }
    });
    figures.extend(waits("A frame is late by, beside the worst maps", &runners).await);
    figures.push(Figure::new("  giving up on one", milliseconds(checked)));
    assert!(others.try_join_next().is_none(), "the worst map was not played:\n{}", server.log());
    figures
}

/// Copies of the campaign's maps, both published and in the folder.
fn fill(folder: &Path) {
    let store = Store::open(folder.join("data"));
    let maps: Vec<_> = skyhop::map::campaign().collect();
    for (number, map) in maps.iter().cycle().take(LEVELS).enumerate() {
        let (text, fingerprint) = (map.to_string(), map.fingerprint());
        fs::write(folder.join(format!("maps/a{number}.map")), &text).unwrap();
        let level = NewLevel { title: format!("Copy {number}"), fingerprint, bytes: text.into() };
        let publish = CommunityJob::Publish { level, most_each: 1, most_in_all: u32::MAX };
        store.submit(&PlayerId::Key(number.to_string()), "author", Job::Community(publish), drop);
    }
    assert_eq!(store.flush(), None);
}

/// As many tiles, things and baddies as are allowed, the baddies all awake and out of reach.
fn crowded_map() -> String {
    let row = |start: String, rest: &str| start + &rest.repeat(1000)[..970] + "\n";
    let cage = row("F".repeat(25) + "XXXXX", ".") + &row("X".repeat(30), ".");
    let hall = row(format!("D.@{}X", "o".repeat(26)), ".") + &row("#".repeat(30), "#");
    [cage.repeat(10), hall, cage.repeat(10), row(".".repeat(30), "o").repeat(9)].concat()
        + &row("#".repeat(30), "#").repeat(49)
}

/// Followers might lift the player to its door, so only a whole search gives up on it.
fn baffling_map() -> String {
    let sky = ".".repeat(299) + "\n";
    let floor = format!("@{}\n", "..F".repeat(99));
    ["D\nX\n", &sky.repeat(40), &floor, &"#".repeat(300)].concat()
}

/// Half go through the lists of Community and search them, and half through the list of maps.
async fn browse(address: SocketAddr, number: u8) {
    let connection = client::log_in(address, "browser", Some(client::key(number))).await.unwrap();
    let mut channel = client::shell(&connection).await;
    let mut title = Emulator::new(80, 24, Kind::Plain);
    while !title.text().contains("Settings") || title.is_mid_frame() {
        if let ChannelMsg::Data { data } = channel.wait().await.unwrap() {
            channel.data_bytes(title.feed(&data)).await.unwrap();
        }
    }
    let (entry, then): (_, &[_]) = match number % 2 {
        0 => (
            "Community",
            &["\t", "\x1b[F", "\t", "/", "y", " ", "4", "\r", "/", "\x1b", "\t", "\t"],
        ),
        _ => ("Play", &["\x1b[6~"]),
    };
    channel.data_bytes(keys_to_choose(&title.text(), entry)).await.unwrap();
    let round = [&[DOWN; 20], then].concat();
    press(channel, round.into_iter().cycle().skip(usize::from(number) % 20)).await;
}

async fn play(address: SocketAddr, id: String) {
    let connection = client::log_in(address, "worst", None).await.unwrap();
    let channel = connection.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-256color", 320, 100, 0, 0, &[]).await.unwrap();
    channel.exec(false, format!("play {id}")).await.unwrap();
    press(channel, [server::RIGHT, " "].into_iter().cycle()).await;
}

async fn press(mut channel: Channel<Msg>, mut keys: impl Iterator<Item = &'static str>) {
    let mut keyboard = tokio::time::interval(KEY_INTERVAL);
    keyboard.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        let input = tokio::select! {
            message = channel.wait() => match message {
                Some(ChannelMsg::Data { data }) => runner::answers(&String::from_utf8_lossy(&data)),
                Some(_) => continue,
                None => return,
            },
            _ = keyboard.tick() => keys.next().unwrap().to_owned(),
        };
        if !input.is_empty() && channel.data_bytes(input).await.is_err() {
            return;
        }
    }
}

/// How much longer than a tick the runners wait from one frame to the next.
async fn waits(name: &'static str, runners: &[Arc<Runner>]) -> [Figure; 2] {
    const TICK: Duration = Duration::from_micros(16_667);
    sleep(Duration::from_secs(2)).await;
    runners.iter().for_each(|runner| runner.is_timing_frames.store(true, Relaxed));
    sleep(MEASURING).await;
    let mut gaps = Vec::new();
    for runner in runners {
        runner.is_timing_frames.store(false, Relaxed);
        let mut times = std::mem::take(&mut *runner.frame_times.lock().unwrap());
        times.push(Instant::now());
        gaps.extend(times.windows(2).map(|pair| (pair[1] - pair[0]).saturating_sub(TICK)));
    }
    gaps.sort();
    let (worst, rare) = (gaps[gaps.len() - 1], gaps[gaps.len() * 99 / 100]);
    [
        Figure::new(name, format!("{} at most", milliseconds(worst)))
            .against("at most 20 ms", worst <= Duration::from_millis(20)),
        Figure::new("  99th percentile", format!("{} of {}", milliseconds(rare), gaps.len())),
    ]
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}
