//! A set of things that is cheap to clone whatever the size of the map.

use std::sync::Arc;

use crate::map::ThingId;

/// Sorted blocks of 64 bits, shared between clones until one of them changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct IdSet(Option<Arc<Vec<(u32, u64)>>>);

impl IdSet {
    pub fn contains(&self, id: ThingId) -> bool {
        let (block, bit) = place(id);
        self.0
            .as_ref()
            .is_some_and(|blocks| find(blocks, block).is_ok_and(|index| blocks[index].1 & bit != 0))
    }

    pub fn insert(&mut self, id: ThingId) {
        let (block, bit) = place(id);
        let blocks = Arc::make_mut(self.0.get_or_insert_default());
        match find(blocks, block) {
            Ok(index) => blocks[index].1 |= bit,
            Err(index) => blocks.insert(index, (block, bit)),
        }
    }
}

fn place(ThingId(number): ThingId) -> (u32, u64) {
    (number / u64::BITS, 1 << (number % u64::BITS))
}

fn find(blocks: &[(u32, u64)], block: u32) -> Result<usize, usize> {
    blocks.binary_search_by_key(&block, |&(number, _)| number)
}
