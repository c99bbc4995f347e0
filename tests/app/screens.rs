//! Finding the way around the menus.

use std::sync::Arc;

use skyhop::app::{Level, Notice, Online, Peer, Setup, Start};
use skyhop::replay::Inputs;
use skyhop::sim::{Buttons, Length, Ticks};
use skyhop::view::{HeroColour, Outfit};

use crate::player::*;

pub const SHORT: &str = "name: Short\nmedals: 1 2 30\n@.o..D\n######";
pub const LONG: &str =
    "name: Long\n@..................................D\n####################################";

pub fn two_levels(start: Start) -> Setup {
    Setup::new(start, Arc::new(vec![level(SHORT), level(LONG)]))
}

/// Plays on to the results.
pub fn win(player: &mut Player) -> &mut Player {
    player.hold(RIGHT).until(|state| state.is_won()).release().wait(1000).sees("Level complete")
}

pub fn escape(player: &mut Player) -> &mut Player {
    player.send("\x1b").wait(60)
}

#[test]
fn two_presses_of_enter_reach_a_first_level_that_teaches_the_keys() {
    let mut player = Player::new(Setup::new(Start::Title, Arc::new(Level::campaign())));
    player.sees("> Play").send(ENTER).sees("> 1-1").send(ENTER).wait(6000);
    player.sees("space jump").sees("hold to run").sees("0:00.0");
}

#[test]
fn results_give_the_medal_and_lead_to_the_next_level() {
    let mut player = Player::new(two_levels(Start::Levels));
    win(player.send(ENTER)).sees("1/1").sees("gold").sees("your first");
    player.send(ENTER).sees("Long").send("q").sees("> Long").sees("$1/1 gold");
}

#[test]
fn a_slower_run_keeps_the_best_and_names_the_next_medal() {
    let mut player = Player::new(playing(SHORT));
    let best = win(&mut player).state().won_at().unwrap();
    win(player.send("r").send(DOWN).wait(3000))
        .sees(&format!("Best   {best}"))
        .sees("bronze; silver at 0:02.00");
}

#[test]
fn a_key_held_through_the_door_does_not_work_the_results() {
    for key in [UP, JUMP] {
        let mut player = Player::new(playing(SHORT));
        player.hold(RIGHT).until(|state| state.is_won()).hold(key).wait(2020);
        player.sees("> Play again").release().wait(200).send(DOWN).sees("> Watch");
    }
}

#[test]
fn q_quits_play_and_ctrl_c_quits_from_anywhere() {
    assert!(Player::new(playing(SHORT)).send("q").app.is_over());
    assert!(Player::new(playing(SHORT)).send("p").send("q").app.is_over());
    let mut player = Player::new(two_levels(Start::Title));
    assert!(!escape(&mut player).app.is_over());
    assert!(player.send("\r\rp?").sees("Help").send("\x03").app.is_over());
}

#[test]
fn a_pause_stops_the_clock_and_costs_nothing() {
    let mut player = Player::new(playing(LONG));
    let tick = escape(player.send(DOWN).wait(500)).sees("Paused").state().tick;
    let sent = player.sent.len();
    assert_eq!(player.app.deadline(), None);
    assert_eq!(player.wait(5000).send("x").sent.len(), sent);
    assert_eq!(player.send("p").wait(1000).state().tick, tick + Ticks(60));
}

#[test]
fn a_panel_hides_the_menu_and_the_keys_beneath_it() {
    let mut player = Player::new(Setup { name: Some("bob".into()), ..two_levels(Start::Title) });
    escape(player.sees("You are").send("?").sees("Help").does_not_see("You are"));
    player.send(ENTER).sees("enter play").send("b").sees("enter race");
    escape(player.does_not_see("enter play").does_not_see("Levels"));
    player.send(ENTER).sees("space jump").send("p").sees("Paused").does_not_see("space jump");
}

#[test]
fn help_describes_this_terminal() {
    Player::new(playing(SHORT)).send("?").sees("does not report key releases");
    Player::new(playing(SHORT)).send("\x1b[?15u?").sees("reports key releases");
}

#[test]
fn a_rebound_key_wins_over_its_usual_meaning() {
    let mut player = Player::new(playing(LONG));
    player
        .send("pjj\r")
        .sees("Settings")
        .send("jjjjjjj\r")
        .sees("press a key")
        .send("r")
        .sees("r right d l");
    escape(escape(&mut player));
    assert_eq!(player.hold("r").wait(1000).speed(), 9.0);
}

#[test]
fn the_overlay_shows_the_rays_and_single_steps_set_no_record() {
    let mut player = Player::new(Setup { overlay: true, ..playing("@.X.D\n#####") });
    player.sees("down     0.00   0.00").sees("right    1.20   1.20");
    let tick = player.send("p").state().tick;
    player.send(RIGHT).sees("step with [right]").send("...").wait(1000).sees("no record");
    assert_eq!((player.state().tick, player.speed()), (tick + Ticks(3), 5.4));
}

#[test]
fn the_overview_and_a_small_window_use_small_tiles() {
    Player::new(playing(SHORT))
        .sees("($)")
        .send("m")
        .does_not_see("($)")
        .sees("oo")
        .send("m")
        .wait(20)
        .sees("($)");
    Player::new(Setup { window: (59, 24).into(), ..playing(SHORT) }).does_not_see("($)").sees("oo");
}

#[test]
fn reduced_motion_leaves_out_the_particles() {
    for (motion, shown) in [("on", true), ("off", false)] {
        let mut setup = playing(LONG.replace("@..", "@.o").as_str());
        setup.profile.as_mut().unwrap().settings.insert("motion".into(), motion.into());
        let mut player = Player::new(setup);
        player.hold(RIGHT).until(|state| state.coins == 1).wait(150);
        assert_eq!(player.screen().contains("+1"), shown);
    }
}

#[test]
fn a_replay_can_be_paused_stepped_and_sped_up() {
    let mut inputs = Inputs::default();
    inputs.push(Ticks(600), Buttons::NONE);
    let mut player = Player::new(two_levels(Start::Watch(inputs)));
    player
        .wait(1000)
        .sees("0:01.0")
        .send(" ")
        .wait(1000)
        .sees("Paused")
        .send("......")
        .sees("0:01.1");
    player.send("+ ").wait(1000).sees("replay x2").sees("0:03.1");
    player.send("--").wait(1000).sees("replay x1/2").sees("0:03.6");
    player.wait(15_000).sees("The end").sees("0:10.0");
    assert_eq!(player.app.deadline(), None);
    assert!(player.send("q").app.is_over());
}

#[test]
fn other_players_are_listed_on_the_title_and_named_in_the_level() {
    let mut player = Player::new(Setup { name: Some("bob".into()), ..two_levels(Start::Title) });
    let online = Online { count: 1, some: vec![("ada".into(), Some("Long".into()))] };
    player.app.notify(player.now(), Notice::Online(online));
    player.look().sees("1 other online").sees("ada Long").send("\rj\r");
    let mut ghost = player.state().player;
    ghost.feet.x += Length::tiles(5);
    player.app.see(&["ada", "bob (guest)"].map(|name| Peer {
        name: name.into(),
        player: ghost,
        outfit: Default::default(),
    }));
    assert_eq!(player.look().sees("ada").sees("bob (guest)").screen().matches("(oo").count(), 2);
    player.send("\x1b[O").sees("Paused").app.see(&[]);
    player.look().does_not_see("ada");
}

#[test]
fn other_players_are_seen_in_the_colours_that_they_wear() {
    let picture = |colour| {
        let mut player = Player::new(playing(LONG));
        let (mut ghost, outfit) = (player.state().player, Outfit { colour, ..Outfit::default() });
        ghost.feet.x += Length::tiles(5);
        player.app.see(&[Peer { name: "ada".into(), player: ghost, outfit }]);
        player.look().app.frame()
    };
    assert_ne!(picture(HeroColour::Mint), picture(HeroColour::Rose));
}
