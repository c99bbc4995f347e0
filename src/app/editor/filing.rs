//! Keeps the desk up to date with the document, so that no work is lost.
//!
//! It has one request out at a time. However fast the edits come, only the last is waiting.

use crate::app::context::Context;
use crate::app::desk::DeskRequest;
use crate::app::messages::Request;
use crate::map::Document;

pub struct Filing {
    /// What the level is stored as.
    pub name: String,
    pub saved: Document,
    /// The last that the desk was given, or will be with `save`.
    sent: Document,
    save: Option<DeskRequest>,
    unanswered: usize,
}

impl Filing {
    /// For a level whose desk already has `present`.
    pub fn new(name: String, saved: Document, present: Document) -> Self {
        Filing { name, saved, sent: present, save: None, unanswered: 0 }
    }

    /// Has `document` saved in its turn, by a `request` to save or to overwrite.
    pub fn save(&mut self, request: fn(Document) -> DeskRequest, document: &Document) {
        (self.save, self.sent) = (Some(request(document.clone())), document.clone());
    }

    pub fn follow(&mut self, document: &Document, context: &mut Context) {
        if self.unanswered == 0 {
            self.flush(document, context);
        }
    }

    /// Sends all that is waiting, since there will be no later chance.
    pub fn close(&mut self, document: &Document, context: &mut Context) {
        // Another editor of the same level may have replaced the copy of what is unsaved.
        if *document != self.saved {
            self.sent = self.saved.clone();
        }
        self.flush(document, context);
    }

    fn flush(&mut self, document: &Document, context: &mut Context) {
        let is_new = std::mem::replace(&mut self.sent, document.clone()) != *document;
        let keep = is_new.then(|| DeskRequest::Keep(document.clone()));
        self.save.take().into_iter().chain(keep).for_each(|request| self.send(request, context));
    }

    pub fn hear_answer(&mut self) {
        self.unanswered = self.unanswered.saturating_sub(1);
    }

    /// Asks for the level as it is stored now, and gives up what is unsaved.
    pub fn reload(&mut self, context: &mut Context) {
        self.send(DeskRequest::Keep(self.saved.clone()), context);
        self.send(DeskRequest::Open(self.name.clone()), context);
    }

    fn send(&mut self, request: DeskRequest, context: &mut Context) {
        self.unanswered += 1;
        context.requests.push(Request::Desk(request));
    }
}
