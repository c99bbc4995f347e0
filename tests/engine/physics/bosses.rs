//! What holds of every boss.

use skyhop::map::{Fight, Map};
use skyhop::sim::{Buttons, Kind, Length, Mood, Point, State, Thing, Ticks, step, things_near};
use strum::IntoEnumIterator;

fn arena(fight: Fight, floor: &str) -> Map {
    let air = format!("X{}X\n", ".".repeat(floor.len())).repeat(8);
    format!("fight: {fight}\n{air}X{floor}X\n{}", "X".repeat(floor.len() + 2)).parse().unwrap()
}

fn all(map: &Map, state: &State) -> Vec<Thing> {
    things_near(map, state, state.player.rect().grown(Length::tiles(60)))
}

fn boss(map: &Map, state: &State) -> Option<Thing> {
    all(map, state).into_iter().find(|thing| thing.kind == Kind::Boss)
}

/// Plays as someone whom nothing hurts, and who is wherever there is something to stomp within
/// half a second. Calls `watch` after each tick, and ends when the boss is gone.
fn fight_unhurt(map: &Map, mut watch: impl FnMut(&State)) -> State {
    let (mut state, mut waited) = (State::new(map), 0);
    while boss(map, &state).is_some() {
        assert!(state.tick < Ticks(6000), "{:?} is never beaten", map.header().fight);
        state.has_shield = true;
        let is_target = |thing: &Thing| match thing.kind {
            Kind::Boss => thing.mood == Mood::Spent,
            kind => kind == Kind::Bubble && thing.is_tangible(),
        };
        let target = all(map, &state).into_iter().find(is_target);
        waited = if target.is_some() { waited + 1 } else { 0 };
        if let Some(target) = target.filter(|_| waited % 30 == 0) {
            state.player.feet = Point::new(target.rect.feet().x, target.rect.top);
        }
        step(map, &mut state, Buttons::NONE);
        watch(&state);
    }
    state
}

#[test]
fn each_attack_is_announced_half_a_second_ahead() {
    for fight in Fight::iter() {
        let map = arena(fight, "..@.......M.........");
        let (mut warned, mut attacks, mut before) = (0, 0, Mood::Calm);
        fight_unhurt(&map, |state| {
            let mood = boss(&map, state).map_or(Mood::Calm, |boss| boss.mood);
            if mood == Mood::Striking && before != Mood::Striking {
                assert!(warned >= 30, "{fight} strikes at {} after {warned} ticks", state.tick);
                attacks += 1;
            }
            (warned, before) = (if mood == Mood::Warning { warned + 1 } else { 0 }, mood);
        });
        assert!(attacks >= 6, "{fight}");
    }
}

#[test]
fn a_flawless_fight_takes_30_to_50_seconds() {
    let time = |fight| {
        let map = arena(fight, "..@.......M.........");
        let end = fight_unhurt(&map, |_| {});
        assert!(end.is_goal_open(&map));
        end.tick.duration().as_secs()
    };
    let seconds: Vec<_> = Fight::iter().map(time).collect();
    assert!(seconds.iter().all(|seconds| (30..50).contains(seconds)), "{seconds:?}");
}

#[test]
fn a_boss_keeps_to_an_arena_of_any_size() {
    for fight in Fight::iter() {
        for floor in
            ["@M", "@.....M", "M.......@", ".........................@......M..............."]
        {
            let (map, mut state) = (arena(fight, floor), State::new(&arena(fight, floor)));
            for _ in 0..900 {
                step(&map, &mut state, Buttons::NONE);
                let feet = boss(&map, &state).unwrap().rect.feet();
                assert!((1..=floor.len() as i32).contains(&feet.x.tile()), "{fight} in {floor}");
                assert!(feet.y <= Length::tiles(9) && feet.y > Length::tiles(4));
            }
        }
    }
}

#[test]
fn a_death_takes_a_fight_back_to_the_start_of_its_phase() {
    let map = arena(Fight::Ram, "..@.......M.........");
    let mut moments = Vec::new();
    fight_unhurt(&map, |state| moments.push(state.clone()));
    for (hits_left, after_death) in [(5, 6), (4, 4), (3, 4), (1, 2)] {
        let has_hits =
            |state: &&State| state.boss(&map).is_some_and(|it| it.hits_left == hits_left);
        let mut state = moments.iter().find(has_hits).unwrap().clone();
        state.player.feet.y = Length::tiles(20);
        (0..30).for_each(|_| _ = step(&map, &mut state, Buttons::NONE));
        assert_eq!(state.boss(&map).unwrap().hits_left, after_death);
    }
}

#[test]
fn a_switch_hurts_the_dynamo_only_while_it_is_overheated() {
    let map = arena(Fight::Dynamo, "Y.@.......M.........");
    let mut moments = Vec::new();
    fight_unhurt(&map, |state| moments.push(state.clone()));
    for (mood, is_hit) in [(Mood::Warning, false), (Mood::Spent, true)] {
        let mut state =
            moments.iter().find(|it| boss(&map, it).unwrap().mood == mood).unwrap().clone();
        let events: Vec<_> = (0..16).map(|_| step(&map, &mut state, Buttons::LEFT)).collect();
        assert!(events.iter().any(|events| events.switched));
        assert_eq!(events.iter().any(|events| events.boss_hit), is_hit);
    }
}

#[test]
fn a_crusher_hurts_any_boss() {
    let map: Map =
        "fight: ram\n...C..\n......\n......\n......\n......\n.@..M.\n######".parse().unwrap();
    let mut state = State::new(&map);
    state.has_shield = true;
    let buttons = |tick| if tick < 8 { Buttons::RIGHT } else { Buttons::NONE };
    assert!((0..60).any(|tick| step(&map, &mut state, buttons(tick)).boss_hit));
}
