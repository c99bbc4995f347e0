//! Published levels and drafts.

use skyhop::store::CommunityJob::{self, *};
use skyhop::store::{Cause, CommunityReply, Denial, NewLevel, PublishedId, Query, Ranking};

use super::*;

pub fn community(store: &Store, player: &PlayerId, job: CommunityJob) -> CommunityReply {
    match ask(store, player, Job::Community(job)) {
        Ok(Reply::Community(reply)) => reply,
        other => panic!("{other:?}"),
    }
}

pub fn publishing(title: &str) -> CommunityJob {
    let level = NewLevel { title: title.into(), fingerprint: level(0), bytes: title.into() };
    Publish { level, most_each: 9, most_in_all: 9 }
}

pub fn drafting(name: &str, text: &str) -> CommunityJob {
    SaveDraft { name: name.into(), text: text.into(), most: 2 }
}

pub fn titles(store: &Store, ranking: Ranking, search: &str) -> Vec<String> {
    let query = Query { ranking, search: search.into(), first: 0, count: 9 };
    let CommunityReply::Page(page) = community(store, &ME, Browse(query)) else { panic!() };
    assert_eq!(page.total as usize, page.listings.len());
    page.listings.into_iter().map(|listing| listing.title).collect()
}

#[test]
fn levels_are_ranked_and_searched() {
    let Data { store, .. } = &Data::new();
    for title in ["Tough", "Easy", "\u{c9}t\u{e9}", "Unlucky"] {
        community(store, &key(0), publishing(title));
    }
    community(store, &ME, publishing("Mine"));
    for (id, plays, clears) in [(1, 20, 2), (2, 5, 5), (4, 1, 0), (5, 9, 0)] {
        (0..plays).for_each(|_| _ = community(store, &ME, CountPlay(PublishedId(id))));
        (0..clears).for_each(|_| _ = community(store, &ME, CountClear(PublishedId(id))));
    }
    for (player, id, is_liked) in
        [(1, 2, true), (2, 2, true), (1, 1, true), (1, 1, true), (2, 1, false)]
    {
        community(store, &key(player), Like(PublishedId(id), is_liked));
    }
    assert_eq!(titles(store, Ranking::New, "")[..2], ["Mine", "Unlucky"]);
    assert_eq!(titles(store, Ranking::Liked, "")[..3], ["Easy", "Tough", "Mine"]);
    assert_eq!(titles(store, Ranking::Hard, "")[..4], ["Tough", "Unlucky", "Easy", "Mine"]);
    assert_eq!(titles(store, Ranking::Yours, ""), ["Mine"]);
    assert_eq!(titles(store, Ranking::New, " \u{e9}T"), ["\u{c9}t\u{e9}"]);
    assert_eq!(titles(store, Ranking::New, "2"), ["Easy"]);
    assert_eq!(titles(store, Ranking::New, "' OR 1 --"), [""; 0]);
}

#[test]
fn only_a_lead_that_is_lost_and_stays_lost_is_told() {
    let Data { store, .. } = &Data::new();
    let beaten_by = |player| match community(store, &key(player), LoadBeaten) {
        CommunityReply::Beaten(all) => all.into_iter().map(|it| it.by).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    for (name, ticks) in [("ann", 90), ("ann", 80), ("bob", 80), ("cat", 70), ("dan", 60)] {
        ask_as(store, &key(name), name, run(0, ticks, 0)).unwrap();
    }
    assert_eq!(
        ["ann", "bob", "cat", "dan"].map(beaten_by),
        [vec!["dan"], vec![], vec!["dan"], vec![]]
    );
    let third = CommunityReply::Rank(Some(skyhop::store::Rank { place: 3, of: 4 }));
    assert_eq!(community(store, &key("ann"), Rank(level(0))), third);
    ask_as(store, &key("ann"), "ann", run(0, 50, 0)).unwrap();
    community(store, &key("cat"), ForgetBeaten);
    assert_eq!(["ann", "cat", "dan"].map(beaten_by), [vec![], vec![], vec!["ann"]]);
}

#[test]
fn drafts_are_private_and_limited_in_number() {
    let Data { store, .. } = &Data::new();
    for (name, text) in [("b", "1"), ("a", "2"), ("b", "3")] {
        assert_eq!(community(store, &ME, drafting(name, text)), CommunityReply::Done);
    }
    let denied = CommunityReply::Denied(Denial::TooManyDrafts(2));
    assert_eq!(community(store, &ME, drafting("c", "")), denied);
    assert_eq!(community(store, &ME, drafting("a~", "")), CommunityReply::Done);
    assert_eq!(community(store, &ME, drafting("a~~", "")), denied);
    community(store, &ME, DeleteDraft("a~".into()));
    assert_eq!(community(store, &key(1), LoadDraft("b".into())), CommunityReply::Draft(None));
    community(store, &key(1), DeleteDraft("b".into()));
    community(store, &ME, DeleteDraft("a".into()));
    assert_eq!(community(store, &ME, ListDrafts), CommunityReply::Drafts(["b".into()].into()));
    assert_eq!(
        community(store, &ME, LoadDraft("b".into())),
        CommunityReply::Draft(Some("3".into()))
    );
}

#[test]
fn a_draft_outlasts_an_outage_but_a_level_that_was_refused_never_appears() {
    let data = Data::played();
    let aside = data.folder.join("aside");
    fs::rename(data.file(), &aside).unwrap();
    fs::write(data.file(), "").unwrap();
    let retries = |job| ask(&data.store, &ME, Job::Community(job)).unwrap_err().will_retry;
    assert!(retries(drafting("a", "text")));
    assert!(!retries(publishing("Late")));
    fs::rename(&aside, data.file()).unwrap();
    let draft = CommunityReply::Draft(Some("text".into()));
    assert_eq!(community(&data.store, &ME, LoadDraft("a".into())), draft);
    let data = data.restarted();
    assert_eq!(community(&data.store, &ME, LoadDraft("a".into())), draft);
    assert_eq!(titles(&data.store, Ranking::New, ""), [""; 0]);
}

#[test]
fn a_full_database_takes_no_levels_but_lets_them_go() {
    let data = Data::new();
    community(&data.store, &ME, publishing("Old"));
    let full = Store::open_with_limit(data.folder.clone(), 1);
    assert_eq!(
        ask(&full, &ME, Job::Community(publishing("New"))).unwrap_err().cause,
        Cause::NoRoom
    );
    let remove = Remove { id: PublishedId(1), is_admin: true };
    assert_eq!(community(&full, &key(1), remove), CommunityReply::Done);
    assert_eq!(data.count("published_files"), 0);
}
