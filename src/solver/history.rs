//! The choices of all the games in a search, kept once however many games share them.

/// Choices, each of which knows the one before it.
#[derive(Debug)]
pub(crate) struct History<T>(Vec<(Option<Entry>, T)>);

/// A place in a [`History`]. A game needs only that of its latest choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry(u32);

impl<T: Copy> History<T> {
    /// Notes that `choice` was made after the one at `before`, or else first.
    pub fn add(&mut self, before: Option<Entry>, choice: T) -> Entry {
        self.0.push((before, choice));
        Entry(self.0.len() as u32 - 1)
    }

    pub fn choice(&self, at: Entry) -> T {
        self.0[at.0 as usize].1
    }

    /// The choices that end with the one at `last`, in order.
    pub fn up_to(&self, last: Option<Entry>) -> Vec<T> {
        let origin = |entry: Option<Entry>| Some(self.0[entry?.0 as usize]);
        walk_back(origin(last), origin)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Forgets all that was added since it had this `length`.
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }
}

impl<T> Default for History<T> {
    fn default() -> Self {
        History(Vec::new())
    }
}

/// The choices that lead to a moment, given its `origin`: the moment before, and the choice there.
pub(super) fn walk_back<Id: Copy, T: Copy>(
    origin: Option<(Id, T)>,
    origin_of: impl Fn(Id) -> Option<(Id, T)>,
) -> Vec<T> {
    let way = std::iter::successors(origin, |&(before, _)| origin_of(before));
    let mut choices: Vec<T> = way.map(|(_, choice)| choice).collect();
    choices.reverse();
    choices
}
