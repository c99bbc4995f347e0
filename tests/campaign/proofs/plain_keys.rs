//! A level can be won, for gold, on a terminal that reports no releases.

use std::fs;
use std::time::Duration;

use skyhop::sim::{State, Ticks};
use skyhop::solver::pilot::{
    RECOVERY, REPEAT_DELAY, REPEAT_INTERVAL, RUN_OUT, SLIP, Script, Stroke,
};

use super::player::{DOWN, JUMP, LEFT, Player, RIGHT, Repeat, playing};
use super::{Level, Verdict, require, seconds};

pub fn its_script_wins_gold_in_the_real_game(level: &Level) -> Verdict {
    let script = level.script()?;
    let end = type_into_game(level, &script)?;
    let stopped = level.place(end.player.tile());
    let time = seconds(end.won_at().ok_or(format!("the script ends at {stopped}"))?);
    require(end.deaths == 0, "the script has a death")?;
    let gold = level.map.header().medals.ok_or("no medals")?.gold.as_secs_f64();
    // A bonus level's gold may need real releases, and the star's recording shows that it can be had.
    require(
        time <= gold || level.is_bonus(),
        format!("the script takes {time:.2} s, too long for gold"),
    )?;
    require(gold <= time * 1.25, format!("the script takes {time:.2} s, so gold is easy"))
}

pub fn its_scripts_are_at_a_persons_pace(level: &Level) -> Verdict {
    for script in [level.script()?, level.wary_script()?] {
        let mut before = None;
        for (time, stroke) in script.strokes {
            require(stroke.can_follow(time, before), format!("{stroke} at {time:?} is too quick"))?;
            before = Some((time, stroke));
        }
    }
    Ok(())
}

/// The first stroke starts the clock, so it cannot be either.
pub fn no_stroke_is_fatal_two_ticks_early_or_late(level: &Level) -> Verdict {
    let script = level.script()?;
    for (index, &(time, stroke)) in script.strokes.iter().enumerate().skip(1) {
        for slipped in [time - SLIP, time + SLIP] {
            let (mut script, until) = (script.clone(), Ticks::within(time + RECOVERY));
            script.strokes[index].0 = slipped;
            let end = script.play_until(&level.map, until, |_, _| {});
            require(end.deaths == 0, format!("{stroke} at {time:?} kills at {slipped:?}"))?;
        }
    }
    Ok(())
}

/// Sends the script's bytes to the `App`, and gives the moment of the win or of giving up.
fn type_into_game(level: &Level, script: &Script) -> Result<State, String> {
    let ms = |time: Duration| time.as_millis() as u64;
    let mut player = Player::new(playing(&fs::read_to_string(&level.path).unwrap()));
    // A press gets to the game in the next millisecond, but a repeat in its own.
    (player.terminal, player.repeat) = (None, Repeat(ms(REPEAT_DELAY) + 1, ms(REPEAT_INTERVAL)));
    let expected = level.ticks()?;
    let wait = |player: &mut Player, time| {
        while player.clock < time && !player.state().is_won() {
            let state = player.wait(1).state();
            if expected
                .get(state.tick.0 as usize - 1)
                .is_some_and(|(it, _)| it.player != state.player)
            {
                let time = player.clock;
                return Err(format!(
                    "at {time} ms `solver::pilot` no longer plays as the game does"
                ));
            }
        }
        Ok(())
    };
    for &(time, stroke) in &script.strokes {
        wait(&mut player, ms(time))?;
        match stroke {
            _ if player.state().is_won() => break,
            Stroke::HoldLeft => player.hold(LEFT),
            Stroke::HoldRight => player.hold(RIGHT),
            Stroke::HoldDown => player.hold(DOWN),
            Stroke::TapJump => player.tap(JUMP),
            Stroke::TapDash => player.tap("x"),
            Stroke::LetGo => player.release(),
        };
    }
    let end = player.clock + ms(RUN_OUT);
    wait(&mut player, end)?;
    Ok(player.state().clone())
}
