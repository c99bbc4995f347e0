//! Undo and redo.

use std::collections::VecDeque;

use crate::map::{Document, TilePos};

pub struct History {
    present: Document,
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// What `past` holds, and the most that it may before its oldest steps go.
    bytes: usize,
    most_bytes: usize,
}

/// The document on the far side of one edit, and where that edit was made.
struct Step {
    document: Document,
    at: TilePos,
    bytes: usize,
}

impl History {
    pub fn new(present: Document, most_bytes: usize) -> Self {
        History { present, past: VecDeque::new(), future: Vec::new(), bytes: 0, most_bytes }
    }

    pub fn present(&self) -> &Document {
        &self.present
    }

    /// Makes `edited` the present, unless it is no different.
    pub fn record(&mut self, edited: Document, at: TilePos) {
        if edited != self.present {
            self.future.clear();
            self.advance(edited, at);
        }
    }

    /// Makes `edited` the present, as part of the last edit.
    pub fn amend(&mut self, edited: Document) {
        self.present = edited;
    }

    /// Takes the last edit back, and gives where it was.
    pub fn undo(&mut self) -> Option<TilePos> {
        let step = self.past.pop_back()?;
        self.bytes -= step.bytes;
        let document = std::mem::replace(&mut self.present, step.document);
        self.future.push(Step { document, ..step });
        Some(step.at)
    }

    pub fn redo(&mut self) -> Option<TilePos> {
        let Step { document, at, .. } = self.future.pop()?;
        self.advance(document, at);
        Some(at)
    }

    fn advance(&mut self, next: Document, at: TilePos) {
        let document = std::mem::replace(&mut self.present, next);
        let bytes = document.bytes_beyond(&self.present);
        self.past.push_back(Step { document, at, bytes });
        self.bytes += bytes;
        while self.bytes > self.most_bytes {
            self.bytes -= self.past.pop_front().map_or(0, |step| step.bytes);
        }
    }
}
