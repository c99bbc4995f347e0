//! Progress, settings and records.
