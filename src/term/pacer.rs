//! Decides when a frame may be sent, so that frames never pile up on a slow link.
//!
//! A terminal answers the probe `CSI 5n` once it has shown all that came before it. From the times
//! of those answers the pacer estimates two things:
//!
//! - The round trip: the time of the quickest answer. A long one is no reason to skip frames.
//! - The rate, in bytes a second: any time beyond the round trip was spent carrying bytes.
//!
//! A frame is skipped while the link is thought to be busy with earlier ones, or while an answer
//! is overdue, which is called a stall.
//!
//! Answers carry no number, so they are matched to probes in order. If one is lost, each later
//! answer is matched to the probe before its own, and a quick link looks slow. To find that out,
//! the pacer sends a *check*: several probes in a row. They are answered together, so any that are
//! still unanswered a moment later stand for answers that were lost.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

/// The query that a terminal answers once it has shown all that came before.
pub const PROBE: &[u8] = b"\x1b[5n";

/// A frame is sent only if the link will have carried the earlier ones within this time.
const BACKLOG: Duration = Duration::from_millis(50);
/// A frame that would take the link longer than this to carry is sent in parts.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// An answer that takes this much longer than the round trip shows a slow link, not just jitter.
const LATE: Duration = Duration::from_millis(60);
/// Frames stop when an answer is overdue by this much.
const OVERDUE: Duration = Duration::from_millis(200);
/// They stop sooner after a frame of `REPAINT` bytes or more: on a slow link, such a frame is the
/// first to be late, and all that is sent behind it adds to the lag.
const REPAINT_OVERDUE: Duration = Duration::from_millis(25);
const REPAINT: usize = 2048;
/// When a check goes unanswered, the next waits this much longer than the slowest link would need.
const CHECK_AGAIN_AFTER: Duration = Duration::from_secs(1);
/// A check is sent each time that frames have been skipped for this long in all.
const SKIPPING_BETWEEN_CHECKS: Duration = Duration::from_millis(500);
/// If a check's last answer comes this long after the one before, it belongs to a later probe.
const CHECK_ANSWERS_WITHIN: Duration = Duration::from_millis(40);
/// How many probes make a check.
const PROBES_IN_A_CHECK: usize = 8;
/// Added to each measured time, so that a very short one does not give an absurd rate.
const NOISE: Duration = Duration::from_millis(4);

/// A probe follows a frame when this long has passed since the last probe.
const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// It also does when the frames since then will take the link this long to carry.
const PROBE_WORK: Duration = Duration::from_millis(50);
/// A batch of fewer bytes than this tells nothing about the rate.
const SMALLEST_BATCH: usize = 256;
/// A batch of this many bytes always gets a probe.
const LARGEST_BATCH: usize = 4096;
/// How many probes may await answers, before the terminal has answered any and after.
const FIRST_PROBES: usize = 16;
const MOST_PROBES: usize = 256;

/// Paces frames by what the terminal says that it has shown.
///
/// Ask [`ready`](Self::ready) before encoding a frame, and skip the frame if the answer is no.
/// A terminal that has never answered is always ready.
#[derive(Default)]
pub struct Pacer {
    /// The batches whose probes await answers, oldest first.
    probed: VecDeque<Batch>,
    /// The frames sent since the last probe.
    unprobed: Option<Batch>,
    last_probe: Option<Instant>,
    /// `None` until the terminal answers.
    link: Option<LinkEstimate>,
    /// When a check was sent that frames are waiting for.
    checking_since: Option<Instant>,
    /// When `ready` was last asked, if it said no.
    refused: Option<Instant>,
    /// How long frames have been skipped for since the last check.
    skipped_for: Duration,
    suspects_lost_answer: bool,
}

/// The frames between two probes.
#[derive(Clone, Copy)]
struct Batch {
    bytes: usize,
    last_frame_bytes: usize,
    first_sent: Instant,
    last_sent: Instant,
    /// It has no frames: its probe is part of a check.
    is_check: bool,
}

/// What the answers have shown of the link.
struct LinkEstimate {
    round_trip: Duration,
    /// The time of the last probe that had no frame ahead of it.
    bare_round_trip: Duration,
    rate: Rate,
    /// The best rate of the last few batches. Unlike `rate`, one late answer does not bring it down.
    recent_best: Rate,
    /// When the link should have carried all that was sent.
    idle_at: Instant,
    last_answer: Instant,
    /// Whether the last answer was [`LATE`].
    was_late: bool,
}

/// Bytes a second.
#[derive(Clone, Copy)]
struct Rate(f64);

impl Rate {
    const SLOWEST: Rate = Rate(2_000.0);
    const MODEM: Rate = Rate(6_000.0);
    const BROAD: Rate = Rate(60_000.0);
    const FASTEST: Rate = Rate(1_000_000.0);

    fn time_for(self, bytes: usize) -> Duration {
        Duration::from_secs_f64(bytes as f64 / self.0)
    }
}

impl Pacer {
    /// Whether a frame may be sent now.
    pub fn ready(&mut self, now: Instant) -> bool {
        self.skipped_for += self.refused.map_or(Duration::ZERO, |since| now - since);
        self.refused = (self.next_chance(now) > now).then_some(now);
        self.refused.is_none()
    }

    /// When [`ready`](Self::ready), which has just said no, turns true if no answer comes first.
    pub fn deadline(&self) -> Option<Instant> {
        let refused = self.refused?;
        Some(self.next_chance(refused)).filter(|&chance| chance > refused)
    }

    /// Takes note of the frame that `out` holds, and may add probes to it.
    pub fn sent(&mut self, now: Instant, out: &mut Vec<u8>) {
        if self.stall().is_some_and(|stall| now >= stall.end) {
            self.time_out(now);
        }
        if std::mem::take(&mut self.suspects_lost_answer) {
            self.checking_since.get_or_insert(now);
        }
        let wants_check =
            self.checking_since.is_some() || self.skipped_for >= SKIPPING_BETWEEN_CHECKS;
        let bytes = out.len();
        let empty = Batch {
            bytes: 0,
            last_frame_bytes: 0,
            first_sent: now,
            last_sent: now,
            is_check: false,
        };
        let is_idle = self.probed.is_empty() && self.unprobed.is_none();
        if is_idle && self.link.as_ref().is_none_or(|link| link.was_late) {
            // A probe ahead of the frame measures the round trip alone, without the frame's time.
            out.splice(..0, PROBE.iter().copied());
            self.probed.push_back(empty);
        }
        let batch = self.unprobed.take().unwrap_or(empty);
        let batch =
            Batch { bytes: batch.bytes + bytes, last_frame_bytes: bytes, last_sent: now, ..batch };
        if let Some(link) = &mut self.link {
            link.idle_at = link.idle_at.max(now) + link.rate.time_for(bytes);
        }
        if wants_check || self.wants_probe(batch) {
            out.extend_from_slice(PROBE);
            self.probed.push_back(batch);
            self.last_probe = Some(now);
        } else {
            self.unprobed = Some(batch);
        }
        if wants_check {
            self.skipped_for = Duration::ZERO;
            out.extend(PROBE.repeat(PROBES_IN_A_CHECK));
            self.probed.extend([Batch { is_check: true, ..empty }; PROBES_IN_A_CHECK]);
        }
    }

    /// Takes note of [`Input::Acknowledged`](super::Input::Acknowledged).
    pub fn acknowledged(&mut self, now: Instant) {
        let Some(batch) = self.probed.pop_front() else { return };
        let link = self.link.get_or_insert_with(|| LinkEstimate::new(batch, now));
        if !batch.is_check {
            link.learn(batch, now);
        } else if self.probed.front().is_some_and(|next| !next.is_check) {
            self.suspects_lost_answer =
                self.checking_since.is_none() && now > link.last_answer + CHECK_ANSWERS_WITHIN;
        }
        link.last_answer = now;
        let carried = now.checked_sub(link.round_trip).unwrap_or(now);
        link.idle_at = self.probed.iter().chain(&self.unprobed).fold(carried, |idle_at, batch| {
            idle_at.max(batch.first_sent) + link.rate.time_for(batch.bytes)
        });
        if self.probed.is_empty() {
            self.checking_since = None;
        }
    }

    /// How long a frame and the key that answers it spend on the link, once that is known.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.as_ref().map(|link| link.round_trip)
    }

    /// Whether late answers have shown the link to carry less than a full-screen game sends.
    pub fn is_slow(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.rate.0 < Rate::BROAD.0)
    }

    /// About the most bytes that a frame should take, once the link is known.
    pub fn allowance(&self) -> Option<usize> {
        let link = self.link.as_ref()?;
        Some((link.rate.0.max(link.recent_best.0) * LONGEST_FRAME.as_secs_f64()) as usize)
    }

    /// The first moment from `now` on at which a frame may go, if no answer comes.
    fn next_chance(&self, now: Instant) -> Instant {
        let Some(link) = &self.link else { return now };
        let chance = now + link.idle_at.saturating_duration_since(now + BACKLOG);
        match self.stall() {
            Some(stall) if chance >= stall.start => now.max(stall.end),
            _ => chance,
        }
    }

    /// From when until when frames stop if the oldest probe stays unanswered.
    fn stall(&self) -> Option<Range<Instant>> {
        let (link, oldest) = (self.link.as_ref()?, self.probed.front()?);
        let grace = if oldest.last_frame_bytes >= REPAINT { REPAINT_OVERDUE } else { OVERDUE };
        let due = oldest.last_sent + link.rate.time_for(oldest.last_frame_bytes) + link.round_trip;
        let start = self.checking_since.unwrap_or(due + grace);
        let patience = match self.checking_since {
            None => OVERDUE + Rate::MODEM.time_for(oldest.bytes),
            Some(_) if oldest.is_check => OVERDUE,
            Some(_) => link.round_trip + CHECK_AGAIN_AFTER + Rate::SLOWEST.time_for(oldest.bytes),
        };
        Some(start..start.max(link.last_answer) + patience)
    }

    /// A stall has run its time with the answer still missing.
    fn time_out(&mut self, now: Instant) {
        let answered = |link: &LinkEstimate| {
            self.checking_since.is_some_and(|checking_since| link.last_answer > checking_since)
        };
        if self.link.as_ref().is_some_and(answered) {
            // Part of the check was answered, so the link works, and the missing answers are lost.
            self.probed.clear();
            self.checking_since = None;
        } else {
            self.probed.truncate(MOST_PROBES);
            self.checking_since = Some(now);
        }
    }

    fn wants_probe(&self, batch: Batch) -> bool {
        let (most, rate) = self
            .link
            .as_ref()
            .map_or((FIRST_PROBES, Rate::FASTEST), |link| (MOST_PROBES, link.rate));
        let is_due = self.last_probe.is_none_or(|last| batch.last_sent >= last + PROBE_INTERVAL)
            || batch.bytes >= LARGEST_BATCH
            || batch.bytes >= SMALLEST_BATCH && rate.time_for(batch.bytes) >= PROBE_WORK;
        is_due && self.probed.len() < most
    }
}

impl LinkEstimate {
    fn new(first: Batch, now: Instant) -> LinkEstimate {
        let round_trip = now - first.last_sent;
        LinkEstimate {
            round_trip,
            bare_round_trip: round_trip,
            rate: Rate::FASTEST,
            recent_best: Rate::SLOWEST,
            idle_at: now,
            last_answer: now,
            was_late: false,
        }
    }

    fn learn(&mut self, batch: Batch, now: Instant) {
        let elapsed = now - batch.last_sent;
        if batch.bytes == 0 {
            // The estimate rises only if two such probes in a row were slower, not on one hiccup.
            self.round_trip = elapsed.min(self.bare_round_trip);
            self.bare_round_trip = elapsed;
        }
        self.round_trip = self.round_trip.min(elapsed);
        let delay = elapsed - self.round_trip;
        self.was_late = delay > LATE;

        // The link carried the whole batch, and its last frame, in no more than these times.
        let busy = now - self.last_answer.max(batch.first_sent + self.round_trip);
        let per_second = |bytes: usize, time: Duration| bytes as f64 / (time + NOISE).as_secs_f64();
        let least = per_second(batch.bytes, busy).max(per_second(batch.last_frame_bytes, delay));
        if batch.bytes >= SMALLEST_BATCH {
            self.recent_best = Rate(least.min(Rate::FASTEST.0).max(self.recent_best.0 * 0.7));
        }
        // Answers that bunch up make a link look quicker than it is, so the rate rises in steps.
        let rate = least.min(self.rate.0 * if self.was_late { 1.5 } else { 3.0 });
        if rate > self.rate.0 || self.was_late && batch.bytes >= SMALLEST_BATCH {
            self.rate = Rate(rate.clamp(Rate::SLOWEST.0, Rate::FASTEST.0));
        }
    }
}
