//! Every screen, in every kind of window.

use ratatui::layout::Size;
use ratatui::style::{Color, Modifier};
use skyhop::app::{Setup, Start};
use skyhop::view::Depth;

use crate::player::*;
use crate::screens::{LONG, escape, two_levels};

/// Goes through every screen, and lets `look` see each.
fn tour(setup: Setup, mut look: impl FnMut(&mut Player)) {
    let player = &mut Player::new(Setup { name: Some("bob".into()), ..setup });
    look(player);
    for keys in ["?", "q", "j\r", "q", "k\r", "b", "q", "\r", "m", "mo", "op", "p", "\x1b[O", "p"] {
        look(player.send(keys).wait(20));
    }
    look(player.hold(RIGHT).wait(1000).release().wait(900));
    for keys in ["jj\r", " "] {
        look(player.send(keys).wait(20));
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    let lengths = [1, 2, 7, 8, 9, 17, 18, 23, 24, 25, 47, 48, 59, 60];
    let sizes = lengths
        .into_iter()
        .flat_map(|width| [1, 7, 8, 9, 17, 18, 19].map(|height| (width, height)));
    for (width, height) in sizes.chain([(0, 0), (200, 50), (65535, 1), (1, 65535), (65535, 65535)])
    {
        let window = Size::new(width, height);
        let expected =
            if width == 0 { Size::new(80, 24) } else { Size::new(width.min(250), height.min(60)) };
        let setup =
            Setup { window, largest_window: Size::new(250, 60), ..two_levels(Start::Title) };
        tour(setup, |player| assert_eq!(player.app.frame().area.as_size(), expected));
    }
}

#[test]
fn the_line_of_keys_never_hides_the_floor() {
    for width in [50, 80] {
        let mut player =
            Player::new(Setup { window: Size::new(width, 20), ..playing("@..D\n====") });
        player.sees("left/right").sees("========");
    }
}

#[test]
fn a_window_too_small_pauses_and_says_so() {
    let mut player = Player::new(playing(LONG));
    player.wait(100).app.resize(Size::new(20, 5));
    let tick = player.look().sees("too").sees("small").state().tick;
    assert_eq!(player.send(RIGHT).wait(500).state().tick, tick);
    player.app.resize(Size::new(80, 24));
    player.look().sees("Paused").sees("Long");
}

#[test]
fn all_is_ascii_with_ink_and_paper_set_together_within_the_depth() {
    for (depth, colours) in [(Depth::Full, 16..=255), (Depth::Basic, 0..=15)] {
        tour(Setup { depth, ..two_levels(Start::Title) }, |player| {
            for cell in &player.app.frame().content {
                assert!(matches!(cell.symbol().as_bytes(), [b' '..=b'~']), "{cell:?}");
                let is_set =
                    |colour| matches!(colour, Color::Indexed(index) if colours.contains(&index));
                assert!(is_set(cell.fg) && is_set(cell.bg), "{cell:?} in\n{}", player.screen());
            }
        });
    }
}

#[test]
fn without_colour_the_selection_is_marked_and_reversed() {
    let setup = || Setup { depth: Depth::Mono, ..two_levels(Start::Title) };
    tour(setup(), |player| {
        let cells = &player.app.frame().content;
        assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    });
    let mut player = Player::new(setup());
    let cells = &player.send(DOWN).sees("> Settings").app.frame().content;
    let reversed = cells.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert!(reversed.map(|cell| cell.symbol()).collect::<String>().contains("> Settings"));
}

#[test]
fn a_press_and_its_release_move_a_menu_once() {
    let kitty = "\x1b[?15u\x1b[B\x1b[1;1:3B";
    let windows = "\x1b[40;80;0;1;256;1_\x1b[40;80;0;0;256;1_";
    for down in [kitty, windows] {
        Player::new(two_levels(Start::Title)).send(down).sees("> Settings");
    }
}

#[test]
fn caps_lock_and_a_cyrillic_layout_still_move_the_player() {
    for right in ["D", "в", "\x1b[100;65u", "\x1b[1074::100u"] {
        assert!(Player::new(playing(LONG)).send(right).wait(100).speed() > 0.0, "{right:?}");
    }
}

#[test]
fn an_arrow_that_arrives_in_pieces_is_not_esc() {
    let mut player = Player::new(playing(LONG));
    assert!(player.send("\x1b").wait(30).send("[").wait(10).send("C").wait(100).speed() > 0.0);
    escape(player.does_not_see("Paused")).sees("Paused");
}

#[test]
fn ctrl_l_repaints() {
    let mut player = Player::new(two_levels(Start::Title));
    let screen = player.screen();
    player.terminal.as_mut().unwrap().feed("\x1b[5;5Hmessage from the system");
    assert_eq!(player.send("\x0c").screen(), screen);
}

#[test]
fn no_control_character_of_a_map_reaches_the_terminal() {
    let map = "name: a\u{1b}]0;b\u{7}\u{9b}c\nhint: d\u{1b}[2Je\n@..D\n####";
    let sent =
        String::from_utf8(Player::new(playing(map)).sees("a]0;bc").sees("d[2Je").sent.clone())
            .unwrap();
    assert!(!sent.contains(['\u{7}', '\u{9b}']) && !sent.contains("\x1b]"));
}

#[test]
fn on_a_slow_link_a_repaint_comes_in_parts_and_is_finished_at_rest() {
    let mut player = Player::new(Setup { window: Size::new(200, 50), ..playing(LONG) });
    let screen = player.screen();
    // Of the two probes around the first picture, the second is answered two seconds later.
    player.wait(30).send("\x1b[0n").wait(2000).send("\x1b[0n").wait(1000);
    assert_ne!(player.send("\x0c").sees("Long").screen(), screen);
    player.round_trip = Some(300);
    assert_eq!(player.wait(5000).screen(), screen);
    assert_eq!(player.app.deadline(), None);
}
