//! What a process is using, as Linux tells it.

use std::fs;
use std::time::{Duration, Instant};

use crate::server::Server;

#[derive(Clone, Copy)]
pub struct Usage {
    pub at: Instant,
    /// In the kernel too.
    pub cpu: Duration,
    /// Resident.
    pub megabytes: f64,
    pub threads: usize,
    pub files: usize,
}

impl Usage {
    pub fn of(server: &Server) -> Usage {
        let read = |path| fs::read_to_string(path).unwrap();
        let first_number =
            |text: &str| text.split_whitespace().next().unwrap().parse::<u64>().unwrap();
        let process = format!("/proc/{}", server.process().0);
        let threads = fs::read_dir(format!("{process}/task")).unwrap().flatten();
        let times: Vec<u64> =
            threads.map(|thread| first_number(&read(thread.path().join("schedstat")))).collect();
        let memory = read(format!("{process}/smaps_rollup").into());
        Usage {
            at: Instant::now(),
            cpu: Duration::from_nanos(times.iter().sum()),
            megabytes: first_number(memory.split_once("Rss:").unwrap().1) as f64 * 1024.0 / 1e6,
            threads: times.len(),
            files: fs::read_dir(format!("{process}/fd")).unwrap().count(),
        }
    }

    /// The percentage of one core that has been used since `earlier`.
    pub fn core_percent_since(self, earlier: Usage) -> f64 {
        100.0 * (self.cpu - earlier.cpu).div_duration_f64(self.at - earlier.at)
    }
}
