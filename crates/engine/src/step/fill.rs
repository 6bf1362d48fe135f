//! Steps that put a value into a field.

use rowcall_browser::Input;
use rowcall_core::{Action, Kind, Obstacle, Pick, Target, Value};
use rowcall_screen::words::{is_term, mentions};
use rowcall_screen::{Amount, Date, Element, Fit, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot, Stop};
use crate::step::date::range_of;
use crate::step::option::has_option;
use crate::target::field::is_unnamed;
use crate::target::lookup::{Lookup, cuts, renamed};
use crate::target::words::has_listed;

impl Driver<'_, '_> {
    pub async fn enter(&mut self, field: Option<&Target>, value: &Value) -> Done {
        let is_sure = field.is_some_and(|field| field.name.is_some() && self.look_up_field(field).sure().is_some());
        if *value == Value::Unstated && !is_sure {
            if let Some((field, text)) = field.and_then(|field| self.split_off_value(field)) {
                return Box::pin(self.enter(Some(&field), &Value::Text(text))).await;
            }
            if field.is_none_or(|field| self.datum(field).is_none())
                && (self.only_announces_entries(field) || self.enter_the_data(field).await?)
            {
                return Ok(());
            }
        }
        if let Some((field, value)) = field.and_then(|field| self.the_other_way_round(field, value)) {
            return Box::pin(self.enter(Some(&field), &value)).await;
        }
        if let Some(field) = field.filter(|_| value.literal().is_some_and(|text| range_of(text).is_some()))
            && let Lookup::Tied(ends) = self.look_up_field(field)
        {
            return self.put(&ends[0], value.literal().unwrap_or_default()).await;
        }
        if let Some(field) = field.filter(|field| field.pick == Some(Pick::All)) {
            return self.enter_in_each(field, value).await;
        }
        let spot = match self
            .field_by_its_value(field, value)
            .or_else(|| self.dropdown_for(field?, value.literal()?))
            .or_else(|| self.only_editor(field))
        {
            Some(spot) => spot,
            None => self.locate_field(field).await?,
        };
        let text = self.text_for(value, field, Some(spot.element()))?;
        self.put(&spot, &text).await
    }

    /// "Both password fields" are those of the form that has most of them.
    async fn enter_in_each(&mut self, field: &Target, value: &Value) -> Done {
        let form = |field: Element| field.ancestors().find(|around| around.tag() == "form").map(Element::id);
        let fitting = self.screen.matches(field, Want::Field, &self.focus).into_iter().map(|found| found.element);
        let mut fields: Vec<Element> = fitting
            .filter(|field| field.takes_text() && !field.is_search_box() && !self.is_behind_own_dialog(*field))
            .collect();
        let fullest = fields
            .iter()
            .map(|field| form(*field))
            .max_by_key(|own| fields.iter().filter(|field| form(**field) == *own).count());
        fields.retain(|field| Some(form(*field)) == fullest);
        let fields: Vec<Spot> = fields.into_iter().map(|field| self.spot(field)).collect();
        for spot in &fields {
            let text = self.text_for(value, Some(field), Some(spot.element()))?;
            self.put(spot, &text).await?;
        }
        if fields.is_empty() { Err(Obstacle::Missing { name: field.label() }.into()) } else { Ok(()) }
    }

    /// Only the page can tell that "select Development as Activity" names its field last.
    pub fn the_other_way_round(&self, field: &Target, value: &Value) -> Option<(Target, Value)> {
        let other = renamed(field, value.literal()?);
        let is_a_field = |target: &Target| {
            self.look_up_field(target).sure().is_some_and(|spot| {
                spot.element().role().is_field() && spot.element().fit(&Name::new(&target.label())) >= Some(Fit::Bare)
            })
        };
        let name = field.name.clone().filter(|_| {
            self.look_up_field(field).is_missing()
                && self.look_up_field_in_part(field).is_missing()
                && is_a_field(&other)
        })?;
        Some((other, Value::Text(name)))
    }

    /// The dropdown that has the value, if it shares the field's name or nothing has that name.
    fn dropdown_for(&self, field: &Target, text: &str) -> Option<Spot> {
        let is_unknown = || {
            field.name.is_some()
                && !field.quoted
                && self.look_up_field(field).is_missing()
                && self.look_up_field_in_part(field).is_missing()
        };
        let unlabelled =
            || self.native_select_offering(text).filter(|select| !select.element().is_labelled() && is_unknown());
        self.dropdown_called(field).or_else(unlabelled).filter(|dropdown| has_option(dropdown.element(), text))
    }

    /// With no field named, an e-mail address or a password shows by itself where it goes.
    fn field_by_its_value(&self, field: Option<&Target>, value: &Value) -> Option<Spot> {
        let unnamed = Target::of(Kind::Field);
        let field = Some(field.unwrap_or(&unnamed)).filter(|field| is_unnamed(field))?;
        let Lookup::Tied(mut fields) = self.obvious_field(field) else { return None };
        let meaning = match value {
            Value::Password { .. } => "password",
            Value::User { .. } => "user",
            _ => value.literal().filter(|text| text.contains('@') && text.contains('.')).map(|_| "email")?,
        };
        fields.retain(|spot| spot.element().node().input_type == meaning || mentions(&spot.element().title(), meaning));
        self.untie(Lookup::among(fields)).sure()
    }

    /// A page's one large editor has no label, and testers call it by what goes into it.
    fn only_editor(&self, field: Option<&Target>) -> Option<Spot> {
        let lookup = field.map(|field| self.look_up_field(field).or(|| self.look_up_field_in_part(field)))?;
        let is_taken = match lookup {
            Lookup::Missing => false,
            Lookup::Loose(spot) => !spot.element().role().is_toggle(),
            _ => true,
        };
        let mut editors =
            self.screen.front().fields().filter(|field| !is_taken && field.is_editor() && field.is_editable());
        let only = editors.next().filter(|_| editors.next().is_none());
        only.filter(|editor| !editor.is_labelled() && !self.focus.has_touched(*editor)).map(|editor| self.spot(editor))
    }

    pub async fn append(&mut self, field: Option<&Target>, value: &Value) -> Done {
        let spot = self.locate_field(field).await?;
        let text = self.text_for(value, field, Some(spot.element()))?;
        let (old, has_lines) = (&spot.element().node().value, spot.element().tag() != "input");
        let whole = format!("{old}{}{text}", if has_lines && !old.is_empty() { "\n" } else { "" });
        self.act_on(&spot, Some(&text), |field| Input::Fill { node: field.id(), text: whole.clone() }).await
    }

    /// Gives a field a value, in whatever way the field takes one.
    pub async fn put(&mut self, field: &Spot, text: &str) -> Done {
        let element = field.element();
        if self.put_date(field, text).await? {
            return Ok(());
        }
        // A select may keep an input that no pointer reaches, only to hold its value.
        let is_only_picked = !element.takes_text() || element.role() == Role::Select && !element.is_seen();
        match element.role() {
            Role::Checkbox | Role::Switch if !element.is_dropdown() && element.field_group().fields().count() == 1 => {
                let is_off = is_term("off", &text.to_lowercase());
                self.set_toggle(field, !is_off).await
            }

            _ if is_only_picked || self.offers_in_place(field, text).is_some() => self.pick(field, text).await,
            _ => match self.type_into(field, text).await {
                Err(Stop::Step(Obstacle::Disabled { .. })) if element.is_dropdown() && !element.is_disabled() => {
                    self.pick(field, text).await
                }
                Ok(()) if element.is_dropdown() && !element.is_search_box() => self.take_suggestion(text).await,
                typed => typed,
            },
        }
    }

    /// What is typed into a select only narrows its list, so the option of that name is picked, unless a step will.
    async fn take_suggestion(&mut self, text: &str) -> Done {
        let picks_next = self.upcoming.first().is_some_and(|next| match &next.action {
            Action::Click(option) => self.open_option(&option.label()).is_some() || option.kind == Some(Kind::Option),
            Action::Choose { option, .. } => option.literal().is_none_or(|option| self.open_option(option).is_some()),
            action => matches!(action, Action::Press { .. }),
        });
        let is_the_same = |option: &Spot| {
            let label = option.element().text();
            label.eq_ignore_ascii_case(text)
                || text
                    .parse::<f64>()
                    .is_ok_and(|number| Amount::parse(label).is_some_and(|amount| amount.number == number))
        };
        match self.open_option(text).filter(|option| !picks_next && is_the_same(option)) {
            Some(option) => self.press(&option).await,
            None => Ok(()),
        }
    }

    pub async fn type_into(&mut self, field: &Spot, text: &str) -> Done {
        let typed = match (field.element().node().input_type.as_str(), Date::parse(text)) {
            ("date", Some(date)) => format!("{:04}-{:02}-{:02}", date.year, date.month, date.day),
            ("datetime-local", Some(date)) => format!(
                "{:04}-{:02}-{:02}T{:02}:{:02}",
                date.year,
                date.month,
                date.day,
                date.seconds.unwrap_or(0) / 3600,
                date.seconds.unwrap_or(0) / 60 % 60
            ),
            _ => text.to_owned(),
        };
        let fill = |field: Element| Input::Fill { node: field.id(), text: typed.clone() };
        if let Some(editor) = field.element().editor_box().map(Element::id) {
            self.act_on(field, None, |_| Input::Click { node: editor, button: Default::default(), count: 1 }).await?;
        }
        self.act_on(field, Some(text), fill).await?;
        // A page that finishes loading late may swap the filled form for an empty one.
        match self.again(field).filter(|now| {
            now.element().id() != field.element().id() && now.element().value().is_empty() && !text.is_empty()
        }) {
            Some(fresh) => self.act_on(&fresh, Some(text), fill).await,
            None => Ok(()),
        }
    }

    pub async fn clear(&mut self, target: &Target) -> Done {
        // "Leave the fields empty" asks for nothing while they are.
        let means_all = target.name.as_deref().is_none_or(|name| has_listed("all_data", name))
            && self.look_up_field(target).spot().is_none();
        let typed: Vec<Element> =
            self.screen.front().fields().filter(|field| field.takes_text() && !field.is_dropdown()).collect();
        if means_all && typed.len() > 1 && typed.iter().all(|field| field.value().is_empty()) {
            return Ok(());
        }
        let field = self.locate_field(Some(target)).await?;
        let element = field.element();
        let is_blank = element.value().is_empty()
            || element.node().options.first() == Some(&element.node().value) && element.is_seen();
        match element.role() {
            role if role.is_toggle() => self.set_toggle(&field, false).await,
            _ if is_blank => {
                self.note(&field, None);
                Ok(())
            }
            _ if element.takes_text() && element.is_seen() && !element.node().value.is_empty()
                || element.is_editor() =>
            {
                self.type_into(&field, "").await
            }
            _ => self.clear_choice(&field).await,
        }
    }

    /// A drawn select is emptied by its cross, which may show only under the pointer.
    async fn clear_choice(&mut self, field: &Spot) -> Done {
        let drawn = field.as_drawn();
        let is_its_own = |frame: &Element| {
            frame.rect().height() < 80
                && frame.region().fields().all(|other| other.distance(drawn.element().rect()) == 0)
        };
        let frame = drawn
            .element()
            .lineage()
            .take(7)
            .take_while(|frame| !frame.is_seen() || is_its_own(frame))
            .last()
            .unwrap_or(drawn.element())
            .id();
        self.point_at(frame).await?;
        let is_a_cross = |part: &Element| {
            part.is_seen()
                && part.is_icon()
                && ["close", "reset", "cancel", "delete"].iter().any(|meaning| part.means(meaning))
        };
        match self
            .screen
            .element(frame)
            .and_then(|frame| frame.subtree().rfind(is_a_cross))
            .map(|cross| self.spot(cross))
        {
            Some(cross) => self.press(&cross).await.map(|()| self.note(field, Some(""))),
            None => self.pick(field, "").await,
        }
    }

    /// "이름 소하진" is a field and its value if the page has a field for the first words and none for all of them.
    pub fn split_off_value(&self, words: &Target) -> Option<(Target, String)> {
        let name = words.name.as_deref().filter(|_| !words.quoted)?;
        if matches!(self.look_up_field(words), Lookup::Sure(_)) || self.datum(words).is_some() {
            return None;
        }
        let (field, text) =
            cuts(name).find(|(head, _)| matches!(self.look_up_field(&renamed(words, head)), Lookup::Sure(_)))?;
        Some((renamed(words, field), text.to_owned()))
    }
}
