//! What is proved of each level. The tests ask it of all, and the `prove` example of those named.

pub mod contents;
pub mod fairness;
mod level;
pub mod lint;
pub mod plain_keys;
#[allow(dead_code)]
#[path = "../../app/player.rs"]
mod player;

pub use level::Level;
use skyhop::sim::Ticks;

/// What is wrong with a level, if anything.
pub type Verdict = Result<(), String>;

/// Calls `$then!` with every proof, as `module::name`.
macro_rules! with_every_proof {
    ($then:ident) => {
        $then! {
            contents::has_a_name_a_hint_a_theme_and_medals,
            contents::its_recording_takes_everything_without_a_death,
            contents::its_star_is_above_gold_and_can_be_won,
            lint::has_no_warning_and_no_trap,
            plain_keys::its_script_wins_gold_in_the_real_game,
            plain_keys::its_scripts_are_at_a_persons_pace,
            plain_keys::no_stroke_is_fatal_two_ticks_early_or_late,
            fairness::a_flag_comes_at_least_every_fifteen_seconds,
            fairness::every_landing_is_in_view_or_else_marked_and_safe,
        }
    };
}
pub(crate) use with_every_proof;

pub fn require(holds: bool, fault: impl Into<String>) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Fails with all of `faults`, if there are any.
pub fn require_none(faults: impl IntoIterator<Item = String>) -> Verdict {
    let faults: Vec<String> = faults.into_iter().collect();
    require(faults.is_empty(), faults.join("\n    "))
}

pub fn seconds(ticks: Ticks) -> f64 {
    ticks.duration().as_secs_f64()
}
