//! The swarms that are yet to be followed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::span::SpanSet;
use super::swarm::{Motion, Swarm};
use crate::sim::{Length, Speed};

/// Hands out each player once, however often they are offered.
#[derive(Default)]
pub(super) struct Agenda {
    indices: FxHashMap<Motion, usize>,
    entries: Vec<Entry>,
    /// Standing comes first, then the flights from the strongest on and from the top down. That
    /// way each motion has gathered most of its players by its turn.
    queue: BinaryHeap<Reverse<(Option<Speed>, Length, usize)>>,
}

struct Entry {
    motion: Motion,
    offered: SpanSet,
    waiting: SpanSet,
}

impl Agenda {
    pub fn offer(&mut self, swarm: Swarm) {
        for motion in swarm.motion.rounded() {
            // Whoever has a wall to spare can do all that one who has not can.
            let fresh = Motion { spent_wall: None, ..motion };
            let fresh = motion.spent_wall.and_then(|_| self.indices.get(&fresh));
            if fresh.is_some_and(|&index| self.entries[index].offered.holds(swarm.across)) {
                continue;
            }
            let index = *self.indices.entry(motion).or_insert_with(|| {
                let (offered, waiting) = Default::default();
                self.entries.push(Entry { motion, offered, waiting });
                self.entries.len() - 1
            });
            let entry = &mut self.entries[index];
            for new in entry.offered.add(swarm.across) {
                if entry.waiting.is_empty() {
                    self.queue.push(Reverse((motion.fall, motion.feet.last, index)));
                }
                entry.waiting.add(new);
            }
        }
    }

    /// The waiting swarms of the next motion.
    pub fn take(&mut self) -> Option<Vec<Swarm>> {
        let Reverse((.., index)) = self.queue.pop()?;
        let Entry { motion, waiting, .. } = &mut self.entries[index];
        Some(
            std::mem::take(waiting)
                .spans()
                .map(|across| Swarm { across, motion: *motion })
                .collect(),
        )
    }
}
