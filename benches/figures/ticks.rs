//! The simulation's speed through `skyhop trace`, as a whole process.

use skyhop::map::Map;
use skyhop::replay::{self, Inputs, Paths};
use skyhop::sim::Ticks;

use crate::common::Scratch;
use crate::generate;
use crate::sources::{Sample, Sources};
use crate::table::{self, Target, Unit};

const IN_A_ROOM: Ticks = Ticks(2_000_000);
const IN_A_LEVEL: Ticks = Ticks(400_000);

pub fn report(sources: &Sources) {
    let scratch = Scratch::new();
    let speed = |figure: &str, ticks: f64, seconds: f64, least| {
        table::row(figure, ticks / seconds, Unit::MillionsASecond, Target::AtLeast(least));
    };
    table::begin("Ticks: `trace`, whole processes");

    let mut roaming = Inputs::default();
    generate::roam(&mut roaming, IN_A_ROOM);
    let rooms = [0, 100_000].map(|things| generate::room(things).parse().unwrap());
    let [mut quiet, mut crowded] = [[f64::MAX; 2]; 2];
    // In turns, so that a busy spell of the machine does not fall on one room only.
    for (index, inputs) in [(0, &Inputs::default()), (1, &roaming), (1, &roaming), (1, &roaming)] {
        for (best, room) in [&mut quiet, &mut crowded].into_iter().zip(&rooms) {
            best[index] = best[index].min(trace(&scratch, room, inputs, &["--last"]));
        }
    }
    speed("`--last`, in a quiet room", roaming.length().0.into(), quiet[1], 17e6);
    let ratio = (crowded[1] - crowded[0]) / (quiet[1] - quiet[0]);
    table::row("A tick with 100,000 things elsewhere", ratio, Unit::Times, Target::AtMost(1.5));
    table::row("Loading that map", crowded[0], Unit::Seconds, Target::AtMost(0.05));

    let samples = sources.samples();
    let in_levels = samples.iter().filter_map(|sample| {
        let inputs = roam_half_way(sample)?;
        let seconds = trace(&scratch, &sample.replay.map, &inputs, &["--last"]);
        Some((f64::from(inputs.length().0), seconds, &sample.name))
    });
    let mut runs: Vec<_> = in_levels.collect();
    runs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ticks, seconds) = (runs.iter().map(|run| run.0).sum(), runs.iter().map(|run| run.1).sum());
    speed(&format!("`--last`, roaming the middle of {} levels", runs.len()), ticks, seconds, 10e6);
    speed(&format!("... in the slowest, {}", runs[0].2), runs[0].0, runs[0].1, 10e6);

    let mut inputs = Inputs::default();
    generate::roam(&mut inputs, IN_A_LEVEL);
    let seconds = trace(&scratch, &generate::level(1).parse().unwrap(), &inputs, &[]);
    speed("Lines, with every tick printed", inputs.length().0.into(), seconds, 1e6);
}

/// Half of the replay and then roaming, unless that wins: ticks after a win cost nothing.
fn roam_half_way(Sample { replay, .. }: &Sample) -> Option<Inputs> {
    let mut inputs = Inputs::default();
    let half = replay.inputs.ticks().take(replay.inputs.length().0 as usize / 2);
    half.for_each(|buttons| inputs.push(Ticks::ONE, buttons));
    generate::roam(&mut inputs, IN_A_LEVEL);
    (!inputs.play(&replay.map).is_won()).then_some(inputs)
}

/// The seconds that tracing takes.
fn trace(scratch: &Scratch, map: &Map, inputs: &Inputs, options: &[&str]) -> f64 {
    scratch.write("run.replay", &replay::write(map, inputs, Paths::default()));
    scratch.time(&[&["trace", "run.replay"], options].concat()).as_secs_f64()
}
