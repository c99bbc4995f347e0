//! The pacer on a simulated link, with a made-up clock.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

use skyhop::term::Pacer;

const PROBE: &[u8] = b"\x1b[5n";
const SECONDS: usize = 20;
const FAST: f64 = 5_000_000.0;
/// 56 kbit/s.
const MODEM: f64 = 7_000.0;

/// A link with endless buffers, and a game that has a new frame 60 times a second.
/// Times are in seconds, rates in bytes a second.
#[derive(Clone)]
struct Case {
    rate: fn(f64) -> f64,
    round_trip: fn(f64) -> f64,
    jitter: f64,
    frame_bytes: fn(f64) -> usize,
    /// The size of the first frame.
    repaint_bytes: usize,
    /// Which answers, counted from 0, never arrive.
    lost: Range<usize>,
}

const GOOD: Case = Case {
    rate: |_| FAST,
    round_trip: |_| 0.03,
    jitter: 0.0,
    frame_bytes: |_| 580,
    repaint_bytes: 12_000,
    lost: 0..0,
};

/// What happened in each second.
#[derive(Debug, Default)]
struct Outcome {
    frames: [usize; SECONDS],
    probes: [usize; SECONDS],
    /// The longest time from the sending of a frame to its showing.
    lag: [f64; SECONDS],
}

fn play(case: Case) -> Outcome {
    const STEP: f64 = 0.001;
    let (start, mut random) = (Instant::now(), fastrand::Rng::with_seed(7));
    let (mut pacer, mut outcome) = (Pacer::default(), Outcome::default());
    // Each byte on the link, with the time it was sent and whether it ends a probe.
    let mut link: VecDeque<(f64, bool)> = VecDeque::new();
    let mut answers: VecDeque<f64> = VecDeque::new();
    let (mut answer_count, mut credit, mut next_frame) = (0, 0.0, 0.0);
    let mut promise = None;
    for step in 0..SECONDS * 1000 {
        let (time, second) = (step as f64 * STEP, step / 1000);
        let now = start + Duration::from_secs_f64(time);
        while answers.front().is_some_and(|&due| due <= time) {
            answers.pop_front();
            pacer.acknowledged(now);
            promise = None;
        }
        if time >= next_frame {
            let ready = pacer.ready(now);
            if let Some(deadline) = promise {
                assert_eq!(ready, now >= deadline, "the deadline is wrong at {time}");
            }
            promise = (!ready).then(|| pacer.deadline().expect("a wait has an end"));
            if ready {
                let bytes = if step == 0 { case.repaint_bytes } else { (case.frame_bytes)(time) };
                let mut out = vec![b'x'; bytes];
                pacer.sent(now, &mut out);
                outcome.frames[second] += 1;
                outcome.probes[second] += (out.len() - bytes) / PROBE.len();
                link.extend((1..=out.len()).map(|end| (time, out[..end].ends_with(PROBE))));
                next_frame = ((time * 60.0 + 1e-6).floor() + 1.0) / 60.0;
            }
        }
        credit = f64::min(credit + (case.rate)(time) * STEP, link.len() as f64);
        let round_trip = (case.round_trip)(time);
        for (sent, ends_probe) in link.drain(..credit as usize) {
            let lag = &mut outcome.lag[sent as usize];
            *lag = lag.max(time - sent + round_trip / 2.0);
            if ends_probe && !case.lost.contains(&answer_count) {
                answers.push_back(time + round_trip + random.f64() * case.jitter);
            }
            answer_count += usize::from(ends_probe);
        }
        credit = credit.fract();
    }
    outcome
}

/// From second `from` on, the frame rate is at least `frames` and the lag at most `lag`.
#[track_caller]
fn check(case: Case, from: usize, frames: usize, lag: f64) -> Outcome {
    let outcome = play(case);
    println!("{outcome:.2?}");
    assert!(outcome.frames[from..].iter().all(|&count| count >= frames));
    assert!(outcome.lag[from..].iter().all(|&worst| worst <= lag));
    outcome
}

#[test]
fn a_good_link_gets_every_frame_and_few_probes() {
    let busy = check(GOOD, 0, 60, 0.05);
    assert!(busy.probes.iter().all(|&probes| probes <= 10));
    let quiet = check(Case { frame_bytes: |_| 60, ..GOOD }, 0, 60, 0.05);
    assert!(quiet.probes[1..].iter().all(|&probes| probes <= 4));
}

#[test]
fn a_long_round_trip_gets_every_frame() {
    check(Case { round_trip: |_| 0.3, ..GOOD }, 0, 60, 0.2);
    check(Case { round_trip: |_| 1.2, ..GOOD }, 0, 60, 0.7);
    let sudden_run = |time| if time % 6.0 < 3.0 { 30 } else { 600 };
    check(Case { round_trip: |_| 0.3, frame_bytes: sudden_run, ..GOOD }, 0, 60, 0.2);
}

#[test]
fn jitter_costs_few_frames() {
    check(Case { round_trip: |_| 0.2, jitter: 0.05, ..GOOD }, 0, 60, 0.2);
    check(Case { round_trip: |_| 0.2, jitter: 0.12, ..GOOD }, 0, 30, 0.2);
}

#[test]
fn a_round_trip_that_grows_is_learned() {
    check(Case { round_trip: |time| if time < 2.0 { 0.02 } else { 0.4 }, ..GOOD }, 8, 59, 0.3);
}

#[test]
fn a_modem_lags_under_half_a_second() {
    // The repaint takes 1.7 s to carry.
    let modem = Case { rate: |_| MODEM, ..GOOD };
    let outcome = check(modem.clone(), 3, 10, 0.5);
    assert!(outcome.lag[0] < 1.7 + 0.5 && outcome.lag[1..].iter().all(|&lag| lag <= 0.5));
    check(Case { round_trip: |_| 0.2, jitter: 0.03, ..modem.clone() }, 4, 9, 0.5);
    check(Case { round_trip: |_| 0.0, ..modem.clone() }, 2, 10, 0.5);
    check(Case { frame_bytes: |_| 1500, ..modem }, 3, 4, 0.5);
}

#[test]
fn a_modem_holds_little_more_than_the_frame_that_it_is_carrying() {
    // A frame takes 83 ms to carry.
    check(Case { rate: |_| MODEM, ..GOOD }, 4, 10, 0.16);
}

#[test]
fn a_modem_with_a_long_round_trip_is_kept_busy_with_large_frames() {
    let large = Case { rate: |_| MODEM, round_trip: |_| 0.2, frame_bytes: |_| 2200, ..GOOD };
    check(large, 7, 3, 0.5);
}

#[test]
fn a_modem_is_remembered_through_quiet_times() {
    let frame_bytes = |time| if time % 6.0 < 3.0 { 40 } else { 600 };
    check(Case { rate: |_| MODEM, frame_bytes, repaint_bytes: 1500, ..GOOD }, 1, 10, 0.5);
    check(Case { rate: |_| MODEM, frame_bytes, jitter: 0.02, ..GOOD }, 3, 10, 0.5);
}

#[test]
fn a_link_that_changes_speed_is_followed() {
    check(Case { rate: |time| if time < 2.0 { FAST } else { MODEM }, ..GOOD }, 5, 10, 0.5);
    check(Case { rate: |time| if time < 5.0 { MODEM } else { FAST }, ..GOOD }, 6, 59, 0.05);
}

#[test]
fn a_stall_stops_frames_until_it_ends() {
    let rate = |time| if (2.0..14.0).contains(&time) { 0.0 } else { FAST };
    let outcome = check(Case { rate, ..GOOD }, 15, 59, 0.05);
    assert!(outcome.frames[2..14].iter().sum::<usize>() <= 30);
}

#[test]
fn a_terminal_that_never_answers_gets_every_frame() {
    let outcome = check(Case { lost: 0..usize::MAX, ..GOOD }, 0, 60, 0.05);
    assert!(outcome.probes[3..].iter().all(|&probes| probes == 0));
}

#[test]
fn lost_answers_are_got_over() {
    check(Case { lost: 0..1, ..GOOD }, 3, 59, 0.05);
    check(Case { lost: 10..11, ..GOOD }, 3, 59, 0.05);
    check(Case { lost: 10..14, ..GOOD }, 3, 59, 0.05);
    check(Case { lost: 10..11, frame_bytes: |_| 40, ..GOOD }, 3, 59, 0.05);
    check(Case { lost: 10..24, ..GOOD }, 8, 59, 0.05);
    check(Case { lost: 10..11, rate: |_| MODEM, ..GOOD }, 5, 10, 0.5);
}

#[test]
fn a_lost_answer_never_leaves_a_quick_link_seeming_slow() {
    let round_trips: [fn(f64) -> f64; 5] = [|_| 0.001, |_| 0.03, |_| 0.06, |_| 0.1, |_| 0.25];
    let sizes: [fn(f64) -> usize; 5] = [|_| 40, |_| 200, |_| 400, |_| 580, |_| 1000];
    for round_trip in round_trips {
        for frame_bytes in sizes {
            for lost in [3..4, 10..11, 10..12, 17..20] {
                check(Case { round_trip, frame_bytes, lost, ..GOOD }, 12, 59, 0.15);
            }
        }
    }
}

#[test]
fn stray_answers_are_ignored() {
    let (mut pacer, now, mut out) = (Pacer::default(), Instant::now(), b"frame".to_vec());
    pacer.acknowledged(now);
    pacer.sent(now, &mut out);
    assert_eq!(out, b"\x1b[5nframe\x1b[5n");
    (0..3).for_each(|_| pacer.acknowledged(now));
    assert_eq!((pacer.ready(now + Duration::from_secs(1)), pacer.deadline()), (true, None));
}
