//! How far the screen is behind the game, on a simulated 56 kbit/s link with endless buffers.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::film::{self, LARGE};
use crate::sources::{Sample, Sources};
use crate::table::{self, Target, Unit};

const BYTES_A_SECOND: u32 = 7_000;
const MOST_LAG: Duration = Duration::from_millis(500);
const CTRL_L: &[u8] = b"\x0c";

/// Times are from the start of the replay.
struct Frame {
    drawn: Duration,
    /// When its last byte reaches the terminal.
    shown: Duration,
    /// When the latest repaint does, which may be this frame.
    repainted: Duration,
    is_repaint: bool,
}

pub fn report(sources: &Sources) {
    let samples = sources.samples();
    table::begin(&format!("Lag at 56 kbit/s, {LARGE}, repainted at the start and half way"));
    for round_trip in [30, 200].map(Duration::from_millis) {
        let films: Vec<Vec<Frame>> =
            samples.iter().map(|sample| play(sample, round_trip)).collect();
        let frames = || films.iter().flatten();
        let running = || frames().filter(|frame| frame.drawn >= frame.repainted);
        let limit = Target::AtMost(MOST_LAG.as_secs_f64());
        let figure = format!("Median lag, with a round trip of {round_trip:?}");
        table::time(figure, table::median(running().map(Frame::lag)), limit);
        table::time("... worst", running().map(Frame::lag).max().unwrap(), limit);
        let last_lags = films.iter().map(|film| film.last().unwrap().lag());
        table::time("... of each replay's last frame, median", table::median(last_lags), limit);
        let repaints = frames().filter(|frame| frame.is_repaint).map(Frame::lag);
        table::time("... of a full repaint, median", table::median(repaints), Target::None);
        let queued = frames().filter(|frame| frame.drawn < frame.repainted);
        let queue = queued.map(|frame| frame.shown - frame.repainted).max().unwrap();
        table::time("... work queued behind a repaint, worst", queue, limit);
        let length: Duration = films.iter().map(|film| film.last().unwrap().drawn).sum();
        let rate = frames().count() as f64 / length.as_secs_f64();
        table::row("... frames a second", rate, Unit::Count, Target::None);
    }
}

fn play(sample: &Sample, round_trip: Duration) -> Vec<Frame> {
    let (start, length) = (Instant::now(), sample.replay.inputs.length().duration());
    let carrying = |bytes: usize| Duration::from_secs(bytes as u64) / BYTES_A_SECOND;
    let (mut app, mut sent, mut frames) = (film::start(sample, LARGE, start), vec![], vec![]);
    let mut answers = VecDeque::new();
    let (mut now, mut link_free, mut repainted) = Default::default();
    let (mut is_repaint, mut next_repaint) = (true, length / 2);
    while now < length {
        app.advance(start + now);
        while answers.front().is_some_and(|&due| due <= now) {
            answers.pop_front();
            app.feed(start + now, film::ANSWER);
        }
        if now >= next_repaint {
            app.feed(start + now, CTRL_L);
            (is_repaint, next_repaint) = (true, Duration::MAX);
        }
        app.draw(start + now, &mut sent);
        if !sent.is_empty() {
            let begun = Duration::max(link_free, now);
            answers.extend(film::probes(&sent).map(|end| begun + carrying(end) + round_trip));
            link_free = begun + carrying(sent.len());
            let shown = link_free + round_trip / 2;
            repainted = if is_repaint { shown } else { repainted };
            frames.push(Frame { drawn: now, shown, repainted, is_repaint });
            is_repaint = false;
        }
        let deadline = app.deadline().map_or(length, |deadline| deadline - start);
        now = answers.front().map_or(deadline, |&answer| deadline.min(answer));
    }
    frames
}

impl Frame {
    fn lag(&self) -> Duration {
        self.shown - self.drawn
    }
}
