//! What the player can change, and how it is stored.

use std::collections::BTreeMap;
use std::str::FromStr;

use strum::{Display, EnumIter, EnumString};

use super::controls::{Bindings, Control, MouseUse, Scheme};
use crate::view::{Depth, Motion, Outfit, TileSize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub scheme: Scheme,
    pub mouse: MouseUse,
    /// Whether the player has yet to hear that the mouse can jump.
    pub mouse_tip: Switch,
    pub colour: Colours,
    pub tiles: TileSize,
    pub motion: Switch,
    pub ghost: Switch,
    pub bindings: Bindings,
    pub outfit: Outfit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Colours {
    /// As many as the terminal has.
    #[default]
    Auto,
    #[strum(serialize = "truecolor")]
    True,
    #[strum(serialize = "256")]
    Full,
    #[strum(serialize = "16")]
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Switch {
    #[default]
    On,
    Off,
}

impl Settings {
    /// What is missing, or is a later release's value, takes its default.
    pub fn from_stored(stored: &BTreeMap<String, String>) -> Self {
        fn read<T: FromStr>(stored: &BTreeMap<String, String>, name: &str) -> Option<T> {
            stored.get(name)?.parse().ok()
        }
        let mut bindings = Bindings::default();
        for control in Control::REBINDABLE {
            bindings.choose(control, read(stored, &binding_name(control)));
        }
        Settings {
            scheme: read(stored, "scheme").unwrap_or_default(),
            mouse: read(stored, "mouse").unwrap_or_default(),
            mouse_tip: read(stored, "mouse-tip").unwrap_or_default(),
            colour: read(stored, "colour").unwrap_or_default(),
            tiles: read(stored, "tiles").unwrap_or_default(),
            motion: read(stored, "motion").unwrap_or_default(),
            ghost: read(stored, "ghost").unwrap_or_default(),
            bindings,
            outfit: Outfit {
                colour: read(stored, "hero").unwrap_or_default(),
                trail: read(stored, "trail").unwrap_or_default(),
            },
        }
    }

    pub fn to_stored(&self) -> BTreeMap<String, String> {
        let choices = [
            ("scheme", self.scheme.to_string()),
            ("mouse", self.mouse.to_string()),
            ("mouse-tip", self.mouse_tip.to_string()),
            ("colour", self.colour.to_string()),
            ("tiles", self.tiles.to_string()),
            ("motion", self.motion.to_string()),
            ("ghost", self.ghost.to_string()),
            ("hero", self.outfit.colour.to_string()),
            ("trail", self.outfit.trail.to_string()),
        ];
        let keys = Control::REBINDABLE.map(|control| {
            let key = self.bindings.chosen(control).map(|key| key.to_string());
            (binding_name(control), key.unwrap_or_default())
        });
        choices.map(|(name, value)| (name.to_owned(), value)).into_iter().chain(keys).collect()
    }

    pub fn motion(&self) -> Motion {
        if self.motion == Switch::On { Motion::Full } else { Motion::Reduced }
    }
}

impl Colours {
    pub fn depth(self) -> Option<Depth> {
        match self {
            Colours::Auto => None,
            Colours::True => Some(Depth::True),
            Colours::Full => Some(Depth::Full),
            Colours::Basic => Some(Depth::Basic),
            Colours::None => Some(Depth::Mono),
        }
    }
}

fn binding_name(control: Control) -> String {
    format!("key.{control}")
}
