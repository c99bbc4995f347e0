//! How many colours a player's terminal has.

use crate::view::Depth;

/// Terminals that have 256 colours without saying so in their name.
const RICH: [&str; 9] =
    ["256col", "direct", "kitty", "alacritty", "wezterm", "foot", "ghostty", "contour", "rio"];
/// Terminals from before colour.
const POOR: [&str; 6] = ["dumb", "vt52", "vt100", "vt102", "vt220", "vt320"];

/// What a player's environment says of their terminal. Empty means not set.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// `TERM`.
    pub term: String,
    /// `COLORTERM`.
    pub colorterm: String,
    /// `NO_COLOR`.
    pub no_color: String,
}

impl Environment {
    /// The colours to use when nobody has chosen.
    pub fn depth(&self) -> Depth {
        let poor = POOR.contains(&&*self.term)
            || self.term.ends_with("-m")
            || self.term.ends_with("-mono");
        if poor || !self.no_color.is_empty() { Depth::Mono } else { self.depth_in_colour() }
    }

    /// The colours to use when there must be some.
    pub fn depth_in_colour(&self) -> Depth {
        let rich = !self.colorterm.is_empty() || RICH.iter().any(|name| self.term.contains(name));
        match &*self.colorterm {
            "truecolor" | "24bit" => Depth::True,
            _ if rich => Depth::Full,
            _ => Depth::Basic,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check([term, colorterm, no_color]: [&str; 3], depth: Depth) {
        let (term, colorterm, no_color) = (term.into(), colorterm.into(), no_color.into());
        assert_eq!(Environment { term, colorterm, no_color }.depth(), depth);
    }

    #[test]
    fn depth_follows_the_environment() {
        check(["xterm-256color", "", ""], Depth::Full);
        check(["xterm-kitty", "", ""], Depth::Full);
        check(["xterm", "truecolor", ""], Depth::True);
        check(["xterm-256color", "24bit", ""], Depth::True);
        check(["xterm", "rxvt-xpm", ""], Depth::Full);
        check(["xterm", "", ""], Depth::Basic);
        check(["linux", "", ""], Depth::Basic);
        check(["", "", ""], Depth::Basic);
        check(["vt100", "", ""], Depth::Mono);
        check(["xterm-256color", "truecolor", "1"], Depth::Mono);
    }
}
