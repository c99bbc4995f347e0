//! What a level holds, and that all of it can be had.

use skyhop::map::Theme;
use strum::IntoEnumIterator;

use super::{Level, Verdict, require};

pub fn has_a_name_a_hint_a_theme_and_medals(level: &Level) -> Verdict {
    let header = level.map.header();
    let (world, number) = level.number().ok_or("the file's name does not start as 1-5- does")?;
    let name = header.name.as_ref().ok_or("no name")?.to_lowercase().replace(' ', "-");
    let name = name.replace(|letter: char| letter != '-' && !letter.is_alphanumeric(), "");
    let file = format!("{world}-{number}-{name}");
    require(level.name == file, format!("the file should be named {file}.map"))?;
    require(header.hint.as_ref().ok_or("no hint")?.len() <= 70, "the hint is over 70 letters")?;
    require(Theme::iter().nth(world - 1) == Some(header.theme), "not the theme of its world")?;
    let medals = header.medals.ok_or("no medals")?;
    require(medals.gold < medals.silver && medals.silver < medals.bronze, "medals out of order")
}

pub fn its_recording_takes_everything_without_a_death(level: &Level) -> Verdict {
    let end = level.recorded_win("replay")?;
    require(end.coins == level.map.coins(), "the recording misses a coin")?;
    require(end.gems == level.map.gems(), "the recording misses a gem")
}

pub fn its_star_is_above_gold_and_can_be_won(level: &Level) -> Verdict {
    let (star, medals) = (level.map.header().star, level.map.header().medals);
    let (star, gold) = (star.ok_or("no star time")?, medals.ok_or("no medals")?.gold);
    require(star < gold, "the star time is no better than gold")?;
    let time = level.recorded_win("star.replay")?.tick.duration();
    require(time <= star, format!("the expert's recording takes {time:.2?}"))
}
