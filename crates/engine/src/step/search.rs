//! Enters a keyword and starts the search.

use rowcall_browser::Input;
use rowcall_core::{Kind, Target, Value};
use rowcall_screen::words::has_term;
use rowcall_screen::{Element, Hint, Role, Want};

use crate::case::driver::{Done, Driver, Spot};

impl Driver<'_, '_> {
    pub async fn search(&mut self, field: Option<&Target>, value: &Value) -> Done {
        let unmarked = value
            .literal()
            .filter(|_| field.is_none_or(|field| field.name.is_none()) && matches!(value, Value::Text(_)));
        let split = unmarked.and_then(|words| self.split_off_value(&Target::named(words)));
        let (field, value) =
            split.map_or((field.cloned(), value.clone()), |(field, text)| (Some(field), Value::Text(text)));
        let named = field
            .as_ref()
            .filter(|field| field.name.is_some())
            .and_then(|field| self.look_up_field(field).spot())
            // "Search for the user name" says what the keyword is, and may fit a menu by chance.
            .filter(|spot| {
                spot.element().takes_text() || !spot.element().is_navigation() || spot.element().tag() == "select"
            });
        let offers_it = || {
            self.native_select_offering(value.literal()?)
                .filter(|select| self.source.text.contains(&select.element().title()))
        };
        let spot = match named.or_else(offers_it) {
            Some(spot) => spot,
            None => self.locate_search_box(field.as_ref().and_then(|field| field.within.as_deref())).await?,
        };
        let text = self.text_for(&value, field.as_ref(), Some(spot.element()))?;
        self.search_with(&spot, &text).await
    }

    /// A search box may be folded into its magnifier.
    async fn locate_search_box(&mut self, scope: Option<&Target>) -> Done<Spot> {
        let magnifier = self
            .find(&Target::named("search"), Want::Control)
            .sure()
            .filter(|button| button.element().role().is_pressable());
        if let Some(magnifier) = magnifier.filter(|_| {
            !self
                .screen
                .all()
                .fields()
                .any(|field| field.takes_text() && (field.is_search_box() || !field.is_navigation()))
        }) {
            self.press(&magnifier).await?;
        }
        let is_in_the_header =
            |field: &Element| field.is_search_box() && field.is_navigation() && field.rect().top() < 120;
        let in_the_header = self.screen.all().fields().find(is_in_the_header).map(|field| self.spot(field));
        if let Some(field) = in_the_header.filter(|_| has_term("headers", &self.source.text)) {
            return Ok(field);
        }
        self.locate_field(Some(&Target { within: scope.cloned().map(Box::new), ..Target::of(Kind::SearchBox) })).await
    }

    pub async fn search_with(&mut self, field: &Spot, text: &str) -> Done {
        let takes_text =
            field.element().takes_text() && !field.element().is_dropdown() || field.element().is_search_box();
        if takes_text { self.type_into(field, text).await } else { self.put(field, text).await }?;
        let Some(field) = self.again(field) else { return Ok(()) };
        let element = field.element();
        let is_search = |button: &Element| {
            let is_a_button =
                button.role() == Role::Button || button.role().is_pressable() && button.hints(Hint::Button);
            button.is_seen()
                && is_a_button
                && (button.means("search") || !takes_text && !button.is_icon() && button.means("filter"))
                && !button.is_disabled()
                && button.is_expanded().is_none()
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
}
