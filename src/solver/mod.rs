//! Route search.
