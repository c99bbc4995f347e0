//! Where an author's levels are stored.

use crate::map::{Legend, LoadError, Map};

/// Texts by name. An error is a line for the author to read.
pub trait Shelf {
    /// The names of the saved levels.
    async fn names(&self) -> Result<Vec<String>, String>;

    /// The name for a new level with this number.
    fn new_name(&self, number: usize) -> String;

    async fn read(&self, name: &str, copy: Edition) -> Result<Option<String>, String>;

    /// Stores `text` whole or not at all.
    async fn write(&self, name: &str, copy: Edition, text: String) -> Result<(), String>;

    async fn remove(&self, name: &str, copy: Edition) -> Result<(), String>;

    /// What the level is read on top of.
    fn legend(&self, _name: &str) -> Result<Legend, LoadError> {
        Ok(Legend::default())
    }

    /// Reads the level's `text` in whatever form it has.
    fn parse(&self, _name: &str, text: &str) -> Result<Map, LoadError> {
        Ok(text.parse()?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Saved,
    Unsaved,
}
