//! The store, through its public face.

mod community;
mod faults;
mod outages;
mod processes;
mod sizes;
mod versions;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rusqlite::Connection;
use skyhop::map::{Fingerprint, Map};
use skyhop::sim::Ticks;
use skyhop::store::{Feat, FinishedRun, Job, PlayerId, Profile, Record, Reply, Store, StoreError};
use tempfile::{TempDir, tempdir};

const ME: PlayerId = PlayerId::Local;

/// A store in a folder of its own, which does not exist yet.
struct Data {
    store: Store,
    folder: PathBuf,
    _root: TempDir,
}

impl Data {
    fn new() -> Data {
        Data::named("data")
    }

    fn named(name: &str) -> Data {
        let root = tempdir().unwrap();
        let folder = root.path().join(name);
        Data { store: Store::open(folder.clone()), folder, _root: root }
    }

    /// With one run saved: level 0 in 100 ticks.
    fn played() -> Data {
        let data = Data::new();
        ask(&data.store, &ME, run(0, 100, 1)).unwrap();
        data.restarted()
    }

    /// With `bytes` as its database.
    fn holding(bytes: &[u8]) -> Data {
        let data = Data::new();
        fs::create_dir(&data.folder).unwrap();
        fs::write(data.file(), bytes).unwrap();
        data
    }

    fn restarted(self) -> Data {
        self.store.flush();
        Data { store: Store::open(self.folder.clone()), ..self }
    }

    fn file(&self) -> PathBuf {
        self.folder.join("skyhop.db")
    }

    fn bytes(&self) -> Vec<u8> {
        self.store.flush();
        fs::read(self.file()).unwrap()
    }

    /// Holds the write lock until the result is dropped.
    fn lock(&self) -> Connection {
        let holder = self.sql();
        holder.execute_batch("BEGIN IMMEDIATE").unwrap();
        holder
    }

    fn count(&self, table: &str) -> u32 {
        let query = format!("SELECT count(*) FROM {table}");
        self.sql().query_one(&query, [], |row| row.get(0)).unwrap()
    }

    fn sql(&self) -> Connection {
        Connection::open(self.file()).unwrap()
    }
}

fn ask(store: &Store, player: &PlayerId, job: Job) -> Result<Reply, StoreError> {
    ask_as(store, player, "name", job)
}

fn ask_as(store: &Store, player: &PlayerId, name: &str, job: Job) -> Result<Reply, StoreError> {
    let (sender, reply) = mpsc::channel();
    store.submit(player, name, job, move |answer| _ = sender.send(answer));
    reply.recv().unwrap()
}

fn key(name: impl ToString) -> PlayerId {
    PlayerId::Key(name.to_string())
}

fn level(number: u32) -> Fingerprint {
    let coins = format!("{number:b}").replace('1', "o").replace('0', ".");
    format!("@{coins}D\n###").parse::<Map>().unwrap().fingerprint()
}

fn run(number: u32, ticks: u32, coins: u32) -> Job {
    let replay = format!("{ticks} right\nexpect coins == {coins}\n");
    Job::SaveRun(FinishedRun { level: level(number), time: Ticks(ticks), coins, gems: 0, replay })
}

fn setting(name: &str, value: &str) -> Job {
    Job::SaveSetting { name: name.into(), value: value.into() }
}

fn profile(store: &Store, player: &PlayerId) -> Profile {
    match ask(store, player, Job::LoadProfile) {
        Ok(Reply::Profile(profile)) => profile,
        other => panic!("{other:?}"),
    }
}

fn replay(store: &Store, player: &PlayerId, number: u32) -> Option<String> {
    match ask(store, &ME, Job::LoadReplay { level: level(number), player: player.clone() }) {
        Ok(Reply::Replay { replay, .. }) => replay,
        other => panic!("{other:?}"),
    }
}

fn board(store: &Store, number: u32) -> Vec<String> {
    match ask(store, &ME, Job::LoadBoard(level(number))) {
        Ok(Reply::Board { standings, .. }) => {
            standings.iter().map(|line| format!("{} {}", line.name, line.time.0)).collect()
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_first_start_creates_nothing() {
    let data = Data::new();
    assert_eq!(profile(&data.store, &ME), Profile::default());
    assert!(board(&data.store, 0).is_empty());
    assert_eq!(replay(&data.store, &ME, 0), None);
    assert!(!data.folder.exists());
}

#[test]
fn the_best_time_keeps_its_replay_and_coins_count_from_any_run() {
    #[track_caller]
    fn check(runs: &[(u32, u32)], ticks: u32, coins: u32, coins_in_replay: u32) {
        let data = Data::new();
        for &(ticks, coins) in runs {
            assert_eq!(ask(&data.store, &ME, run(0, ticks, coins)), Ok(Reply::RunSaved(level(0))));
        }
        let data = data.restarted();
        let record = profile(&data.store, &ME).records[&level(0)];
        assert_eq!(record, Record { time: Ticks(ticks), coins, gems: 0 });
        let expected = format!("{ticks} right\nexpect coins == {coins_in_replay}\n");
        assert_eq!(replay(&data.store, &ME, 0), Some(expected));
        assert_eq!(data.count("replays"), 1);
    }
    check(&[(100, 2)], 100, 2, 2);
    check(&[(100, 2), (90, 1)], 90, 2, 1);
    check(&[(100, 2), (110, 5)], 100, 5, 2);
    check(&[(100, 2), (100, 3)], 100, 3, 2);
    check(&[(u32::MAX, u32::MAX)], u32::MAX, u32::MAX, u32::MAX);
}

#[test]
fn gems_count_from_any_run() {
    let data = Data::new();
    for (ticks, gems, best) in [(100, 0, 0), (110, 2, 2), (90, 1, 2), (80, 0, 2)] {
        let Job::SaveRun(run) = run(0, ticks, 0) else { unreachable!() };
        ask(&data.store, &ME, Job::SaveRun(FinishedRun { gems, ..run })).unwrap();
        assert_eq!(profile(&data.store, &ME).records[&level(0)].gems, best);
    }
}

#[test]
fn players_and_levels_are_kept_apart() {
    let data = Data::played();
    ask(&data.store, &ME, setting("ghost", "off")).unwrap();
    assert_eq!(profile(&data.store, &key("local")), Profile::default());
    assert_eq!(replay(&data.store, &key("local"), 0), None);
    assert!(board(&data.store, 1).is_empty());
}

#[test]
fn any_text_stays_text() {
    let text = "'); DROP TABLE records; --\0\u{1b}[2J é";
    let data = Data::named("file:a b?mode=memory&c=%41#é");
    ask(&data.store, &key(text), setting(text, text)).unwrap();
    ask_as(&data.store, &key(text), text, run(0, 5, 0)).unwrap();
    assert_eq!(profile(&data.store, &key(text)).settings[text], text);
    assert_eq!(board(&data.store, 0), [format!("{text} 5")]);
    assert!(data.file().exists());
}

#[test]
fn a_board_has_the_best_ten_with_ties_to_the_first() {
    #[track_caller]
    fn check(runs: &[(&str, u32)], expected: &[&str]) {
        let data = Data::new();
        for (coins, &(name, ticks)) in (0..).zip(runs) {
            data.store.submit(&key(name), name, run(0, ticks, coins), drop);
        }
        assert_eq!(board(&data.store, 0), expected);
    }
    check(&[("a", 9), ("b", 7), ("c", 8)], &["b 7", "c 8", "a 9"]);
    check(&[("b", 7), ("a", 7), ("b", 7)], &["b 7", "a 7"]);
    check(&[("a", 9), ("b", 7), ("a", 7)], &["b 7", "a 7"]);
    let eleven = ["k", "j", "i", "h", "g", "f", "e", "d", "c", "b", "a"].map(|name| (name, 1));
    check(&eleven, &["k 1", "j 1", "i 1", "h 1", "g 1", "f 1", "e 1", "d 1", "c 1", "b 1"]);
}

#[test]
fn boards_follow_a_change_of_name() {
    let data = Data::new();
    ask_as(&data.store, &key(1), "old", run(0, 5, 0)).unwrap();
    ask_as(&data.store, &key(1), "new", run(1, 5, 0)).unwrap();
    assert_eq!(board(&data.store, 0), ["new 5"]);
}

#[test]
fn saves_that_arrive_together_share_a_commit_and_later_loads_see_them() {
    let data = Data::played();
    let ((release, held), (holding, is_held)) = (mpsc::channel::<()>(), mpsc::channel());
    data.store.submit(&ME, "me", Job::LoadProfile, move |_| _ = (holding.send(()), held.recv()));
    is_held.recv().unwrap();
    let (sender, replies) = mpsc::channel();
    for number in 0..100 {
        for job in [run(1, 500 - number, 0), Job::LoadBoard(level(1))] {
            let (sender, file) = (sender.clone(), data.file());
            data.store.submit(&key(number), "name", job, move |reply| {
                let count = "SELECT count(*) FROM records";
                let database = Connection::open(&file).unwrap();
                let committed: u32 = database.query_one(count, [], |row| row.get(0)).unwrap();
                sender.send((reply.unwrap(), committed)).unwrap();
            });
        }
    }
    drop(release);
    data.store.flush();
    for _ in 0..100 {
        assert_eq!(replies.try_recv(), Ok((Reply::RunSaved(level(1)), 101)));
    }
    let Ok((Reply::Board { standings, .. }, _)) = replies.try_recv() else { panic!() };
    assert_eq!(standings[0].player, key(99));
}

#[test]
fn a_panic_in_one_reply_harms_no_other() {
    let data = Data::new();
    data.store.submit(&ME, "me", setting("a", "1"), |_| panic!("on purpose"));
    assert_eq!(ask(&data.store, &ME, setting("b", "2")), Ok(Reply::SettingSaved));
}

#[test]
fn the_folder_and_its_files_are_private() {
    let data = Data::played();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(&data.folder), 0o700);
    for file in fs::read_dir(&data.folder).unwrap() {
        assert_eq!(mode(&file.unwrap().path()), 0o600);
    }
}

#[test]
fn a_copy_of_the_one_file_is_a_backup() {
    let copy = Data::holding(&Data::played().bytes());
    assert_eq!(board(&copy.store, 0), ["name 100"]);
}

#[test]
fn a_backup_made_by_sqlite_takes_new_saves() {
    let (data, copy) = (Data::played(), Data::new());
    fs::create_dir(&copy.folder).unwrap();
    data.sql().execute("VACUUM INTO ?", [copy.file().to_str()]).unwrap();
    ask(&copy.store, &key(1), run(0, 50, 0)).unwrap();
    assert_eq!(board(&copy.store, 0), ["name 50", "name 100"]);
}

#[test]
fn a_feat_gives_way_only_to_a_better_one() {
    let data = Data::new();
    for (ticks, detail) in [(300, "first"), (200, "best"), (200, "as good"), (400, "worse")] {
        let feat = Feat::timed(Ticks(ticks), detail.into());
        assert_eq!(ask(&data.store, &ME, Job::SaveFeat("run".into(), feat)), Ok(Reply::FeatSaved));
    }
    let feat = &profile(&data.restarted().store, &ME).feats["run"];
    assert_eq!((feat.time(), &*feat.detail), (Ticks(200), "best"));
}
