//! One player alone, and then a crowd on the same level.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::sleep;

use crate::Figure;
use crate::runner::{Runner, endless_map};
use crate::server::{self, Server};
use crate::usage::Usage;

const SETTLING: Duration = Duration::from_secs(2);
const MEASURING: Duration = Duration::from_secs(8);

pub struct Sample {
    /// Each player's.
    pub frames_a_second: Vec<f64>,
    kilobytes_a_second: f64,
    pub core_percent_each: f64,
    pub megabytes: f64,
}

pub async fn measure(players: u16) -> Vec<Figure> {
    let folder = server::folder_with(&endless_map());
    let server = Server::start(folder.path(), &["--max-players", &players.to_string()]);
    let at_rest = Usage::of(&server);
    let mut runners = vec![Runner::start(server.address, 0).await];
    let alone = sample(&server, &runners).await;
    for number in 1..players {
        runners.push(Runner::start(server.address, number).await);
        // Spread out a little, they have each other in view.
        sleep(Duration::from_millis(20)).await;
    }
    let crowd = sample(&server, &runners).await;
    let delays = time_keys(&runners).await;
    assert!(!server.log().contains("leave"), "not all were playing:\n{}", server.log());

    let cpu = crowd.core_percent_each;
    let memory = (crowd.megabytes - at_rest.megabytes) / f64::from(players);
    let fewest = crowd.frames_a_second.iter().copied().fold(f64::INFINITY, f64::min);
    let mean_frames = crowd.frames_a_second.iter().sum::<f64>() / f64::from(players);
    let share = 100.0 * fewest / alone.frames_a_second[0];
    let percentile = |rank: usize| delays[(delays.len() - 1) * rank / 100].as_secs_f64() * 1e3;
    let joining = |runners: &[Arc<Runner>]| {
        let times = runners.iter().filter_map(|runner| runner.joined_in.get());
        format!("{:.1} ms", times.sum::<Duration>().as_secs_f64() * 1e3 / runners.len() as f64)
    };
    let tenth = runners.len().div_ceil(10);
    vec![
        Figure::new("Players", players.to_string()).against("200", players >= 200),
        Figure::new("Connecting to the first frame, first player", joining(&runners[..1])),
        Figure::new("  mean of the first tenth", joining(&runners[..tenth])),
        Figure::new("  mean of the last tenth", joining(&runners[runners.len() - tenth..])),
        // A server that falls behind does less work, so its figure would flatter it.
        Figure::new("CPU for each moving player", format!("{cpu:.2}% of a core"))
            .against("at most 0.15%", cpu <= 0.15 && share >= 90.0),
        Figure::new("  for each frame sent", format!("{:.0} µs", cpu * 1e4 / mean_frames)),
        Figure::new("  for one alone", format!("{:.2}% of a core", alone.core_percent_each)),
        Figure::new("Memory for each player", format!("{memory:.2} MB"))
            .against("at most 1 MB", memory <= 1.0),
        Figure::new("Frames for the worst off, against one alone", format!("{share:.0}%"))
            .against("at least 90%", share >= 90.0),
        Figure::new("  a second", format!("{fewest:.1} and {:.1}", alone.frames_a_second[0])),
        Figure::new("  sent to each", format!("{:.1} kB/s", crowd.kilobytes_a_second)),
        Figure::new("Key to output, 99th percentile", format!("{:.1} ms", percentile(99)))
            .against("at most 20 ms", percentile(99) <= 20.0),
        Figure::new("  median", format!("{:.1} ms of {} keys", percentile(50), delays.len())),
    ]
}

pub async fn sample(server: &Server, runners: &[Arc<Runner>]) -> Sample {
    sleep(SETTLING).await;
    for runner in runners {
        runner.frames.store(0, Relaxed);
        runner.bytes.store(0, Relaxed);
    }
    let before = Usage::of(server);
    sleep(MEASURING).await;
    let (seconds, players) = (before.at.elapsed().as_secs_f64(), runners.len() as f64);
    let after = Usage::of(server);
    let bytes: f64 = runners.iter().map(|runner| f64::from(runner.bytes.load(Relaxed))).sum();
    let rate = |runner: &Arc<Runner>| f64::from(runner.frames.load(Relaxed)) / seconds;
    Sample {
        frames_a_second: runners.iter().map(rate).collect(),
        kilobytes_a_second: bytes / players / seconds / 1e3,
        core_percent_each: after.core_percent_since(before) / players,
        megabytes: after.megabytes,
    }
}

/// The delays of all, in order. A key that is never answered counts for as long as it has waited.
async fn time_keys(runners: &[Arc<Runner>]) -> Vec<Duration> {
    runners.iter().for_each(|runner| runner.is_timing_keys.store(true, Relaxed));
    sleep(MEASURING).await;
    runners.iter().for_each(|runner| runner.is_timing_keys.store(false, Relaxed));
    sleep(SETTLING).await;
    let mut delays = Vec::new();
    for runner in runners {
        delays.append(&mut runner.delays.lock().unwrap());
        delays.extend(runner.awaited.lock().unwrap().map(|pressed| pressed.elapsed()));
    }
    delays.sort();
    delays
}
