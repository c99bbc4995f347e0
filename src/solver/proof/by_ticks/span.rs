//! Ranges of coordinates, and sets of them.

use smallvec::SmallVec;

use crate::sim::Length;

/// The coordinates from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub first: Length,
    pub last: Length,
}

pub(super) type Spans = SmallVec<[Span; 4]>;

impl Span {
    pub const ALL: Span = Span { first: Length(i32::MIN / 2), last: Length(i32::MAX / 2) };

    pub fn new(first: Length, last: Length) -> Self {
        Span { first, last }
    }

    pub fn point(at: Length) -> Self {
        Span::new(at, at)
    }

    /// The coordinates that lie strictly between `before` and `after`.
    pub fn between(before: Length, after: Length) -> Self {
        Span::new(before + Length::STEP, after - Length::STEP)
    }

    pub fn up_to(last: Length) -> Self {
        Span { last, ..Span::ALL }
    }

    pub fn from(first: Length) -> Self {
        Span { first, ..Span::ALL }
    }

    pub fn contains(self, at: Length) -> bool {
        (self.first..=self.last).contains(&at)
    }

    pub fn moved(self, by: Length) -> Self {
        Span::new(self.first + by, self.last + by)
    }

    pub fn grown(self, by: Length) -> Self {
        Span::new(self.first - by, self.last + by)
    }

    /// What both hold, if anything.
    #[inline]
    pub fn and(self, other: Span) -> Option<Span> {
        let both = Span::new(self.first.max(other.first), self.last.min(other.last));
        (both.first <= both.last).then_some(both)
    }

    /// One span that holds just what both do, if there is no gap between them.
    #[inline]
    pub fn joined(self, other: Span) -> Option<Span> {
        self.grown(Length::STEP).and(other)?;
        Some(Span::new(self.first.min(other.first), self.last.max(other.last)))
    }

    /// The parts that none of `holes` holds. The holes go from left to right.
    #[inline]
    pub fn without(mut self, holes: impl IntoIterator<Item = Span>) -> Spans {
        let mut parts = Spans::new();
        for hole in holes {
            parts.extend(self.and(Span::up_to(hole.first - Length::STEP)));
            self.first = self.first.max(hole.last + Length::STEP);
        }
        parts.extend(self.and(Span::ALL));
        parts
    }
}

/// Spans that are apart, from left to right.
#[derive(Debug, Default)]
pub(super) struct SpanSet(SmallVec<[Span; 1]>);

impl SpanSet {
    /// Adds `span`, and gives the parts of it that are new.
    #[inline]
    pub fn add(&mut self, span: Span) -> Spans {
        if self.holds(span) {
            return Spans::new();
        }
        let first = self.0.partition_point(|it| it.last + Length::STEP < span.first);
        let count = self.0[first..].iter().take_while(|it| span.joined(**it).is_some()).count();
        let met = first..first + count;
        let new = span.without(self.0[met.clone()].iter().copied());
        let whole = self.0.drain(met).fold(span, |all, it| all.joined(it).unwrap_or(all));
        self.0.insert(first, whole);
        new
    }

    #[inline]
    pub fn holds(&self, span: Span) -> bool {
        let index = self.0.partition_point(|it| it.last < span.last);
        self.0.get(index).is_some_and(|it| it.first <= span.first)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.iter().copied()
    }
}
