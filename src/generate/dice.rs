//! The only source of chance: PCG32 (XSH RR), started from the SHA-256 of the options.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use sha2::{Digest, Sha256};

use super::options::Options;

/// Its throws are made from whole numbers here, so that no library's new version can change them.
pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(options: &Options, draft: u32) -> Self {
        let digest = Sha256::digest(format!("{} {}", options.difficulty, options.seed));
        let state = digest[..8].iter().fold(0, |state, &byte| state << 8 | u64::from(byte));
        Dice(Pcg32::new(state, draft.into()))
    }

    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        let faces = (range.end() - range.start() + 1).max(1) as u64;
        range.start() + ((u64::from(self.0.next_u32()) * faces) >> 32) as i32
    }

    pub fn one_in(&mut self, times: i32) -> bool {
        self.roll(1..=times) == 1
    }

    /// One of `choices`, which may name one several times to make it likelier.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as i32 - 1) as usize]
    }
}
