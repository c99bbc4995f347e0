//! The budgets of bytes while running through a level. Counts of bytes do not vary.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use skyhop::app::{App, Level, Setup, Start};
use skyhop::map::Legend;
use skyhop::replay::Replay;
use skyhop::sim::Ticks;
use skyhop::term::PROBE;
use skyhop::view::Depth;

/// A window, its colours, and the most bytes a second.
type Budget = ((u16, u16), Depth, f64);

const BUDGETS: [Budget; 4] = [
    ((80, 24), Depth::Full, 14e3),
    ((80, 24), Depth::True, 20e3),
    ((200, 50), Depth::Full, 40e3),
    ((200, 50), Depth::True, 55e3),
];

/// The star runs of the levels whose numbers pass `is_wanted`.
fn star_runs(is_wanted: fn(&str) -> bool) -> Vec<Replay> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/campaign");
    let load = |name: String| Replay::load(folder.join(name), &Legend::default()).unwrap();
    let names =
        fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".star.replay") && is_wanted(&name[..3])).map(load).collect()
}

/// All that is sent, on a link that carries every frame.
fn bytes_sent(run: &Replay, (window, depth, _): Budget) -> usize {
    let levels = Arc::new(vec![Level::new(run.map.clone(), Path::new("run"))]);
    let setup = Setup::new(Start::Film(run.inputs.clone()), levels);
    let (start, mut sent) = (Instant::now(), Vec::new());
    let mut app = App::new(start, Setup { window: window.into(), depth, ..setup });
    let frame = |tick| {
        let now = start + Ticks(tick).duration();
        app.advance(now);
        app.draw(now, &mut sent);
        sent.windows(PROBE.len()).filter(|it| *it == PROBE).for_each(|_| app.feed(now, b"\x1b[0n"));
        sent.len()
    };
    (0..=run.inputs.length().0).map(frame).sum()
}

/// The mean must keep to each budget, and so must every level but those that are `crowded`.
fn check(runs: &[Replay], budgets: &[Budget], crowded: &[&str]) {
    assert!(!runs.is_empty());
    let mut misses = Vec::new();
    for &budget in budgets {
        let (mut all_bytes, mut all_seconds) = (0.0, 0.0);
        for run in runs {
            let name = run.map.header().name.as_deref().unwrap();
            let (bytes, seconds) =
                (bytes_sent(run, budget) as f64, run.inputs.length().duration().as_secs_f64());
            if bytes / seconds > budget.2 && !crowded.contains(&name) {
                misses.push(format!("{name}: {:.0} for {budget:?}", bytes / seconds));
            }
            (all_bytes, all_seconds) = (all_bytes + bytes, all_seconds + seconds);
        }
        let mean = all_bytes / all_seconds;
        misses.extend((mean > budget.2).then(|| format!("the mean: {mean:.0} for {budget:?}")));
    }
    assert!(misses.is_empty(), "bytes a second: {misses:#?}");
}

#[test]
fn the_first_level_keeps_to_the_budgets_of_a_small_window() {
    check(&star_runs(|number| number == "1-1"), &BUDGETS[..2], &[]);
}

#[test]
#[ignore = "takes about a minute"]
fn the_first_four_levels_of_the_six_worlds_keep_to_the_budgets() {
    let runs = star_runs(|number| number.ends_with(['1', '2', '3', '4']));
    check(&runs, &BUDGETS, &["Dust Devils", "Toll Road", "Express Lane"]);
}
