//! Every level can be won, for gold, on a terminal that reports no releases.

use std::fs;

use skyhop::sim::State;

use crate::player::{DOWN, JUMP, LEFT, Player, RIGHT, playing};
use crate::run::{RECOVERY, REPEAT, RUN_OUT, Run, SLIP};
use crate::script::{Script, Stroke};
use crate::{Level, check, require, seconds};

#[test]
fn each_script_wins_gold_in_the_real_game() {
    check(|level| {
        let script = level.script()?;
        let end = type_into_game(level, &script);
        let stopped = level.place(end.player.tile());
        let time = seconds(end.won_at().ok_or(format!("the script ends at {stopped}"))?);
        require(end.deaths == 0, "the script has a death")?;
        let gold = level.map.header().medals.ok_or("no medals")?.gold.as_secs_f64();
        require(time <= gold, format!("the script takes {time:.2} s, too long for gold"))?;
        require(gold <= time * 1.25, format!("the script takes {time:.2} s, so gold is easy"))?;
        let agrees = Run::ticks(&level.map, &script).pop().is_some_and(|(state, _)| state == end);
        require(agrees, "`Run` no longer keeps time as the game does")
    });
}

#[test]
fn each_script_is_at_a_persons_pace() {
    check(|level| {
        let mut before = None;
        for (time, stroke) in level.script()?.0 {
            require(stroke.can_follow(time, before), format!("`{time} {stroke}` is too quick"))?;
            before = Some((time, stroke));
        }
        Ok(())
    });
}

#[test]
fn no_stroke_is_fatal_two_ticks_early_or_late() {
    check(|level| {
        let strokes = level.script()?.0;
        for (index, &(time, stroke)) in strokes.iter().enumerate() {
            for slipped in [time - SLIP, time + SLIP] {
                let (mut run, mut strokes) = (Run::new(&level.map), strokes.clone());
                strokes[index].0 = slipped;
                run.play(&strokes, time + RECOVERY, &mut |_, _| {});
                require(run.state.deaths == 0, format!("`{time} {stroke}` kills at {slipped}"))?;
            }
        }
        Ok(())
    });
}

/// Sends the script's bytes to the `App`, and gives the moment of the win or of giving up.
fn type_into_game(level: &Level, script: &Script) -> State {
    let mut player = Player::new(playing(&fs::read_to_string(&level.path).unwrap()));
    (player.terminal, player.repeat) = (None, REPEAT);
    let wait = |player: &mut Player, time| {
        while player.clock < time && !player.state().is_won() {
            player.wait(1);
        }
    };
    for &(time, stroke) in &script.0 {
        wait(&mut player, time);
        match stroke {
            Stroke::HoldLeft => player.hold(LEFT),
            Stroke::HoldRight => player.hold(RIGHT),
            Stroke::HoldDown => player.hold(DOWN),
            Stroke::TapJump => player.tap(JUMP),
            Stroke::LetGo => player.release(),
        };
    }
    let end = player.clock + RUN_OUT;
    wait(&mut player, end);
    player.state().clone()
}
