//! Full and read-only disks, and files that must be left alone.

use std::sync::Arc;

use rusqlite::config::DbConfig;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use skyhop::store::{Cause, Operation};

use super::processes::{as_child, expect_success, spawn};
use super::*;

/// Runs `test` in a process of its own, where it may change limits and the user.
fn alone(test: impl FnOnce()) {
    match as_child() {
        Some(_) => test(),
        None => expect_success(spawn(0, Path::new(""))),
    }
}

/// Checks that saves fail while `fault` is on, loads work, and saves work again once it is off.
#[track_caller]
fn check_outage(data: Data, cause: Cause, fault: impl Fn(&Data, bool)) {
    let before = profile(&data.store, &ME);
    fault(&data, true);
    let error = ask(&data.store, &ME, run(9, 50, 0)).unwrap_err();
    assert_eq!((error.operation, error.cause), (Operation::Save, cause));
    assert_eq!(profile(&Store::open(data.folder.clone()), &ME), before);
    fault(&data, false);
    ask(&data.store, &ME, run(9, 60, 0)).unwrap();
    assert_eq!(board(&data.store, 9), ["name 50"]);
    assert_eq!(profile(&data.store, &ME).records.len(), before.records.len() + 1);
}

/// Runs `script` and leaves its changes in the log, as a killed process would.
fn leave_in_log(data: Data, script: &str) -> Data {
    let database = data.sql();
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    database.execute_batch(script).unwrap();
    data
}

fn killed() -> Data {
    leave_in_log(Data::played(), "UPDATE records SET coins = 42")
}

#[test]
fn a_full_disk_stops_only_saves_and_only_while_it_lasts() {
    // A limit on the size of files binds root too.
    let limit = |bytes| {
        move |_: &Data, on: bool| {
            let maximum = getrlimit(Resource::Fsize).maximum;
            let current = if on { Some(bytes) } else { maximum };
            setrlimit(Resource::Fsize, Rlimit { current, maximum }).unwrap();
        }
    };
    alone(|| {
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).unwrap();
        for bytes in [0, 5000] {
            for data in [Data::new(), Data::played(), killed()] {
                check_outage(data, Cause::WriteFailed, limit(bytes));
            }
        }
    });
}

#[test]
#[allow(unsafe_code, reason = "root ignores permissions, and std cannot change the user")]
fn a_read_only_disk_stops_only_saves_and_only_while_it_lasts() {
    unsafe extern "C" {
        safe fn seteuid(user: u32) -> i32;
    }
    fn protect(path: &Path, on: bool) {
        let mode = fs::metadata(path).unwrap().permissions().mode();
        let mode = if on { mode & !0o200 } else { mode | 0o200 };
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }
    fn everything(data: &Data, on: bool) {
        fs::read_dir(&data.folder).unwrap().for_each(|file| protect(&file.unwrap().path(), on));
        protect(&data.folder, on);
    }
    /// The database alone, with no log or index, as after restoring a backup.
    fn restored() -> Data {
        Data::holding(&Data::played().bytes())
    }
    fn bare(data: &Data) {
        for name in ["skyhop.db-wal", "skyhop.db-shm"] {
            fs::remove_file(data.folder.join(name)).unwrap();
        }
    }
    alone(|| {
        if rustix::process::geteuid().is_root() {
            assert_eq!(seteuid(65534), 0);
        }
        let check = |data, fault: &dyn Fn(&Data, bool)| check_outage(data, Cause::ReadOnly, fault);
        check(Data::new(), &|data, on| protect(data.folder.parent().unwrap(), on));
        check(Data::played(), &everything);
        check(killed(), &everything);
        for protected in [Data::file, |data: &Data| data.folder.clone()] {
            check(restored(), &|data, on| {
                on.then(|| bare(data));
                protect(&protected(data), on);
            });
        }
    });
}

/// Checks that a save is refused for `cause`, and that neither the file nor its log changes.
#[track_caller]
fn check_refused(data: &Data, cause: Cause) {
    let files = || (data.bytes(), fs::read(data.folder.join("skyhop.db-wal")).unwrap_or_default());
    let before = files();
    _ = ask(&data.store, &ME, Job::LoadProfile);
    for job in [run(0, 1, 0), setting("ghost", "off")] {
        assert_eq!(ask(&data.store, &ME, job).unwrap_err().cause, cause);
    }
    assert!(files() == before, "the database was changed");
}

#[track_caller]
fn check_unusable(data: Data, cause: Cause) {
    check_refused(&data, cause.clone());
    let error = ask(&data.store, &ME, Job::LoadProfile).unwrap_err();
    assert_eq!((error.operation, error.cause), (Operation::Load, cause));
}

#[test]
fn a_damaged_database_is_left_alone() {
    let sound = Data::played().bytes();
    for bytes in [b"", b"x" as &[u8], &[b'x'; 9000], &[0; 9000], &sound[..100], &sound[..8192]] {
        check_unusable(Data::holding(bytes), Cause::Damaged);
    }
    check_unusable(
        leave_in_log(Data::played(), "DROP TABLE settings; DROP TABLE players"),
        Cause::Damaged,
    );
}

#[test]
fn damage_to_any_page_stops_all_saves() {
    let sound = Data::played().bytes();
    for page in (0..sound.len()).step_by(4096) {
        let mut bytes = sound.clone();
        bytes[page..page + 4096].fill(0xAA);
        check_refused(&Data::holding(&bytes), Cause::Damaged);
    }
}

#[test]
fn another_programs_database_is_left_alone() {
    for mode in ["delete", "wal"] {
        let script = format!("PRAGMA journal_mode = {mode}; CREATE TABLE notes (text)");
        check_unusable(leave_in_log(Data::holding(b""), &script), Cause::Foreign);
    }
}

#[test]
fn a_newer_database_is_left_alone() {
    let upgrade = "PRAGMA user_version = 1000";
    check_unusable(leave_in_log(Data::played(), upgrade), Cause::Newer);
    let data = Data::played();
    data.sql().execute_batch(upgrade).unwrap();
    check_unusable(data, Cause::Newer);
}

#[test]
fn moving_the_database_away_starts_a_new_one_without_its_log() {
    let data = killed();
    assert_eq!(profile(&data.store, &ME).records[&level(0)].coins, 42);
    fs::rename(data.file(), data.folder.join("old.db")).unwrap();
    ask(&data.store, &ME, run(1, 5, 0)).unwrap();
    assert_eq!(profile(&data.store, &ME).records.into_keys().collect::<Vec<_>>(), [level(1)]);
    assert!(data.folder.join("skyhop.db-wal.old").exists());
}

#[test]
fn an_error_is_short_and_its_explanation_names_the_file_safely() {
    let data = Data::named("\u{1b}[2J");
    fs::write(&data.folder, "a file, not a folder").unwrap();
    let error = ask(&data.store, &ME, run(0, 1, 0)).unwrap_err();
    assert_eq!(error.to_string(), "cannot save: the data folder cannot be used");
    let explanation = error.explanation();
    assert!(explanation.contains("skyhop.db") && explanation.contains("Not a directory"));
    assert!(!explanation.contains(char::is_control), "{explanation:?}");
}
