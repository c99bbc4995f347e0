//! Saves that cannot be made at first.

use skyhop::store::Cause;

use super::*;

type Answers = mpsc::Receiver<Result<Reply, StoreError>>;

fn submit(data: &Data, job: Job) -> Answers {
    let (sender, answers) = mpsc::channel();
    data.store.submit(&ME, "name", job, move |answer| _ = sender.send(answer));
    answers
}

#[test]
fn saves_wait_for_a_lock_in_order_and_hold_up_no_load() {
    let data = Data::played();
    let lock = data.lock();
    let older = submit(&data, setting("colour", "256"));
    let won = submit(&data, run(0, 50, 0));

    // Whoever comes back meanwhile finds what they left, and others do not.
    let found = profile(&data.store, &ME);
    assert_eq!(found.settings["colour"], "256");
    assert_eq!(found.records[&level(0)], Record { time: Ticks(50), coins: 1, gems: 0 });
    assert_eq!(profile(&data.store, &key(1)), Profile::default());
    assert_eq!(board(&data.store, 0), ["name 100"]);

    let error = older.recv().unwrap().unwrap_err();
    assert_eq!((error.cause, error.will_retry), (Cause::Busy, true));
    let newer = submit(&data, setting("colour", "16"));
    assert_eq!(data.store.flush().unwrap().count, 3);

    drop(lock);
    for answers in [older, won, newer] {
        assert!(answers.iter().last().unwrap().is_ok());
    }
    let data = data.restarted();
    assert_eq!(profile(&data.store, &ME).settings["colour"], "16");
    assert_eq!(board(&data.store, 0), ["name 50"]);
}

#[test]
fn what_is_kept_for_later_is_bounded_and_the_rest_is_called_lost() {
    let data = Data::new();
    fs::write(&data.folder, "a file, not a folder").unwrap();
    let kept = submit(&data, setting("ghost", "off"));
    let Job::SaveRun(run) = run(0, 1, 0) else { unreachable!() };
    let vast = Job::SaveRun(FinishedRun { replay: "\0".repeat(65 << 20), ..run });
    assert!(!submit(&data, vast).recv().unwrap().unwrap_err().will_retry);
    assert_eq!(data.store.flush().unwrap().count, 2);
    fs::remove_file(&data.folder).unwrap();
    assert_eq!(data.store.flush().unwrap().count, 1);
    assert_eq!(kept.iter().last(), Some(Ok(Reply::SettingSaved)));
}
