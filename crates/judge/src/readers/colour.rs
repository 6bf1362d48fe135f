//! Claims that something has a named colour.

use rowcall_core::{Finding, Kind, Target};
use rowcall_screen::{Found, Want};

use crate::moment::Moment;
use crate::readers::message;
use crate::sighting::Sighting;

pub fn look(moment: &Moment, subject: &Target, wanted: &str) -> Sighting {
    let screen = moment.screen;
    let element = match screen.find(subject, Want::Seen, &moment.focus) {
        _ if message::is_message(subject) && subject.name.is_none() => {
            screen.messages().into_iter().map(|message| message.element).find(|message| moment.is_new(*message))
        }
        Found::One(found)
            if found.fit.is_whole()
                && (subject.name.is_some() || subject.kind.is_some_and(|kind| kind != Kind::Page)) =>
        {
            Some(if found.element.role().is_field() { found.element.widget() } else { found.element })
        }
        _ => None,
    };
    let Some(element) = element else { return Sighting::maybe(Finding::NotIdentified(subject.label())) };
    let around = element.ancestors().take(2).filter(|ancestor| ancestor.text() == element.text());
    let colours: Vec<u32> = element
        .subtree()
        .filter(|part| part.is_seen())
        .chain(around)
        .flat_map(|part| [part.node().colour, part.node().fill])
        .flatten()
        .collect();
    let wanted = wanted.replace("gray", "grey");
    let names: Vec<&[&str]> = colours.iter().map(|&colour| names_of(colour)).collect();
    let is_vivid = |names: &&&[&str]| !["white", "black", "grey"].contains(&names[0]);
    let shown = names.iter().find(is_vivid).or(names.first()).map(|names| names[0]);
    let is_neutral = ["white", "black", "grey"].contains(&wanted.as_str());
    match shown {
        Some(shown) if shown == wanted || !is_neutral && names.iter().any(|names| names[0] == wanted) => {
            Sighting::yes(Finding::Colour(wanted))
        }
        Some(shown) if !is_neutral && !names.iter().any(|names| names.contains(&wanted.as_str())) => {
            Sighting::no(Finding::Colour(shown.to_owned()))
        }
        shown => Sighting::maybe(Finding::Resembles(shown.unwrap_or_default().to_owned())),
    }
    .at(element)
}

/// What most people would call the colour, then what some would.
fn names_of(colour: u32) -> &'static [&'static str] {
    let [_, red, green, blue] = colour.to_be_bytes().map(i32::from);
    let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
    let spread = high - low;
    if spread < 28 {
        return match high {
            0..60 => &["black", "grey"],
            60..232 => &["grey"],
            _ => &["white", "grey", "red", "pink", "green", "blue", "yellow"],
        };
    }
    let hue = match high {
        _ if high == red => 60 * (green - blue) / spread,
        _ if high == green => 120 + 60 * (blue - red) / spread,
        _ => 240 + 60 * (red - green) / spread,
    };
    match hue.rem_euclid(360) {
        0..15 | 345.. => &["red", "pink", "orange"],
        15..42 => &["orange", "yellow", "red", "brown"],
        42..70 => &["yellow", "orange"],
        70..170 => &["green"],
        170..255 => &["blue", "green", "purple", "grey"],
        255..300 => &["purple", "blue"],
        _ => &["pink", "purple", "red"],
    }
}
