//! The threads that do games' slow work, such as making a level or finding a route.

use std::num::NonZero;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::app::{Notice, Work};

/// It leaves a core to the games, and starts only when it is first needed.
static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let pool = ThreadPoolBuilder::new().num_threads((cores - 1).max(1));
    // The panic has been printed by then, and one player's must not end a server.
    let pool = pool.thread_name(|_| "work".to_owned()).panic_handler(drop);
    pool.build().expect("cannot start a thread")
});

/// Does `work` in its turn, and then gives `tell` the game's answer.
pub fn compute(work: Work, tell: impl FnOnce(Notice) + Send + 'static) {
    POOL.spawn_fifo(move || {
        work.run();
        tell(Notice::Computed);
    });
}
