//! Hands out a client's input about a key at a time.
//!
//! In the editor one key can fill a whole map, and a packet can hold thousands of keys. Other
//! players get their turn between portions.

use std::collections::VecDeque;

const ESCAPE: u8 = 0x1b;
/// No key or mouse report is longer. One that was cut might be taken for Esc.
const LONGEST_SEQUENCE: usize = 32;

#[derive(Default)]
pub struct Portions(VecDeque<u8>);

impl Portions {
    pub fn add(&mut self, bytes: Vec<u8>) {
        self.0.extend(bytes);
    }

    /// One byte, or one control sequence.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        let is_last = |&byte: &u8| byte >= b'@';
        let length = match *self.0.front()? {
            ESCAPE => self.0.iter().skip(2).position(is_last).map_or(usize::MAX, |last| last + 3),
            _ => 1,
        };
        Some(self.0.drain(..length.min(LONGEST_SEQUENCE).min(self.0.len())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequences_stay_whole() {
        let mut portions = Portions::default();
        portions.add(b"#\r\x1b[C\x1b[<32;10;5Mo\x1b".to_vec());
        let taken: Vec<_> =
            std::iter::from_fn(|| String::from_utf8(portions.take()?).ok()).collect();
        assert_eq!(taken, ["#", "\r", "\x1b[C", "\x1b[<32;10;5M", "o", "\x1b"]);
    }
}
