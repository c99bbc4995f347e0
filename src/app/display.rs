//! The player's screen: the frame, and whether and how to send it.

use std::time::Instant;

use ratatui::layout::{Position, Rect, Size};

use crate::frame::Frame;
use crate::term::{Allowance, Encoder, MouseReports, Pacer, Scroll};
use crate::view::Spot;

/// What a terminal that gives no size is taken to have.
const USUAL: Size = Size::new(80, 24);
/// Anything smaller is too small to play in.
pub const SMALLEST: Size = Size::new(24, 8);
/// How much of a repaint goes first, before anything is known of the link: 0.3 s at 56 kbit/s.
const FIRST_PART: usize = 2000;

pub struct Display {
    pub frame: Frame,
    pub pacer: Pacer,
    encoder: Encoder,
    largest: Size,
    /// What the terminal was last asked to report.
    mouse: MouseReports,
    /// The camera's corner in the last frame that was encoded.
    origin: Spot,
    /// Whether the terminal may be showing something out of date.
    pub is_stale: bool,
}

impl Display {
    pub fn new(window: Size, largest: Size) -> Self {
        let mut display = Display {
            frame: Frame::default(),
            pacer: Pacer::default(),
            encoder: Encoder::default(),
            largest,
            mouse: MouseReports::Off,
            origin: Spot::default(),
            is_stale: true,
        };
        display.resize(window);
        display
    }

    pub fn resize(&mut self, window: Size) {
        let window = if window.area() == 0 { USUAL } else { window };
        let (width, height) =
            (window.width.min(self.largest.width), window.height.min(self.largest.height));
        self.frame.resize(Size::new(width, height));
        self.encoder.set_window(window);
        self.is_stale = true;
    }

    /// Starts afresh with a terminal whose modes were undone and set again.
    pub fn resume(&mut self, window: Size) {
        (self.pacer, self.mouse) = (Pacer::default(), MouseReports::Off);
        self.resize(window);
    }

    pub fn is_too_small(&self) -> bool {
        self.frame.area.width < SMALLEST.width || self.frame.area.height < SMALLEST.height
    }

    pub fn repaint(&mut self) {
        self.encoder.forget();
        self.is_stale = true;
    }

    /// Adds what has changed in the frame to `out`.
    pub fn send(
        &mut self,
        now: Instant,
        origin: Spot,
        spotlight: Option<Rect>,
        mouse: MouseReports,
        out: &mut Vec<u8>,
    ) {
        if std::mem::replace(&mut self.mouse, mouse) != mouse {
            out.extend_from_slice(mouse.request());
        }
        let moved = origin - std::mem::replace(&mut self.origin, origin);
        let mut scroll = Scroll { columns: moved.x, rows: moved.y };
        let Rect { x, y, width, height } = spotlight.unwrap_or(self.frame.area);
        let centre = Position::new(x + width / 2, y + height / 2);
        let around_player = |bytes| Allowance { bytes, centre };
        let allowance = self.pacer.allowance().map(around_player);
        if allowance.is_none() && self.encoder.has_forgotten() {
            // All goes at once, but a slow link shows this part long before the rest.
            let first = Some(around_player(FIRST_PART));
            self.encoder.encode_within(&self.frame, std::mem::take(&mut scroll), first, out);
        }
        self.is_stale = !self.encoder.encode_within(&self.frame, scroll, allowance, out);
        if !out.is_empty() {
            self.pacer.sent(now, out);
        }
    }
}
