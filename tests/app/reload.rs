//! A map that changes while it is played, and what gets recorded.

use skyhop::app::{Notice, Recording, Request};
use skyhop::map::{LoadError, Map};

use crate::player::*;
use crate::screens::{LONG, win};

fn save<'a>(player: &'a mut Player, text: &str) -> &'a mut Player {
    let loaded = text.parse::<Map>().map_err(LoadError::from);
    let id = player.app.playing().unwrap().0.id().clone();
    player.app.notify(player.now(), Notice::Reloaded(id, Box::new(loaded)));
    player.look()
}

fn recorded(player: &mut Player) -> Vec<Recording> {
    let attempt =
        |request| if let Request::Record(attempt) = request { Some(attempt) } else { None };
    player.app.take_requests().filter_map(attempt).collect()
}

fn a_few_tiles_in() -> Player {
    let mut player = Player::new(playing(LONG));
    player.hold(RIGHT).until(|state| state.player.tile().column == 4).release().wait(500);
    player
}

#[test]
fn the_player_keeps_their_place_where_it_is_still_free() {
    let mut player = a_few_tiles_in();
    let x = player.x();
    assert_eq!(
        save(&mut player, &LONG.replace("Long", "Longer").replace("@.", "@o"))
            .sees("Longer")
            .sees("($)")
            .x(),
        x
    );
    assert_eq!(save(&mut player, &LONG.replace("@.......", "@XXXXXXX")).x(), 0.5);
}

#[test]
fn a_broken_save_shows_its_error_over_the_last_good_map() {
    let mut player = a_few_tiles_in();
    save(&mut player, &LONG.replace("@..", "@.Q"))
        .sees("has errors")
        .sees("Q")
        .sees("(oo")
        .sees("Long");
    save(&mut player, LONG).does_not_see("has errors");
}

#[test]
fn a_reload_takes_away_the_pause_menu_and_stays_paused() {
    let mut player = a_few_tiles_in();
    let tick = player.send("p").sees("Restart").state().tick;
    save(&mut player, &LONG.replace("@.", "@o")).does_not_see("Restart").sees("Paused").sees("($)");
    assert_eq!(player.wait(500).state().tick, tick);
}

#[test]
fn a_reloaded_run_sets_no_record_and_is_not_recorded() {
    let mut player = a_few_tiles_in();
    win(save(&mut player, &LONG.replace("@.", "@o")).sees("sets no record")).sees("not recorded");
    assert!(recorded(&mut player).is_empty());
    win(player.send("r").does_not_see("best")).sees("your first");
    assert_eq!(recorded(&mut player).len(), 1);
}

#[test]
fn a_new_name_leaves_the_coins_taken() {
    let map = LONG.replace("@.", "@o");
    let mut player = Player::new(playing(&map));
    player.hold(RIGHT).wait(900).release().wait(300);
    save(&mut player, &map.replace("Long", "Longer")).sees("Longer").sees("$ 1/1");
}

#[test]
fn a_save_that_changes_nothing_spoils_nothing() {
    win(save(&mut a_few_tiles_in(), &format!("// A note.\n{LONG}"))).sees("your first");
}

#[test]
fn a_recording_replays_to_the_same_state() {
    let map = "..........C....F......\n....o.....o...........\n@..X..W..S..^..!.W....\n###############.######";
    let mut random = fastrand::Rng::with_seed(3);
    let mut player = Player::new(playing(&format!("goal: top\n{}{map}", "X\n".repeat(12))));
    for _ in 0..200 {
        player
            .hold(random.choice([LEFT, RIGHT, RIGHT, JUMP, UP, DOWN]).unwrap())
            .wait(random.u64(20..900));
    }
    let state = player.state().clone();
    let attempt = recorded(player.send("q")).pop().unwrap();
    assert!(state.deaths > 0 && !state.is_won());
    assert_eq!(attempt.inputs.play(attempt.level.map()), state);
}

#[test]
fn a_restart_that_is_left_untouched_does_not_replace_the_recording() {
    let mut player = Player::new(playing(LONG));
    let attempt = recorded(win(&mut player).send("r").wait(500).send("q")).pop().unwrap();
    assert!(attempt.inputs.play(attempt.level.map()).is_won());
}
