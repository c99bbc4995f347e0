//! Figures, their targets, and the Markdown that shows them.

use std::fmt::Display;
use std::time::Duration;

/// How a figure is written. Each holds its value in the base unit: seconds, bytes or a count.
#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
    BytesASecond,
    MillionsASecond,
    Times,
    Count,
}

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// Starts a table of figures.
pub fn begin(title: &str) {
    begin_with(title, &["Figure", "Measured", "Target", "Met"]);
}

pub fn begin_with(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(figure: impl Display, value: f64, unit: Unit, target: Target) {
    let (wanted, is_met) = match target {
        Target::AtMost(most) => (format!("at most {}", unit.show(most)), Some(value <= most)),
        Target::AtLeast(least) => (format!("at least {}", unit.show(least)), Some(value >= least)),
        Target::None => (String::new(), None),
    };
    let met = is_met.map_or("", |is_met| if is_met { "yes" } else { "**no**" });
    println!("| {figure} | {} | {wanted} | {met} |", unit.show(value));
}

pub fn time(figure: impl Display, time: Duration, target: Target) {
    row(figure, time.as_secs_f64(), Unit::Seconds, target);
}

pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2]
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        let (scale, name) = match self {
            Unit::Seconds if value < 1e-6 => (1e-9, " ns"),
            Unit::Seconds if value < 1e-3 => (1e-6, " µs"),
            Unit::Seconds if value < 1.0 => (1e-3, " ms"),
            Unit::Seconds => (1.0, " s"),
            Unit::Bytes if value < 1e3 => (1.0, " B"),
            Unit::Bytes if value < 1e6 => (1e3, " kB"),
            Unit::Bytes => (1e6, " MB"),
            Unit::BytesASecond => (1e3, " kB/s"),
            Unit::MillionsASecond => (1e6, " million/s"),
            Unit::Times => (1.0, " times"),
            Unit::Count => (1.0, ""),
        };
        let value = value / scale;
        let places = [10.0, 100.0].iter().filter(|&&limit| value < limit).count();
        let rounded: f64 = format!("{value:.places$}").parse().unwrap();
        format!("{rounded}{name}")
    }
}
