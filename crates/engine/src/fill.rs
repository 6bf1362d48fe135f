//! Steps that put a value into a field.

use rowcall_browser::Input;
use rowcall_core::{Action, FileSpec, Kind, Obstacle, Target, Trait, Value};
use rowcall_screen::words::is_term;
use rowcall_screen::{Date, Element, Role};

use crate::driver::Stop;
use crate::driver::{Done, Driver, Spot};
use crate::locate::{Lookup, cuts, renamed};

impl Driver<'_, '_> {
    pub async fn enter(&mut self, field: Option<&Target>, value: &Value) -> Done {
        if let Some((field, text)) =
            field.filter(|_| *value == Value::Unstated).and_then(|field| self.split_off_value(field))
        {
            return Box::pin(self.enter(Some(&field), &Value::Text(text))).await;
        }
        let spot = match self.locate_field(field).await {
            Ok(spot)
                if !spot.element().role().is_toggle()
                    || field.is_none_or(|field| self.look_up_field(field).sure().is_some()) =>
            {
                spot
            }
            found => self.only_editor().map_or(found, Ok)?,
        };
        let text = self.text_for(value, field, Some(spot.element()))?;
        self.put(&spot, &text).await
    }

    /// A page's one large editor has no label, and testers call it by what goes into it.
    fn only_editor(&self) -> Option<Spot> {
        let around = self.screen.front_dialog().map_or(self.screen.all(), |dialog| dialog.element.region());
        let mut editors = around.fields().filter(|field| {
            (field.tag() == "textarea" || field.is(Trait::Editable))
                && field.is_editable()
                && field.editor_box().unwrap_or(*field).rect().height() > 100
        });
        editors
            .next()
            .filter(|editor| {
                editors.next().is_none() && editor.node().label.is_empty() && !self.focus.has_touched(*editor)
            })
            .map(|editor| self.spot(editor))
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
        match element.role() {
            Role::Checkbox | Role::Switch if !element.is_dropdown() && element.field_group().fields().count() == 1 => {
                let is_off = is_term("off", &text.to_lowercase());
                self.set_toggle(field, !is_off).await
            }
            Role::FileInput => self.attach(Some(field), &FileSpec::Named(text.to_owned())).await,
            _ if !element.takes_text() || self.offers_in_place(field, text).is_some() => self.pick(field, text).await,
            _ => {
                match self.type_into(field, text).await {
                    // A select may keep an input that no pointer reaches, only to hold its value.
                    Err(Stop::Step(Obstacle::Disabled { .. })) if element.is_dropdown() && !element.is_disabled() => {
                        return self.pick(field, text).await;
                    }
                    typed => typed?,
                }
                let picks_next = self.upcoming.first().is_some_and(|next| {
                    matches!(next.action, Action::Click(_) | Action::Choose { .. } | Action::Press { .. })
                }) && self.next_target().is_none_or(|next| self.open_option(&next.label()).is_some());
                match self.open_option(text).filter(|option| {
                    element.is_dropdown()
                        && !element.is_search_box()
                        && !picks_next
                        && option.element().text().eq_ignore_ascii_case(text)
                }) {
                    Some(option) => self.press(&option).await,
                    None => Ok(()),
                }
            }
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
        let field = self.locate_field(Some(target)).await?;
        match field.element() {
            element
                if element.value().is_empty()
                    || !element.takes_text()
                        && element.is_selected() != Some(true)
                        && crate::choose::is_unchosen(element) =>
            {
                self.note(&field, None);
                Ok(())
            }
            element if element.role().is_toggle() => self.set_toggle(&field, false).await,
            element if element.takes_text() => self.type_into(&field, "").await,
            _ => self.pick(&field, "").await,
        }
    }

    pub async fn search(&mut self, field: Option<&Target>, value: &Value) -> Done {
        let unmarked = value
            .literal()
            .filter(|_| field.is_none_or(|field| field.name.is_none()) && matches!(value, Value::Text(_)));
        let split = unmarked.and_then(|words| self.split_off_value(&Target::named(words)));
        let (field, value) =
            split.map_or((field.cloned(), value.clone()), |(field, text)| (Some(field), Value::Text(text)));
        let named =
            field.as_ref().filter(|field| field.name.is_some()).and_then(|field| self.look_up_field(field).spot());
        let spot = match named {
            Some(spot) => spot,
            None => {
                self.locate_field(Some(&Target {
                    within: field.as_ref().and_then(|field| field.within.clone()),
                    ..Target::of(Kind::SearchBox)
                }))
                .await?
            }
        };
        let text = self.text_for(&value, field.as_ref(), Some(spot.element()))?;
        self.search_with(&spot, &text).await
    }

    pub async fn search_with(&mut self, field: &Spot, text: &str) -> Done {
        let takes_text =
            field.element().takes_text() && !field.element().is_dropdown() || field.element().is_search_box();
        if takes_text { self.type_into(field, text).await } else { self.put(field, text).await }?;
        let Some(field) = self.again(field) else { return Ok(()) };
        let element = field.element();
        let is_search = |button: &Element| {
            button.is_seen() && button.role() == Role::Button && button.means("search") && !button.is_disabled()
        };
        let button = element
            .ancestors()
            .take_while(|around| around.rect().height() < 400)
            .find_map(|around| around.subtree().find(is_search))
            .map(|button| self.spot(button));
        match button {
            Some(button) => self.press(&button).await,
            None if takes_text => {
                self.act_on(&field, None, |field| Input::Press { key: "Enter".into(), node: Some(field.id()) }).await
            }
            None => Ok(()),
        }
    }

    /// "이름 소하진" is a field and its value if the page has a field for the first words and none for all of them.
    fn split_off_value(&self, words: &Target) -> Option<(Target, String)> {
        let name = words.name.as_deref().filter(|_| !words.quoted)?;
        if matches!(self.look_up_field(words), Lookup::Sure(_)) || self.datum(words).is_some() {
            return None;
        }
        let (field, text) =
            cuts(name).find(|(head, _)| matches!(self.look_up_field(&renamed(words, head)), Lookup::Sure(_)))?;
        Some((renamed(words, field), text.to_owned()))
    }
}
