//! Any text is a map that reads back from its own copy, or has errors that are safe to print.
//! Text before a form feed is the legend.

#![no_main]

use skyhop::map::{Legend, Map, TilePos};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (legend, text) = text.split_once('\x0c').unwrap_or(("", text));
    match legend.parse::<Legend>().and_then(|legend| Map::parse(text, &legend)) {
        Ok(map) => {
            let copy: Map = map.to_string().parse().unwrap();
            assert_eq!(copy.fingerprint(), map.fingerprint());
            assert_eq!((copy.header(), copy.start()), (map.header(), map.start()));
            assert!(map.place(TilePos::new(0, 0)) <= map.place(map.start()));
        }
        Err(error) => assert!(error.render(false).lines().all(|line| !line.contains(char::is_control))),
    }
});
