//! What coins buy: the hero's colours and trails.
//!
//! A player's coins are those in their records of the campaign, less the price of what they own.

use strum::IntoEnumIterator;

use super::context::Context;
use crate::store::Feat;
use crate::view::{HeroColour, Outfit, Trail};

/// Each colour after the first costs this much more than the one before it, and each trail this.
const COLOUR_STEP: u32 = 25;
const TRAIL_STEP: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Garment {
    Colour(HeroColour),
    Trail(Trail),
}

impl Garment {
    pub fn all() -> impl Iterator<Item = Garment> {
        HeroColour::iter().map(Garment::Colour).chain(Trail::iter().map(Garment::Trail))
    }

    pub fn name(self) -> &'static str {
        match self {
            Garment::Colour(colour) => colour.into(),
            Garment::Trail(trail) => trail.into(),
        }
    }

    pub fn price(self) -> u32 {
        match self {
            Garment::Colour(colour) => COLOUR_STEP * colour as u32,
            Garment::Trail(trail) => TRAIL_STEP * trail as u32,
        }
    }

    /// `outfit` with this in it.
    pub fn worn_with(self, outfit: Outfit) -> Outfit {
        match self {
            Garment::Colour(colour) => Outfit { colour, ..outfit },
            Garment::Trail(trail) => Outfit { trail, ..outfit },
        }
    }

    pub fn is_owned(self, context: &Context) -> bool {
        self.price() == 0 || context.progress.feat(&self.feat_name()).is_some()
    }

    /// Puts it on, after buying it if need be. Fails with how many more coins it takes.
    pub fn wear(self, context: &mut Context) -> Result<(), u32> {
        if !self.is_owned(context) {
            let purse = purse(context);
            if purse < self.price() {
                return Err(self.price() - purse);
            }
            let paid = Feat { score: self.price().into(), ..Feat::default() };
            context.progress.achieve(self.feat_name(), paid);
        }
        context.change_settings(|settings| settings.outfit = self.worn_with(settings.outfit));
        Ok(())
    }

    fn feat_name(self) -> String {
        match self {
            Garment::Colour(colour) => format!("bought.colour.{colour}"),
            Garment::Trail(trail) => format!("bought.trail.{trail}"),
        }
    }
}

/// The coins that the player has yet to spend.
pub fn purse(context: &Context) -> u32 {
    let paid = Garment::all().filter_map(|garment| context.progress.feat(&garment.feat_name()));
    let spent = paid.map(|feat| feat.score).sum::<i64>().try_into().unwrap_or(0);
    context.campaign().totals().coins.got.saturating_sub(spent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::numbered_campaign;

    #[test]
    fn the_shop_takes_most_of_the_coins_and_none_from_a_bonus_level() {
        let prices: u32 = Garment::all().map(Garment::price).sum();
        let ordinary = numbered_campaign().filter(|(number, _)| number.level < 7);
        let coins: u32 = ordinary.map(|(_, map)| map.coins()).sum();
        assert!((coins / 2..coins * 4 / 5).contains(&prices), "{prices} of {coins}");
    }
}
