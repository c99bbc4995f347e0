//! How far the screen is behind the game, on a simulated 56 kbit/s link with endless buffers.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::film::{self, LARGE};
use crate::sources::{Sample, Sources};
use crate::table::{self, Target, Unit};

const BYTES_A_SECOND: u32 = 7_000;
const MOST_LAG: Duration = Duration::from_millis(500);
const END_OF_PART: &[u8] = b"\x1b[?2026l";
const CTRL_L: &[u8] = b"\x0c";

/// Times are from the start of the replay.
struct Frame {
    drawn: Duration,
    /// When its last byte reaches the terminal.
    shown: Duration,
    /// When its first part does, which has the player and what is near them.
    first_part_shown: Duration,
    /// Whether the terminal then has all of its characters.
    is_whole: bool,
    /// When the latest repaint does, which may be this frame.
    repainted: Duration,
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
        let firsts = || films.iter().map(|film| &film[0]);
        let near = firsts().map(|frame| frame.first_part_shown).max().unwrap();
        table::time("... of the first picture around the player, worst", near, limit);
        table::time(
            "... of all of it, median",
            table::median(firsts().map(Frame::lag)),
            Target::None,
        );
        let unfinished = films.iter().flat_map(|film| film.chunk_by(|frame, _| !frame.is_whole));
        let finishing = |parts: &[Frame]| parts.last().unwrap().shown - parts[0].drawn;
        let times: Vec<Duration> = unfinished.filter(|it| it.len() > 1).map(finishing).collect();
        table::time(
            "... to finish a frame sent in parts, median",
            table::median(times.iter().copied()),
            Target::None,
        );
        table::time("... and worst", times.into_iter().max().unwrap(), Target::None);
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
    let (mut app, mut sent, mut frames) =
        (film::start(sample, LARGE, skyhop::view::Depth::Full, start), vec![], vec![]);
    let mut terminal = avt::Terminal::new(LARGE.width.into(), LARGE.height.into()).unwrap();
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
            let first_part = sent.windows(END_OF_PART.len()).position(|it| it == END_OF_PART);
            let first_part_shown = begun + carrying(first_part.unwrap_or(0)) + round_trip / 2;
            terminal.feed(str::from_utf8(&sent).unwrap());
            let cells = terminal.screen().visible_rows().flat_map(|row| row.cells().to_vec());
            let is_whole = cells
                .zip(&app.frame().content)
                .all(|(cell, meant)| meant.symbol().starts_with(cell.char()));
            frames.push(Frame { drawn: now, shown, first_part_shown, is_whole, repainted });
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
