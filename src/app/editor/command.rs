//! All that the editor can be told to do, by a key, a button or a line of a menu.

use strum::IntoEnumIterator;

use super::workbench::Tool;
use crate::map::Tile;
use crate::term::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Menu,
    PlayHere,
    Play,
    Save,
    AskToPublish,
    Setup,
    Palette,
    NextProblem,
    TakeMedals,
    ToggleRoute,
    ToggleArc,
    Zoom,
    Crop,
    Leave,
    Tool(Tool),
    NextTool,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Brush(Tile),
    /// Takes the tile this much further along the palette.
    NextBrush(isize),
    /// Moves the view by so many steps across and down.
    Scroll(i32, i32),
    SaveAndLeave,
    Discard,
    Overwrite,
    Reload,
    Publish,
    Nothing,
}

/// Nearly every character is a glyph, so these are mostly with Ctrl. Those that tmux and screen
/// take are left out.
const KEYS: [(Key, Command); 19] = [
    (Key::Tab, Command::PlayHere),
    (Key::Ctrl('r'), Command::Play),
    (Key::Ctrl('s'), Command::Save),
    (Key::Ctrl('e'), Command::Setup),
    (Key::Ctrl('p'), Command::Palette),
    (Key::Ctrl('n'), Command::NextProblem),
    (Key::Ctrl('g'), Command::ToggleRoute),
    (Key::Ctrl('u'), Command::ToggleArc),
    (Key::Ctrl('o'), Command::Zoom),
    (Key::Ctrl('q'), Command::Leave),
    (Key::Ctrl('t'), Command::NextTool),
    (Key::Ctrl('z'), Command::Undo),
    (Key::Ctrl('y'), Command::Redo),
    (Key::Ctrl('c'), Command::Copy),
    (Key::Ctrl('x'), Command::Cut),
    (Key::Ctrl('v'), Command::Paste),
    (Key::Char('['), Command::NextBrush(-1)),
    (Key::Char(']'), Command::NextBrush(1)),
    (Key::Escape, Command::Menu),
];

impl Command {
    pub fn of(key: Key) -> Option<Command> {
        keys().find(|&(own, _)| own == key).map(|(_, command)| command)
    }

    pub fn key(self) -> Option<Key> {
        keys().find(|&(_, command)| command == self).map(|(key, _)| key)
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Command::Undo | Command::Redo | Command::NextBrush(_))
    }
}

/// The digits up to 3 are glyphs, which leaves one for each tool.
fn keys() -> impl Iterator<Item = (Key, Command)> {
    let tools = ('4'..).map(Key::Char).zip(Tool::iter().map(Command::Tool));
    KEYS.into_iter().chain(tools)
}
