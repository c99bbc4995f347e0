//! The assists of the pause menu, which set no record.

use skyhop::app::{Notice, Request};
use skyhop::sim::State;

use crate::player::*;

const WALK: &str = "@...................D\n#####################";

/// Pauses, and moves down to the item that begins with `label`.
fn select<'a>(player: &'a mut Player, label: &str) -> &'a mut Player {
    player.send("p");
    for _ in 0..10 {
        if !player.screen().contains(&format!("> {label}")) {
            player.send(DOWN);
        }
    }
    player.sees(&format!("> {label}"))
}

#[test]
fn a_slower_game_plays_fewer_ticks_and_sets_no_record() {
    for (presses, speed, ticks) in [(1, "75%", 45), (2, "50%", 30)] {
        let mut player = Player::new(playing(WALK));
        select(&mut player, "Speed").send(&LEFT.repeat(presses)).sees(speed).send("p");
        let played = player.hold(RIGHT).wait(1000).sees("no record").state().tick.0;
        assert!(played.abs_diff(ticks) <= 1, "{played}");
        // Going back to full speed does not mend the run.
        select(player.release(), "Speed").send(&RIGHT.repeat(presses)).sees("100%").send("p");
        player.hold(RIGHT).until(State::is_won).release().wait(1000).sees("Assisted: no record");
        player.send("r").hold(RIGHT).until(State::is_won).wait(1000).does_not_see("no record");
    }
}

/// Does the work that the game has asked for, as a host does on another thread.
fn compute(player: &mut Player) -> &mut Player {
    for request in player.app.take_requests() {
        if let Request::Compute(work) = request {
            work.run();
        }
    }
    player.app.notify(player.now(), Notice::Computed);
    player.look()
}

#[test]
fn show_me_plays_the_way_to_the_next_checkpoint_and_leaves_a_ghost_to_follow() {
    let map = "@...........!...................................D\n#####...#########################################";
    let mut player = Player::new(playing(map));
    let before = player.tap(RIGHT).wait(1000).state().clone();
    select(&mut player, "Show me").send(ENTER).wait(500).sees("Looking for a way");
    compute(&mut player).wait(500).sees("follow the ghost").sees("you");
    player.wait(2000).does_not_see("follow the ghost");
    assert_eq!(player.state(), &before);
    player.tap(DOWN).wait(500).sees("follow me").sees("no record");
    player.wait(1500).does_not_see("follow me");
}

#[test]
fn show_me_costs_nothing_if_it_shows_nothing() {
    let mut player = Player::new(playing("XXXXX\nX@.XD\nXXXXX"));
    compute(select(&mut player, "Show me").send(ENTER)).sees("No way on was found");
    player.tap(RIGHT).wait(100).does_not_see("no record");

    let mut player = Player::new(playing(WALK));
    select(&mut player, "Show me").send(ENTER).send("z").does_not_see("Looking");
    compute(player.tap(RIGHT).wait(100)).wait(100).does_not_see("no record");
}
