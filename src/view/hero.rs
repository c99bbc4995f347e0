//! The hero's pose, colour and trail, and those of ghosts.

use super::art::{self, Sprite};
use super::effects::Effects;
use super::look::{HeroColour, Look, Motion, Trail};
use super::scale::Scale;
use super::scene::Ghost;
use super::viewport::Viewport;
use crate::frame::{Colour, Depth, Paint, Weight};
use crate::map::{Map, Terrain};
use crate::sim::tuning::{CUT_JUMP, RUN};
use crate::sim::{
    Footing, Kind, Length, Player, Point, Side, Speed, State, Ticks, World, things_near,
};

/// How long a landing squashes the hero.
const SQUASH: Ticks = Ticks(5);
/// How long the hero stands before dozing off.
const PATIENCE: Ticks = Ticks(600);
const FLICKER: Ticks = Ticks(6);
/// The ground covered in each frame of a run.
const STRIDE: Length = Length::hundredths(75);
/// From one puff of a trail to the next.
const PUFF: Length = Length::hundredths(50);
/// How much a ghost hides of what is behind it, in hundredths. Only true colour shows it.
const GHOST_COVER: u8 = 25;

impl HeroColour {
    /// The colour of the fur.
    pub(crate) fn fur(self) -> Colour {
        art::colour(self.into())
    }
}

/// Where the player's feet are drawn. On a lift that is a whole number of characters from the
/// lift's picture, or the two would step sideways at different moments and seem to shiver.
pub(super) fn drawn_feet(map: &Map, state: &State, scale: Scale) -> Point {
    let feet = state.player.feet;
    if state.player.footing != Footing::Lift {
        return feet;
    }
    let underfoot = things_near(map, state, state.player.rect().grown(Length::STEP));
    let Some(lift) = underfoot.iter().find(|thing| thing.kind == Kind::LiftH) else { return feet };
    let width = 2 * scale.columns();
    let drawn_left = scale.point(scale.standing(lift.rect.feet(), width as usize)).x;
    Point::new(feet.x + drawn_left - lift.rect.left, feet.y)
}

pub(super) fn draw(
    viewport: &mut Viewport,
    state: &State,
    effects: &Effects,
    look: Look,
    feet: Point,
) {
    let (player, now, scale) = (&state.player, state.tick, viewport.scale);
    let art = viewport.art;
    let picture = |pose| art.picture("hero", pose);
    let is_lively = look.motion == Motion::Full;
    let has_just_landed = effects.age_of("landed", now).is_some_and(|age| age < SQUASH);
    let sprite = if let Some(won) = state.won_at() {
        picture("win").looping(scale, now - won)
    } else if state.is_dead() {
        picture("die").once(scale, effects.age_of("died", now).unwrap_or_default())
    } else if is_lively && player.is_grounded() && has_just_landed {
        picture("land").once(scale, Ticks::ZERO)
    } else if is_lively && effects.rest(now) > PATIENCE {
        picture("doze").looping(scale, now)
    } else {
        if is_lively {
            draw_trail(viewport, player, look.outfit.trail);
        }
        pose(viewport, player)
    };
    let (usual, fur) = (HeroColour::default().fur(), look.outfit.colour.fur());
    let dyed = |colour| if colour == usual { fur } else { colour };
    let dye = |pen: &Paint| Paint { ink: dyed(pen.ink), paper: pen.paper.map(dyed), ..*pen };
    viewport.make_room(feet, sprite);
    viewport.dyed(feet, sprite, player.facing, dye);
    // A shield that has just broken flickers for as long as it still protects.
    if state.has_shield || (state.is_safe() && (now.0 / FLICKER.0).is_multiple_of(2)) {
        viewport.picture(feet, "aura", "");
    }
}

/// Draws what the feet throw up, on terrain that has a `picture spray`.
pub(super) fn draw_spray(viewport: &mut Viewport, world: World, player: &Player) {
    let underfoot = world.terrain(player.feet.tile());
    let is_carried = matches!(underfoot, Terrain::BeltLeft | Terrain::BeltRight);
    if player.is_grounded()
        && (is_carried || player.velocity.x != Speed::ZERO)
        && let Some(spray) = viewport.art.find("spray", underfoot.into())
    {
        let heel = player.feet - Point::new(STRIDE * player.facing.sign(), Length::ZERO);
        viewport.sprite(heel, spray.looping(viewport.scale, viewport.idle_time), player.facing);
    }
}

/// A ghost is an outline, so that it is never taken for the player.
pub(super) fn draw_ghost(viewport: &mut Viewport, ghost: &Ghost, motion: Motion) {
    if motion == Motion::Full {
        draw_trail(viewport, &ghost.player, ghost.outfit.trail);
    }
    let (sprite, fur) = (pose(viewport, &ghost.player), ghost.outfit.colour.fur());
    let weight = if viewport.canvas.depth() == Depth::Mono { Weight::Faint } else { Weight::Plain };
    let fade = |pen: &Paint| Paint {
        ink: fur,
        paper: pen.paper.and(Some(fur)),
        cover: GHOST_COVER,
        weight,
    };
    viewport.dyed(ghost.player.feet, sprite, ghost.player.facing, fade);
}

fn pose(viewport: &Viewport, player: &Player) -> Sprite<'static> {
    let name = pose_name(player);
    let picture = viewport.art.picture("hero", name);
    if name == "run" {
        picture
            .at(viewport.scale)
            .frame(player.feet.x.0.div_euclid(STRIDE.0) * player.facing.sign())
    } else {
        picture.looping(viewport.scale, viewport.idle_time)
    }
}

fn pose_name(player: &Player) -> &'static str {
    let falling = player.velocity.y > Speed::ZERO;
    if player.is_dashing() {
        "dash"
    } else if player.is_grounded() {
        match Side::of(player.velocity.x) {
            None => "stand",
            Some(side) if side == player.facing => "run",
            Some(_) => "skid",
        }
    } else if player.is_swimming {
        "swim"
    } else if player.wall.is_some() && falling {
        "wall"
    } else if player.velocity.y.abs() < CUT_JUMP / 2 {
        "float"
    } else if falling {
        "fall"
    } else {
        "rise"
    }
}

fn draw_trail(viewport: &mut Viewport, player: &Player, trail: Trail) {
    if player.is_dashing() || player.is_boosted() {
        draw_puffs(viewport, player, "dash");
    } else if trail != Trail::None && player.velocity.x.abs() >= RUN {
        draw_puffs(viewport, player, trail.into());
    }
}

/// Draws a trail back along the way that the player is going, which needs no memory of ghosts.
/// Each puff keeps its column in the world while it ages.
fn draw_puffs(viewport: &mut Viewport, player: &Player, trail: &str) {
    let Some(side) = Side::of(player.velocity.x) else { return };
    let drawing = viewport.art.picture("trail", trail).at(viewport.scale);
    let nearest = (player.feet.x - PUFF * 2 * side.sign() + PUFF / 2).0.div_euclid(PUFF.0);
    for age in 0..drawing.frames as i32 {
        let x = PUFF * (nearest - age * side.sign());
        let rise = (x - player.feet.x).0 * player.velocity.y.0 / player.velocity.x.0;
        viewport.sprite(Point::new(x, player.feet.y + Length(rise / 2)), drawing.frame(age), side);
    }
}
