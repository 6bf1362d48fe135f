//! Picks an option, whether of a native select, a custom dropdown, a radio group, a pick list or a filter.

use rowcall_browser::Input;
use rowcall_core::{InputClass, Kind, Obstacle, Target, Trait, Value};
use rowcall_screen::{Date, Element, Fit, LayerKind, Name, Region, Role, Want, same_value};

use crate::driver::{Done, Driver, Spot};
use crate::locate::Lookup;

/// How many screenfuls of a long dropdown are scrolled through.
const LONGEST_DROPDOWN: usize = 12;

pub fn is_unchosen(select: Element) -> bool {
    select.node().options.first().is_none_or(|first| *first == select.node().value)
}

/// The one best fit among the labels.
fn best<T>(wanted: &str, labelled: impl Iterator<Item = (T, String)>) -> Option<T> {
    let name = Name::new(wanted);
    let fit = |label: &str| if same_value(wanted, label) { Some(Fit::Exact) } else { name.fit(&Name::new(label)) };
    let mut fits: Vec<(Fit, T, String)> =
        labelled.filter_map(|(item, label)| Some((fit(&label)?, item, label))).collect();
    fits.sort_by_key(|(fit, ..)| std::cmp::Reverse(*fit));
    let is_tied =
        fits.get(1).is_some_and(|second| second.0 == fits[0].0 && (second.2 != fits[0].2 || !second.0.is_whole()));
    fits.into_iter().next().filter(|_| !is_tied).map(|(_, item, _)| item)
}

fn options_in(region: Region) -> Vec<Element> {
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

impl Driver<'_, '_> {
    pub async fn choose(&mut self, field: &Target, option: &Value) -> Done {
        let is_any = matches!(option, Value::Generated(InputClass::Any));
        let known = self.text_for(option, Some(field), None).ok().filter(|_| !is_any);
        let by_offer = || known.as_deref().and_then(|text| self.native_select_offering(text));
        let lookup = if field.name.is_none() && field.kind != Some(Kind::Calendar) {
            by_offer().map_or_else(|| self.look_up_field(field), Lookup::Sure)
        } else {
            self.look_up_field(field)
        };
        // An open list, or a filter whose options are all in view.
        if let Some(text) = known.as_deref().filter(|_| !matches!(lookup, Lookup::Sure(_))) {
            let in_place = Target { quoted: true, ..Target::named(text) }.inside(field.clone());
            if let Some(option) = self
                .open_option(text)
                .or_else(|| self.find(&in_place, Want::Control).sure().filter(|option| !option.element().is_dropdown()))
            {
                return self.press(&option).await;
            }
        }
        let spot = match lookup
            .or(|| self.find(field, Want::Control))
            .or(|| by_offer().map_or(Lookup::Missing, Lookup::Loose))
        {
            Lookup::Missing if known.is_some() => {
                return Box::pin(self.click(&Target::named(known.unwrap_or_default()))).await;
            }
            lookup => lookup.or_stop(field)?,
        };
        if is_any {
            return self.pick_first(&spot).await;
        }
        let text = self.text_for(option, Some(field), Some(spot.element()))?;
        self.pick(&spot, &text).await
    }

    /// The one native select that has the option, the one last touched if several do.
    pub fn native_select_offering(&self, text: &str) -> Option<Spot> {
        let offers =
            |select: &Element| best(text, select.node().options.iter().map(|label| ((), label.clone()))).is_some();
        let mut selects = self
            .screen
            .front_dialog()
            .map_or(self.screen.all(), |dialog| dialog.element.region())
            .fields()
            .filter(offers);
        let only = selects.next().filter(|_| selects.next().is_none());
        self.focus.last_field(&self.screen).filter(offers).or(only).map(|select| self.spot(select))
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

    fn open_options(&self) -> Vec<Element<'_>> {
        let in_layer = self
            .screen
            .layers_of(LayerKind::Menu)
            .next_back()
            .map(|menu| options_in(menu.element.region()))
            .filter(|options| !options.is_empty());
        in_layer.unwrap_or_else(|| {
            self.screen.all().elements().filter(|option| option.role() == Role::Option && option.is_seen()).collect()
        })
    }

    pub async fn pick(&mut self, field: &Spot, text: &str) -> Done {
        let element = field.element();
        let no_option = |offered| Obstacle::NoOption { option: text.to_owned(), offered };
        if let Some(drawn) = crate::click::drawn_select(element).map(|drawn| self.spot(drawn)) {
            return Box::pin(self.pick(&drawn, text)).await;
        }
        if element.tag() == "select" {
            let options = &element.node().options;
            let blank = text.is_empty().then_some(0);
            let option = blank
                .or_else(|| best(text, options.iter().cloned().enumerate()))
                .ok_or_else(|| no_option(options.clone()))?;
            return self
                .act_on(field, Some(&options[option]), |select| Input::Select { node: select.id(), option })
                .await;
        }
        if let Some(option) = self.offers_in_place(field, text) {
            self.note(field, Some(text));
            return if option.element().role().is_toggle() {
                self.set_toggle(&option, true).await
            } else {
                self.press(&option).await
            };
        }
        if element.role().is_toggle() {
            return Err(no_option(options_in(element.field_group()).into_iter().map(Element::title).collect()).into());
        }
        if element.takes_text() && !element.is_dropdown() || element.takes_text() && Date::parse(text).is_some() {
            self.type_into(field, text).await?;
            return match self.open_option(text) {
                Some(suggestion) => self.press(&suggestion).await,
                None => Ok(()),
            };
        }
        if element.is_expanded() != Some(true) && (self.open_option(text).is_none() || !self.focus.has_touched(element))
        {
            self.press(field).await?;
        }
        if let Some(date) = Date::parse(text).filter(|_| self.screen.layers_of(LayerKind::Calendar).next().is_some()) {
            self.note(field, Some(text));
            return self.pick_date(date).await;
        }
        let option = self.find_option(field, text).await?;
        let option = option.ok_or_else(|| no_option(self.open_options().into_iter().map(Element::title).collect()))?;
        self.note(field, Some(&option.element().title()));
        self.press(&option).await
    }

    /// An option that the open list has not drawn is brought up by typing its name, or by scrolling.
    async fn find_option(&mut self, field: &Spot, text: &str) -> Done<Option<Spot>> {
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

    async fn pick_first(&mut self, field: &Spot) -> Done {
        let element = field.element();
        let is_real = |label: &&String| label.chars().any(char::is_alphanumeric) && **label != element.node().value;
        if let Some(label) = element.node().options.iter().find(is_real) {
            return self.pick(field, label).await;
        }
        self.press(field).await?;
        let Some(option) = self
            .open_options()
            .into_iter()
            .find(|option| option.is_selected() != Some(true))
            .map(|option| self.spot(option))
        else {
            return if element.role().is_toggle() {
                Ok(())
            } else {
                Err(Obstacle::NoValue { field: element.title() }.into())
            };
        };
        self.note(field, Some(&option.element().title()));
        self.press(&option).await
    }
}
