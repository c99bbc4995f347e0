//! Writes a player's attempts to the file that `--record` names.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use anyhow::Context;

use super::destination::Destination;
use crate::app::{LevelId, Recording};
use crate::replay::{self, Paths};

/// Where attempts are written.
pub struct Recorder {
    pub file: Destination,
    pub legend: Option<PathBuf>,
}

/// How the last attempt's writing went or, if there was none to write, why not.
pub enum Recorded {
    Written(anyhow::Result<()>),
    Nothing(&'static str),
}

impl Recorder {
    /// Writes attempts on a thread of its own, and tells `complain` of each failure.
    pub(super) fn spawn(
        self,
        complain: impl Fn(&anyhow::Error) + Send + 'static,
    ) -> (Sender<Recording>, JoinHandle<Recorded>) {
        let (sender, attempts) = mpsc::channel::<Recording>();
        let thread = thread::spawn(move || {
            let mut latest = Recorded::Nothing("no attempt was played on one map throughout");
            for attempt in attempts {
                if !attempt.inputs.is_idle() || !self.file.holds_something() {
                    latest = Recorded::Written(self.write(&attempt).inspect_err(&complain));
                } else if matches!(latest, Recorded::Nothing(_)) {
                    latest = Recorded::Nothing("no key was pressed, so the file is as it was");
                }
            }
            latest
        });
        (sender, thread)
    }

    fn write(&self, Recording { level, inputs, .. }: &Recording) -> anyhow::Result<()> {
        let map = if let LevelId::File(file) = level.id() { Some(&**file) } else { None };
        let paths = Paths { map, legend: self.legend.as_deref() };
        let text = replay::text_for(self.file.path(), level.map(), inputs, paths);
        self.file.write_text(&text.with_context(|| self.file.failure())?)
    }
}
