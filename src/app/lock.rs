//! Locking that outlasts a crash.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex`, even if a player's game has panicked with it held.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
