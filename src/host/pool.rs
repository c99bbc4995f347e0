//! The threads that do games' slow work, such as making a level or finding a route.

use std::num::NonZero;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::app::{Notice, Work};

/// It leaves a core to the games. Like the other, it starts only when it is first needed.
static PROMPT: LazyLock<ThreadPool> = LazyLock::new(|| pool((cores() - 1).max(1), || {}));
/// It gives way to everything else. Work that is no longer wanted cannot be stopped, so there is a
/// thread to spare for some.
static LEISURELY: LazyLock<ThreadPool> = LazyLock::new(|| pool(cores() + 1, give_way_to_games));

/// Does `work` in its turn, and then gives `tell` the game's answer.
pub fn compute(work: Work, tell: impl FnOnce(Notice) + Send + 'static) {
    let pool = if work.is_leisurely { &LEISURELY } else { &PROMPT };
    pool.spawn_fifo(move || {
        work.run();
        tell(Notice::Computed);
    });
}

/// Lowers this thread's priority. Only on Linux does that leave the other threads' as it was.
pub fn give_way_to_games() {
    if cfg!(target_os = "linux") {
        _ = rustix::process::setpriority_process(None, 10);
    }
}

fn pool(threads: usize, prepare: fn()) -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(move |_| prepare());
    // The panic has been printed by then, and one player's must not end a server.
    let pool = pool.thread_name(|_| "work".to_owned()).panic_handler(drop);
    pool.build().expect("cannot start a thread")
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
