//! What the editor asks before a step that is hard to take back, and what it tells after one.

use super::choices::Choices;
use super::command::Command;
use crate::app::community::Answer;
use crate::app::level::Level;
use crate::map::{Document, clean};
use crate::store::PublishedId;

/// `name` is what the level is stored as.
pub fn before_leaving(name: &str) -> Choices {
    let words = format!("{} has changes that are not saved.", clean(name));
    let choices = [
        ("Save and leave", Command::SaveAndLeave),
        ("Leave, and lose the changes", Command::Discard),
        ("Stay", Command::Nothing),
    ];
    Choices::question("Leave", words, &choices)
}

pub fn about_conflict(name: &str) -> Choices {
    let words = format!("{} has been changed from outside since you opened it.", clean(name));
    let choices = [
        ("Do not save yet", Command::Nothing),
        ("Overwrite it with mine", Command::Overwrite),
        ("Load it; undo brings mine back", Command::Reload),
    ];
    Choices::question("Not saved", words, &choices)
}

pub fn before_publishing(document: &Document) -> Choices {
    let title = document.header().name.as_deref().unwrap_or(Level::UNTITLED);
    let words = format!(
        "Publish \"{title}\" for everyone on this server? Later changes will not reach it."
    );
    let choices = [
        ("Publish", Command::Publish),
        ("Rename it first", Command::Setup),
        ("Not yet", Command::Nothing),
    ];
    Choices::question("Publish", words, &choices)
}

pub fn after_publishing(answer: Answer<PublishedId>) -> Choices {
    let (title, words) = match answer {
        Ok(id) => {
            ("Published", format!("It is level {id}. Everyone here can find it under Community."))
        }
        Err(refusal) => ("Not published", refusal),
    };
    Choices::question(title, words, &[("Back to drawing", Command::Nothing)])
}
