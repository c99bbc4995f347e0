//! The timing of whole processes.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::common::{Pty, Scratch};
use crate::table;

/// A command is run again until this much time has gone, or this many times.
const ENOUGH_TIME: Duration = Duration::from_millis(300);
const ENOUGH_RUNS: usize = 9;

impl Scratch {
    /// The quickest of a few runs, from start to exit, with the output thrown away.
    pub fn time(&self, arguments: &[&str]) -> Duration {
        let (mut command, start) = (self.skyhop(arguments), Instant::now());
        command.stdout(Stdio::null());
        let runs = (0..ENOUGH_RUNS).take_while(|&run| run < 2 || start.elapsed() < ENOUGH_TIME);
        let run = |_| {
            let start = Instant::now();
            let status = command.status().unwrap();
            assert!(matches!(status.code(), Some(0 | 1)), "{arguments:?} ended with {status}");
            start.elapsed()
        };
        runs.map(run).min().unwrap()
    }

    /// From starting a game to the whole of a first frame that shows `text`, as a median.
    pub fn time_start(&self, arguments: &[&str], text: &str) -> Duration {
        table::median((0..21).map(|_| {
            let game = Pty::spawn(self.game(arguments));
            game.wait_for(text) - game.started
        }))
    }

    /// From saving `grid` under a new name to the game showing that name, as a median.
    pub fn time_reload(&self, grid: &str) -> Duration {
        let save = |count| self.write("saved.map", &format!("name: Save {count}\n{grid}"));
        save(0);
        let game = Pty::spawn(self.game(&["play", "saved.map"]));
        game.wait_for("Save 0");
        table::median((1..=9).map(|count| {
            let saved = Instant::now();
            save(count);
            game.wait_for(&format!("Save {count}")) - saved
        }))
    }
}
