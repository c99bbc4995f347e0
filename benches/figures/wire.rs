//! The bytes and the time that frames take, on a link that carries them all.

use std::time::{Duration, Instant};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use skyhop::app::App;
use skyhop::sim::Ticks;
use skyhop::view::Depth;

use crate::film::{self, LARGE, SMALL};
use crate::sources::{Sample, Sources};
use crate::table::{self, Target, Unit};

/// Each frame counts with its quickest time, which leaves out what other processes took.
const PASSES: usize = 3;

/// What one replay costs, or several.
#[derive(Clone, Copy, derive_more::Add)]
struct Cost {
    frames: u32,
    bytes: usize,
    crossterm_bytes: usize,
    time: Duration,
}

pub fn report(sources: &Sources) {
    crossterm::style::force_color_output(true);
    let samples = sources.samples();
    table::begin(&format!("The wire: {} replays, every frame sent", samples.len()));
    for (window, depth, colours, ratio, rate, time) in [
        (SMALL, Depth::Full, "256 colours", 4.0, 14e3, 50e-6),
        (SMALL, Depth::True, "true colour", 4.0, 20e3, 50e-6),
        (LARGE, Depth::Full, "256 colours", 6.0, 40e3, 250e-6),
        (LARGE, Depth::True, "true colour", 6.0, 55e3, 250e-6),
    ] {
        let costs: Vec<Cost> =
            samples.iter().map(|sample| measure(sample, window, depth)).collect();
        let all = costs.iter().copied().reduce(|sum, cost| sum + cost).unwrap();
        let rows = |figure: &str, of: fn(Cost) -> f64, unit, target| {
            let sign = if matches!(target, Target::AtLeast(_)) { -1.0 } else { 1.0 };
            let each = samples.iter().zip(costs.iter().copied().map(of));
            let (sample, worst) =
                each.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))).unwrap();
            table::row(format!("{figure}, {window}, {colours}"), of(all), unit, target);
            table::row(format!("... in the worst replay, {}", sample.name), worst, unit, target);
        };
        rows(
            "Fewer bytes than `CrosstermBackend`",
            Cost::ratio,
            Unit::Times,
            Target::AtLeast(ratio),
        );
        rows("Rate", Cost::rate, Unit::BytesASecond, Target::AtMost(rate));
        rows("Step, draw and encode", Cost::frame_time, Unit::Seconds, Target::AtMost(time));
    }
}

fn measure(sample: &Sample, window: Size, depth: Depth) -> Cost {
    let (mut last, mut theirs) = (Buffer::empty(window.into()), Vec::new());
    let (mut bytes, mut crossterm_bytes) = (0, 0);
    let mut times = play(sample, window, depth, |app, sent| {
        // It would spend bytes on unchanged frames too, which a careful program would not draw.
        if !sent.is_empty() {
            let frame = app.frame();
            CrosstermBackend::new(&mut theirs).draw(last.diff(&frame).into_iter()).unwrap();
            last = frame;
        }
        bytes += sent.len();
        crossterm_bytes += theirs.drain(..).len();
    });
    for _ in 0..PASSES {
        let again = play(sample, window, depth, |_, _| {});
        times.iter_mut().zip(again).for_each(|(best, time)| *best = time.min(*best));
    }
    Cost { frames: times.len() as u32, bytes, crossterm_bytes, time: times.iter().sum() }
}

/// Plays to the last input, from the first full repaint on. Gives how long each frame took.
fn play(
    sample: &Sample,
    window: Size,
    depth: Depth,
    mut look: impl FnMut(&App, &[u8]),
) -> Vec<Duration> {
    let start = Instant::now();
    let (mut app, mut sent) = (film::start(sample, window, depth, start), Vec::new());
    let frame = |tick| {
        let (now, began) = (start + Ticks(tick).duration(), Instant::now());
        app.advance(now);
        app.draw(now, &mut sent);
        let time = began.elapsed();
        look(&app, &sent);
        film::probes(&sent).for_each(|_| app.feed(now, film::ANSWER));
        time
    };
    (0..=sample.replay.inputs.length().0).map(frame).collect()
}

impl Cost {
    fn ratio(self) -> f64 {
        self.crossterm_bytes as f64 / self.bytes as f64
    }

    fn rate(self) -> f64 {
        self.bytes as f64 / Ticks(self.frames).duration().as_secs_f64()
    }

    fn frame_time(self) -> f64 {
        self.time.as_secs_f64() / f64::from(self.frames)
    }
}
