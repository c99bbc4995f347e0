//! Several processes on one database, and their sudden end.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use super::*;

const ROLE: &str = "SKYHOP_TEST_ROLE";
const FOLDER: &str = "SKYHOP_TEST_FOLDER";

/// Runs the present test again in a child process, where [`as_child`] gives `role` and `folder`.
pub fn spawn(role: u32, folder: &Path) -> Child {
    Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
        .env(ROLE, role.to_string())
        .env(FOLDER, folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn as_child() -> Option<(u32, PathBuf)> {
    Some((env::var(ROLE).ok()?.parse().unwrap(), env::var_os(FOLDER)?.into()))
}

/// Waits for `child`, which must have run one test and passed it.
#[track_caller]
pub fn expect_success(child: Child) {
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.contains("ok. 1 passed"), "{output}");
}

#[test]
fn kill_9_loses_nothing_that_was_called_saved() {
    if let Some((role, folder)) = as_child() {
        let store = Store::open(folder);
        println!("\nready");
        for number in 0..10_000 {
            ask(&store, &key(role), run(number, 7, 0)).unwrap();
            println!("saved");
        }
        return;
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..8 {
        let data = Data::new();
        let mut counts = Vec::new();
        // The first dies about when it creates the file. Each of the others finds what was left.
        for (role, saves_before_kill) in [(0, 0), (1, 1), (2, 3), (3, 0)] {
            let mut child = spawn(role, &data.folder);
            let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            let mut saves = lines.skip_while(|line| line != "ready");
            assert!(saves.nth(saves_before_kill).is_some());
            thread::sleep(Duration::from_micros(random.u64(..4000)));
            child.kill().unwrap();
            child.wait().unwrap();
            counts.push(saves_before_kill + saves.count());
        }
        for (role, count) in counts.into_iter().enumerate() {
            for number in 0..count as u32 {
                assert!(replay(&data.store, &key(role), number).is_some(), "{role} {number}");
            }
        }
        ask(&data.store, &ME, run(0, 1, 0)).unwrap();
    }
}

#[test]
fn games_that_start_at_once_lose_nothing_of_each_others() {
    const GAMES: u32 = 3;
    const LEVELS: u32 = 10;
    if let Some((role, folder)) = as_child() {
        let store = Store::open(folder);
        io::stdin().read_to_end(&mut Vec::new()).unwrap();
        for number in 0..LEVELS {
            profile(&store, &ME);
            ask(&store, &ME, run(number, 100 + role, role)).unwrap();
            ask(&store, &ME, setting(&format!("{role} {number}"), "on")).unwrap();
        }
        return assert_eq!(store.flush(), None);
    }
    for _ in 0..4 {
        let data = Data::new();
        let mut games: Vec<Child> = (0..GAMES).map(|role| spawn(role, &data.folder)).collect();
        games.iter_mut().for_each(|game| game.stdin = None);
        games.into_iter().for_each(expect_success);
        let Profile { settings, records, .. } = profile(&data.store, &ME);
        assert_eq!(settings.len() as u32, GAMES * LEVELS);
        for number in 0..LEVELS {
            assert_eq!(
                records[&level(number)],
                Record { time: Ticks(100), coins: GAMES - 1, gems: 0 }
            );
            assert_eq!(replay(&data.store, &ME, number).unwrap(), "100 right\nexpect coins == 0\n");
        }
    }
}

#[test]
fn a_load_does_not_wait_for_a_writer() {
    if let Some((_, folder)) = as_child() {
        return assert_eq!(profile(&Store::open(folder), &ME).records.len(), 1);
    }
    let data = Data::played();
    let writer = data.sql();
    writer.execute_batch("BEGIN EXCLUSIVE; DELETE FROM records").unwrap();
    writer.cache_flush().unwrap();
    expect_success(spawn(0, &data.folder));
}

#[test]
#[allow(unsafe_code, reason = "SQLite's memory counter has no safe wrapper")]
fn memory_stays_small_with_a_large_database() {
    if as_child().is_none() {
        return expect_success(spawn(0, Path::new("")));
    }
    let data = Data::new();
    for number in 0..2000 {
        let replay = "12 right+jump\n".repeat(400);
        let run = FinishedRun {
            level: level(number / 200),
            time: Ticks(number),
            coins: 0,
            gems: 0,
            replay,
        };
        data.store.submit(&key(number % 200), "name", Job::SaveRun(run), drop);
    }
    let data = data.restarted();
    ask(&data.store, &ME, run(0, 1, 0)).unwrap();
    assert!(data.bytes().len() > 10 << 20);
    // SAFETY: it takes no pointer and reads a counter under SQLite's own lock.
    let most = unsafe { rusqlite::ffi::sqlite3_memory_highwater(0) };
    assert!((1..1 << 20).contains(&most), "{most} bytes");
}
