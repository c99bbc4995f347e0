//! The same crowd on the same level, each alone and then in racing rooms.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::sleep;

use crate::Figure;
use crate::crowd::sample;
use crate::runner::{Runner, endless_map};
use crate::server::{self, Server};

pub const ROOM_SIZE: u16 = 8;
/// For every room's level to be made ready, and its countdown to end.
const STARTING: Duration = Duration::from_secs(15);

pub async fn measure(players: u16) -> Vec<Figure> {
    let folder = server::folder_with(&endless_map());
    let server = Server::start(folder.path(), &["--no-campaign"]);
    let mut runners = Vec::new();
    for number in 0..players {
        runners.push(Runner::start(server.address, number).await);
        sleep(Duration::from_millis(20)).await;
    }
    let alone = sample(&server, &runners).await;
    drop(server);

    let server = Server::start(folder.path(), &["--no-campaign"]);
    let racers = gather(&server, players).await;
    racers.iter().for_each(|racer| racer.is_to_press_enter.store(true, Relaxed));
    sleep(STARTING).await;
    let racing = sample(&server, &racers).await;

    let ratio = racing.core_percent_each / alone.core_percent_each;
    let frames = |rates: &[f64]| rates.iter().sum::<f64>() / rates.len() as f64;
    let (frames_racing, frames_alone) =
        (frames(&racing.frames_a_second), frames(&alone.frames_a_second));
    let widest = racers.chunks(ROOM_SIZE.into()).map(spread_of_starts).max().unwrap_or_default();
    vec![
        Figure::new("Racing rooms", players.div_ceil(ROOM_SIZE).to_string()),
        Figure::new("CPU for each racer", format!("{:.2}% of a core", racing.core_percent_each)),
        Figure::new("  against one who plays alone", format!("{:.0}%", ratio * 100.0))
            .against("at most 120%", ratio <= 1.2 && frames_racing >= 0.9 * frames_alone),
        Figure::new(
            "  frames a second, racing and alone",
            format!("{frames_racing:.1} and {frames_alone:.1}"),
        ),
        Figure::new(
            "From a room's first GO to its last",
            format!("{:.1} ms", widest.as_secs_f64() * 1e3),
        )
        .against("within a tick", widest < Duration::from_micros(16_667)),
    ]
}

/// So many racers in full rooms, none of them ready yet.
pub async fn gather(server: &Server, count: u16) -> Vec<Arc<Runner>> {
    let mut racers = Vec::new();
    for number in 0..count {
        let room = format!("race room{}", number / ROOM_SIZE);
        racers.push(Runner::start_with(server.address, number, Some(&room)).await);
    }
    racers
}

fn spread_of_starts(room: &[Arc<Runner>]) -> Duration {
    let starts = || room.iter().map(|racer| *racer.saw_go.get().expect("a racer never started"));
    starts().max().unwrap() - starts().min().unwrap()
}
