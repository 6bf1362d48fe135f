//! How well one element answers to a tester's name and kind.

use crate::Want;
use crate::names::Origin;
use crate::words::{meanings, means, mentions};
use crate::{Amount, Element, Fit, Hint, LayerKind, Name, Role};
use rowcall_core::{Kind, Target, Trait};

pub(crate) fn name_score(
    name: &Name,
    label: &Name,
    origin: Origin,
    element: Element,
    target: &Target,
) -> Option<(Fit, i32)> {
    let is_by_its_look = target.kind == Some(Kind::Icon) || name.words.is_empty();
    // An icon that says "Add child page" is the + icon.
    let is_drawn_so = || {
        origin != Origin::Markup
            && element.is_icon()
            && meanings(&name.key).iter().any(|meaning| {
                mentions(
                    if is_by_its_look { &label.text } else { label.words.first().map_or("", String::as_str) },
                    meaning,
                )
            })
    };
    let Some(mut fit) = name.fit(label).filter(|fit| fit.is_whole() || !is_drawn_so()) else {
        return is_drawn_so().then_some((Fit::Synonym, 62));
    };
    if origin == Origin::Markup {
        // A class names the picture on a control. It is the control's name only when no words are.
        // The picture on a worded control does not name it, but can be pointed at by its glyph.
        let stands_alone = element.is_icon()
            && (is_by_its_look || name.key.len() == 1 || element.control().is_none_or(Element::is_icon));
        let is_asked_by_look =
            stands_alone || target.kind == Some(Kind::Icon) || meanings(&name.key).contains(&"avatar");
        if !(element.role().is_field() && fit >= Fit::Part || is_asked_by_look && fit.is_whole()) {
            return None;
        }
        fit = fit.min(if stands_alone { Fit::Synonym } else { Fit::Part });
    }
    let for_fit = match fit {
        Fit::Exact => 100,
        Fit::Loose => 96,
        Fit::Bare => 88,
        Fit::Synonym => 72,
        Fit::Start => 58,
        Fit::Part => 52,
        Fit::Scattered => 44,
    };
    let for_origin = match origin {
        Origin::Own => 0,
        Origin::Beside => 3,
        Origin::Borrowed => 9,
        Origin::Markup => 6,
    };
    // Of two longer labels, the one that adds less is the likelier.
    let surplus =
        if fit.is_whole() { 0 } else { (label.words.len().saturating_sub(name.words.len()) / 3).min(6) as i32 };
    Some((fit, for_fit - for_origin - surplus))
}

/// Testers name some fields by what they are for, whatever their label.
pub(crate) fn by_purpose(names: &[Name], element: Element, want: Want) -> Option<(Fit, i32)> {
    let is_called = |meaning| names.iter().any(|name| means(&name.text, meaning));
    if !element.role().is_field() {
        let is_for_the_account = || {
            let is_about_it = |text: &String| means(text, "avatar") || means(text, "user");
            names
                .iter()
                .any(|name| is_about_it(&name.text) || !name.words.is_empty() && name.words.iter().all(is_about_it))
        };
        let is_it = want != Want::Field
            && element.role().is_pressable()
            && is_for_the_account()
            && element.screen.account_menu() == Some(element);
        return is_it.then_some((Fit::Synonym, 80));
    }
    let fits = match () {
        () if is_called("keyword") || (is_called("search") && want == Want::Field) => element.is_search_box(),
        () if is_called("password") => element.is(Trait::Masked),
        () if is_called("user") => {
            element.takes_text() && element.screen.sign_in_form().is_some_and(|form| form.user == Some(element))
        }
        () if is_called("editor") => element.is_editor(),
        () if is_called("body") => element.tag() == "textarea" || element.is(Trait::Editable),
        () if is_called("page_size") => element.is_dropdown() && offers_page_sizes(element),
        () if is_called("select_all") => element.role() == Role::Checkbox && element.is_column_header(),
        () => false,
    };
    // Of several search boxes, the one whose label has the very word.
    let has_the_word = fits && names.iter().any(|name| element.fit(name).is_some());
    fits.then_some((Fit::Synonym, 62 + i32::from(has_the_word)))
}

/// A dropdown outside the rows that holds a round number, as in "10" or "20 / page".
fn offers_page_sizes(dropdown: Element) -> bool {
    let size = Amount::parse(&dropdown.value()).map(|amount| amount.number);
    size.is_some_and(|size| (5.0..=500.0).contains(&size) && size % 5.0 == 0.0)
        && dropdown.screen.record_of(dropdown).is_none_or(|row| !row.list.has_headers())
}

pub(crate) fn is_of_kind(element: Element, kind: Kind) -> bool {
    let role = element.role();
    let around = |hint| element.lineage().take(4).any(|element| element.hints(hint));
    match kind {
        Kind::Button => {
            role == Role::Button
                || (role.is_pressable()
                    && (element.hints(Hint::Button) || !element.is_navigation() || element.is_icon()))
        }
        Kind::Link => matches!(role, Role::Link | Role::Clickable | Role::MenuItem),
        Kind::Tab => {
            role == Role::Tab || (role.is_pressable() && (around(Hint::Tab) || element.is_selected().is_some()))
        }
        Kind::Menu | Kind::Page => {
            role.is_pressable()
                && (role != Role::Button
                    || element.is_navigation()
                    || element.is_dropdown()
                    || element.layer().is_some())
        }
        Kind::Icon => element.is_icon(),
        Kind::Image => role == Role::Image || element.is(Trait::Pictured) || element.tag() == "img",
        Kind::Field => role.is_field() || element.is_dropdown(),
        Kind::SearchBox => element.is_search_box(),
        Kind::Select => element.is_dropdown(),
        Kind::Option => {
            matches!(role, Role::Option | Role::Radio | Role::MenuItem)
                || element.layer().is_some_and(|layer| layer.kind == LayerKind::Menu)
        }
        Kind::Checkbox | Kind::Switch => matches!(role, Role::Checkbox | Role::Switch),
        Kind::Radio => role == Role::Radio,
        Kind::Heading => {
            element.lineage().take(3).any(|element| element.role() == Role::Heading)
                || element
                    .screen
                    .headings()
                    .iter()
                    .any(|heading| heading.contains(element) || element.contains(*heading))
        }
        Kind::Column => element.is_column_header(),
        Kind::Badge => around(Hint::Badge),
        Kind::Row | Kind::Card => {
            element.screen.row_of(element).is_some() && !element.is_navigation()
                || kind == Kind::Card && around(Hint::Card)
        }
        Kind::Pager => around(Hint::Pager),
        _ => true,
    }
}
