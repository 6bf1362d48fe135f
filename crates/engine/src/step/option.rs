//! Finds an option: in a native select, in a list that is open, or in view beside its caption.

use rowcall_browser::Input;
use rowcall_core::{Target, Trait};
use rowcall_screen::words::key;
use rowcall_screen::{Element, Fit, LayerKind, List, Name, Region, Role, Want, same_value};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::Lookup;

/// How many screenfuls of a long dropdown are scrolled through.
const LONGEST_DROPDOWN: usize = 12;

/// The one best fit among the labels.
pub fn best<T>(wanted: &str, labelled: impl Iterator<Item = (T, String)>) -> Option<T> {
    let name = Name::new(wanted);
    let fit = |label: &str| if same_value(wanted, label) { Some(Fit::Exact) } else { name.fit(&Name::new(label)) };
    let mut fits: Vec<(Fit, T, String)> =
        labelled.filter_map(|(item, label)| Some((fit(&label)?, item, label))).collect();
    fits.sort_by_key(|(fit, ..)| std::cmp::Reverse(*fit));
    let is_tied =
        fits.get(1).is_some_and(|second| second.0 == fits[0].0 && (second.2 != fits[0].2 || !second.0.is_whole()));
    fits.into_iter().next().filter(|_| !is_tied).map(|(_, item, _)| item)
}

pub fn options_in(region: Region) -> Vec<Element> {
    let is_option = |element: &Element| {
        element.is_usable()
            && (element.role().is_toggle() || element.role().is_pressable() && !element.text().is_empty())
    };
    let mut options: Vec<Element> = region.elements().filter(is_option).collect();
    let all = options.clone();
    // An option may draw a checkbox, but it is the option that takes the click.
    let is_part_of_an_option = |inner: &Element| {
        all.iter().any(|outer| outer != inner && outer.role() == Role::Option && outer.contains(*inner))
    };
    let wraps_another = |outer: &Element| {
        outer.role() != Role::Option
            && all.iter().any(|inner| inner != outer && outer.contains(*inner) && !inner.title().is_empty())
    };
    options.retain(|option| !is_part_of_an_option(option) && !wraps_another(option));
    options
}

pub fn offers(select: Element, text: &str) -> bool {
    best(text, select.node().options.iter().map(|label| ((), label.clone()))).is_some()
}

/// It has an option of just that name, in itself or in the list that it keeps hidden.
pub fn has_option(dropdown: Element, text: &str) -> bool {
    let lists = dropdown.node().controls.iter().filter_map(|&list| dropdown.screen().element(list));
    let drawn = lists.flat_map(Element::subtree).filter(|option| option.role() == Role::Option).map(Element::title);
    dropdown.node().options.iter().cloned().chain(drawn).any(|label| key(&label) == key(text))
}

/// A list's bulk actions stand above it and again below it.
pub fn are_twins(a: Element, b: Element) -> bool {
    let is_over_a_list = |list: List| {
        [a, b].iter().any(|select| select.precedes(list.element()))
            && [a, b].iter().any(|select| list.element().precedes(*select))
    };
    a.title() == b.title()
        && a.node().options == b.node().options
        && [a, b].iter().all(|select| select.screen().record_of(*select).is_none())
        && a.screen().main_list().is_some_and(is_over_a_list)
}

impl Driver<'_, '_> {
    /// The one native select that has the option: the one last touched, the one that the sentence names, or the one
    /// beside the button that is pressed next.
    pub fn native_select_offering(&self, text: &str) -> Option<Spot> {
        let mut selects: Vec<Element> = self.screen.front().fields().filter(|select| offers(*select, text)).collect();
        selects.dedup_by(|a, b| are_twins(*a, *b));
        let only = |test: &dyn Fn(Element) -> bool| {
            Lookup::among(selects.iter().filter(|select| test(**select)).map(|&select| self.spot(select)).collect())
                .sure()
        };
        let is_named = |select: Element| {
            Some(key(&select.title()))
                .is_some_and(|label| !label.is_empty() && key(&self.source.text).contains(&label) && label != key(text))
        };
        let is_beside_next = |select: Element| {
            let next = self.next_target().and_then(|next| self.find(next, Want::Control).sure());
            next.is_some_and(|next| next.element().distance(select.drawn_select().unwrap_or(select).rect()) < 60)
        };
        let last = self.focus.last_field(&self.screen);
        only(&is_named)
            .or_else(|| only(&|select| Some(select) == last))
            .or_else(|| only(&|_| true))
            .or_else(|| only(&is_beside_next))
    }

    /// A radio, a checkbox or an entry of a pick list, in view within the field's own part of the form.
    pub fn offers_in_place(&self, field: &Spot, text: &str) -> Option<Spot> {
        let field = self.screen.element(field.element().id())?;
        let widget = field.widget();
        let options = options_in(field.field_group()).into_iter().filter(|option| {
            option.role() != Role::Button
                && (option.role().is_toggle() || !widget.contains(*option))
                && !option.is_dropdown()
        });
        let is_whole = |option: &Element| {
            Name::new(text).fit(&Name::new(&option.title()))
                >= Some(if field.role().is_toggle() { Fit::Part } else { Fit::Bare })
        };
        best(text, options.filter(is_whole).map(|option| (option, option.title())))
            .filter(|_| field.role().is_field() && field.tag() != "select")
            .map(|option| self.spot(option))
    }

    /// An option in a list that is open.
    pub fn open_option(&self, text: &str) -> Option<Spot> {
        let options = self.open_options();
        best(text, options.iter().map(|&option| (option, option.title())))
            .or_else(|| {
                best(
                    text,
                    options
                        .iter()
                        .flat_map(|&option| option.region().runs().map(move |run| (option, run.text().to_owned()))),
                )
            })
            .map(|option| self.spot(option))
    }

    pub fn open_options<'s>(&'s self) -> Vec<Element<'s>> {
        // A list may listen for all of its entries, which are then plain lines of text.
        let entries = |menu: Element<'s>| {
            let options = options_in(menu.region());
            let lines: Vec<Element> =
                menu.subtree().filter(|line| line.tag() == "li" && line.is_seen() && !line.text().is_empty()).collect();
            if options.len() <= 1 && lines.len() > options.len() { lines } else { options }
        };
        let in_layer = self
            .screen
            .layers_of(LayerKind::Menu)
            .next_back()
            .map(|menu| entries(menu.element))
            .filter(|options| !options.is_empty());
        in_layer.unwrap_or_else(|| {
            self.screen.all().elements().filter(|option| option.role() == Role::Option && option.is_seen()).collect()
        })
    }

    /// An option that the open list has not drawn is brought up by typing its name, or by scrolling.
    pub async fn find_option(&mut self, field: &Spot, text: &str) -> Done<Option<Spot>> {
        let is_whole =
            |option: &Spot| Name::new(text).fit(&Name::new(&option.element().title())).is_some_and(Fit::is_whole);
        if let Some(option) = self.open_option(text).filter(is_whole) {
            return Ok(Some(option));
        }
        let focused = self
            .screen
            .all()
            .fields()
            .find(|typed| typed.is(Trait::Focused) && typed.takes_text())
            .map(|typed| self.spot(typed));
        if let Some(filter) = focused
            .or_else(|| self.again(field).filter(|field| field.element().takes_text()))
            .filter(|_| self.open_option(text).is_none())
        {
            self.act_on(&filter, None, |filter| Input::Fill { node: filter.id(), text: text.to_owned() }).await?;
        }
        for _ in 0..LONGEST_DROPDOWN {
            let scroller = self
                .open_options()
                .first()
                .and_then(|option| option.ancestors().take(5).find(|around| around.is(Trait::Scrolls)))
                .map(Element::id);
            let (None, Some(within)) = (self.open_option(text), scroller) else { break };
            let before = self.screen_index();
            self.send(Input::ScrollPage { within }).await?;
            if self.screen_index() == before {
                break;
            }
        }
        let just_shown = || {
            self.find(&Target::named(text), Want::Control).sure().filter(|option| {
                !option.element().is_dropdown()
                    && field.element().screen().element(option.element().id()).is_none_or(|was| !was.is_seen())
            })
        };
        Ok(self.open_option(text).or_else(just_shown))
    }

    /// The dropdown among the fields of one name, as in "Search by: [Name] [keyword]".
    pub fn dropdown_called(&self, field: &Target) -> Option<Spot> {
        let namesakes = self.screen.best_matches(field, Want::Field, &self.focus);
        let dropdowns = namesakes.iter().filter(|found| {
            field.name.is_some() && namesakes.len() > 1 && found.fit.is_whole() && found.element.is_dropdown()
        });
        Lookup::among(dropdowns.map(|found| self.spot(found.element)).collect()).sure()
    }

    /// The one select that has the option, in the section that the target names.
    pub fn select_under_caption(&self, section: &Target, text: &str) -> Option<Spot> {
        let sections = self.screen.sections(&Name::new(section.name.as_deref()?));
        sections.iter().filter(|section| section.fit.is_whole()).find_map(|section| {
            let mut selects = section.content.fields().filter(|select| offers(*select, text));
            selects.next().filter(|_| selects.next().is_none()).map(|select| self.spot(select))
        })
    }

    /// A caption may head a line of fields, as in a filter's "Status: is, open". The option tells which is meant.
    pub fn select_on_its_line(&self, field: &Spot, text: &str) -> Option<Spot> {
        let field = self.screen.element(field.element().id()).filter(|field| !offers(*field, text))?;
        let has_it = |select: &Element| {
            field.precedes(*select)
                && (field.role().is_toggle() || !select.is_labelled() || select.title() == field.title())
                && offers(*select, text)
        };
        let mut lines = field.ancestors().take(5).take_while(|around| around.rect().height() <= 64);
        let selects = lines.find_map(|line| {
            Some(line.region().fields().filter(has_it).collect::<Vec<_>>()).filter(|selects| !selects.is_empty())
        })?;
        Lookup::among(selects.into_iter().map(|select| self.spot(select)).collect()).sure()
    }
}
