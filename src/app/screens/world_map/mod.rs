//! The campaign as a map of islands, with a line of the story above and a level's figures below.

mod chart;
mod island;

use chart::Chart;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;

use super::full_run::RunMenu;
use super::help::Help;
use super::levels::{Levels, show_records};
use super::menu::{MenuKey, Selection};
use super::screen::{Go, News, Screen};
use super::shop::Shop;
use super::widgets::{self, Pen, medal_paint};
use crate::app::campaign::{Campaign, Share};
use crate::app::context::Context;
use crate::app::controls::Control;
use crate::app::level::Level;
use crate::app::{story, wardrobe};
use crate::frame::Frame;
use crate::map::LevelNumber;
use crate::term::{Key, KeyEvent, MouseAction, MouseButton, MouseEvent, Wheel};
use crate::view::Spot;
use crate::view::art::interface::{GEM, GOLD, HEADING, QUIET, STORY, TEXT};

/// A window lower than this leaves out the story and the medals' times.
const ROOMY: u16 = 14;

pub struct WorldMap {
    /// Among the campaign's levels.
    selection: Selection,
    /// As it was last drawn.
    chart: Chart,
}

impl WorldMap {
    /// Opens at the level to play next. The campaign must have a level.
    pub fn new(context: &Context) -> Self {
        let next = context.campaign().next_to_play().and_then(|next| context.place_of(&next.id));
        WorldMap { selection: Selection(next.unwrap_or(0)), chart: Chart::default() }
    }

    fn selected<'a>(&self, campaign: Campaign<'a>) -> (LevelNumber, &'a Level) {
        campaign.numbered().nth(self.selection.0).expect("a level of the campaign is selected")
    }

    fn select(&mut self, number: LevelNumber, campaign: Campaign) {
        self.selection.0 = campaign.numbered().take_while(|&(it, _)| it < number).count();
    }

    /// Goes `by` worlds on, to the level to play next there.
    fn change_world(&mut self, by: isize, campaign: Campaign) {
        let (worlds, (now, _)) = (campaign.worlds(), self.selected(campaign));
        let mut place = Selection(worlds.partition_point(|&world| world < now.world));
        place.step(by, worlds.len());
        let world = campaign.world(worlds[place.0]);
        let unfinished = world.main_road().find(|level| !campaign.is_finished(level));
        if let Some(number) = unfinished.or(world.levels.first()).and_then(Level::number) {
            self.select(number, campaign);
        }
    }

    fn play(&self, context: &mut Context) -> Go {
        let level = self.selected(context.campaign()).1.clone();
        Levels::play(level, context)
    }

    fn heading(&self, width: u16, context: &Context) -> Line<'static> {
        let (pen, campaign) = (Pen(context.depth()), context.campaign());
        let (world, totals) = (self.selected(campaign).0.world, campaign.totals());
        let name = pen.line(HEADING, format!("World {world}: {}", story::chapter(world).name));
        let mut figures = pen.line(TEXT, format!("{} levels", totals.levels));
        if totals.gems.of > 0 {
            figures.push_span(pen.span(GEM, format!("  <> {}", totals.gems)));
        }
        figures.push_span(pen.span(GOLD, format!("  $ {} to spend", wardrobe::purse(context))));
        pen.spread(name, figures, width)
    }

    /// The selected level's name and the player's record of it.
    fn record(&self, width: u16, context: &Context) -> Line<'static> {
        let (pen, level) = (Pen(context.depth()), self.selected(context.campaign()).1);
        let record = context.progress.record(level);
        let mut figures = Line::default();
        if let Some(record) = record {
            let medal = level.medal(record.time);
            figures.push_span(pen.span(TEXT, format!("best {}", record.time)));
            figures.extend(medal.map(|medal| pen.span(medal_paint(medal), format!(" {medal}"))));
        }
        let coins = Share { got: record.map_or(0, |it| it.coins), of: level.map.coins() };
        let gems = Share { got: record.map_or(0, |it| it.gems), of: level.map.gems() };
        for (mark, share, paint) in [("<>", gems, GEM), ("$", coins, GOLD)] {
            let paint = if share.got >= share.of { paint } else { QUIET };
            figures.extend((share.of > 0).then(|| pen.span(paint, format!("  {mark} {share}"))));
        }
        pen.spread(pen.line(HEADING, format!("> {}", level.title())), figures, width)
    }
}

impl Screen for WorldMap {
    fn key(&mut self, event: KeyEvent, context: &mut Context) -> Go {
        let campaign = context.campaign();
        let level = self.selected(campaign).1.clone();
        match (MenuKey::of(event, context), event.key) {
            // A server's own maps come after the campaign, and have no island.
            (Some(_), Key::End) if context.levels.len() > campaign.levels.len() => {
                return Go::instead(Levels::at(context.levels.len() - 1));
            }
            (Some(MenuKey::Move(by)), _) => self.change_world(by, campaign),
            (Some(MenuKey::Control(Control::Left)), _) => {
                self.selection.step(-1, campaign.levels.len())
            }
            (Some(MenuKey::Control(Control::Right)), _) => {
                self.selection.step(1, campaign.levels.len())
            }
            (Some(MenuKey::Choose), _) => return self.play(context),
            (Some(MenuKey::Back | MenuKey::Leave), _) => return Go::Back,
            (Some(MenuKey::Control(Control::Help)), _) => return Go::to(Help::default()),
            (Some(_), Key::Char('c')) => return Go::to(Shop::new()),
            (Some(_), Key::Char('f')) => return Go::to(RunMenu::new(&level, context)),
            (Some(_), Key::Tab) => return Go::to(Levels::at(self.selection.0)),
            (Some(_), key) => return show_records(key, &level, context),
            (None, _) => {}
        }
        Go::Nowhere
    }

    fn mouse(&mut self, event: MouseEvent, context: &mut Context) -> Go {
        let campaign = context.campaign();
        match (event.action, self.chart.level_at(event.at, campaign)) {
            (MouseAction::Press(MouseButton::Left), Some(number)) => {
                if number == self.selected(campaign).0 {
                    return self.play(context);
                }
                self.select(number, campaign);
            }
            (MouseAction::Wheel(wheel), _) => {
                let by = if matches!(wheel, Wheel::Up | Wheel::Left) { -1 } else { 1 };
                self.selection.step(by, campaign.levels.len());
            }
            _ => return self.click_menu(event, context),
        }
        Go::Nowhere
    }

    fn hear(&mut self, news: &News, _is_covered: bool, context: &mut Context) -> Go {
        if let News::Reached(id) = news
            && let Some(place) = context.place_of(id)
            && place < context.campaign().levels.len()
        {
            self.selection = Selection(place);
        }
        Go::Nowhere
    }

    fn draw_backdrop(&mut self, context: &Context, frame: &mut Frame) {
        let campaign = context.campaign();
        self.chart = Chart::around(self.selected(campaign).0, campaign, frame.area);
        self.chart.draw(None, context, frame);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let (pen, campaign) = (Pen(context.depth()), context.campaign());
        let (number, level) = self.selected(campaign);
        let (extra, width) = (u16::from(frame.area.height >= ROOMY), frame.area.width);
        let [one, extra, rest] =
            [Constraint::Length(1), Constraint::Length(extra), Constraint::Fill(1)];
        let [heading, story, map, record, advice, _keys] =
            Layout::vertical([one, extra, rest, one, extra, one]).areas(frame.area);
        self.chart = Chart::around(number, campaign, map);
        self.chart.draw(Some(number), context, frame);

        let chapter = story::chapter(number.world);
        let is_told = campaign.boss(number.world).is_some_and(|boss| campaign.is_finished(boss));
        let line = if is_told { chapter.farewell } else { chapter.arrival };
        let next_step = match campaign.lock(level) {
            Some(lock) => pen.line(GOLD, format!("Locked. {lock}")),
            None => widgets::medal_times(level, pen),
        };
        widgets::strip(frame, heading, pen.0, self.heading(width, context));
        widgets::strip(frame, story, pen.0, pen.line(STORY, line));
        widgets::strip(frame, record, pen.0, self.record(width, context));
        widgets::strip(frame, advice, pen.0, next_step);

        let mut keys = vec![("enter", "play")];
        keys.extend(context.progress.record(level).map(|_| ("v", "watch")));
        keys.extend(context.online.as_ref().map(|_| ("b", "leaderboard")));
        keys.extend([("c", "shop"), ("f", "full run"), ("tab", "list"), ("esc", "back")]);
        context.allow_clicks(widgets::bar(frame, pen.0, pen.keys(&keys)));
    }

    fn origin(&self) -> Spot {
        self.chart.origin
    }
}
