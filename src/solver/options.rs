//! What the solver is asked.

/// What to ask of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether a route must take every coin.
    pub all_coins: bool,
    /// How hard to try.
    pub budget: Budget,
}

/// The most states that are tried for one map, which bounds both time and memory.
///
/// The search also ends once a fortieth of them in a row have brought it no nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub usize);

impl Default for Budget {
    fn default() -> Self {
        Budget(10_000_000)
    }
}
