//! What a player can do from one footing to the next, as strokes on plain keys.

use super::runner::{Runner, StrokeLog};
use crate::generate::trail::Gait;
use crate::sim::{Footing, Length, Player, Side, Speed, Ticks};
use crate::solver::pilot::Stroke;

/// A run or a dive is looked at again when it has gone this far.
const STRIDE: Length = Length::hundredths(45);
/// By this long after a press, its jump or its dash has begun.
const TAKE_OFF: Ticks = Ticks(8);
/// A climb up the tallest chimney takes less.
const LONGEST: Ticks = Ticks(300);
/// How far before its end a flight is braked.
const BRAKING_WAY: Length = Length::hundredths(25);
const LITTLE_WAY: Length = Length::hundredths(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    start: Start,
    stop: Stop,
}

/// Where a flight is stopped, so as to come straight down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    Never,
    AtMark,
    /// A little way past the mark, for one that is guarded.
    Beyond,
    /// A little way from where it began, to get over something and stay on the same floor.
    Soon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Start {
    Run,
    Jump,
    /// Straight up.
    Hop,
    /// Along the ground.
    Dash,
    Dive,
    Wait,
    BackOff,
}

/// A move that is being made.
struct Making {
    plan: Move,
    side: Side,
    gait: Gait,
    /// Where it began, from left to right.
    from: Length,
    /// Whether the jump or the dash that it starts with has been pressed.
    has_pressed: bool,
    has_dashed: bool,
    has_braked: bool,
}

impl Move {
    /// Those that are worth trying, each with the length of a detour that would be as good.
    pub fn all(runner: &Runner) -> impl Iterator<Item = (Move, Length)> + use<> {
        use {Start::*, Stop::*};
        let (player, mark) = (&runner.state().player, runner.mark());
        let (stands, swims) = (player.is_grounded(), player.is_swimming);
        let rise = player.tile().row - mark.at.row;
        let can_dive = swims || (mark.gait == Gait::Drop && player.footing == Footing::Island);
        let is_on_foot = mark.gait != Gait::Ride || player.footing != Footing::Lift;
        let tenths = [
            (Dive, Never, can_dive && rise < 0, if swims { 3 } else { 0 }),
            (Run, Never, true, if swims && rise > 0 { 3 } else { 1 }),
            (Jump, Never, stands || swims, 2),
            (Dash, Never, stands && mark.gait == Gait::Dash, 3),
            (Jump, AtMark, stands, 4),
            (Run, AtMark, !swims, 5),
            (Hop, Never, stands && rise > 1, 6),
            (Wait, Never, stands || swims, 7),
            (Jump, Beyond, stands && is_on_foot, 8),
            (Run, Beyond, !stands && !swims, 8),
            (Jump, Soon, stands && is_on_foot, 9),
            (BackOff, Never, stands && is_on_foot, 20),
        ];
        tenths
            .into_iter()
            .filter(|&(.., is_of_use, _)| is_of_use)
            .map(|(start, stop, _, tenths)| (Move { start, stop }, Length::hundredths(10 * tenths)))
    }

    /// Plays on to the next footing, or to the win. Gives none if it comes to grief.
    pub fn make(self, runner: &mut Runner, log: &mut StrokeLog) -> Option<()> {
        let (from, side) = (runner.state().player.feet, runner.side_of_mark());
        let mut making = Making {
            plan: self,
            side: if self.start == Start::BackOff { side.opposite() } else { side },
            gait: runner.mark().gait,
            from: from.x,
            has_pressed: false,
            has_dashed: false,
            has_braked: false,
        };
        let (mut since_press, moment) = (Ticks::ZERO, runner.moment());
        for time in (1..LONGEST.0).map(Ticks) {
            let stroke = making.wish(runner).filter(|&stroke| runner.can_make(stroke));
            stroke.inspect(|&stroke| making.note(stroke));
            let has_bounced = runner.tick(stroke, log)?;
            since_press += Ticks(making.has_pressed.into());
            let player = &runner.state().player;
            let is_over = match self.start {
                Start::Run | Start::BackOff => {
                    (player.feet.x - from.x).abs() >= STRIDE || time >= moment
                }
                Start::Jump | Start::Hop | Start::Dash => since_press >= TAKE_OFF,
                Start::Dive => player.feet.y - from.y >= STRIDE || time >= Ticks::SECOND,
                Start::Wait => time >= moment,
            };
            if runner.state().is_won() || has_bounced || (is_over && has_footing(player)) {
                return Some(());
            }
        }
        None
    }
}

impl Making {
    /// The stroke to make as soon as fingers can.
    fn wish(&self, runner: &Runner) -> Option<Stroke> {
        let (player, onward) = (&runner.state().player, hold(self.side));
        let is_holding = runner.last_stroke() == Some(onward);
        match self.plan.start {
            Start::Wait => Some(Stroke::LetGo),
            Start::Dive => Some(Stroke::HoldDown),
            Start::Hop if self.has_pressed => None,
            Start::Hop if runner.last_stroke().is_some_and(Stroke::is_hold) => Some(Stroke::LetGo),
            Start::Hop => (player.velocity.x == Speed::ZERO).then_some(Stroke::TapJump),
            Start::Jump if is_holding && !self.has_pressed => Some(Stroke::TapJump),
            Start::Dash if is_holding && !self.has_pressed => Some(Stroke::TapDash),
            _ if has_footing(player) => Some(onward),
            _ => self.wish_in_flight(runner),
        }
    }

    fn wish_in_flight(&self, runner: &Runner) -> Option<Stroke> {
        let player = &runner.state().player;
        let is_falling = player.velocity.y >= Speed::ZERO;
        let way_left = match self.plan.stop {
            Stop::Never => None,
            Stop::AtMark => Some(runner.offset() * self.side.sign()),
            Stop::Beyond => Some(runner.offset() * self.side.sign() + LITTLE_WAY),
            Stop::Soon => Some(LITTLE_WAY - (player.feet.x - self.from).abs()),
        };
        let is_there = way_left.is_some_and(|way| way <= BRAKING_WAY)
            && Side::of(player.velocity.x) == Some(self.side);
        let has_jumped = self.plan.start == Start::Jump && self.has_pressed;
        match self.gait {
            _ if self.has_braked => Some(Stroke::LetGo),
            _ if is_there => Some(hold(self.side.opposite())),
            // In a shaft, the jump key alone does the steering.
            Gait::Climb if has_jumped => {
                (player.wall.is_some() && is_falling).then_some(Stroke::TapJump)
            }
            Gait::Dash if has_jumped && is_falling && !self.has_dashed => Some(Stroke::TapDash),
            // A jump ends a key's repeats. Pressed again at once, it repeats by the landing.
            _ => Some(hold(self.side)),
        }
    }

    fn note(&mut self, stroke: Stroke) {
        self.has_pressed |= matches!(stroke, Stroke::TapJump | Stroke::TapDash);
        self.has_dashed |= stroke == Stroke::TapDash;
        self.has_braked |= stroke == hold(self.side.opposite());
    }
}

fn hold(side: Side) -> Stroke {
    match side {
        Side::Left => Stroke::HoldLeft,
        Side::Right => Stroke::HoldRight,
    }
}

fn has_footing(player: &Player) -> bool {
    (player.is_grounded() || player.is_swimming) && !player.is_dashing()
}
