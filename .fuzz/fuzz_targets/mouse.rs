//! No mouse report, with any numbers and in either form, is taken for a key or swallows the next.

#![no_main]

use std::time::Instant;

use skyhop::term::{Decoder, Input, Key};

libfuzzer_sys::fuzz_target!(|reports: Vec<(u8, [u32; 3], u8)>| {
    let (mut decoder, now) = (Decoder::default(), Instant::now());
    for (form, [code, column, row], read_size) in reports {
        let printable = |value: u32| (value as u8).max(b' ');
        let report = match form % 3 {
            0 => format!("\x1b[<{code};{column};{row}M").into_bytes(),
            1 => format!("\x1b[<{code};{column};{row}m").into_bytes(),
            _ => [*b"\x1b[M", [code, column, row].map(printable)].concat(),
        };
        let mut inputs = Vec::new();
        for read in report.chunks(usize::from(read_size).max(1)) {
            decoder.feed(now, read, &mut inputs);
        }
        assert!(matches!(inputs[..], [] | [Input::Mouse(_)]), "{inputs:?}");
        inputs.clear();
        decoder.feed(now, b"a", &mut inputs);
        assert!(matches!(inputs[..], [Input::Key(event)] if event.key == Key::Char('a')));
    }
});
