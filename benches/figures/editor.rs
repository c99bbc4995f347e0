//! The real editor in a terminal: how soon it shows a change, its verdict and its warnings.

use std::time::{Duration, Instant};

use crate::common::{Pty, Scratch};
use crate::generate;
use crate::sources::Sources;
use crate::table::{self, Target};

pub fn report(_: &Sources) {
    table::begin("The editor: from a key to the screen, medians of five changes");
    let scratch = Scratch::new();
    let campaign = skyhop::map::numbered_campaign();
    let times: Vec<_> = campaign.map(|(number, _)| change(&scratch, &number.to_string())).collect();
    scratch.write("long.map", &generate::level(20));
    let long = change(&scratch, "long.map");

    let limits = [3e-3, 0.1, 0.1].map(Target::AtMost);
    for (stage, (figure, limit)) in
        ["The tile", "The verdict", "The lint"].into_iter().zip(limits).enumerate()
    {
        let times = || times.iter().map(|stages| stages[stage]);
        table::time(
            format!("{figure}, the campaign's median level"),
            table::median(times()),
            limit,
        );
        table::time("... its slowest", times().max().unwrap(), limit);
        table::time("... a level 20 times the usual length", long[stage], Target::None);
    }
}

/// Puts a gem above the start, and gives how long the tile, the verdict and the lint took.
fn change(scratch: &Scratch, map: &str) -> [Duration; 3] {
    let editor = Pty::spawn(scratch.game(&["edit", map]));
    let has_verdict = |text: &str| text.contains("Finishable");
    let has_lint = |text: &str| text.contains(" warning");
    editor.wait_for(" warning");
    editor.send("\x1b[A");
    let runs: Vec<[Duration; 3]> = (0..5)
        .map(|_| {
            let pressed = Instant::now();
            editor.send("*");
            let stages: [&dyn Fn(&str) -> bool; 3] = [&|_| true, &has_verdict, &has_lint];
            let times = stages.map(|is_shown| {
                let is_done = |text: String| text.contains("unsaved") && is_shown(&text);
                editor.wait_until("the check", |screen| is_done(screen.text())) - pressed
            });
            editor.send("\x1a");
            editor.wait_for_no("unsaved");
            editor.wait_for(" warning");
            times
        })
        .collect();
    [0, 1, 2].map(|stage| table::median(runs.iter().map(|run| run[stage])))
}
