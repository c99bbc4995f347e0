//! Tiles that are written as numbers, and a legend's ranges of them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Tiled keeps a tile's flips and turns in the top four of its 32 bits.
const BELOW_FLIPS: i64 = (1 << 28) - 1;

/// A value for each number of some ranges.
#[derive(Clone, Debug)]
pub(super) struct Ranges<T> {
    /// By first number: the last, and the value. No two overlap.
    ranges: BTreeMap<i64, (i64, T)>,
}

/// The number that `text` is: `21`, `-1`, `0x1F`, or one with no fraction, such as `1.0`.
#[inline]
pub(super) fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        if let Some(digits) = text.strip_prefix("0x").filter(|digits| digits.len() > 1) {
            return i64::from_str_radix(digits, 16).ok();
        }
        // `.0` is two tiles of sky.
        text.trim_start_matches('-')
            .starts_with(|first: char| first.is_ascii_digit())
            .then_some(())?;
        let number: f64 = text.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    })
}

/// The numbers that a legend's `word` stands for: one, or a range such as `16..31`.
pub(super) fn range(word: &str) -> Option<RangeInclusive<i64>> {
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    Some(whole_number(first)?..=whole_number(last)?)
}

/// `number` without Tiled's flip bits, which its CSV export writes as a sign.
pub(super) fn without_flips(number: i64) -> i64 {
    let has_flips =
        (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&number) && number.abs() > BELOW_FLIPS;
    if has_flips { number & BELOW_FLIPS } else { number }
}

impl<T: Copy> Ranges<T> {
    #[inline]
    pub fn get(&self, number: i64) -> Option<T> {
        let (_, &(last, value)) = self.ranges.range(..=number).next_back()?;
        (number <= last).then_some(value)
    }

    /// Gives `range` the `value`. Returns each value that it takes the place of, with a number that
    /// had it.
    pub fn insert(&mut self, range: RangeInclusive<i64>, value: T) -> Vec<(i64, T)> {
        let (first, last) = range.into_inner();
        let before = self.ranges.range(..=last).rev().take_while(|(_, (end, _))| *end >= first);
        let overlapped: Vec<_> = before.map(|(&start, &(end, old))| (start, end, old)).collect();
        for &(start, end, old) in &overlapped {
            self.ranges.remove(&start);
            self.ranges.extend((start < first).then(|| (start, (first - 1, old))));
            self.ranges.extend((last < end).then(|| (last + 1, (end, old))));
        }
        self.ranges.insert(first, (last, value));
        overlapped.into_iter().map(|(start, _, old)| (start.max(first), old)).collect()
    }
}

impl<T> Default for Ranges<T> {
    fn default() -> Self {
        Ranges { ranges: BTreeMap::new() }
    }
}
