//! A replay played by the real game, on a made-up clock.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Size;
use skyhop::app::{App, Level, Setup, Start};
use skyhop::term::PROBE;
use skyhop::view::Depth;

use crate::sources::Sample;

pub const SMALL: Size = Size::new(80, 24);
pub const LARGE: Size = Size::new(200, 50);

pub const ANSWER: &[u8] = b"\x1b[0n";

pub fn start(sample: &Sample, window: Size, depth: Depth, now: Instant) -> App {
    let levels = vec![Level::new(sample.replay.map.clone(), Path::new(&sample.name))];
    let start = Start::Film(sample.replay.inputs.clone());
    App::new(now, Setup { window, depth, ..Setup::new(start, Arc::new(levels)) })
}

/// Where each probe in `bytes` ends.
pub fn probes(bytes: &[u8]) -> impl Iterator<Item = usize> {
    (0..=bytes.len()).filter(|&end| bytes[..end].ends_with(PROBE))
}
