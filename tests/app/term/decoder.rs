//! What terminals send, and the keys that it stands for.

use std::time::{Duration, Instant};

use skyhop::term::{Decoder, Input, Key, KeyAction, KeyEvent, MouseEvent};

/// Decodes `script`, in which `␛` is Esc and `|` a pause of 100 ms, whole and then a byte at a
/// time. In `expected`, `+` marks a repeat and `-` a release.
#[track_caller]
fn check(script: &str, expected: &str) -> Decoder {
    let [_, decoder] = [usize::MAX, 1].map(|chunk_size| {
        let (mut decoder, mut inputs, mut now) = (Decoder::default(), Vec::new(), Instant::now());
        for burst in script.replace('␛', "\x1b").split('|') {
            for chunk in burst.as_bytes().chunks(chunk_size) {
                decoder.feed(now, chunk, &mut inputs);
            }
            now += Duration::from_millis(100);
            decoder.expire(now, &mut inputs);
        }
        assert_eq!(inputs.iter().map(describe).collect::<Vec<_>>().join(" "), expected);
        decoder
    });
    decoder
}

fn describe(input: &Input) -> String {
    match input {
        Input::Key(KeyEvent { key, action: KeyAction::Press, .. }) => key.to_string(),
        Input::Key(KeyEvent { key, action: KeyAction::Repeat, .. }) => format!("+{key}"),
        Input::Key(KeyEvent { key, action: KeyAction::Release, .. }) => format!("-{key}"),
        Input::Mouse(MouseEvent { action, at }) => format!("{action:?}@{},{}", at.x, at.y),
        other => format!("{other:?}"),
    }
}

#[test]
fn plain_keys() {
    assert!(!check("aad ?\r\t\x7f", "a a d space ? enter tab backspace").reports_releases());
    check("\x03\x0c\x1a", "ctrl-c ctrl-l ctrl-z");
    check("␛[A␛[B␛[C␛[D␛OA␛OD␛OM", "up down right left up left enter");
    check("␛[1;5C␛[1;2D␛[c␛d", "right left right d");
    check("␛[5~␛[6~␛[H␛[F␛[1~␛[4~", "pageup pagedown home end home end");
    check("␛[27;5;99~", "ctrl-c");
}

#[test]
fn caps_lock_and_cyrillic() {
    check("ADфВцЫé", "a d a d w s u+00e9");
    check("␛[100;65u␛[1;129C␛[99;197u", "d right ctrl-c");
    check("␛[1074::100u␛[1110::115u␛[1089::99;5u␛[1092u", "d s ctrl-c a");
    check("␛[68;32;1042;1;128;1_␛[67;46;3;1;8;1_", "d ctrl-c");
}

#[test]
fn replies_and_focus() {
    check("␛[0n␛[?62;22c␛[O␛[I", "Acknowledged Attributes Focus(false) Focus(true)");
}

#[test]
fn a_lone_escape_waits_for_50_ms() {
    let (mut decoder, mut inputs, start) = (Decoder::default(), Vec::new(), Instant::now());
    decoder.feed(start, b"\x1b", &mut inputs);
    assert_eq!(decoder.deadline(), Some(start + Duration::from_millis(50)));
    decoder.expire(start + Duration::from_millis(49), &mut inputs);
    assert_eq!(inputs, []);
    check("␛|[", "esc [");
    check("␛␛[C", "esc right");
    assert_eq!(check("␛", "esc").deadline(), None);
}

#[test]
fn a_slow_sequence_is_still_one_key() {
    check("␛[|1;|5C", "right");
}

#[test]
fn kitty_flags_decide_on_releases() {
    assert!(check("␛[?15u", "").reports_releases());
    assert!(!check("␛[?1u␛[27u␛[27u", "esc esc").reports_releases());
    assert!(check("␛[?3ud␛[100;1:3u", "d -d").reports_releases());
}

#[test]
fn kitty_keys() {
    check("␛[?15u␛[100u␛[100;1:2u␛[100;1:3u", "d +d -d");
    check("␛[?15u␛[C␛[1;1:2C␛[1;1:3C", "right +right -right");
    check("␛[13u␛[57414u␛[57417u␛[57424u␛[57400u␛[57441;2u", "enter enter left end 1");
    check("␛[?15u␛[13;1:3u", "");
}

#[test]
fn a_question_mark_in_every_protocol() {
    check("␛[47:63;2u␛[47;2u␛[55:63;2u␛[44:63:109;2u", "? ? ? ?");
    check("␛[191;53;63;1;16;1_", "?");
}

#[test]
fn a_key_tells_what_it_types() {
    let typed = |script: &str| -> String {
        let mut inputs = Vec::new();
        Decoder::default().feed(
            Instant::now(),
            script.replace('␛', "\x1b").as_bytes(),
            &mut inputs,
        );
        inputs
            .iter()
            .filter_map(|input| if let Input::Key(it) = input { it.text } else { None })
            .collect()
    };
    assert_eq!(typed("aZ Фé#\r\x03␛[C"), "aZ Фé#");
    assert_eq!(typed("␛[?31u␛[97:65;2;65u␛[97;2:3u␛[113;1;64u␛[0;;233u␛[99;5u␛[13u"), "A@é");
    // Without the flag for text.
    assert_eq!(typed("␛[97;2u␛[98;65u␛[99;66u␛[51:35;2u␛[1092::97u␛[57400u␛[32u"), "ABc#ф1 ");
    assert_eq!(typed("␛[68;32;1042;1;128;1_␛[81;16;64;1;9;1_␛[39;77;0;1;256;1_"), "В@");
    check("␛[3~␛[46;83;0;1;256;1_", "delete delete");
}

#[test]
fn a_release_matches_its_press() {
    check("␛[?15u␛[47:63;2u␛[47;1:2u␛[47;1:3u", "? +? -?");
    check("␛[?15u␛[100u␛[100;5:2u␛[100;5:3u", "d +d -d");
    check("␛[191;53;63;1;16;1_|␛[191;53;47;0;0;1_", "? -?");
}

#[test]
fn win32_keys() {
    let (down, up) = ("␛[39;77;0;1;256;1_", "␛[39;77;0;0;256;1_");
    assert!(check(&format!("{down}|{down}|{up}"), "right +right -right").reports_releases());
    check(&format!("{down}␛[O{down}"), "right Focus(false) right");
    check(&format!("{down}{}{down}", "|".repeat(20)), "right right");
    check("␛[16;42;0;1;16;1_␛[27;1;27;1;0;1_␛[81;16;64;1;9;1_", "esc @");
}

#[test]
fn win32_false_releases_are_plain_keys() {
    let (down, up) = ("␛[68;32;100;1;0;1_", "␛[68;32;100;0;0;1_");
    assert!(!check(&format!("{down}{up}|{down}{up}"), "d d").reports_releases());
    // A link that bunches one tap up is not mistaken for that for good.
    assert!(check(&format!("{down}{up}|{down}|{up}"), "d d -d").reports_releases());
    assert!(check(&format!("{down}|{up}|{down}{up}"), "d -d d -d").reports_releases());
}

#[test]
fn win32_wrapped_sequences() {
    let wrap = |text: &str| -> String {
        text.bytes().map(|byte| format!("␛[0;0;{byte};1;0;1_␛[0;0;{byte};0;0;1_")).collect()
    };
    check(&wrap("\x1b[0n\x1b[O"), "Acknowledged Focus(false)");
    check(&wrap("\x1b"), "esc");
}

/// As conhost before 2024 sends it: a key-down for each byte, and no release.
fn wrapped_by_conhost(text: &str) -> String {
    text.bytes().map(|byte| format!("␛[0;0;{byte};1;0;1_")).collect()
}

#[test]
fn wrapped_keys_promise_no_releases() {
    let (right, tap) = (wrapped_by_conhost("\x1b[C"), "␛[68;32;100;1;0;1_|␛[68;32;100;0;0;1_");
    assert!(!check(&format!("{right}|{right}"), "right right").reports_releases());
    assert!(!check(&wrapped_by_conhost("\x1b[0nd"), "Acknowledged d").reports_releases());
    // Even where letters come as real key events.
    assert!(!check(&format!("{tap}{right}{tap}"), "d -d right d").reports_releases());
    let answer = wrapped_by_conhost("\x1b[0n\x1b[?62c");
    assert!(check(&format!("{tap}{answer}"), "d -d Acknowledged Attributes").reports_releases());
}

#[test]
fn wezterm_repeats_a_key_by_pressing_it_again() {
    check("␛[?15u␛[112u|||||␛[112u␛[112u␛[112;1:3u|␛[112u", "p +p +p -p p");
    // A terminal that marks its repeats has lost a release instead.
    check("␛[?15u␛[112u|||␛[112;1:2u|␛[112u", "p +p p");
}

#[test]
fn konsole_releases_a_key_before_each_repeat() {
    let (press, repeat, release) = ("␛[?15u␛[107u", "␛[107;1:2u", "␛[107;1:3u");
    check(&format!("{press}|||||{release}{repeat}|{release}{repeat}|{release}"), "k +k +k -k");
    check(&format!("{press}|||||{release}␛[107u"), "k -k k");
    check(&format!("{press}|||||{release}␛[97u"), "k -k a");
}

#[test]
fn a_release_waits_only_where_it_may_be_false() {
    let wait_after = |script: &[(u64, &str)]| {
        let (mut decoder, start) = (Decoder::default(), Instant::now());
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        decoder.feed(start, b"\x1b[?15u\x1b[C", &mut Vec::new());
        for &(time, text) in script {
            decoder.feed(at(time), text.as_bytes(), &mut Vec::new());
        }
        decoder.deadline().map(|deadline| (deadline - at(script.last().unwrap().0)).as_millis())
    };
    let (repeat, release) = ("\x1b[1;1:2C", "\x1b[1;1:3C");
    assert_eq!(wait_after(&[(80, release)]), None);
    assert_eq!(wait_after(&[(500, release)]), Some(5));
    assert_eq!(wait_after(&[(500, repeat), (520, release)]), None);
    assert_eq!(wait_after(&[(500, release), (515, repeat), (540, release)]), Some(25));
}

#[test]
fn mouse_reports() {
    check("␛[<0;1;1M␛[<32;300;2M␛[<0;5;6m", "Press(Left)@0,0 Drag(Left)@299,1 Release(Left)@4,5");
    check("␛[<18;1;1M␛[<1;0;0M", "Press(Right)@0,0 Press(Middle)@0,0");
    check("␛[<64;2;2M␛[<69;2;2M␛[<67;2;2M", "Wheel(Up)@1,1 Wheel(Down)@1,1 Wheel(Right)@1,1");
    check("␛[<35;1;1M␛[<128;1;1M␛[<64;1;1m␛[<3;1;1ma", "a");
    check(&wrapped_by_conhost("\x1b[<2;3;4M"), "Press(Right)@2,3");
}

#[test]
fn old_mouse_reports_are_not_taken_for_keys() {
    check("␛[M\"qr␛[M#qra", "Press(Right)@80,81 Release(Right)@80,81 a");
    check("␛[M \x7f!␛[M`\0!␛[M é", "Press(Left)@94,0 Wheel(Up)@223,0 Press(Left)@162,136");
    check("␛[M \x03", "ctrl-c");
}

#[test]
fn pasted_text_never_sticks() {
    check("␛[?15ud", "d -d");
}

#[test]
fn unknown_sequences_are_skipped() {
    check("␛[99;99xa␛[<0;1;1xb␛[15~c␛OPd␛[[Ae", "a b c d e");
    check("␛]11;rgb:0/0/0\x07a␛P>tmux␛\\b", "a b");
    check("␛]never ended|||||a␛[1;|||||b", "a b");
    check(&format!("␛[{}ua", "1;".repeat(1000)), "a");
}

#[test]
fn ctrl_c_gets_through_after_any_bytes() {
    let alphabet = b"\x1b\x1b\x1b[[[O]P_;;:?u~_MM<0001399\xd0\xb2\xff\x07c";
    let mut random = fastrand::Rng::with_seed(1);
    let (mut decoder, now) = (Decoder::default(), Instant::now());
    for _ in 0..20_000 {
        let noise: Vec<u8> = (0..random.usize(..24))
            .map(|_| if random.bool() { random.u8(..) } else { *random.choice(alphabet).unwrap() })
            .collect();
        decoder.feed(now, &noise, &mut Vec::new());
        let mut inputs = Vec::new();
        decoder.feed(now, b"\x03", &mut inputs);
        assert!(inputs.iter().any(|input| describe(input) == "ctrl-c"), "after {noise:?}");
    }
    check("␛[67;46;99;1;0;1_␛[67;46;3;1;8;1_", "c -c ctrl-c");
}

#[test]
fn names_parse_back() {
    use Key::*;
    let named = [Left, Right, Up, Down, Enter, Escape, Tab, Backspace, PageUp, PageDown, Home, End];
    let characters = [' ', 'a', '-', 'u', '?', 'é'].into_iter().flat_map(|c| [Char(c), Ctrl(c)]);
    for key in named.into_iter().chain(characters) {
        assert!(key.to_string().is_ascii());
        assert_eq!(key.to_string().parse(), Ok(key));
    }
    assert_eq!("hyper".parse::<Key>().unwrap_err().to_string(), "no key is named \"hyper\"");
}
