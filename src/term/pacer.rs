//! Decides when a frame may be sent, so that frames never pile up on a slow link.
//!
//! A terminal answers the probe `CSI 5n` once it has shown all that came before. The quickest
//! answer gives the link's round trip, which is no reason to wait. Any time beyond that was spent
//! carrying bytes, and gives the link's rate.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

/// The query that a terminal answers once it has shown all that came before.
pub const PROBE: &[u8] = b"\x1b[5n";

/// How much unsent work the link may hold when it is given another frame.
const BACKLOG: Duration = Duration::from_millis(50);
/// An answer this long after the round trip shows a slow link, not just jitter.
const LATE: Duration = Duration::from_millis(60);
/// With an answer missing this long after it was due, frames stop.
const OVERDUE: Duration = Duration::from_millis(200);
/// They stop sooner behind a frame of `REPAINT` bytes, which is what first shows a link to be slow.
const REPAINT_OVERDUE: Duration = Duration::from_millis(25);
const REPAINT: usize = 2048;
/// Once spare probes have gone unanswered, more go this much later than the slowest link needs.
const PATIENCE: Duration = Duration::from_secs(1);
/// After a lost answer, each later one is taken for the one before, and a quick link seems slow.
/// So spare probes go whenever frames have been held back for this long in all.
const AUDIT: Duration = Duration::from_millis(500);
/// Their answers come together. If the last comes this long after, it was a later probe's.
const APART: Duration = Duration::from_millis(40);
/// What is allowed for the noise in a measured time.
const NOISE: Duration = Duration::from_millis(4);

/// A probe follows a frame once this long has passed since the last,
const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// or once the link has been given this much work,
const PROBE_WORK: Duration = Duration::from_millis(50);
/// but within these numbers of bytes. Fewer than the least tell nothing about the rate.
const LEAST_SPAN: usize = 256;
const LONGEST_SPAN: usize = 4096;
/// How many probes a terminal gets before it has answered one, and after.
const FIRST_PROBES: usize = 16;
const MOST_PROBES: usize = 256;
/// How many spare probes go in a row when answers may have been lost. Once only spare ones are
/// awaited, the link has carried all before them, so the rest come at once or never.
const SPARE_PROBES: usize = 8;

/// Paces frames by what the terminal says that it has shown.
///
/// Ask [`ready`](Self::ready) before encoding a frame, and skip the frame if the answer is no.
/// A terminal that has never answered is always ready.
#[derive(Default)]
pub struct Pacer {
    /// The spans whose probes await answers, oldest first.
    probed: VecDeque<Span>,
    unprobed: Option<Span>,
    last_probe: Option<Instant>,
    /// `None` until the terminal answers.
    link: Option<Link>,
    /// When frames stopped behind spare probes, to tell whether answers were lost.
    doubted: Option<Instant>,
    /// When `ready` was last asked, if it said no.
    refused: Option<Instant>,
    /// How long it has said no for, since the last spare probes.
    held_back: Duration,
    seems_out_of_step: bool,
}

/// The frames between two probes.
#[derive(Clone, Copy)]
struct Span {
    bytes: usize,
    last_frame_bytes: usize,
    first_sent: Instant,
    last_sent: Instant,
    is_spare: bool,
}

struct Link {
    round_trip: Duration,
    /// The last round trip of a probe with nothing ahead of it.
    bare_round_trip: Duration,
    rate: Rate,
    /// When it should have carried all that was sent.
    free: Instant,
    last_answer: Instant,
    was_late: bool,
}

/// Bytes a second.
#[derive(Clone, Copy)]
struct Rate(f64);

impl Rate {
    const SLOWEST: Rate = Rate(2_000.0);
    const MODEM: Rate = Rate(6_000.0);
    const FASTEST: Rate = Rate(1_000_000.0);

    fn time_for(self, bytes: usize) -> Duration {
        Duration::from_secs_f64(bytes as f64 / self.0)
    }
}

impl Pacer {
    /// Whether a frame may be sent now.
    pub fn ready(&mut self, now: Instant) -> bool {
        self.held_back += self.refused.map_or(Duration::ZERO, |since| now - since);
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
        if std::mem::take(&mut self.seems_out_of_step) {
            self.doubted.get_or_insert(now);
        }
        let wants_spares = self.doubted.is_some() || self.held_back >= AUDIT;
        let bytes = out.len();
        let empty = Span {
            bytes: 0,
            last_frame_bytes: 0,
            first_sent: now,
            last_sent: now,
            is_spare: false,
        };
        let is_idle = self.probed.is_empty() && self.unprobed.is_none();
        if is_idle && self.link.as_ref().is_none_or(|link| link.was_late) {
            // Ahead of the frame, it measures the round trip apart from the frame's own time.
            out.splice(..0, PROBE.iter().copied());
            self.probed.push_back(empty);
        }
        let span = self.unprobed.take().unwrap_or(empty);
        let span =
            Span { bytes: span.bytes + bytes, last_frame_bytes: bytes, last_sent: now, ..span };
        if let Some(link) = &mut self.link {
            link.free = link.free.max(now) + link.rate.time_for(bytes);
        }
        if wants_spares || self.wants_probe(span) {
            out.extend_from_slice(PROBE);
            self.probed.push_back(span);
            self.last_probe = Some(now);
        } else {
            self.unprobed = Some(span);
        }
        if wants_spares {
            self.held_back = Duration::ZERO;
            out.extend(PROBE.repeat(SPARE_PROBES));
            self.probed.extend([Span { is_spare: true, ..empty }; SPARE_PROBES]);
        }
    }

    /// Takes note of [`Input::Acknowledged`](super::Input::Acknowledged).
    pub fn acknowledged(&mut self, now: Instant) {
        let Some(span) = self.probed.pop_front() else { return };
        let link = self.link.get_or_insert_with(|| Link::new(span, now));
        if !span.is_spare {
            link.learn(span, now);
        } else if self.probed.front().is_some_and(|next| !next.is_spare) {
            self.seems_out_of_step = self.doubted.is_none() && now > link.last_answer + APART;
        }
        link.last_answer = now;
        let carried = now.checked_sub(link.round_trip).unwrap_or(now);
        link.free =
            self.probed.iter().chain(&self.unprobed).fold(carried, |free, span| {
                free.max(span.first_sent) + link.rate.time_for(span.bytes)
            });
        if self.probed.is_empty() {
            self.doubted = None;
        }
    }

    /// The first moment from `now` on at which a frame may go, if no answer comes.
    fn next_chance(&self, now: Instant) -> Instant {
        let Some(link) = &self.link else { return now };
        let chance = now + link.free.saturating_duration_since(now + BACKLOG);
        match self.stall() {
            Some(stall) if chance >= stall.start => now.max(stall.end),
            _ => chance,
        }
    }

    /// When frames stop for want of an answer.
    fn stall(&self) -> Option<Range<Instant>> {
        let (link, oldest) = (self.link.as_ref()?, self.probed.front()?);
        let grace = if oldest.last_frame_bytes >= REPAINT { REPAINT_OVERDUE } else { OVERDUE };
        let due = oldest.last_sent + link.rate.time_for(oldest.last_frame_bytes) + link.round_trip;
        let start = self.doubted.unwrap_or(due + grace);
        let patience = match self.doubted {
            None => OVERDUE + Rate::MODEM.time_for(oldest.bytes),
            Some(_) if oldest.is_spare => OVERDUE,
            Some(_) => link.round_trip + PATIENCE + Rate::SLOWEST.time_for(oldest.bytes),
        };
        Some(start..start.max(link.last_answer) + patience)
    }

    fn time_out(&mut self, now: Instant) {
        let answered = |link: &Link| self.doubted.is_some_and(|doubted| link.last_answer > doubted);
        if self.link.as_ref().is_some_and(answered) {
            // Answers get through, and yet these have not come: they are lost.
            self.probed.clear();
            self.doubted = None;
        } else {
            self.probed.truncate(MOST_PROBES);
            self.doubted = Some(now);
        }
    }

    fn wants_probe(&self, span: Span) -> bool {
        let (most, rate) = self
            .link
            .as_ref()
            .map_or((FIRST_PROBES, Rate::FASTEST), |link| (MOST_PROBES, link.rate));
        let is_due = self.last_probe.is_none_or(|last| span.last_sent >= last + PROBE_INTERVAL)
            || span.bytes >= LONGEST_SPAN
            || span.bytes >= LEAST_SPAN && rate.time_for(span.bytes) >= PROBE_WORK;
        is_due && self.probed.len() < most
    }
}

impl Link {
    fn new(first: Span, now: Instant) -> Link {
        let round_trip = now - first.last_sent;
        Link {
            round_trip,
            bare_round_trip: round_trip,
            rate: Rate::FASTEST,
            free: now,
            last_answer: now,
            was_late: false,
        }
    }

    fn learn(&mut self, span: Span, now: Instant) {
        let elapsed = now - span.last_sent;
        if span.bytes == 0 {
            // The round trip has grown if two bare probes in a row say so.
            self.round_trip = elapsed.min(self.bare_round_trip);
            self.bare_round_trip = elapsed;
        }
        self.round_trip = self.round_trip.min(elapsed);
        let delay = elapsed - self.round_trip;
        self.was_late = delay > LATE;

        // The link carried the whole span, and its last frame, in no more than these times.
        let busy = now - self.last_answer.max(span.first_sent + self.round_trip);
        let per_second = |bytes: usize, time: Duration| bytes as f64 / (time + NOISE).as_secs_f64();
        let least = per_second(span.bytes, busy).max(per_second(span.last_frame_bytes, delay));
        // Answers that bunch up make a link look quicker than it is, so the rate rises in steps.
        let rate = least.min(self.rate.0 * if self.was_late { 1.5 } else { 3.0 });
        if rate > self.rate.0 || self.was_late && span.bytes >= LEAST_SPAN {
            self.rate = Rate(rate.clamp(Rate::SLOWEST.0, Rate::FASTEST.0));
        }
    }
}
