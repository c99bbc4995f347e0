//! Publishes the level on the server where it was drawn.

use crate::app::community::{Answer, CommunityRequest};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::screens::attempt::Attempt;
use crate::map::{Document, Fingerprint};
use crate::replay::Inputs;
use crate::store::PublishedId;

#[derive(Default)]
pub struct Publisher {
    /// The author's last win from the start. It stands in for a route that the solver cannot find.
    proof: Option<(Fingerprint, Inputs)>,
    answer: Option<Pending<Answer<PublishedId>>>,
}

impl Publisher {
    /// Takes note of how a trial stands.
    pub fn observe(&mut self, attempt: &mut Attempt) {
        if attempt.take_win().is_some() && attempt.level.map.start.asked.is_none() {
            self.proof = Some((attempt.level.fingerprint(), attempt.inputs.clone()));
        }
    }

    /// Does nothing while an earlier request is unanswered. The editor's `route` goes along too,
    /// since it may have come by mending, and a search afresh might miss it.
    pub fn publish(&mut self, document: &Document, route: Option<Inputs>, context: &mut Context) {
        let (text, map) = document.write();
        let fingerprint = map.ok().map(|map| map.fingerprint());
        let proof = self.proof.clone().filter(|&(won, _)| Some(won) == fingerprint);
        let proof = route.or(proof.map(|(_, inputs)| inputs));
        let request = |promise| CommunityRequest::Publish(text, proof, promise);
        self.answer.get_or_insert_with(|| context.ask(request));
    }

    /// The server's answer, once.
    pub fn take_answer(&mut self) -> Option<Answer<PublishedId>> {
        self.answer.take_if(|answer| answer.get().is_some())?.get().cloned()
    }
}
