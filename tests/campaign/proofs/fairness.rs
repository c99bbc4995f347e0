//! What a player at 80x24 can count on, along the route of each level's script.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use skyhop::map::Map;
use skyhop::sim::{Events, Length, Point, State, Ticks, things_near};
use skyhop::view::{Look, Scale, Scene, Spot, Status, View};

use super::{Level, Verdict, require, require_none, seconds};

const WINDOW: Rect = Rect::new(0, 0, 80, 24);
/// How long a landing that was hidden at take-off must be in view.
const NOTICE: usize = 12;

/// A fight counts as one long flag: there can be none inside it.
pub fn a_flag_comes_at_least_every_fifteen_seconds(level: &Level) -> Verdict {
    let mut last = Ticks::ZERO;
    for (state, events) in level.ticks()? {
        if seconds(state.tick - last) > 15.0 {
            return Err(format!("no flag for 15 s at {}", level.place(state.player.tile())));
        } else if events.checkpoint || state.boss(&level.map).is_some() {
            last = state.tick;
        }
    }
    Ok(())
}

pub fn every_landing_is_in_view_or_else_marked_and_safe(level: &Level) -> Verdict {
    let frames = film(level)?;
    let footings: Vec<usize> = (0..frames.len()).filter(|&at| frames[at].has_footing()).collect();
    let flights = footings.windows(2).map(|ends| &frames[ends[0]..=ends[1]]);
    require_none(flights.filter_map(|flight| judge(level, flight).err()))
}

fn judge(level: &Level, flight: &[Frame]) -> Verdict {
    let (take_off, landing) = (&flight[0], &flight[flight.len() - 1].state);
    let feet = landing.player.feet;
    // An arena is one level floor, so there is nothing to see coming.
    if take_off.shows(feet) || landing.boss(&level.map).is_some() {
        return Ok(());
    }
    let fault =
        |why| format!("the landing at {} is hidden and {why}", level.place(landing.player.tile()));
    let notice = flight.iter().rev().take_while(|frame| frame.shows(feet)).count();
    require(notice >= NOTICE, fault("comes into view too late"))?;
    require(landing.coins > take_off.state.coins, fault("no coin marks the way"))?;
    require(!is_near_danger(&level.map, landing), fault("next to danger"))
}

fn is_near_danger(map: &Map, state: &State) -> bool {
    let near = things_near(map, state, state.player.rect().grown(Length::TILE));
    near.iter().any(|thing| thing.kind.is_deadly())
}

/// One tick, and where the camera was.
struct Frame {
    state: State,
    events: Events,
    corner: Spot,
}

fn film(level: &Level) -> Result<Vec<Frame>, String> {
    let (map, mut view, mut screen) = (&level.map, View::default(), Buffer::empty(WINDOW));
    let frame = |(state, events)| {
        let scene = Scene { map, state: &state, ghosts: &[], status: Some(Status::default()) };
        let corner = view.draw(&scene, Look::default(), &mut screen);
        Frame { state, events, corner }
    };
    Ok(level.ticks()?.into_iter().map(frame).collect())
}

impl Frame {
    fn has_footing(&self) -> bool {
        let Events { sprung, stomped, wall_jumped, boss_hit, .. } = self.events;
        let player = &self.state.player;
        player.is_grounded() || player.is_swimming || boss_hit || sprung || stomped || wall_jumped
    }

    /// Whether the top of the floor under `feet` is on the screen, below the status line.
    fn shows(&self, feet: Point) -> bool {
        let x = feet.x.0 * Scale::Large.columns() / Length::TILE.0 - self.corner.x;
        let y = feet.y.0 * Scale::Large.rows() / Length::TILE.0 - self.corner.y;
        (0..WINDOW.width.into()).contains(&x) && (0..i32::from(WINDOW.height) - 1).contains(&y)
    }
}
