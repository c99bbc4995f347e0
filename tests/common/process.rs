//! What the system tells of a running process.
//!
//! Linux tells it in `/proc`, which needs no program to be installed. Other systems have `ps`.

use std::fs;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Pid, Signal};

const HAS_PROC: bool = cfg!(target_os = "linux");

/// A process that the test has started, or had started.
#[derive(Clone, Copy, Debug)]
pub struct Process(pub u32);

impl Process {
    pub fn signal(self, signal: Signal) {
        rustix::process::kill_process(Pid::from_raw(self.0 as i32).unwrap(), signal).unwrap();
    }

    /// The processes that it has started.
    pub fn children(self) -> Vec<Process> {
        if !HAS_PROC {
            let all = ps(&["-A", "-o", "pid=", "-o", "ppid="]);
            let ids: Vec<u32> = all.split_whitespace().map(|id| id.parse().unwrap()).collect();
            return ids
                .chunks(2)
                .filter(|ids| ids[1] == self.0)
                .map(|ids| Process(ids[0]))
                .collect();
        }
        let entries = fs::read_dir("/proc").unwrap().flatten();
        let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).map(Process);
        all.filter(|other| other.status("PPid") == Some(self.0.to_string())).collect()
    }

    pub fn is_stopped(self) -> bool {
        if !HAS_PROC {
            return ps(&["-o", "state=", "-p", &self.0.to_string()]).trim().starts_with('T');
        }
        self.status("State").is_some_and(|state| state == "T")
    }

    /// The most memory that it has had resident, in bytes. Only on Linux.
    pub fn peak_memory(self) -> u64 {
        self.status("VmHWM").unwrap().parse::<u64>().unwrap() * 1024
    }

    /// How many times its threads have been given a core. Only on Linux.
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

    /// Whether none of its threads wakes during `time`. Off Linux, none is seen to.
    pub fn rests_for(self, time: Duration) -> bool {
        let wake_ups = || HAS_PROC.then(|| self.wake_ups());
        let before = wake_ups();
        std::thread::sleep(time);
        wake_ups() == before
    }

    fn status(self, name: &str) -> Option<String> {
        field(&fs::read_to_string(format!("/proc/{}/status", self.0)).ok()?, name).map(String::from)
    }
}

fn ps(arguments: &[&str]) -> String {
    String::from_utf8(Command::new("ps").args(arguments).output().unwrap().stdout).unwrap()
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()
}
