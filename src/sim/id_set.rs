//! A set of things or regions that is cheap to clone whatever the size of the map.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::map::{RegionId, ThingId};

/// A name that is a small number.
pub(crate) trait Id {
    fn number(self) -> u32;
}

impl Id for ThingId {
    fn number(self) -> u32 {
        self.0
    }
}

impl Id for RegionId {
    fn number(self) -> u32 {
        self.0
    }
}

/// Sorted blocks of 64 bits, shared between clones until one of them changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct IdSet<T = ThingId>(Option<Arc<Vec<(u32, u64)>>>, PhantomData<T>);

impl<T: Id> IdSet<T> {
    pub const EMPTY: Self = IdSet(None, PhantomData);

    pub fn contains(&self, id: T) -> bool {
        let (block, bit) = place(id);
        self.0
            .as_ref()
            .is_some_and(|blocks| find(blocks, block).is_ok_and(|index| blocks[index].1 & bit != 0))
    }

    pub fn insert(&mut self, id: T) {
        let (block, bit) = place(id);
        let blocks = Arc::make_mut(self.0.get_or_insert_default());
        match find(blocks, block) {
            Ok(index) => blocks[index].1 |= bit,
            Err(index) => blocks.insert(index, (block, bit)),
        }
    }
}

impl<T: Id> Default for IdSet<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

fn place(id: impl Id) -> (u32, u64) {
    let number = id.number();
    (number / u64::BITS, 1 << (number % u64::BITS))
}

fn find(blocks: &[(u32, u64)], block: u32) -> Result<usize, usize> {
    blocks.binary_search_by_key(&block, |&(number, _)| number)
}
