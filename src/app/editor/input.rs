//! What keys and the mouse do while the author is drawing.

use ratatui::layout::Position;

use super::command::Command;
use super::dialog::Answer;
use super::hotspots::Hotspots;
use super::studio::{Note, Studio};
use super::workbench::{Gesture, Tool};
use crate::app::context::Context;
use crate::map::{Tile, TileArea, TilePos, clean};
use crate::term::{Key, KeyAction, KeyEvent, MouseAction, MouseButton, MouseEvent, Wheel};

/// What the mouse is doing with a button down.
#[derive(Clone, Copy, Default)]
pub enum Drag {
    #[default]
    Nothing,
    Drawing,
    /// Pulling the map along by this tile.
    Panning(TilePos),
}

/// Acts on a press or a repeat.
pub fn key(studio: &mut Studio, event: KeyEvent, context: &mut Context) {
    studio.note = None;
    let answer = studio.dialog.as_mut().map(|dialog| dialog.key(event, &mut studio.bench));
    if !passes(studio, answer, context) {
        return;
    }
    let (is_press, bench) = (event.action == KeyAction::Press, &mut studio.bench);
    let (at, map, page) = (bench.cursor(), bench.shown().area(), studio.camera.view().width());
    let typed = if let Key::Char(key) = event.key { event.text.or(Some(key)) } else { None };
    let tile = typed.and_then(|glyph| bench.document().tile_for(glyph));
    let before = bench.document().clone();
    match (event.key, tile, Command::of(event.key)) {
        (_, Some(tile), _) => {
            bench.type_tile(tile);
            studio.note = (tile != Tile::Sky).then_some(Note::Brush);
            if tile == Tile::Sign {
                studio.ask_for_words(&before);
            }
        }
        (Key::Left, ..) => bench.move_to(at.offset(-1, 0)),
        (Key::Right, ..) => bench.move_to(at.offset(1, 0)),
        (Key::Up, ..) => bench.move_to(at.offset(0, -1)),
        (Key::Down, ..) => bench.move_to(at.offset(0, 1)),
        (Key::PageUp, ..) => bench.move_to(at.offset(-page / 2, 0)),
        (Key::PageDown, ..) => bench.move_to(at.offset(page / 2, 0)),
        (Key::Home, ..) => bench.move_to(TilePos::new(map.first.column, at.row)),
        (Key::End, ..) => bench.move_to(TilePos::new(map.last.column, at.row)),
        (Key::Backspace | Key::Delete, ..) => bench.erase(),
        (Key::Enter, ..) if is_press => {
            studio.note = (bench.tool() == Tool::Pick).then_some(Note::Brush);
            bench.enter();
            if (bench.tool(), bench.brush) == (Tool::Pencil, Tile::Sign) {
                studio.ask_for_words(&before);
            }
        }
        (Key::Escape, ..) if is_press && bench.cancel() => {}
        (.., Some(command)) if is_press || command.repeats() => {
            return studio.run(command, context);
        }
        (Key::Char(key), _, None) => {
            let glyph = clean(&typed.unwrap_or(key).to_string());
            return studio.say(format!(
                "No tile has the glyph {glyph}. Ctrl-P shows them all, and Esc opens the menu."
            ));
        }
        _ => return,
    }
    studio.reveal_cursor();
}

/// Acts on the mouse, with `hotspots` around the map.
pub fn mouse(
    studio: &mut Studio,
    MouseEvent { action, at }: MouseEvent,
    hotspots: &Hotspots<Command>,
    drag: &mut Drag,
    context: &mut Context,
) {
    match (action, *drag) {
        (MouseAction::Press(button), _) => *drag = press(studio, button, at, hotspots, context),
        (MouseAction::Drag(_), Drag::Drawing) => draw_to(studio, at),
        (MouseAction::Drag(_), Drag::Panning(grip)) => {
            let (camera, under) = (studio.camera.corner, studio.camera.tile_at(at));
            studio.camera.corner = camera.offset(grip.column - under.column, grip.row - under.row);
        }
        (MouseAction::Release(_), Drag::Drawing) => {
            let before = studio.bench.document().clone();
            let is_sign = matches!(studio.bench.gesture(), Some(Gesture::Stroke(Tile::Sign)));
            studio.bench.release();
            *drag = Drag::Nothing;
            if is_sign {
                studio.ask_for_words(&before);
            }
        }
        (MouseAction::Wheel(wheel), _) => turn_wheel(studio, wheel, context),
        (MouseAction::Drag(_) | MouseAction::Release(_), _) => {}
    }
}

fn press(
    studio: &mut Studio,
    button: MouseButton,
    at: Position,
    hotspots: &Hotspots<Command>,
    context: &mut Context,
) -> Drag {
    studio.note = None;
    let answer = studio.dialog.as_mut().map(|dialog| dialog.click(at, &mut studio.bench));
    if !passes(studio, answer, context) {
        return Drag::Nothing;
    }
    let (tile, bench) = (studio.camera.tile_at(at), &mut studio.bench);
    // A release outside the window may never be reported.
    if matches!(bench.gesture(), Some(Gesture::Stroke(_))) {
        bench.release();
    }
    if !studio.camera.field.contains(at) {
        studio.run(hotspots.at(at).unwrap_or(Command::Nothing), context);
        return Drag::Nothing;
    }
    if button == MouseButton::Middle {
        return Drag::Panning(tile);
    }
    bench.move_to(tile);
    if button == MouseButton::Left {
        studio.note = (bench.tool() == Tool::Pick).then_some(Note::Brush);
        bench.press()
    } else {
        bench.press_eraser()
    }
    Drag::Drawing
}

/// Drawing into the side of the window, or into the bars, moves the view on.
fn draw_to(studio: &mut Studio, at: Position) {
    let camera = &mut studio.camera;
    let beyond = i32::from(at.x + 1 >= camera.field.right()) - i32::from(at.x <= camera.field.x);
    let tile = camera.view().grown(1).nearest(camera.tile_at(at));
    if !camera.field.contains(at) || beyond != 0 {
        camera.reveal(TileArea::single(tile.offset(beyond, 0)));
    }
    studio.bench.move_to(tile);
}

/// Few mice can scroll sideways, so the wheel does that where the map's whole height is in view.
fn turn_wheel(studio: &mut Studio, wheel: Wheel, context: &mut Context) {
    let (view, map) = (studio.camera.view(), studio.bench.shown().area());
    let is_all_in_view = view.first.row <= map.first.row && map.last.row <= view.last.row;
    let (across, down, key) = match wheel {
        Wheel::Up if is_all_in_view => (-1, 0, Key::Up),
        Wheel::Down if is_all_in_view => (1, 0, Key::Down),
        Wheel::Up => (0, -1, Key::Up),
        Wheel::Down => (0, 1, Key::Down),
        Wheel::Left => (-1, 0, Key::Left),
        Wheel::Right => (1, 0, Key::Right),
    };
    match studio.dialog {
        Some(_) => self::key(studio, KeyEvent::new(key, KeyAction::Press), context),
        None => studio.run(Command::Scroll(across, down), context),
    }
}

/// Does what a dialog has answered, if there is one. Gives whether the input is left to act on.
fn passes(studio: &mut Studio, answer: Option<Answer>, context: &mut Context) -> bool {
    match answer {
        Some(Answer::Stay) => return false,
        None | Some(Answer::Pass) => studio.dialog = None,
        Some(Answer::Close(command)) => {
            studio.dialog = None;
            studio.run(command, context);
            return false;
        }
    }
    true
}
