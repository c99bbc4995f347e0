//! Loads the real server over loopback, and holds it against its targets. It needs Linux.
//!
//! `cargo bench --bench server` takes about four minutes. After `--`, `crowd`, `races`, `sizes`,
//! `library` or `churn` runs one part, and a number, such as 500, sets the size of the crowd.

mod churn;
#[path = "../../tests/serve/client.rs"]
mod client;
#[path = "../../tests/common/mod.rs"]
mod common;
mod crowd;
#[path = "../../tests/serve/errand.rs"]
mod errand;
#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../figures/generate.rs"]
mod generate;
mod library;
mod races;
mod runner;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/serve/server.rs"]
mod server;
mod sizes;
mod usage;

use std::time::Duration;

const PLAYERS: u16 = 200;
/// No part takes this long unless something is stuck.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// A line of the table.
struct Figure {
    name: &'static str,
    measured: String,
    /// With whether it was met.
    target: Option<(&'static str, bool)>,
}

impl Figure {
    fn new(name: &'static str, measured: String) -> Self {
        Figure { name, measured, target: None }
    }

    fn against(self, target: &'static str, is_met: bool) -> Self {
        Figure { target: Some((target, is_met)), ..self }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let words = || std::env::args().skip(1);
    let players = words().find_map(|word| word.parse().ok()).unwrap_or(PLAYERS);
    let parts: Vec<String> = words().filter(|word| word.starts_with(char::is_alphabetic)).collect();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    println!("{:<46}{:>22}  Target", "Figure", "Measured");
    if is_wanted("crowd") {
        report(crowd::measure(players)).await;
    }
    if is_wanted("races") {
        report(races::measure(players)).await;
    }
    if is_wanted("sizes") {
        report(sizes::publishing()).await;
        report(sizes::racing()).await;
    }
    if is_wanted("library") {
        report(library::measure()).await;
    }
    if is_wanted("churn") {
        report(churn::measure()).await;
    }
}

async fn report(part: impl Future<Output = Vec<Figure>>) {
    for figure in tokio::time::timeout(TIME_LIMIT, part).await.expect("the server is stuck") {
        let target = figure.target.map_or_else(String::new, |(target, is_met)| {
            format!("  {target:<18}{}", if is_met { "met" } else { "MISSED" })
        });
        println!("{:<46}{:>22}{target}", figure.name, figure.measured);
    }
}
