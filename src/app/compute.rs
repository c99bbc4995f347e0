//! Work that takes too long for the thread that draws. The host does it on another.

use std::fmt::{self, Debug};
use std::sync::{Arc, OnceLock, Weak};

/// A result that is on its way. Dropping it cancels the work, unless that has begun.
pub struct Pending<T>(Arc<OnceLock<T>>);

/// The other end of a [`Pending`], for a result that the host brings by its own means.
pub struct Promise<T>(Weak<OnceLock<T>>);

/// Something for the host to [run](Self::run) away from the game.
pub struct Work {
    job: Box<dyn FnOnce() + Send>,
    /// Whether it may take seconds, and so must not hold up work that a player is waiting for.
    pub is_leisurely: bool,
}

impl<T: Send + Sync + 'static> Pending<T> {
    /// The result of `make`, and the work that brings it.
    pub fn of(make: impl FnOnce() -> T + Send + 'static) -> (Self, Work) {
        let result = Arc::new(OnceLock::new());
        let wanted = Arc::downgrade(&result);
        let work = move || _ = wanted.upgrade().map(|result| result.set(make()));
        (Pending(result), Work { job: Box::new(work), is_leisurely: false })
    }

    /// A result that comes when its promise is kept.
    pub fn promised() -> (Self, Promise<T>) {
        let result = Arc::new(OnceLock::new());
        let promise = Promise(Arc::downgrade(&result));
        (Pending(result), promise)
    }

    /// The result, once it has come.
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }
}

impl<T> Promise<T> {
    /// Gives the result, if it is still wanted.
    pub fn keep(self, value: T) {
        _ = self.0.upgrade().map(|result| result.set(value));
    }
}

impl<T> Debug for Promise<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Promise")
    }
}

impl Work {
    /// Does it, on this thread.
    pub fn run(self) {
        (self.job)();
    }
}

impl Debug for Work {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Work")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_done_only_while_its_result_is_wanted() {
        let (pending, work) = Pending::of(|| 7);
        assert_eq!(pending.get(), None);
        work.run();
        assert_eq!(pending.get(), Some(&7));
        let (pending, work) = Pending::<u8>::of(|| panic!("nobody wants it"));
        drop(pending);
        work.run();
    }
}
