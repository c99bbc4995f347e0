//! The days of the daily levels, which are the same the world over.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// The day whose level is played at `time`: the date in UTC.
pub fn date_at(time: Timestamp) -> Date {
    Offset::UTC.to_datetime(time).date()
}

/// How many days `date` is after the start of the year 0.
pub fn day_number(date: Date) -> i64 {
    date.duration_since(Date::ZERO).as_hours().div_euclid(24)
}
