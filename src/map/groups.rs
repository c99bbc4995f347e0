//! Many short lists in one allocation.

/// Members sorted into numbered groups.
#[derive(Clone, Debug, Default)]
pub(crate) struct Groups<T> {
    /// Group `n` is `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// Makes `count` groups. `filed` gives each member with its group, and their order is kept.
    pub fn new(count: usize, filed: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. Each group is filled from the entry after its own, which so moves on
        // to where the next group starts.
        let mut starts = vec![0; count + 1];
        filed.clone().for_each(|(group, _)| starts[group + 1] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        let mut members = vec![T::default(); total as usize];
        filed.for_each(|(group, member)| {
            members[starts[group + 1] as usize] = member;
            starts[group + 1] += 1;
        });
        Groups { starts, members }
    }

    #[inline]
    pub fn get(&self, group: usize) -> &[T] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
