//! What the editor asks of its host, which keeps an author's levels: in files, or on a server.
//!
//! The desk has one level open at a time, and answers in the order asked.

use crate::map::Document;

/// Something to do with the author's levels. An error in its answer is a line for them to read.
#[derive(Debug)]
pub enum DeskRequest {
    /// Name them all.
    List,
    /// Start a new one, and open it.
    Create,
    /// Open the one of this name.
    Open(String),
    /// Remove the one of this name, and list the rest.
    Delete(String),
    /// Save this as the open level, unless someone else has changed that.
    Save(Document),
    /// Save it even so.
    Overwrite(Document),
    /// Keep this beside the open level, in case it is never saved.
    Keep(Document),
}

/// What the desk says.
#[derive(Debug)]
pub enum DeskReply {
    /// The author's levels.
    Listed(Result<Vec<Listed>, String>),
    /// The level that is now open.
    Opened(Result<Box<Opened>, String>),
    /// This is now what is stored.
    Saved(Result<Document, String>),
    /// Nothing was saved, since someone else has changed the level.
    Conflict,
    /// The answer to [`DeskRequest::Keep`].
    Kept(Result<(), String>),
    /// Someone else has just changed the open level.
    Changed,
}

/// One of an author's levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// What it is stored as.
    pub name: String,
    /// What its header calls it.
    pub title: Option<String>,
    /// Whether it has work that was never saved.
    pub has_unsaved: bool,
}

/// A level to edit.
#[derive(Clone, Debug)]
pub struct Opened {
    /// What it is stored as.
    pub name: String,
    /// What is stored, or what a new level starts from.
    pub saved: Document,
    /// What its author had when they last left without saving.
    pub unsaved: Option<Document>,
    /// A line about where it has come from.
    pub note: Option<String>,
}
