//! How much the database grows, and what a server does once it is full.

use skyhop::store::Cause;

use super::*;

/// The side of a map that is nearly all sky.
pub const VAST: usize = 512;

pub fn replay_on(side: usize, ticks: u32) -> String {
    let map = format!("| {}\n", ".".repeat(side)).repeat(side);
    format!("rules: 1\n| name: \u{e9}\n{map}{ticks} right\nexpect won\n")
}

fn run_with(replay: String, ticks: u32) -> Job {
    let Job::SaveRun(run) = run(0, ticks, 0) else { unreachable!() };
    Job::SaveRun(FinishedRun { replay, ..run })
}

#[test]
fn a_map_is_stored_once_and_goes_with_its_last_replay() {
    let data = Data::new();
    for number in 0..5 {
        ask(&data.store, &key(number), run_with(replay_on(VAST, number), 50)).unwrap();
    }
    assert!(data.bytes().len() < 200 << 10, "{} bytes", data.bytes().len());
    for number in 0..5 {
        assert!(replay(&data.store, &key(number), 0) == Some(replay_on(VAST, number)));
        ask(&data.store, &key(number), run_with(replay_on(3, number), 40)).unwrap();
        assert_eq!(data.count("maps"), if number < 4 { 2 } else { 1 });
    }
}

#[test]
fn any_replay_reads_back_as_it_was_given() {
    let data = Data::new();
    for (number, text) in ["|", "| @D", "a\n| @\r\n|\nb\n| D\n", "\u{e9}\n|\0\n"].iter().enumerate()
    {
        ask(&data.store, &key(number), run_with(text.to_string(), 1)).unwrap();
        assert_eq!(replay(&data.store, &key(number), 0).as_deref(), Some(*text));
    }
}

#[test]
fn a_full_server_takes_no_new_keys_and_drops_nothing() {
    let data = Data::played();
    let limit = data.bytes().len() + (64 << 10);
    let store = Store::open_with_limit(data.folder.clone(), limit as u64);
    let long = |ticks| run_with("1 right\n".repeat(500), ticks);
    let taken = (0..100).take_while(|number| ask(&store, &key(number), long(50)).is_ok()).count();
    assert!((11..30).contains(&taken), "{taken}");
    for number in 100..200 {
        let error = ask(&store, &key(number), setting("ghost", "off")).unwrap_err();
        assert_eq!((error.cause, error.will_retry), (Cause::NoRoom, false));
    }
    assert_eq!(store.flush(), None);
    assert!(data.bytes().len() < limit + (16 << 10));
    assert!((0..taken).all(|number| replay(&store, &key(number), 0).is_some()));

    // Those who are in it go on setting records, with replays where a board will show them.
    for (ticks, has_replay) in [(60, false), (40, true)] {
        ask(&store, &ME, long(ticks)).unwrap();
        assert_eq!(profile(&store, &ME).records[&level(0)].time, Ticks(ticks));
        assert_eq!(replay(&store, &ME, 0).is_some(), has_replay);
    }
}
