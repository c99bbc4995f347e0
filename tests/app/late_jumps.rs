//! Jumps that were in time on the player's screen, over a link that delivers them late.

use skyhop::app::Request;
use skyhop::map::Map;
use skyhop::sim::State;

use crate::player::*;

const PIT: &str = "@...........................D\n##############......#########";
const SPIKES: &str = "@.............^^^^..........D\n#############################";
/// The last place from which a jump on a quick link clears both.
const EDGE: f64 = 13.5;

/// How each kind of player runs right, and jumps.
const STYLES: [(&str, &str); 3] =
    [("", JUMP), ("", "\x1b[<0;1;1M"), ("\x1b[?15u\x1b[C", "\x1b[32u")];

/// Runs right, and presses jump when the screen shows the player at `x`.
fn jump_at(map: &str, x: f64, round_trip: u64, style: usize, repeat: Repeat) -> Player {
    let mut player = Player::new(playing(map));
    (player.repeat, player.round_trip) = (repeat, Some(round_trip));
    let (start, jump) = STYLES[style];
    if start.is_empty() {
        player.hold(RIGHT)
    } else {
        player.send(start)
    };
    player.until(|state| tiles(state.player.feet.x) >= x).wait(round_trip);
    if jump == JUMP {
        player.release();
    }
    player.send(jump);
    player
}

#[test]
fn a_jump_that_was_in_time_on_the_screen_works() {
    for (map, x) in [(PIT, 14.2), (PIT, 13.0), (SPIKES, EDGE), (SPIKES, 12.0)] {
        for round_trip in [0, 100, 200, 250] {
            for (style, repeat) in [0, 0, 0, 0, 1, 2].into_iter().zip(REPEATS.iter().cycle()) {
                let mut player = jump_at(map, x, round_trip, style, *repeat);
                let state = player.wait(2300).state();
                assert!(state.is_won() && state.deaths == 0, "{x} {round_trip} {style}\n{map}");
            }
        }
    }
}

#[test]
fn a_jump_that_was_late_on_the_screen_too_is_lost() {
    for (x, round_trip) in [(15.8, 0), (15.8, 200), (14.2, 450)] {
        assert_eq!(jump_at(PIT, x, round_trip, 2, REPEATS[0]).wait(1200).state().deaths, 1);
    }
}

#[test]
fn a_jump_that_works_as_it_arrives_is_not_moved() {
    let mut player = jump_at(PIT, 6.0, 200, 2, REPEATS[0]);
    assert!(player.wait(20).y() > 0.4 && !player.state().player.is_grounded(), "{}", player.y());
    // Nor does a second press move the first jump.
    let mut twice = jump_at(PIT, 6.0, 200, 0, REPEATS[0]);
    let mut once = jump_at(PIT, 6.0, 200, 0, REPEATS[0]);
    assert_eq!(twice.wait(150).send(UP).wait(200).y(), once.wait(350).y());
}

#[test]
fn a_quick_link_changes_nothing() {
    for x in [14.0, 15.0, 15.3, 15.6, 16.0] {
        let ends = [None, Some(30)].map(|round_trip| -> State {
            let mut player = Player::new(playing(PIT));
            player.round_trip = round_trip;
            player.hold(RIGHT).until(|state| tiles(state.player.feet.x) >= x);
            player.tap(JUMP).wait(800).state().clone()
        });
        assert_eq!(ends[0], ends[1]);
    }
}

#[test]
fn the_recording_holds_what_counted_and_the_clock_is_not_moved() {
    let mut player = jump_at(SPIKES, EDGE, 200, 2, REPEATS[0]);
    let (won, clock) = (player.until(State::is_won).state().clone(), player.clock);
    assert!(u64::from(won.tick.0).abs_diff(clock * 60 / 1000) <= 1);
    let recording = player.app.take_requests().find_map(|request| match request {
        Request::Record(recording) => Some(recording),
        _ => None,
    });
    assert_eq!(recording.unwrap().inputs.play(&SPIKES.parse::<Map>().unwrap()), won);
}
