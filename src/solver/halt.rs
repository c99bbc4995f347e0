//! Stops a search whose answer is no longer wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A signal from another thread. A search that sees it ends as if its budget had run out, so what
/// it then says of having found nothing is to be thrown away.
#[derive(Clone, Debug, Default)]
pub(crate) struct Halt(Arc<AtomicBool>);

impl Halt {
    /// Signals every clone of this one.
    pub fn call(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_called(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
