//! An independent emulator, fed the encoder's bytes, must hold exactly the intended screen.

#[path = "../../common/witness.rs"]
mod witness;

use fastrand::Rng;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use skyhop::term::{Allowance, Encoder, Scroll, print};
use witness::Witness;

const STILL: Scroll = Scroll { columns: 0, rows: 0 };

/// An encoder, and the terminals that it sends to.
struct Rig {
    encoder: Encoder,
    witness: Witness,
}

impl Rig {
    fn new(width: u16, height: u16) -> Rig {
        Rig { encoder: Encoder::default(), witness: Witness::new(width, height) }
    }

    /// Sends a frame, checks both screens, and gives what was sent.
    #[track_caller]
    fn check(&mut self, frame: &Buffer, scroll: Scroll) -> String {
        let text = encode(&mut self.encoder, frame, scroll);
        self.witness.check(&text, frame);
        text
    }
}

fn encode(encoder: &mut Encoder, frame: &Buffer, scroll: Scroll) -> String {
    let mut out = Vec::new();
    encoder.encode(frame, scroll, &mut out);
    String::from_utf8(out).unwrap()
}

fn random_style(random: &mut Rng) -> Style {
    let colors = [0, 7, 8, 15, 16, 117, 255].map(Color::Indexed);
    let mut color = || match random.usize(..13) {
        ..3 => Color::Reset,
        3..6 => Color::Rgb(random.u8(..3), 200, 255),
        other => colors[other - 6],
    };
    let style = Style::reset().fg(color()).bg(color());
    let modifiers = [Modifier::BOLD, Modifier::DIM, Modifier::REVERSED];
    modifiers.get(random.usize(..8)).map_or(style, |&modifier| style.add_modifier(modifier))
}

/// Scrolls part of the last frame and scribbles on it. The hint is sometimes a lie.
fn mutate(frame: &mut Buffer, wide: bool, random: &mut Rng) -> Scroll {
    let Size { width, height } = frame.area.as_size();
    let scroll = Scroll { columns: random.i32(-5..=5), rows: random.i32(-5..=5) / 2 };
    let (last, spared) = (frame.clone(), random.u16(..width) * random.u16(..2));
    for position in last.area.positions().filter(|position| position.x < width - spared) {
        let speed = if position.y < height / 3 { 2 } else { 1 };
        let x = (i32::from(position.x) + scroll.columns / speed).rem_euclid(width.into());
        let y = (i32::from(position.y) + scroll.rows).rem_euclid(height.into());
        frame[position] = last[(x as u16, y as u16)].clone();
    }
    let words = ["#", "   ", "a b", "=-=-=-=-=-=", "            ", "世界", "é", "x界"];
    for _ in 0..random.usize(..12) {
        let word = words[random.usize(..if wide { 8 } else { 5 })];
        frame.set_string(random.u16(..width), random.u16(..height), word, random_style(random));
    }
    for y in 0..height {
        if frame[(width - 1, y)].symbol().cell_width() == 2 {
            frame[(width - 1, y)].reset();
        }
    }
    match random.u8(..12) {
        0 => Scroll { columns: random.i32(-99..99), rows: random.i32(-30..30) },
        1 => Scroll { columns: i32::MIN, rows: i32::MAX },
        _ => scroll,
    }
}

#[test]
fn random_frames() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let (width, height) = (random.u16(1..=[4, 30, 110][seed as usize % 3]), random.u16(1..=14));
        // One window in four is larger than its frames.
        let margin = if seed % 4 == 0 { 3 } else { 0 };
        let mut rig = Rig::new(width + margin, height + margin);
        rig.encoder.set_window(Size::new(width + margin, height + margin));
        let mut frame = Buffer::empty(Rect::new(0, 0, width, height));
        for _ in 0..40 {
            let scroll = mutate(&mut frame, seed % 5 == 0, random);
            rig.check(&frame, scroll);
            assert_eq!(encode(&mut rig.encoder, &frame, scroll), "");
        }
    }
}

#[test]
fn true_colours_are_exact_however_many_come_and_go() {
    let (mut rig, mut frame) = (Rig::new(100, 2), Buffer::empty(Rect::new(0, 0, 100, 2)));
    for red in 0..8 {
        for (cell, green) in frame.content.iter_mut().zip(0..) {
            cell.set_bg(Color::Rgb(red, green, 9));
        }
        rig.check(&frame, STILL);
    }
}

#[test]
fn a_frame_with_too_many_true_colours_has_the_rest_rounded() {
    let mut frame = Buffer::empty(Rect::new(0, 0, 256, 1));
    for (cell, green) in frame.content.iter_mut().zip(0..=255) {
        cell.set_bg(Color::Rgb(255, green, 0));
    }
    let text = encode(&mut Encoder::default(), &frame, STILL);
    frame[(255, 0)].set_bg(Color::Indexed(226));
    Witness::new(256, 1).check(&text, &frame);
}

#[test]
fn frames_sent_in_parts_add_up_to_the_whole() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let (width, height) = (random.u16(1..=120), random.u16(1..=20));
        let mut rig = Rig::new(width, height);
        let mut frame = scene(Rect::new(0, 0, width, height.max(8)), 0, 0);
        frame.resize(Rect::new(0, 0, width, height));
        for _ in 0..6 {
            let centre = (random.u16(..width), random.u16(..height)).into();
            let allowance = Some(Allowance { bytes: random.usize(1..600), centre });
            let mut out = Vec::new();
            for _ in 0..4 {
                let scroll = mutate(&mut frame, seed % 5 == 0, random);
                rig.encoder.encode_within(&(&frame).into(), scroll, allowance, &mut out);
            }
            assert!((0..500).any(|_| rig.encoder.encode_within(
                &(&frame).into(),
                STILL,
                allowance,
                &mut out
            )));
            rig.witness.check(str::from_utf8(&out).unwrap(), &frame);
        }
    }
}

#[test]
fn a_part_holds_what_is_near_its_centre_and_keeps_to_its_allowance() {
    let frame = scene(Rect::new(0, 0, 200, 50), 0, 0);
    let (allowance, mut out) = (Allowance { bytes: 1000, centre: (66, 43).into() }, Vec::new());
    assert!(!Encoder::default().encode_within(&(&frame).into(), STILL, Some(allowance), &mut out));
    assert!((1000..1150).contains(&out.len()), "{}", out.len());
    let sent = String::from_utf8(out).unwrap();
    assert!(sent.contains("(oo)") && sent.contains("\"\"\"\"") && sent.contains("First Steps"));
}

/// A platformer's frame: a status line, banded sky, slow clouds, platforms, ground, a player.
fn scene(area: Rect, camera_x: i32, camera_y: i32) -> Buffer {
    let noise = |x: i32, y: i32| Rng::with_seed((x * 7919 + y * 104_729) as u64).u8(..100);
    let mut frame = Buffer::empty(area);
    let height = i32::from(area.height);
    for position in area.positions() {
        let (column, row) = (i32::from(position.x), i32::from(position.y));
        let (x, y) = (column + camera_x, row + camera_y);
        let (far_x, far_y) = (column + camera_x / 2, row + camera_y / 2);
        let sky = [27, 33, 39, 75, 117][((row + camera_y / 4) * 5 / height).min(4) as usize];
        let (symbol, ink, paper) = match () {
            _ if row == 0 => (' ', 231, 234),
            _ if y == height - 4 && noise(x / 12, 1) < 85 => ('"', 46, 28),
            _ if y > height - 4 && noise(x / 12, 1) < 85 => {
                (if noise(x, y) < 15 { '.' } else { ' ' }, 137, 94)
            }
            _ if y > height / 2 && y / 2 % 3 == 0 && noise(x / 12, y / 2) < 25 => {
                (['[', '_', '_', ']'][x as usize % 4], 222, 130)
            }
            _ if far_y < height / 2 && noise(far_x / 9, far_y / 2) < 6 => {
                (['(', '~', '~', '-', '~', '.', '~', '~', ')'][far_x as usize % 9], 231, sky)
            }
            _ => (' ', 231, sky),
        };
        frame[position].set_char(symbol).set_fg(Color::Indexed(ink)).set_bg(Color::Indexed(paper));
    }
    frame.set_string(1, 0, format!("First Steps  {:.1}", camera_x as f32 / 36.0), Style::new());
    let player = Style::new().fg(Color::Indexed(226)).bold();
    frame.set_string(area.width / 3, area.height - 7, "(oo)", player);
    frame.set_string(
        area.width / 3,
        area.height - 6,
        ["/  \\", " || "][camera_x as usize / 4 % 2],
        player,
    );
    frame
}

/// Runs right, with a climb and a descent, and then back.
fn run(area: Rect) -> impl Iterator<Item = (Buffer, Scroll)> {
    let mut camera = (0, 8);
    (0..240).map(move |index| {
        let rows = [0, -1, 0, 0, 1, 0][index / 8 % 6] * (index as i32 % 2);
        let scroll = Scroll { columns: if index < 180 { 1 } else { -2 }, rows };
        camera = (camera.0 + scroll.columns, camera.1 + scroll.rows);
        (scene(area, camera.0, camera.1 - 4), scroll)
    })
}

#[test]
fn scrolling_takes_far_fewer_bytes_than_crossterm() {
    crossterm::style::force_color_output(true);
    for (width, height, least_ratio) in [(80, 24, 4), (200, 50, 6)] {
        let area = Rect::new(0, 0, width, height);
        let (mut rig, mut last) = (Rig::new(width, height), Buffer::empty(area));
        let (mut ours, mut theirs) = (0, Vec::new());
        for (frame, scroll) in run(area) {
            ours += rig.check(&frame, scroll).len();
            CrosstermBackend::new(&mut theirs).draw(last.diff(&frame).into_iter()).unwrap();
            last = frame;
        }
        println!("{width}x{height}: {ours} bytes against {}", theirs.len());
        assert!(ours * least_ratio <= theirs.len());
    }
}

/// The bytes that turn one picture into another, with `␛` for Esc.
#[track_caller]
fn check_bytes(from: &[&str], to: &[&str], scroll: Scroll, expected: &str) {
    let (from, to) = (Buffer::with_lines(from.to_vec()), Buffer::with_lines(to.to_vec()));
    let mut rig = Rig::new(from.area.width, from.area.height);
    rig.check(&from, STILL);
    assert_eq!(rig.check(&to, scroll).replace('\x1b', "␛"), format!("␛[?2026h{expected}␛[?2026l"));
}

#[test]
fn moves_are_short() {
    check_bytes(&["ab  ", "    "], &["ab  ", "  c "], STILL, "\nc");
    check_bytes(&["ab  "], &["ac  "], STILL, "\x08c");
    check_bytes(&["a      "], &["ab c  d"], STILL, "b c  d");
}

#[test]
fn the_cursor_is_placed_afresh_after_the_last_column() {
    check_bytes(&["    ", "    "], &["   a", "   b"], STILL, "␛[3Ca␛[4G\nb");
}

#[test]
fn a_backspace_gets_to_the_last_column_if_the_cell_before_is_the_same() {
    check_bytes(&["  a ", "   b"], &["  aa", "   b"], STILL, "␛M\x08aa");
}

#[test]
fn rows_shift_sideways() {
    let (before, after) = (["status", "abcdefghijklmnop"], ["status", "bcdefghijklmnopq"]);
    check_bytes(&before, &after, Scroll { columns: 1, rows: 0 }, "\r␛[P␛[15Cq");
    check_bytes(&after, &before, Scroll { columns: -1, rows: 0 }, "\r␛[@a");
}

#[test]
fn far_scenery_shifts_by_a_part_of_the_cameras_move() {
    let (before, after) = (["status", "abcdefghijklmnop"], ["status", "bcdefghijklmnopq"]);
    for columns in [2, 4, 8] {
        check_bytes(&before, &after, Scroll { columns, rows: 0 }, "\r␛[P␛[15Cq");
    }
}

#[test]
fn rows_scroll_between_the_status_line_and_a_message() {
    let rows = ["a", "b", "c", "d"].map(|letter| letter.repeat(30));
    check_bytes(
        &["status", &rows[0], &rows[1], &rows[2], "message"],
        &["status", &rows[1], &rows[2], &rows[3], "message"],
        Scroll { columns: 0, rows: 1 },
        &format!("␛[2;4r␛[4H\n␛[r␛[H\n\n\n{}", rows[3]),
    );
}

#[test]
fn forgetting_or_resizing_repaints() {
    let mut rig = Rig::new(8, 2);
    let frame = Buffer::with_lines(["one     ", "     two"]);
    let first = rig.check(&frame, STILL);
    rig.witness.feed("\x1b[Hdamage");
    rig.encoder.forget();
    assert_eq!(rig.check(&frame, STILL), first);
    rig.check(&Buffer::with_lines(["one"]), STILL);
    assert_eq!(encode(&mut rig.encoder, &Buffer::default(), STILL), "");
}

#[test]
fn controls_never_reach_the_terminal() {
    let mut frame = Buffer::with_lines(["......"]);
    for (cell, symbol) in
        frame.content.iter_mut().zip(["\x07", "\u{9b}", "a\x1b", "\x7f", "", "界"])
    {
        cell.set_symbol(symbol);
    }
    assert_eq!(print(&frame), "???? ?\n");
    assert!(encode(&mut Encoder::default(), &frame, STILL).contains("J???? ?\x1b"));
}

#[test]
fn a_combining_mark_stays_with_its_letter() {
    // This emulator gives the mark a cell of its own, which must not push the rest along.
    let mut rig = Rig::new(4, 1);
    rig.check(&Buffer::with_lines(["abcd"]), STILL);
    assert!(rig.check(&Buffer::with_lines(["e\u{301}bcd"]), STILL).contains("e\u{301}"));
}

#[test]
fn symbols_never_run_out() {
    let mut rig = Rig::new(80, 1);
    for start in (0x4e00..0x5e00).step_by(40) {
        let line: String = (start..start + 40).filter_map(char::from_u32).collect();
        rig.check(&Buffer::with_lines([line]), STILL);
    }
}

#[test]
fn printing() {
    let mut frame = Buffer::with_lines(["ab 界  ", ""]);
    assert_eq!(print(&frame), "ab 界\n\n");
    frame.set_string(0, 0, "a", Style::new().fg(Color::Indexed(1)).bg(Color::Indexed(12)).bold());
    frame.set_string(1, 0, "b", Style::new().fg(Color::Indexed(200)).dim());
    frame.set_string(0, 1, " ", Style::new().bg(Color::Indexed(16)));
    assert_eq!(
        print(&frame).replace('\x1b', "␛"),
        "␛[1;31;104ma␛[22;2;38;5;200;49mb ␛[m界\n␛[48;5;16m ␛[m\n"
    );
}
