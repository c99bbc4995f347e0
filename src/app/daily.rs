//! The level of each day, and what a player has made of them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};

use super::level::{Level, LevelId};
use super::lock::lock;
use super::progress::Progress;
use crate::generate;
use crate::generate::calendar::{date_at, day_number};
use crate::map::Fingerprint;
use crate::sim::Ticks;
use crate::store::Feat;

/// How many days can be played, today included.
pub const DAYS_OPEN: usize = 8;
/// A level that is finished this soon after its day still counts for the streak.
const GRACE: SignedDuration = SignedDuration::from_hours(1);

const STREAK: &str = "daily.streak";
/// The streak before that one. A finish within the [`GRACE`] may yet close the gap between them.
const EARLIER_STREAK: &str = "daily.earlier-streak";
const LONGEST_STREAK: &str = "daily.longest-streak";

/// A player's best on one day's level.
#[derive(Clone, Copy)]
pub struct DayRecord {
    pub time: Ticks,
    /// The map that it was set on, which is kept with its replay.
    pub map: Fingerprint,
}

/// How long it is from `time` until the next day begins.
pub fn until_midnight(time: Timestamp) -> Duration {
    const DAY: i64 = SignedDuration::from_hours(24).as_secs() * 1000;
    Duration::from_millis((DAY - time.as_millisecond().rem_euclid(DAY)) as u64)
}

/// The days that can be played, from `today` back.
pub fn open_days(today: Date) -> impl Iterator<Item = Date> {
    std::iter::successors(Some(today), |day| day.yesterday().ok()).take(DAYS_OPEN)
}

/// The level of `date`. Making it takes a moment, so all of a server's players share the latest few.
pub fn level(date: Date) -> Level {
    static MADE: Mutex<BTreeMap<Date, Arc<OnceLock<Level>>>> = Mutex::new(BTreeMap::new());
    let place = {
        let mut made = lock(&MADE);
        // A day more is kept, for those who have not yet seen the date change.
        if made.len() > DAYS_OPEN + 1 {
            made.pop_first();
        }
        made.entry(date).or_default().clone()
    };
    place.get_or_init(|| Level::with_id(LevelId::Daily(date), generate::daily(date))).clone()
}

pub fn record(date: Date, progress: &Progress) -> Option<DayRecord> {
    let feat = progress.feat(&feat_name(date))?;
    Some(DayRecord { time: feat.time(), map: fingerprint(&feat.detail)? })
}

/// Takes note that the level of `date` was finished at the moment `now`.
pub fn finish(date: Date, record: DayRecord, now: Option<Timestamp>, progress: &mut Progress) {
    progress.achieve(feat_name(date), Feat::timed(record.time, record.map.to_string()));
    if now.is_some_and(|now| (date_at(now - GRACE)..=date_at(now)).contains(&date)) {
        Streak::add(date, progress);
        let longest = Feat { score: Streak::latest(progress).length.into(), ..Feat::default() };
        progress.achieve(LONGEST_STREAK.to_owned(), longest);
    }
}

/// The days in a row on which that day's level was finished. It lasts until a day is missed.
pub fn streak(today: Date, progress: &Progress) -> u32 {
    let Streak { last, length } = Streak::latest(progress);
    if last + 1 >= day_number(today) { length } else { 0 }
}

pub fn longest_streak(progress: &Progress) -> i64 {
    progress.feat(LONGEST_STREAK).map_or(0, |feat| feat.score)
}

/// A line to paste to friends, if `level` is a day's and has been finished.
pub fn boast(level: &Level, progress: &Progress) -> Option<String> {
    let LevelId::Daily(date) = level.id else { return None };
    let (record, name) = (progress.record(level)?, level.map.header().name.as_ref()?);
    let mut line = format!("skyhop daily {date}, {name}: {}", record.time);
    line.extend(level.medal(record.time).map(|medal| format!(" {medal}")));
    line.extend((record.gems > 0).then_some(" <>"));
    let Streak { last, length } = Streak::latest(progress);
    line.extend((last == day_number(date) && length > 1).then(|| format!(", streak {length}")));
    Some(line)
}

/// The fingerprint that is displayed as `text`.
fn fingerprint(text: &str) -> Option<Fingerprint> {
    let byte = |at: usize| u8::from_str_radix(text.get(2 * at..2 * at + 2)?, 16).ok();
    (0..32).map(byte).collect::<Option<Vec<u8>>>()?.try_into().ok().map(Fingerprint)
}

fn feat_name(date: Date) -> String {
    format!("daily.{date}")
}

/// Days in a row. As a feat, its score is the last of them, so only a later one replaces it.
#[derive(Clone, Copy, Default)]
struct Streak {
    /// A [`day_number`].
    last: i64,
    length: u32,
}

impl Streak {
    fn latest(progress: &Progress) -> Streak {
        Streak::load(EARLIER_STREAK, progress).then(Streak::load(STREAK, progress))
    }

    fn add(date: Date, progress: &mut Progress) {
        let (day, latest) =
            (Streak { last: day_number(date), length: 1 }, Streak::latest(progress));
        if day.last < latest.last {
            return Streak::load(EARLIER_STREAK, progress).then(day).save(EARLIER_STREAK, progress);
        }
        if latest.length > 0 && day.last > latest.last + 1 {
            latest.save(EARLIER_STREAK, progress);
        }
        latest.then(day).save(STREAK, progress);
    }

    /// `next`, made longer by this streak if it follows on from it.
    fn then(self, next: Streak) -> Streak {
        let follows_on = self.last + i64::from(next.length) == next.last;
        Streak { length: next.length + if follows_on { self.length } else { 0 }, ..next }
    }

    fn load(name: &str, progress: &Progress) -> Streak {
        let of =
            |feat: &Feat| Streak { last: feat.score, length: feat.detail.parse().unwrap_or(0) };
        progress.feat(name).map(of).unwrap_or_default()
    }

    fn save(self, name: &str, progress: &mut Progress) {
        let feat = Feat { score: self.last, detail: self.length.to_string() };
        progress.achieve(name.to_owned(), feat);
    }
}
