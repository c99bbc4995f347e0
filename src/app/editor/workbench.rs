//! The document with the tools that change it. Keys and the mouse both work it by moving the
//! cursor, and by pressing and releasing.

use strum::{Display, EnumIter};

use super::clip::Clip;
use super::history::History;
use super::shapes;
use crate::map::{Document, LONGEST_SIDE, Tile, TileArea, TilePos};

/// How far from the map the cursor may go.
const MARGIN: i32 = 64;

pub struct Workbench {
    history: History,
    cursor: TilePos,
    tool: Tool,
    pub brush: Tile,
    selection: Option<TileArea>,
    clipboard: Option<Clip>,
    gesture: Option<Gesture>,
    /// The document as the gesture would leave it.
    preview: Option<Document>,
    /// Whether the last thing done was to type a glyph, so that the next goes beside it.
    is_typing: bool,
    most_tiles: usize,
    /// Whether an edit was left out for making the map too large. Take it to say so.
    pub is_past_limit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
pub enum Tool {
    Pencil,
    Line,
    Box,
    Fill,
    Pick,
    Select,
}

/// What has been begun with a press, and ends with a release.
#[derive(Clone)]
pub enum Gesture {
    Stroke(Tile),
    Line(TilePos, Tile),
    Box(TilePos, Tile),
    Select(TilePos),
    /// `clip` goes with the cursor, which took hold of it at `grip`.
    Carry {
        clip: Clip,
        grip: TilePos,
        leaves_hole: bool,
    },
}

/// The most that a document may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub tiles: usize,
    pub history_bytes: usize,
}

impl Workbench {
    pub fn new(document: Document, cursor: TilePos, limits: Limits) -> Self {
        Workbench {
            history: History::new(document, limits.history_bytes),
            cursor,
            tool: Tool::Pencil,
            brush: Tile::Earth,
            selection: None,
            clipboard: None,
            gesture: None,
            preview: None,
            is_typing: false,
            most_tiles: limits.tiles,
            is_past_limit: false,
        }
    }

    /// The document, with no half-made edit in it.
    pub fn document(&self) -> &Document {
        self.history.present()
    }

    /// The document as it is to be drawn.
    pub fn shown(&self) -> &Document {
        self.preview.as_ref().unwrap_or(self.document())
    }

    pub fn cursor(&self) -> TilePos {
        self.cursor
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn selection(&self) -> Option<TileArea> {
        self.selection
    }

    pub fn gesture(&self) -> Option<&Gesture> {
        self.gesture.as_ref()
    }

    pub fn most_tiles(&self) -> usize {
        self.most_tiles
    }

    pub fn take_tool(&mut self, tool: Tool) {
        self.cancel();
        (self.tool, self.selection) = (tool, None);
    }

    /// Draws with `tile` from now on, and with a tool that draws.
    pub fn take_brush(&mut self, tile: Tile) {
        self.brush = tile;
        match &mut self.gesture {
            Some(Gesture::Line(_, drawn) | Gesture::Box(_, drawn)) => *drawn = tile,
            _ if matches!(self.tool, Tool::Pick | Tool::Select) => self.take_tool(Tool::Pencil),
            _ => {}
        }
        self.follow(self.cursor);
    }

    pub fn move_to(&mut self, to: TilePos) {
        let from = self.cursor;
        (self.cursor, self.is_typing) = (self.shown().area().grown(MARGIN).nearest(to), false);
        self.follow(from);
    }

    /// Sets the tool to work at the cursor, or takes hold of what is being pasted.
    pub fn press(&mut self) {
        let (at, brush) = (self.cursor, self.brush);
        let held = self.selection.filter(|area| area.contains(at));
        match (self.tool, held) {
            _ if self.gesture.is_some() => {}
            (Tool::Pick, _) => self.take_brush(self.document().tile(at)),
            (Tool::Select, Some(area)) => {
                let clip = Clip::of(self.document(), area);
                self.begin(Gesture::Carry { clip, grip: at, leaves_hole: true });
            }
            (Tool::Select, None) => self.begin(Gesture::Select(at)),
            _ => self.draw_with(brush),
        }
    }

    /// As [`press`](Self::press), but to rub out.
    pub fn press_eraser(&mut self) {
        self.cancel();
        self.draw_with(Tile::Sky);
    }

    pub fn release(&mut self) {
        self.gesture = None;
        if let Some(edited) = self.preview.take() {
            self.history.record(edited, self.cursor);
        }
    }

    /// A key has no release to go by, so one press begins a shape and the next ends it.
    pub fn enter(&mut self) {
        let ends = self.gesture.is_some();
        self.press();
        if ends || matches!(self.gesture, Some(Gesture::Stroke(_))) {
            self.release();
        }
    }

    /// Drops the gesture, or else the selection. Gives whether there was either.
    pub fn cancel(&mut self) -> bool {
        (self.preview, self.is_typing) = (None, false);
        let was_busy = self.gesture.take().is_some();
        self.selection.take().is_some() || was_busy
    }

    /// Puts `tile` at the cursor. Tiles that are typed one after another go to the right.
    pub fn type_tile(&mut self, tile: Tile) {
        if matches!(self.gesture, Some(Gesture::Line(..) | Gesture::Box(..))) {
            return self.take_brush(tile);
        }
        self.move_to(self.cursor.offset(self.is_typing.into(), 0));
        self.cancel();
        if tile != Tile::Sky {
            self.take_brush(tile);
        }
        self.paint(&[(self.cursor, tile)]);
        self.is_typing = true;
    }

    /// Clears the selection, or else the cursor's tile. While typing, it then steps back.
    pub fn erase(&mut self) {
        let (was_typing, area) = (self.is_typing, self.selection);
        self.cancel();
        self.paint(
            &Clip::of(self.document(), area.unwrap_or(TileArea::single(self.cursor))).hole(),
        );
        self.move_to(self.cursor.offset(-i32::from(was_typing), 0));
        self.is_typing = was_typing;
    }

    /// Gives whether there was a selection to copy.
    pub fn copy(&mut self) -> bool {
        let clip = self.selection.map(|area| Clip::of(self.shown(), area).without_unique());
        clip.map(|clip| self.clipboard = Some(clip)).is_some()
    }

    pub fn cut(&mut self) -> bool {
        let Some(area) = self.selection else { return false };
        self.release();
        self.clipboard = Some(Clip::of(self.document(), area));
        self.erase();
        true
    }

    /// Hangs the clipboard on the cursor, until the next release. Gives whether there is one.
    pub fn paste(&mut self) -> bool {
        let Some(clip) = self.clipboard.clone() else { return false };
        self.take_tool(Tool::Select);
        self.begin(Gesture::Carry { grip: clip.area.first, clip, leaves_hole: false });
        true
    }

    /// Cuts the map down to the selection, or with none, takes the empty sky off its edges.
    pub fn crop(&mut self) {
        let drawn = self.document().drawn().map(|(at, _)| at);
        let drawn = drawn.map(TileArea::single).reduce(|all, one| all.including(one.first));
        let area = self.selection.or(drawn).filter(|&area| self.allows(area));
        self.edit(|document| area.into_iter().for_each(|area| document.crop(area)));
    }

    /// Makes any other change, as one step to undo.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        self.cancel();
        let mut edited = self.document().clone();
        let result = change(&mut edited);
        self.history.record(edited, self.cursor);
        result
    }

    /// Makes a change that is undone together with the last one.
    pub fn amend(&mut self, change: impl FnOnce(&mut Document)) {
        let mut edited = self.document().clone();
        change(&mut edited);
        self.history.amend(edited);
    }

    /// Gives whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let was_drawing = self.preview.is_some();
        self.cancel();
        was_drawing || self.history.undo().map(|at| self.move_to(at)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.cancel();
        self.history.redo().map(|at| self.move_to(at)).is_some()
    }

    fn draw_with(&mut self, tile: Tile) {
        // Only one of these can be on a map, so they are dragged to their place.
        let is_unique = matches!(tile, Tile::Start | Tile::Boss);
        match self.tool {
            _ if is_unique => self.begin(Gesture::Stroke(tile)),
            Tool::Line => self.begin(Gesture::Line(self.cursor, tile)),
            Tool::Box => self.begin(Gesture::Box(self.cursor, tile)),
            Tool::Fill => self.paint(&all(shapes::flood(self.document(), self.cursor), tile)),
            Tool::Pencil | Tool::Pick | Tool::Select => self.begin(Gesture::Stroke(tile)),
        }
    }

    fn begin(&mut self, gesture: Gesture) {
        (self.gesture, self.is_typing) = (Some(gesture), false);
        self.follow(self.cursor);
    }

    /// Brings the gesture up to the cursor, which has come from `from`.
    fn follow(&mut self, from: TilePos) {
        let (at, mut base, mut carried) = (self.cursor, self.document(), None);
        let tiles = match &self.gesture {
            None => return,
            &Some(Gesture::Select(anchor)) => {
                self.selection = Some(TileArea::single(anchor).including(at));
                return;
            }
            &Some(
                Gesture::Stroke(tile @ (Tile::Start | Tile::Boss))
                | Gesture::Line(_, tile @ (Tile::Start | Tile::Boss))
                | Gesture::Box(_, tile @ (Tile::Start | Tile::Boss)),
            ) => vec![(at, tile)],
            &Some(Gesture::Stroke(tile)) => {
                base = self.shown();
                all(shapes::line(from, at), tile)
            }
            &Some(Gesture::Line(anchor, tile)) => all(shapes::line(anchor, at), tile),
            &Some(Gesture::Box(anchor, tile)) => {
                all(TileArea::single(anchor).including(at).tiles(), tile)
            }
            Some(Gesture::Carry { clip, grip, leaves_hole }) => {
                let moved = carried.insert(clip.moved(at.column - grip.column, at.row - grip.row));
                let hole = if *leaves_hole { clip.hole() } else { Vec::new() };
                [&hole, moved.tiles()].concat()
            }
        };
        let Some(mut edited) = self.painted(base, &tiles) else {
            self.is_past_limit = true;
            return;
        };
        if let Some(clip) = carried {
            clip.restore_header(&mut edited);
            self.selection = Some(clip.area);
        }
        self.preview = Some(edited);
    }

    fn paint(&mut self, tiles: &[(TilePos, Tile)]) {
        match self.painted(self.document(), tiles) {
            Some(edited) => self.history.record(edited, self.cursor),
            None => self.is_past_limit = true,
        }
    }

    fn painted(&self, base: &Document, tiles: &[(TilePos, Tile)]) -> Option<Document> {
        let area = base.area_with(tiles);
        (area == base.area() || self.allows(area)).then(|| {
            let mut edited = base.clone();
            edited.paint(tiles);
            edited
        })
    }

    fn allows(&self, area: TileArea) -> bool {
        let [width, height] = [area.width(), area.height()].map(|side| side as usize);
        width.max(height) <= LONGEST_SIDE && width * height <= self.most_tiles
    }
}

fn all(places: impl IntoIterator<Item = TilePos>, tile: Tile) -> Vec<(TilePos, Tile)> {
    places.into_iter().map(|at| (at, tile)).collect()
}
