//! The part of a long list that is near the selection, fetched as that moves.

use crate::app::community::{Answer, CommunityRequest};
use crate::app::compute::Pending;
use crate::app::context::Context;
use crate::app::screens::menu::Selection;
use crate::store::{Listing, Page, Query, Ranking};

/// The most lines that are shown. So many are held on either side of the selection too.
pub const MOST_LINES: usize = 24;

#[derive(Default)]
pub struct List {
    pub ranking: Ranking,
    pub search: String,
    pub selection: Selection,
    /// Why the last page did not come.
    pub error: Option<String>,
    held: Option<(Query, Page)>,
    /// One at a time, so that quick keys cannot pile up work.
    coming: Option<(Query, Pending<Answer<Page>>)>,
    is_stale: bool,
}

impl List {
    /// Takes a page that has come, and asks for the one that is needed now.
    pub fn update(&mut self, context: &mut Context) {
        let arrived = self.coming.take_if(|(_, page)| page.get().is_some());
        if let Some((query, page)) = arrived {
            let page = page.get().cloned().expect("it has come");
            self.error = page.as_ref().err().cloned();
            self.hold(query, page.unwrap_or_default());
        }
        if self.coming.is_none() && (self.is_stale || !self.is_current()) {
            let query = self.wanted();
            let page = context.ask(|promise| CommunityRequest::Browse(query.clone(), promise));
            (self.coming, self.is_stale) = (Some((query, page)), false);
        }
    }

    /// Has the figures fetched again.
    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    /// Whether what is held is what the last key asked for.
    pub fn is_current(&self) -> bool {
        self.held.as_ref().is_some_and(|(query, _)| *query == self.wanted())
    }

    pub fn total(&self) -> usize {
        self.held.as_ref().map_or(0, |(_, page)| page.total as usize)
    }

    pub fn get(&self, place: usize) -> Option<&Listing> {
        let (query, page) = self.held.as_ref()?;
        page.listings.get(place.checked_sub(query.first as usize)?)
    }

    /// The selected level, once it is known.
    pub fn selected(&self) -> Option<&Listing> {
        self.held.as_ref().filter(|(query, _)| self.is_of_this_list(query))?;
        self.get(self.selection.0)
    }

    fn is_of_this_list(&self, query: &Query) -> bool {
        query.ranking == self.ranking && query.search == self.search
    }

    fn wanted(&self) -> Query {
        let first = (self.selection.0 / MOST_LINES).saturating_sub(1) * MOST_LINES;
        let (first, count) = (first as u32, 3 * MOST_LINES as u32);
        Query { ranking: self.ranking, search: self.search.clone(), first, count }
    }

    /// Others publish and like meanwhile, so the selection follows its level and not its place.
    fn hold(&mut self, query: Query, page: Page) {
        if self.is_of_this_list(&query) {
            let id = self.selected().map(|listing| listing.id);
            let found = page.listings.iter().position(|listing| Some(listing.id) == id);
            let place = found.map_or(self.selection.0, |found| query.first as usize + found);
            self.selection.0 = place.min((page.total as usize).saturating_sub(1));
        }
        self.held = Some((query, page));
    }
}
