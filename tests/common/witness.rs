//! Holds bytes against the frame that they should show.

use avt::ansi::{Function, SgrOp};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};
use skyhop::term::{modes, print};

/// Two terminals that differ in the colour that they erase with, and in where the cursor is after
/// the last column.
pub struct Witness {
    erasing_with_paper: avt::Terminal,
    erasing_with_default: avt::Terminal,
    paper: Option<avt::Color>,
    /// Whether the second one's cursor is past the last column, as zellij's would be.
    is_past_the_edge: bool,
}

impl Witness {
    pub fn new(width: u16, height: u16) -> Witness {
        let terminal = || avt::Terminal::new(width.into(), height.into()).unwrap();
        let mut witness = Witness {
            erasing_with_paper: terminal(),
            erasing_with_default: terminal(),
            paper: None,
            is_past_the_edge: false,
        };
        witness.feed(str::from_utf8(modes::ENTER).unwrap());
        witness.erasing_with_paper.feed("\x1b[41mleft over");
        witness.erasing_with_default.feed("\x1b[41mleft over");
        witness
    }

    pub fn feed(&mut self, sent: &str) {
        self.erasing_with_paper.feed(sent);
        for function in avt::Parser::new().feed(sent) {
            if !self.is_spent_past_the_edge(&function, sent) {
                self.execute_without_paper(function);
            }
        }
    }

    /// Feeds both terminals, and asserts that each then holds exactly `frame`.
    #[track_caller]
    pub fn check(&mut self, sent: &str, frame: &Buffer) {
        self.feed(sent);
        assert_shows(&self.erasing_with_paper, frame, sent);
        assert_shows(&self.erasing_with_default, frame, sent);
    }

    /// Past the edge a character is dropped, and a backspace comes only as far as the last column.
    /// Nothing else may rely on the cursor's column there.
    fn is_spent_past_the_edge(&mut self, function: &Function, sent: &str) -> bool {
        use Function::*;
        match function {
            Cr | Cha(..) | Cup(..) => self.is_past_the_edge = false,
            Print(_) | Bs if self.is_past_the_edge => {
                self.is_past_the_edge = matches!(function, Print(_));
                return true;
            }
            Print(_) | Bs | Cub(..) | Cuf(..) | Dch(..) | Ich(..) => {
                assert!(!self.is_past_the_edge, "{function:?} from past the edge in {sent:?}");
                let terminal = &self.erasing_with_default;
                let is_in_last_column = terminal.cursor().col + 1 >= terminal.size().0;
                self.is_past_the_edge = matches!(function, Print(_)) && is_in_last_column;
            }
            _ => {}
        }
        false
    }

    fn execute_without_paper(&mut self, function: Function) {
        let terminal = &mut self.erasing_with_default;
        if let Function::Sgr(operations) = &function {
            for operation in operations.as_slice() {
                match operation {
                    SgrOp::SetBackgroundColor(color) => self.paper = Some(*color),
                    SgrOp::Reset | SgrOp::ResetBackgroundColor => self.paper = None,
                    _ => {}
                }
            }
        }
        match (&function, self.paper) {
            (Function::Sgr(_) | Function::Print(_), _) => terminal.execute(function),
            (_, Some(paper)) => {
                terminal.feed("\x1b[49m");
                terminal.execute(function);
                let code = match paper {
                    avt::Color::Indexed(index) => format!("5;{index}"),
                    avt::Color::RGB(rgb) => format!("2;{};{};{}", rgb.r, rgb.g, rgb.b),
                };
                terminal.feed(format!("\x1b[48;{code}m").as_str());
            }
            _ => terminal.execute(function),
        }
    }
}

/// What the eye sees of a cell: the ink of a space does not count.
fn look(character: char, ink: Color, paper: Color, modifier: Modifier) -> impl PartialEq {
    let shows_ink = character != ' ' || modifier.contains(Modifier::REVERSED);
    (character, paper, shows_ink.then_some((ink, modifier)))
}

#[track_caller]
fn assert_shows(terminal: &avt::Terminal, frame: &Buffer, sent: &str) {
    let color = |color| match color {
        Some(avt::Color::Indexed(index)) => Color::Indexed(index),
        Some(avt::Color::RGB(rgb)) => Color::Rgb(rgb.r, rgb.g, rgb.b),
        None => Color::Reset,
    };
    for (y, row) in terminal.screen().visible_rows().enumerate() {
        let mut is_covered = false;
        for (x, found) in row.cells().iter().enumerate() {
            let wanted = frame.cell((x as u16, y as u16)).unwrap_or(&Cell::EMPTY);
            if std::mem::take(&mut is_covered) {
                continue;
            }
            is_covered = wanted.symbol().cell_width() == 2;
            let pen = found.pen();
            let mut modifier = Modifier::empty();
            modifier.set(Modifier::BOLD, pen.is_bold());
            modifier.set(Modifier::DIM, pen.is_faint());
            modifier.set(Modifier::REVERSED, pen.is_inverse());
            let character = wanted.symbol().chars().next().unwrap();
            assert!(
                look(found.char(), color(pen.foreground()), color(pen.background()), modifier)
                    == look(character, wanted.fg, wanted.bg, wanted.modifier),
                "at {x},{y}: {found:?} for {wanted:?} after {sent:?} in\n{}",
                print(frame)
            );
        }
    }
}
