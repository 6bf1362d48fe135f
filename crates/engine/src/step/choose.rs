//! Picks an option, whether of a native select, a custom dropdown, a radio group, a pick list or a filter.

use rowcall_browser::Input;
use rowcall_core::{FileSpec, InputClass, Kind, Obstacle, Target, Value};
use rowcall_screen::{Element, LayerKind, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::step::date::range_of;
use crate::step::option::{are_twins, best, offers, options_in};
use crate::target::lookup::Lookup;
use crate::target::reveal::leads_elsewhere;
use crate::target::words::is_listed;

/// Never empty.
fn parts_of(text: &str) -> Vec<&str> {
    text.split([',', '>', '→']).flat_map(|part| part.split(" / ")).map(str::trim).collect()
}

impl Driver<'_, '_> {
    pub async fn choose(&mut self, field: &Target, option: &Value) -> Done {
        if let Some((field, option)) = self.the_other_way_round(field, option) {
            return Box::pin(self.choose(&field, &option)).await;
        }
        let option = &self.spelt_out(field, option);
        let is_any = matches!(option, Value::Generated(InputClass::Any));
        let known = self.text_for(option, Some(field), None).ok().filter(|_| !is_any);
        let by_offer = || known.as_deref().and_then(|text| self.native_select_offering(text));
        let lookup = if field.name.is_none() && field.kind != Some(Kind::Calendar) {
            by_offer().map_or_else(|| self.look_up_field(field), Lookup::Sure)
        } else {
            self.dropdown_called(field).map_or_else(|| self.untie(self.look_up_field(field)), Lookup::Sure)
        };
        // A field that is only partly named is the one if it has the option, though a menu has the whole name.
        let lookup = match lookup {
            Lookup::Loose(spot) if known.as_deref().is_some_and(|text| offers(spot.element(), text)) => {
                Lookup::Sure(spot)
            }
            lookup => lookup,
        };
        let is_a_field = matches!(&lookup, Lookup::Sure(spot) if !spot.element().is_column_header() || spot.element().role().is_field());
        if let Some(text) = known.as_deref().filter(|_| !is_a_field) {
            if let Some(option) = self.option_in_view(field, text) {
                return self.press(&option).await;
            }
            if let Some(funnel) = self.column_filter(&field.label()) {
                return self.filter_column(&funnel, text).await;
            }
            if let Some(select) = self.select_under_caption(field, text) {
                return self.pick(&select, text).await;
            }
        }
        let lookup = match lookup {
            Lookup::Tied(tied) => self.among_namesakes(tied, known.as_deref()),
            Lookup::Missing => self.look_up_field_in_part(field),
            lookup => lookup,
        };
        let as_a_control = || match self.find(field, Want::Control) {
            Lookup::Sure(link) | Lookup::Loose(link) if leads_elsewhere(link.element()) => Lookup::Missing,
            lookup => lookup,
        };
        let lookup = match by_offer().filter(|_| !matches!(lookup, Lookup::Sure(_) | Lookup::Tied(_))) {
            Some(select) if lookup.is_missing() || field.kind == Some(Kind::Select) => Lookup::Loose(select),
            _ => lookup.or(as_a_control),
        };
        let spot = match (lookup, known) {
            (Lookup::Missing, Some(text)) => return self.choose_without_field(field, &text).await,
            (Lookup::Missing, None) => self.locate_field(Some(field)).await?,
            (lookup, _) => lookup.or_stop(field)?,
        };
        // A list of filters offers the field itself, and the next step may be the one that fills it in.
        if self.open_options().contains(&spot.element())
            && !spot.element().role().is_field()
            && !spot.element().is_dropdown()
        {
            self.press(&spot).await?;
            let is_filled_next =
                self.upcoming.first().and_then(|next| next.action.target()).is_some_and(|next| next.name == field.name);
            return if is_filled_next { Ok(()) } else { Box::pin(self.enter(Some(field), option)).await };
        }
        if is_any {
            return self.pick_first(&spot).await;
        }
        let text = self.text_for(option, Some(field), Some(spot.element()))?;
        if self.choose_date(&spot, &text).await? { Ok(()) } else { self.pick(&spot, &text).await }
    }

    /// In a list that is open, or in a filter whose options all show.
    fn option_in_view(&self, field: &Target, text: &str) -> Option<Spot> {
        let in_place = Target { quoted: true, ..Target::named(text) }.inside(field.clone());
        let is_an_option = |option: &Spot| !option.element().is_dropdown();
        self.open_option(text).or_else(|| self.find(&in_place, Want::Control).sure().filter(is_an_option))
    }

    /// Of fields under one caption, the one that has the option, or the first end of a range.
    fn among_namesakes(&self, tied: Vec<Spot>, text: Option<&str>) -> Lookup {
        let mut offering: Vec<Spot> =
            tied.iter().filter(|field| text.is_some_and(|text| offers(field.element(), text))).cloned().collect();
        offering.dedup_by(|a, b| are_twins(a.element(), b.element()));
        let first_end = tied.first().filter(|_| text.and_then(range_of).is_some()).cloned();
        Lookup::among(offering).sure().or(first_end).map_or(Lookup::Tied(tied), Lookup::Sure)
    }

    /// A column's filter takes effect with its OK, which the sheet may leave unsaid.
    async fn filter_column(&mut self, funnel: &Spot, text: &str) -> Done {
        if self.open_option(text).is_none() {
            self.press(funnel).await?;
        }
        self.pick_from_open_list(funnel, text).await?;
        self.confirm_popup().await
    }

    /// "March 2025" is a month in one select and a year in the next.
    async fn spread_over_selects(&mut self, text: &str) -> Done<bool> {
        let selects: Option<Vec<Spot>> = text.split(' ').map(|part| self.native_select_offering(part)).collect();
        let Some(selects) = selects.filter(|selects| selects.len() > 1 && selects[0].element() != selects[1].element())
        else {
            return Ok(false);
        };
        for (select, part) in selects.iter().zip(text.split(' ')) {
            Box::pin(self.pick(select, part)).await?;
        }
        Ok(true)
    }

    async fn choose_without_field(&mut self, field: &Target, text: &str) -> Done {
        if self.spread_over_selects(text).await? {
            return Ok(());
        }
        let option = Target::named(text);
        let is_in_view = |driver: &Self| driver.find(&option, Want::Control).sure().is_some();
        let has_field = |driver: &Self| !driver.look_up_field(field).is_missing();
        if !is_in_view(self)
            && self.unfold_until(field, |driver| has_field(driver) || is_in_view(driver)).await?
            && has_field(self)
        {
            return Box::pin(self.choose(field, &Value::Quoted(text.to_owned()))).await;
        }
        // What was taken for a field may be a place to go to first.
        if self.look_up(&option).is_missing() {
            self.open_scope(&option.clone().inside(field.clone())).await?;
        }
        Box::pin(self.click(&option)).await
    }

    pub async fn pick(&mut self, field: &Spot, text: &str) -> Done {
        let field = &self.select_on_its_line(field, text).unwrap_or_else(|| field.clone()).as_drawn();
        let element = field.element();
        let no_option = |offered| Obstacle::NoOption { option: text.to_owned(), offered };
        if element.tag() == "select" {
            let options = &element.node().options;
            let position = |text: &str| best(text, options.iter().cloned().enumerate());
            let chosen = text.is_empty().then_some(0).or_else(|| position(text)).map(|option| vec![option]);
            let Some(chosen) = chosen.or_else(|| parts_of(text).into_iter().map(position).collect()) else {
                return if self.spread_over_selects(text).await? {
                    Ok(())
                } else {
                    Err(no_option(options.clone()).into())
                };
            };
            for option in chosen {
                self.act_on(field, Some(&options[option]), |select| Input::Select { node: select.id(), option })
                    .await?;
            }
            return Ok(());
        }
        if element.role() == Role::FileInput {
            return self.attach(Some(field), &FileSpec::Named(text.to_owned())).await;
        }
        if element.role() == Role::Slider {
            return self.slide(field, text).await;
        }
        if let Some(option) = self.offers_in_place(field, text).or_else(|| self.nth_star(field, text)) {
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
        if element.takes_text() && !element.is_dropdown() {
            self.type_into(field, text).await?;
            return match self.open_option(text) {
                Some(suggestion) => self.press(&suggestion).await,
                None => Ok(()),
            };
        }
        let is_open = element.is_expanded() == Some(true) && !self.open_options().is_empty()
            || self.open_option(text).is_some() && self.focus.has_touched(element);
        if !is_open {
            self.press(field).await?;
        }
        // Several choices of one list, or a path through lists that open one from the other.
        let parts = parts_of(text);
        let is_in_parts = self.open_option(text).is_none() && self.open_option(parts[0]).is_some();
        for part in if is_in_parts { parts } else { vec![text] } {
            if self.open_options().is_empty() && is_in_parts {
                self.press(field).await?;
            }
            self.pick_from_open_list(field, part).await?;
        }
        Ok(())
    }

    async fn pick_from_open_list(&mut self, field: &Spot, text: &str) -> Done {
        let Some(option) = self.find_option(field, text).await? else {
            let offered = self.open_options().into_iter().map(Element::title).collect();
            return Err(Obstacle::NoOption { option: text.to_owned(), offered }.into());
        };
        self.note(field, Some(&option.element().title()));
        self.press(&option).await
    }

    /// Presses the OK of a filter or a calendar that is still open, unless the next step does something there.
    pub async fn confirm_popup(&mut self) -> Done {
        let popup = self.screen.layers().find(|layer| {
            matches!(layer.kind, LayerKind::Menu | LayerKind::Calendar)
                && layer.element.contains(self.focus.touched(&self.screen).next().unwrap_or(layer.element))
        });
        let next = self
            .upcoming
            .first()
            .and_then(|next| next.action.target())
            .and_then(|next| self.find(next, Want::Control).sure());
        let popup = popup.filter(|popup| next.is_none_or(|next| !popup.element.contains(next.element())));
        let ok = popup.and_then(|popup| {
            popup.buttons().find(|button| button.means("accept") || is_listed("applying", button.text()))
        });
        match ok.map(|ok| self.spot(ok)) {
            Some(ok) => self.press(&ok).await,
            None => Ok(()),
        }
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
