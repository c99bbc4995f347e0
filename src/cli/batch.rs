//! Work on many maps at once.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};

pub fn progress_bar(doing: &str, maps: usize) -> anyhow::Result<ProgressBar> {
    if maps < 2 || !io::stderr().is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template(&format!("{doing} [{{bar:30}}] {{pos}}/{{len}}"))?;
    Ok(ProgressBar::new(maps as u64).with_style(style.progress_chars("=> ")))
}

/// Does `work` on `jobs` items at a time, and hands each result to `take` in the items' order, as
/// soon as those before it are done.
pub fn in_order<Item: Sync, T: Send>(
    items: &[Item],
    jobs: Option<NonZeroUsize>,
    work: impl Fn(&Item) -> T + Sync,
    mut take: impl FnMut(&Item, T),
) -> anyhow::Result<()> {
    let jobs = jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    if jobs.min(items.len()) == 1 {
        items.iter().for_each(|item| take(item, work(item)));
        return Ok(());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(items.len())).build()?;
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let start = |item| {
            let (sender, result) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(work(item))));
            result
        };
        let results: Vec<_> = items.iter().map(start).collect();
        for (item, result) in items.iter().zip(results) {
            take(item, result.recv()?);
        }
        Ok(())
    })
}
