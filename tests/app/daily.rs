//! The daily level and Endless, on a made-up calendar.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use skyhop::app::{Level, LevelId, Setup, Start};
use skyhop::generate;
use skyhop::sim::Buttons;
use skyhop::solver::{Budget, RouteFinder, Target};

use crate::player::*;
use crate::progress::{Host, host};
use crate::screens::{LONG, SHORT, two_levels, win};

fn at<'a>(player: &'a mut Player, time: &str) -> &'a mut Player {
    let time: Timestamp = format!("2027-01-{time}Z").parse().unwrap();
    player.app.set_time(player.now(), time);
    player.look()
}

fn open<'a>(player: &'a mut Player, entry: &str) -> &'a mut Player {
    while !player.screen().contains(&format!("> {entry}")) {
        player.sees(entry).send(DOWN);
    }
    player.send(ENTER)
}

fn choose<'a>(host: &Host, player: &'a mut Player, entry: &str) -> &'a mut Player {
    // The second answer is to what the first made the game ask.
    host.answer(host.answer(open(player, entry)))
}

fn on_the_list(host: &Host, time: &str) -> Player {
    let mut player = host.start(two_levels(Start::Title));
    choose(host, at(&mut player, time), "Daily");
    player
}

/// Wins a short map as the level of `day`, as if the generator had made that.
fn finish(host: &Host, day: i8, time: &str) -> Player {
    let id = LevelId::Daily(generate::Date::constant(2027, 1, day));
    let level = Level::with_id(id, SHORT.parse().unwrap());
    let mut player = host.start(Setup::new(Start::Level(level), Arc::new(vec![self::level(LONG)])));
    host.answer(win(at(&mut player, time)));
    player
}

fn name(day: i8) -> String {
    generate::daily(generate::Date::constant(2027, 1, day)).header().name.clone().unwrap()
}

#[test]
fn the_list_has_the_past_week_and_turns_over_at_midnight() {
    let (_folder, host) = host();
    let mut player = on_the_list(&host, "10T23:59");
    let (sunday, monday) = (name(10), name(11));
    player.sees("Sunday 10 January").sees(&format!("> Today  {sunday:.20}")).sees("Sun 3");
    host.answer(at(&mut player, "11T00:00")).sees(&format!("Today  {monday:.20}"));
    player.sees("> Sun 10").does_not_see("Sun 3").send(ENTER);
    assert_eq!(player.app.playing().unwrap().0.title(), format!("10 Jan {sunday}"));
}

#[test]
fn a_list_that_is_left_alone_wakes_at_midnight() {
    let (_folder, host) = host();
    let mut player = on_the_list(&host, "10T12:00");
    let midnight = player.now() + Duration::from_secs(90);
    assert_eq!(at(&mut player, "10T23:58:30").wait(5000).app.deadline(), Some(midnight));
}

#[test]
fn a_streak_counts_days_that_were_finished_on_the_day() {
    let (_folder, host) = host();
    let streak = |time| {
        let mut player = host.start(two_levels(Start::Title));
        open(at(&mut player, time), "Daily");
        player
    };
    finish(&host, 4, "04T12:00");
    finish(&host, 4, "04T13:00");
    finish(&host, 5, "06T00:30").sees("Streak 2");
    streak("06T09:00").sees("Streak 2. Finish today's to keep it.");
    finish(&host, 6, "07T09:00");
    streak("07T10:00").sees("start a streak. Longest: 2.");
    finish(&host, 7, "07T11:00");
    streak("07T12:00").sees("Streak 1. Come back tomorrow. Longest: 2.");
}

#[test]
fn the_grace_hour_keeps_a_streak_whichever_day_is_finished_first() {
    let (_folder, host) = host();
    finish(&host, 3, "03T12:00");
    finish(&host, 4, "04T12:00");
    finish(&host, 6, "06T00:10").sees("Streak 1");
    finish(&host, 5, "06T00:20").sees("Streak 4");
    finish(&host, 5, "06T00:30").sees("Streak 4");
    finish(&host, 7, "07T00:10").sees("Streak 5");
    finish(&host, 6, "07T00:20").sees("Streak 5");
    finish(&host, 10, "10T00:10").sees("Streak 1");
    finish(&host, 9, "10T00:20").sees("Streak 2");
    on_the_list(&host, "10T12:00").sees("Longest: 5.");
}

#[test]
fn a_days_record_keeps_its_map_when_the_generator_makes_another() {
    let (_folder, host) = host();
    let time = finish(&host, 9, "09T12:00").state().won_at().unwrap();
    let mut player = on_the_list(&host, "10T12:00");
    player.send(DOWN).sees("> Sat 9  Short").sees(&format!("{time} gold"));
    win(player.send(ENTER).sees(&format!("best {time}")));
}

#[test]
fn the_daily_command_plays_the_map_of_the_days_record_too() {
    let (_folder, host) = host();
    finish(&host, 9, "09T12:00");
    for (day, expected) in [(9, "Short".to_owned()), (10, name(10))] {
        let now = format!("2027-01-{day:02}T13:00Z").parse().unwrap();
        let mut player = host.start(two_levels(Start::Daily(now)));
        host.answer(host.answer(&mut player));
        assert_eq!(player.app.playing().unwrap().0.title(), format!("{day} Jan {expected}"));
    }
}

#[test]
fn the_line_for_friends_is_shown_and_copied() {
    let (_folder, host) = host();
    finish(&host, 4, "04T12:00");
    let mut player = finish(&host, 5, "05T12:00");
    let time = player.state().won_at().unwrap();
    let line = format!("skyhop daily 2027-01-05, Short: {time} gold, streak 2");
    player.sees("> Copy for friends").send(ENTER).sees(&line);
    let encoded = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, line);
    assert!(String::from_utf8_lossy(&player.sent).contains(&format!("\x1b]52;c;{encoded}\x07")));
}

#[test]
fn a_day_has_its_own_board_on_a_server() {
    let (folder, ada) = host();
    finish(&ada, 9, "09T12:00");
    let bob = Host::new(folder.path(), "bob");
    finish(&bob, 9, "09T13:00");
    let mut player = bob.start(Setup { name: Some("bob".into()), ..two_levels(Start::Title) });
    choose(&bob, at(&mut player, "10T12:00"), "Daily");
    bob.answer(player.send("b")).sees("No times yet").send("qjb");
    bob.answer(&mut player).sees("1 ada").sees("2 bob");
}

/// Plays the solver's route to `target`, on a terminal that reports releases.
fn reach(player: &mut Player, target: Target) {
    let (level, state) = player.app.playing().unwrap();
    let route = RouteFinder::new(level.map()).route(state, target, Budget(2_000_000)).unwrap();
    let first = state.tick.0 + 1;
    let keys = [
        (Buttons::LEFT, 'a'),
        (Buttons::RIGHT, 'd'),
        (Buttons::JUMP, ' '),
        (Buttons::DOWN, 's'),
        (Buttons::DASH, 'x'),
    ];
    let (terminal, mut held) = (player.send("\x1b[?15u").terminal.take(), Buttons::NONE);
    for (buttons, tick) in route.ticks().chain([Buttons::NONE]).zip(first..) {
        let changed = keys.iter().filter(|&&(button, _)| (held ^ buttons).contains(button));
        let event = |&(button, key): &(Buttons, char)| {
            format!("\x1b[{};1:{}u", u32::from(key), if buttons.contains(button) { 1 } else { 3 })
        };
        player.send(&changed.map(event).collect::<String>()).until(|it| it.tick.0 >= tick);
        held = buttons;
    }
    player.terminal = terminal;
}

#[test]
fn endless_has_the_next_level_ready_and_keeps_how_far_the_player_got() {
    let (_folder, host) = host();
    let mut player = host.start(two_levels(Start::Title));
    let midnight = player.now() + Duration::from_secs(12 * 3600);
    choose(&host, at(&mut player, "04T12:00"), "Endless").sees("<3 <3 <3 #1");
    let first = player.app.playing().unwrap().0.map().fingerprint();
    reach(&mut player, Target::Goal);
    player.send(ENTER);
    assert_ne!(player.sees("#2").app.playing().unwrap().0.map().fingerprint(), first);
    reach(&mut player, Target::Death);
    player.until(|state| !state.is_dead()).wait(50).sees("<3 <3 -- #2");
    for lives in ["<3 -- -- #2", "Out of lives"] {
        player.send("\x1b[32;1:1u\x1b[32;1:3u").wait(200).send("r").sees(lives);
    }
    player.sees("1 level won").sees("A new best!");
    assert_eq!(player.wait(5000).app.deadline(), Some(midnight));
    player.send(ENTER).sees("Making a level").send("q");
    host.answer(&mut player);
    at(&mut host.start(two_levels(Start::Title)), "05T12:00").sees("best 1");
}
