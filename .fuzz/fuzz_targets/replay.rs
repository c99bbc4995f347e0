//! Any text is a replay that reads back once written, or has errors that are safe to print.

#![no_main]

use skyhop::map::{Legend, LoadError};
use skyhop::replay::{Paths, Replay, write};
use skyhop::sim::Ticks;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // With no slash after a key, every path stays below the folder, where there is no file to open.
    let values = text.split(['\n', '\r']).filter_map(|line| line.split_once(':'));
    if { values }.any(|(_, value)| value.contains(['/', '\\'])) {
        return;
    }
    let parse = |text: &str| Replay::parse(text, "/dev/null", &Legend::default());
    match parse(text) {
        Ok(replay) if replay.inputs.length() <= Ticks(600) => {
            let copy = parse(&write(&replay.map, &replay.inputs, Paths::default())).unwrap();
            assert_eq!(copy.map.fingerprint(), replay.map.fingerprint());
            assert_eq!(copy.inputs, replay.inputs);
        }
        Ok(_) | Err(LoadError::Unreadable { .. }) => {}
        Err(LoadError::Invalid(error)) => {
            assert!(error.render(false).lines().all(|line| !line.contains(char::is_control)));
        }
    }
});
