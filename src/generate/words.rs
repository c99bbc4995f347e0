//! A level's name, its hint and its signs.

use super::dice::Dice;
use super::plan::{Idea, Plan};
use crate::map::Theme;

/// One of the level's ideas, and a place of its theme: "Bouncing Downs".
pub(super) fn name(plan: &Plan, dice: &mut Dice) -> String {
    let idea = dice.pick(&plan.ideas);
    format!("{} {}", dice.pick(&epithets(idea)), dice.pick(&places(plan.theme)))
}

/// What the level is about: "Springs, then walkers, then both at once."
pub(super) fn hint(plan: &Plan) -> String {
    let ideas: Vec<_> = plan.ideas.iter().map(|&idea| noun(idea)).collect();
    let mut hint = match ideas[..] {
        [first, second] => format!("{first}, then {second}, then both at once."),
        _ => format!("{}, and then all at once.", ideas.join(", ")),
    };
    hint[..1].make_ascii_uppercase();
    hint
}

fn noun(idea: Idea) -> &'static str {
    match idea {
        Idea::Leaps => "small landings",
        Idea::Springs => "springs",
        Idea::Lifts => "lifts",
        Idea::Chimneys => "chimneys",
        Idea::Flyers => "flyers",
        Idea::Water => "deep water",
        Idea::Switches => "switches",
        Idea::Dash => "the dash",
        Idea::Walkers => "walkers",
        Idea::Urchins => "urchins",
        Idea::Crushers => "crushers",
        Idea::Turrets => "turrets",
        Idea::Followers => "a chase",
        Idea::Spikes => "spikes",
        Idea::Crumble => "loose ground",
        Idea::Ice => "ice",
        Idea::Belts => "belts",
    }
}

/// What a sign says before `idea` is first met.
pub(super) fn advice(idea: Idea) -> &'static str {
    match idea {
        Idea::Leaps => "In the air, {brake} right over the landing.",
        Idea::Springs => "Run onto a spring and keep going: it throws you far.",
        Idea::Lifts => "Step aboard a lift, or jump to meet it.",
        Idea::Chimneys => "Jump at a wall, then {jump} again off each side.",
        Idea::Flyers => "Land on a flyer to bounce across. It will be back.",
        Idea::Water => "In water, each press of {jump} is a stroke upward.",
        Idea::Switches => "A switch swaps which blocks are solid.",
        Idea::Dash => "Boots! {jump}, then {dash} in the air, to go further.",
        Idea::Walkers => "Land on a walker to squash it.",
        Idea::Urchins => "An urchin cannot be squashed. Jump over it.",
        Idea::Crushers => "Crushers shake before they drop. Keep running.",
        Idea::Turrets => "A turret warns before it fires. Jump over the shot, or on it.",
        Idea::Followers => "What wakes up is slower than you are, as long as you run.",
        Idea::Spikes => "Spikes fill only half of their tile, but that is enough.",
        Idea::Crumble => "Some ground does not wait for you.",
        Idea::Ice => "On ice, jump on rather than try to stop.",
        Idea::Belts => "A belt carries you, for better or worse.",
    }
}

fn epithets(idea: Idea) -> [&'static str; 4] {
    match idea {
        Idea::Leaps => ["Broken", "Scattered", "Tiptoe", "Gaping"],
        Idea::Springs => ["Bouncing", "Coiled", "Lofty", "Skylark"],
        Idea::Lifts => ["Drifting", "Ferryman's", "Wandering", "Patient"],
        Idea::Chimneys => ["Towering", "Steep", "Sweep's", "Narrow"],
        Idea::Flyers => ["Fluttering", "Buzzing", "Feathered", "Airy"],
        Idea::Water => ["Sunken", "Flooded", "Dripping", "Diver's"],
        Idea::Switches => ["Fickle", "Shifting", "Contrary", "Flip-Flop"],
        Idea::Dash => ["Headlong", "Whistling", "Hasty", "Courier's"],
        Idea::Walkers => ["Crowded", "Busy", "Trodden", "Marching"],
        Idea::Urchins => ["Bristling", "Touchy", "Spiny", "Grumpy"],
        Idea::Crushers => ["Thundering", "Hammer", "Trembling", "Heavy"],
        Idea::Turrets => ["Guarded", "Gunner's", "Crackling", "Watchful"],
        Idea::Followers => ["Haunted", "Restless", "Whispering", "Hunted"],
        Idea::Spikes => ["Thorny", "Jagged", "Needle", "Toothy"],
        Idea::Crumble => ["Crumbling", "Rickety", "Brittle", "Fleeting"],
        Idea::Ice => ["Frozen", "Glassy", "Slippery", "Skater's"],
        Idea::Belts => ["Rolling", "Humming", "Tireless", "Clattering"],
    }
}

fn places(theme: Theme) -> [&'static str; 8] {
    match theme {
        Theme::Meadow => {
            ["Downs", "Orchard", "Pasture", "Dell", "Common", "Heath", "Lane", "Glade"]
        }
        Theme::Dunes => ["Sands", "Mesa", "Wadi", "Ruins", "Gulch", "Flats", "Canyon", "Trail"],
        Theme::Cavern => ["Grotto", "Mine", "Deeps", "Vault", "Hollow", "Burrow", "Seam", "Halls"],
        Theme::Summit => ["Ridge", "Pass", "Crags", "Heights", "Spur", "Saddle", "Peaks", "Tor"],
        Theme::Reef => ["Lagoon", "Shoals", "Cove", "Atoll", "Strand", "Sound", "Bay", "Shallows"],
        Theme::Works => ["Mill", "Foundry", "Yard", "Depot", "Gantry", "Forge", "Sidings", "Plant"],
    }
}
