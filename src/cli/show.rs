//! `skyhop show`: prints a whole map.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;

use super::options::{ColorOption, LegendOption};
use super::output::print_line;
use super::{Outcome, check, input, terminal};
use crate::map::TilePos;
use crate::solver::{self, Options};
use crate::term;
use crate::view::poster::{Poster, Route};
use crate::view::{Depth, Scale};

/// For output that is not a terminal.
const USUAL_WIDTH: u16 = 80;
/// These two bound the memory that a picture takes, whatever the map and the window.
const WIDEST: u16 = 2000;
const ROWS_AT_ONCE: i32 = 128;

/// Print a whole map as the game draws it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  skyhop show first.map
  skyhop show first.map --route")]
pub struct Args {
    /// A map, a built-in level's number such as 1-1, or - for standard input
    map: PathBuf,
    /// Add the route that is found, and mark what is out of reach
    #[arg(long)]
    route: bool,
    /// Ask for a route that takes every coin
    #[arg(long, requires = "route")]
    all_coins: bool,
    /// Draw small tiles, to fit twice as much each way
    #[arg(long)]
    overview: bool,
    /// Make the strips N characters wide [default: as the terminal, or 80]
    #[arg(long, value_name = "N")]
    width: Option<u16>,
    #[command(flatten)]
    legend: LegendOption,
    #[command(flatten)]
    color: ColorOption,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let input = input::load(&args.map, &args.legend.load()?)?;
    let map = &input.map;
    let environment = terminal::environment();
    let usual = if io::stdout().is_terminal() { environment.depth() } else { Depth::Mono };
    let depth = terminal::forced_depth(args.color, &environment).unwrap_or(usual);
    let width = args.width.unwrap_or_else(terminal_width);
    let scale =
        if args.overview { Scale::Small } else { Scale::for_window(Size::new(width, u16::MAX)) };
    let plain = Poster { scale, ..Poster::plain(map, depth) };
    if !args.route {
        print_strips(&plain, width)?;
        return Ok(Outcome::Success);
    }

    let report = solver::solve(map, Options { all_coins: args.all_coins, ..Options::default() });
    let marked = Poster {
        route: Route::of(map, report.route().ticks()),
        furthest: (!report.end.is_won()).then_some(report.furthest),
        is_out_of_reach: &|at| report.reach(map).excludes(at),
        ..plain
    };
    print_strips(&marked, width)?;
    print_line("* the route   x out of reach   ?? as far as the route gets")?;
    Ok(check::print_report(&args.map, &input, &report)?)
}

fn terminal_width() -> u16 {
    let window = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    window.map(|(columns, _)| columns).filter(|&columns| columns > 0).unwrap_or(USUAL_WIDTH)
}

fn print_strips(poster: &Poster, width: u16) -> io::Result<()> {
    let (map, scale) = (poster.map, poster.scale);
    let strip = (i32::from(width.min(WIDEST)) / scale.columns()).max(1);
    let mut out = io::stdout().lock();
    for left in (0..map.width()).step_by(strip as usize) {
        let columns = strip.min(map.width() - left);
        if strip < map.width() {
            let [first, last] =
                [left, left + columns - 1].map(|column| map.place(TilePos::new(column, 0)).column);
            writeln!(out, "{}columns {first}-{last}", if left > 0 { "\n" } else { "" })?;
        }
        for top in (0..map.height()).step_by(ROWS_AT_ONCE as usize) {
            let rows = ROWS_AT_ONCE.min(map.height() - top);
            let mut frame = Buffer::empty(Rect::new(
                0,
                0,
                (columns * scale.columns()) as u16,
                (rows * scale.rows()) as u16,
            ));
            poster.draw(TilePos::new(left, top), &mut frame);
            if poster.depth == Depth::Mono {
                frame.content.iter_mut().for_each(|cell| cell.modifier = Modifier::empty());
            }
            out.write_all(term::print(&frame).as_bytes())?;
        }
    }
    Ok(())
}
