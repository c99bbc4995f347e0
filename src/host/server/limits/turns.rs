//! Lets those who are in a level go ahead of those in the menus.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

thread_local! {
    static MENUS: Arc<Mutex<()>> = Arc::default();
}

/// The right to deal with one event in a menu. A thread has one, which goes round in order, so
/// however many are browsing, a tick waits for no more than one of them.
pub struct MenuTurn(#[expect(dead_code, reason = "only its dropping matters")] OwnedMutexGuard<()>);

impl MenuTurn {
    pub async fn take() -> Self {
        MenuTurn(MENUS.with(Arc::clone).lock_owned().await)
    }

    /// Passes it on, once the thread has looked at its sockets and timers and done what is due.
    pub async fn pass_on(self) {
        tokio::task::yield_now().await;
    }
}
