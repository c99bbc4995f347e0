//! What Linux tells of a running process.

use std::fs;
use std::time::Duration;

use rustix::process::{Pid, Signal};

/// A process that the test has started, or had started.
#[derive(Clone, Copy, Debug)]
pub struct Process(pub u32);

impl Process {
    pub fn signal(self, signal: Signal) {
        rustix::process::kill_process(Pid::from_raw(self.0 as i32).unwrap(), signal).unwrap();
    }

    /// The processes that it has started.
    pub fn children(self) -> Vec<Process> {
        let entries = fs::read_dir("/proc").unwrap().flatten();
        let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).map(Process);
        all.filter(|other| other.status("PPid") == Some(self.0.to_string())).collect()
    }

    pub fn is_stopped(self) -> bool {
        self.status("State").is_some_and(|state| state == "T")
    }

    /// The most memory that it has had resident, in bytes.
    pub fn peak_memory(self) -> u64 {
        self.status("VmHWM").unwrap().parse::<u64>().unwrap() * 1024
    }

    /// How many times its threads have been given a core.
    pub fn wake_ups(self) -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0)).unwrap().flatten();
        let statuses =
            threads.filter_map(|task| fs::read_to_string(task.path().join("status")).ok());
        let switches = |status: String| {
            ["voluntary_ctxt_switches", "nonvoluntary_ctxt_switches"]
                .map(|name| field(&status, name).unwrap().parse::<u64>().unwrap())
        };
        statuses.flat_map(switches).sum()
    }

    /// Whether none of its threads wakes during `time`.
    pub fn rests_for(self, time: Duration) -> bool {
        let before = self.wake_ups();
        std::thread::sleep(time);
        self.wake_ups() == before
    }

    fn status(self, name: &str) -> Option<String> {
        field(&fs::read_to_string(format!("/proc/{}/status", self.0)).ok()?, name).map(String::from)
    }
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()
}
