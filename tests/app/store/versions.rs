//! Databases that earlier releases wrote.

use skyhop::store::CommunityJob::{Load, LoadBeaten, LoadDraft};
use skyhop::store::{CommunityReply, Denial, Feat, PublishedId, Ranking};

use super::community::{community, publishing, titles};
use super::sizes::{VAST, replay_on};
use super::*;

pub fn version_1() -> Data {
    Data::holding(include_bytes!("../../fixtures/store/version-1.db"))
}

fn version(data: &Data) -> u32 {
    data.sql().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[track_caller]
fn check_holds_version_1(store: &Store) {
    let record = |ticks, coins| Record { time: Ticks(ticks), coins, gems: 0 };
    let Profile { settings, records, .. } = profile(store, &ME);
    assert_eq!(settings, [("ghost".into(), "off".into())].into());
    assert_eq!(records, [(level(0), record(90, 3)), (level(1), record(200, 0))].into());
    assert_eq!(profile(store, &key("SHA256:one")).settings["motion"], "off");
    assert_eq!(board(store, 0), ["remote 90", "local 90"]);
    assert_eq!(replay(store, &ME, 0).unwrap(), "90 right\nexpect coins == 1\n");
    assert_eq!(replay(store, &ME, 1).unwrap(), "200 right\nexpect coins == 0\n");
    assert_eq!(replay(store, &key("SHA256:one"), 0).unwrap(), "90 right\nexpect coins == 2\n");
}

#[test]
fn a_version_1_database_opens_whole() {
    let data = version_1();
    check_holds_version_1(&data.store);
    assert_eq!(version(&data), 2);
    assert_eq!(ask(&data.store, &ME, run(2, 1, 0)), Ok(Reply::RunSaved(level(2))));
}

#[test]
fn one_that_cannot_be_migrated_yet_is_read_as_it_is() {
    let data = version_1();
    let lock = data.lock();
    check_holds_version_1(&data.store);
    assert_eq!(version(&data), 1);
    drop(lock);
    check_holds_version_1(&data.store);
    assert_eq!(version(&data), 2);
}

#[test]
fn its_replays_lose_their_copies_of_the_map_and_read_back_the_same() {
    let data = version_1();
    let text = |number| replay_on(VAST, number);
    for number in 100..105 {
        let (database, player) = (data.sql(), format!("key {number}"));
        database.execute("INSERT INTO replays VALUES (?, ?)", (number, text(number))).unwrap();
        let copy =
            "INSERT INTO records SELECT ?1, level, 999, 0, ?2 FROM records WHERE ticks = 200";
        database.execute(copy, (player, number)).unwrap();
    }
    assert!(data.bytes().len() > 1 << 20);
    for number in 100..105 {
        assert!(replay(&data.store, &key(number), 1) == Some(text(number)));
    }
    check_holds_version_1(&data.store);
    assert!(data.bytes().len() < 200 << 10, "{} bytes", data.bytes().len());
}

fn version_2() -> Data {
    Data::holding(include_bytes!("../../fixtures/store/version-2.db"))
}

#[test]
fn a_version_2_database_opens_whole() {
    let Data { store, .. } = &version_2();
    check_holds_version_1(store);
    let ann = key("SHA256:ann");
    let Profile { records, feats, .. } = profile(store, &ann);
    assert_eq!(records[&level(1)], Record { time: Ticks(150), coins: 1, gems: 2 });
    assert_eq!(feats["feat"], Feat { score: 7, detail: "detail".into() });
    assert_eq!(replay(store, &ann, 1), Some(replay_on(3, 150)));

    let ask = |player, job| community(store, player, job);
    assert_eq!(titles(store, Ranking::New, ""), ["Kept"]);
    let CommunityReply::Level(listing, bytes) = ask(&ME, Load(PublishedId(1))) else { panic!() };
    assert_eq!((&listing.author, &*listing.author_name, &bytes[..]), (&ann, "ann", &b"Kept"[..]));
    assert_eq!(
        (listing.figures(), listing.is_liked),
        (["2", "50%", "0:01.50", "1"].map(String::from), true)
    );
    assert_eq!(ask(&ann, LoadDraft("draft".into())), CommunityReply::Draft(Some("@".into())));
    assert!(matches!(ask(&ME, LoadBeaten), CommunityReply::Beaten(all) if all[0].by == "ann"));
    let barred = key("SHA256:barred");
    assert_eq!(ask(&barred, publishing("No")), CommunityReply::Denied(Denial::Barred));
    assert_eq!(ask(&ann, publishing("Next")), CommunityReply::Published(PublishedId(3)));
}

/// A released migration that was changed would leave old databases without the change.
#[test]
fn every_database_comes_to_the_same_tables() {
    let tables = |data: Data| {
        ask(&data.store, &ME, setting("ghost", "on")).unwrap();
        let all =
            "SELECT group_concat(sql, ';') FROM (SELECT sql FROM sqlite_schema ORDER BY name)";
        data.sql().query_one(all, [], |row| row.get::<_, String>(0)).unwrap()
    };
    let fresh = tables(Data::new());
    assert_eq!(tables(version_1()), fresh);
    assert_eq!(tables(version_2()), fresh);
}
