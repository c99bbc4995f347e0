//! A game written to an asciicast (version 2) rather than shown.

use std::io::{self, Write};
use std::time::Instant;

use serde_json::json;

use super::destination::BLANK_CHECKSUM;
use crate::app::{App, Setup};
use crate::term::PROBE;

/// No cursor, and no wrapping from the bottom-right cell.
const PREPARE: &str = "\x1b[?25l\x1b[?7l";
const RESTORE: &str = "\x1b[m\x1b[?7h\x1b[?25h\r\n";

/// Runs the game of `setup`, with no keys and on a made-up clock, until it comes to rest.
pub fn write(setup: Setup, mut file: impl Write) -> io::Result<()> {
    let (window, title) = (setup.window, setup.levels[0].title());
    let header = json!({
        "checksum": BLANK_CHECKSUM,
        "version": 2,
        "width": window.width,
        "height": window.height,
        "title": title,
    });
    writeln!(file, "{header}")?;

    let start = Instant::now();
    let mut event = |now: Instant, text: &str| {
        let seconds = (now - start).as_millis() as f64 / 1000.0;
        writeln!(file, "{}", json!([seconds, "o", text]))
    };
    event(start, PREPARE)?;
    let (mut app, mut frame, mut now) = (App::new(start, setup), Vec::new(), start);
    loop {
        app.advance(now);
        app.draw(now, &mut frame);
        if !frame.is_empty() {
            // Playing the film would pass these queries to a terminal whose answers nobody reads.
            let probe = String::from_utf8_lossy(PROBE);
            event(now, &String::from_utf8_lossy(&frame).replace(&*probe, ""))?;
        }
        let Some(deadline) = app.deadline() else { break };
        now = deadline;
    }
    event(now, &format!("\x1b[{}H{RESTORE}", window.height))?;
    file.flush()
}
