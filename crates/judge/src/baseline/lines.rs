//! A screen as a list of lines that can be compared: its text, what its controls hold, and what passed over it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rowcall_core::text::tidy;
use rowcall_core::{Activity, Observation, Rect, Trait};
use rowcall_screen::{Element, LayerKind, Role, Screen};

use super::volatile::Volatile;

pub struct Line {
    pub text: String,
    /// What must stay the same of it.
    pub shape: String,
    pub rect: Option<Rect>,
}

/// Every rectangle is from the viewport's corner.
#[derive(Default)]
pub struct View {
    pub lines: Vec<Line>,
    /// The texts that may change, and where they are.
    volatile: Vec<(String, Rect)>,
    pub viewport: Rect,
}

impl View {
    pub fn of<'a>(
        observation: &Arc<Observation>,
        activities: impl Iterator<Item = &'a Activity>,
        volatile: Volatile,
        masks: &[Rect],
    ) -> Self {
        let (screen, viewport) = (Screen::new(observation.clone()), observation.viewport);
        let address = format!("{} {}", screen.path(), observation.status.unwrap_or(200));
        let mut shape = volatile.shape_of_path(&screen.path());
        match observation.status.filter(|status| *status >= 400) {
            Some(status) => shape += &format!(" (error {status})"),
            None => shape += " (no error)",
        }
        let mut view = Self { lines: vec![Line { text: address, shape, rect: None }], volatile: Vec::new(), viewport };
        let on_screen =
            |Rect(left, top, width, height)| Rect(left - viewport.left(), top - viewport.top(), width, height);
        // A toast is still up in one run and already gone in the next.
        let mut passing: BTreeSet<String> = activities.flat_map(events).collect();
        for toast in screen.layers_of(LayerKind::Toast) {
            passing.extend(toast.element.text().lines().map(tidy));
            let text = toast.element.text();
            view.volatile
                .extend((volatile.shape(text) != text).then(|| (text.into(), on_screen(toast.element.rect()))));
        }
        for element in
            screen.all().elements().filter(|element| element.layer().is_none_or(|layer| layer.kind != LayerKind::Toast))
        {
            let rect = on_screen(element.rect());
            let Some(text) = describe(element).filter(|_| !masks.iter().any(|mask| is_within(rect, *mask))) else {
                continue;
            };
            let mut shape = volatile.shape(&text);
            if shape != text {
                // Its pixels may go uncompared, so its colours are compared here.
                shape += &colours(element);
                view.volatile.push((text.clone(), rect));
            }
            view.lines.push(Line { text, shape, rect: Some(rect) });
        }
        let passing = passing.into_iter().filter(|text| text.contains(char::is_alphanumeric));
        view.lines.extend(passing.map(|text| Line { shape: volatile.shape(&text), text, rect: None }));
        view
    }

    /// Where a date or an id has changed, and with it the pixels.
    pub fn changed_since(&self, other: &Self) -> Vec<Rect> {
        self.volatile.iter().filter(|own| !other.volatile.contains(own)).map(|(_, rect)| *rect).collect()
    }
}

fn is_within(rect: Rect, mask: Rect) -> bool {
    (mask.left()..mask.right()).contains(&(rect.left() + rect.width() / 2))
        && (mask.top()..mask.bottom()).contains(&(rect.top() + rect.height() / 2))
}

/// The colour of the text, and of the nearest fill behind it.
fn colours(element: Element) -> String {
    let spell = |colour: Option<u32>| colour.map_or("none".to_owned(), |colour| format!("#{colour:06x}"));
    let fill = element.lineage().find_map(|around| around.node().fill);
    format!(" ({} on {})", spell(element.node().colour), spell(fill))
}

/// States are signs, so that a line reads the same in either language.
fn describe(element: Element) -> Option<String> {
    let role = element.role();
    let sign = |is_so: bool, sign| if is_so { sign } else { "" };
    let words = match role {
        _ if !element.is_usable() => return None,
        Role::Text => format!("{}{}", element.text(), sign(element.is(Trait::Struck), " ✂")),
        _ if role.is_toggle() => {
            format!("{} {}", if element.is_selected() == Some(true) { "☑" } else { "☐" }, element.title())
        }
        _ if role.is_field() => {
            format!("{}: {}{}", element.title(), element.value(), sign(element.is(Trait::Invalid), " ⚠"))
        }
        Role::Image if element.tag() == "img" => format!("▣ {}", element.node().label),
        _ if role.is_pressable() && (element.is_disabled() || element.is_icon() || element.tag() == "input") => {
            element.title()
        }
        _ if role.is_pressable() && element.is_selected() == Some(true) => format!("▸ {}", element.title()),
        _ => return None,
    };
    let disabled = sign(role.is_control() && element.is_disabled(), " ⊘");
    Some(format!("{words}{disabled}")).filter(|text| !text.is_empty())
}

fn events(activity: &Activity) -> Vec<String> {
    let flashes =
        activity.flashes.iter().filter(|flash| flash.floating || rowcall_screen::Tone::of_flash(flash).is_some());
    let told = flashes.flat_map(|flash| flash.text.lines()).map(tidy);
    let dialogs = activity.dialogs.iter().map(|dialog| tidy(&dialog.message));
    let bubbles = activity.bubbles.iter().map(|bubble| tidy(&bubble.message));
    let downloads = activity.downloads.iter().flat_map(|file| {
        let content =
            file.text.iter().flat_map(|text| text.lines()).enumerate().map(|(at, line)| format!("⤓ {at:06} {line}"));
        [format!("⤓ {}{}", file.name, if file.complete && file.bytes > 0 { "" } else { " ⚠" })]
            .into_iter()
            .chain(content)
    });
    // The origin is left out, since an app may be served at another port each time.
    let broken =
        activity.requests.iter().filter(|request| !request.background && request.status >= Some(400)).map(|request| {
            let path = request.url.splitn(4, '/').nth(3).unwrap_or_default().split('?').next().unwrap_or_default();
            format!("⚠ {} /{path} {}", request.method, request.status.unwrap_or_default())
        });
    told.chain(dialogs).chain(bubbles).chain(downloads).chain(broken).collect()
}
