//! Any bytes, in any pieces and at any pace, decode without a panic and leave no timer stuck.

#![no_main]

use std::time::{Duration, Instant};

use skyhop::term::Decoder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut decoder, mut now, mut inputs) = (Decoder::default(), Instant::now(), Vec::new());
    // 0xFF, which no terminal sends, ends a read. The next read's first byte is the wait before it.
    for read in bytes.split(|&byte| byte == 0xFF) {
        let Some((&wait, read)) = read.split_first() else { continue };
        now += Duration::from_millis(u64::from(wait) * 4);
        if decoder.deadline().is_some_and(|deadline| deadline <= now) {
            decoder.expire(now, &mut inputs);
            assert!(decoder.deadline().is_none_or(|deadline| deadline > now));
        }
        decoder.feed(now, read, &mut inputs);
    }
});
