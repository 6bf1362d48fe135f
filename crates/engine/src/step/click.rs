//! Steps that press something.

use rowcall_browser::{Input, MouseButton};
use rowcall_core::{Action, Check, Claim, Kind, Obstacle, Predicate, State, Step, Target, Trait, Value};
use rowcall_screen::words::key;
use rowcall_screen::{Element, Fit, LayerKind, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot, Stop};
use crate::step::date::{day_number, day_of};
use crate::step::option::has_option;
use crate::target::lookup::{Lookup, cuts, renamed, row_around};
use crate::target::reveal::leads_elsewhere;

/// What takes the click for an element: an input that is out of sight has a label or a drawn box.
fn click_point(element: Element) -> Element {
    let is_drawn = |box_: &Element| box_.is_seen() && box_.rect().width() > 4 && box_.rect().height() > 4;
    if element.role() == Role::Select {
        let outer = element.ancestors().take(4).find(|box_| box_.role() == Role::Select && is_drawn(box_));
        let is_covered_or_unseen =
            element.tag() == "input" && !(element.takes_text() && element.is_seen()) || !is_drawn(&element);
        let takes_clicks = |box_: &Element| {
            is_drawn(box_) && box_.rect().height() < 120 && (box_.is(Trait::Pointer) || box_.is(Trait::Listens))
        };
        let frame = || {
            element
                .ancestors()
                .take(6)
                .find(takes_clicks)
                .or_else(|| element.ancestors().find(|box_| is_drawn(box_) && box_.rect().width() > 30))
        };
        return outer.or_else(|| is_covered_or_unseen.then(frame).flatten()).unwrap_or(element);
    }
    if is_drawn(&element) || !element.role().is_field() {
        return element;
    }
    // A transparent checkbox of full size lies over its drawing, or shows under the pointer.
    let is_transparent = element.role().is_toggle() && !element.is_hidden() && element.rect().width() >= 12;
    element
        .tied_label()
        .or(is_transparent.then_some(element))
        .or_else(|| element.ancestors().find(is_drawn))
        .unwrap_or(element)
}

impl Driver<'_, '_> {
    pub async fn press(&mut self, spot: &Spot) -> Done {
        let spot = &spot.as_drawn();
        // A native select's list is drawn outside the page, and would stay open over the next target.
        if spot.element().tag() == "select" {
            self.note(spot, None);
            return Ok(());
        }
        self.act_on(spot, None, |element| Input::Click {
            node: click_point(element).id(),
            button: MouseButton::Left,
            count: 1,
        })
        .await
    }

    pub async fn click_with(&mut self, target: &Target, button: MouseButton, count: u8) -> Done {
        let spot = self.locate(target).await?;
        self.act_on(&spot, None, |element| Input::Click { node: click_point(element).id(), button, count }).await
    }

    /// "Select X" may mean a button, a row, an option, or a field and its option.
    pub async fn click(&mut self, target: &Target) -> Done {
        let target = &self.rescoped(target);
        if target.kind == Some(Kind::Checkbox) && (row_around(target).is_some() || self.look_up(target).is_missing()) {
            let checkbox = self.locate_toggle(target).await?;
            return self.press(&checkbox).await;
        }
        if let Some(day) = target.name.as_deref().and_then(day_of) {
            let calendar = target.within.as_deref().filter(|scope| scope.kind == Some(Kind::Calendar));
            if self.shows_a_calendar() {
                return self.pick_date(day).await;
            } else if let Some(calendar) = calendar {
                return self
                    .choose(&Target { kind: Some(Kind::Field), ..calendar.clone() }, &Value::Text(target.label()))
                    .await;
            }
        }
        if let Some(day) = target.name.as_deref().and_then(day_number).and_then(|day| self.day_of_month(day)) {
            return self.press(&day).await;
        }
        if let Some(cell) = self.cell_of_the_result(target) {
            return self.press(&cell).await;
        }
        let lookup = self.look_up(target);
        if let Some((field, option)) = self.as_a_choice(target, &lookup) {
            return self.choose(&field, &option).await;
        }
        let spot = match lookup {
            Lookup::Sure(spot) => spot,
            _ => self.locate(target).await?,
        };
        match self.press(&spot).await {
            Err(Stop::Step(Obstacle::Disabled { .. })) if self.expects_it_disabled(spot.element()) => {
                self.note(&spot, None);
                Ok(())
            }
            pressed => pressed,
        }
    }

    /// After a search that found one record, "click the title" means that record's, and not the column's header.
    fn cell_of_the_result(&self, target: &Target) -> Option<Spot> {
        let name = target.name.as_deref().filter(|_| target.kind.is_none() && !target.quoted)?;
        let has_typed = self.touches().any(|touch| touch.entered.is_some());
        let is_its_name = ["name", "title"].iter().any(|meaning| rowcall_screen::words::means(name, meaning));
        let list = self.screen.main_list().filter(|list| list.len() == 1 && has_typed && is_its_name)?;
        let link = Some(list.rows().next()?.opener()).filter(|opener| opener.role() == Role::Link)?;
        self.screen.front_dialog().is_none().then(|| self.spot(link))
    }

    /// Trying a button that should be disabled is how some cases end. A person's click on it does nothing.
    fn expects_it_disabled(&self, button: Element) -> bool {
        let says_so = |check: &Check| {
            check.predicate == Predicate::State(State::Enabled)
                && check.negated
                && check.subject.spellings().any(|name| button.fit(&Name::new(name)).is_some())
        };
        self.upcoming.iter().all(|step| matches!(step.action, Action::Look(_)))
            && self.plan.claims.iter().filter_map(Claim::check).any(says_so)
    }

    fn as_a_choice(&self, target: &Target, lookup: &Lookup) -> Option<(Target, Value)> {
        let name = target.name.as_deref()?;
        let text = |text: &str| Value::Text(text.to_owned());
        let is_open = self.screen.layers().any(|layer| matches!(layer.kind, LayerKind::Menu | LayerKind::Calendar));
        let is_a_field = |field: &Target| self.look_up_field(field).sure().is_some();
        let field = target.within.as_deref().filter(|field| {
            field.name.is_some()
                && !matches!(field.kind, Some(Kind::Row | Kind::Dialog | Kind::Page | Kind::Calendar | Kind::Pager))
        });
        if let Some(field) = field.filter(|field| {
            let is_a_menu_entry = field.kind == Some(Kind::Menu)
                && (matches!(lookup, Lookup::Sure(_))
                    || self.look_up_field(field).sure().is_some_and(|field| field.element().role() != Role::Select));
            is_a_field(field)
                && !is_open
                && !is_a_menu_entry
                && matches!(target.kind, None | Some(Kind::Option | Kind::Radio))
        }) {
            return Some((field.clone(), text(name)));
        }
        let is_one_label =
            matches!(lookup, Lookup::Sure(spot) if spot.element().fit(&Name::new(name)).is_some_and(Fit::is_whole));
        if let Some(choice) = self.field_and_its_option(target).filter(|_| !is_one_label) {
            return Some(choice);
        }
        // "Choose the category", with the option in the test data.
        if let Lookup::Sure(spot) = lookup {
            let element = spot.element();
            let is_about_the_field = target.kind.is_none()
                && !is_open
                && (element.role().is_field() || element.control().is_none())
                && is_a_field(target);
            let is_opened_for_the_next_step = self.upcoming.first().is_some_and(|next| matches!(&next.action, Action::Click(option) if self.datum(target).is_some_and(|datum| option.name.as_ref() == Some(&datum))));
            return self
                .datum(target)
                .filter(|_| is_about_the_field && !is_opened_for_the_next_step)
                .map(|datum| (target.clone(), text(&datum)));
        }
        let is_a_true_field = |name: &str| {
            let field = self.look_up_field(&Target { kind: None, ..renamed(target, name) }).sure();
            field.is_some_and(|field| {
                (field.element().role().is_field() || matches!(lookup, Lookup::Missing))
                    && field.element().fit(&Name::new(name)) >= Some(Fit::Bare)
                    && !(field.element().role().is_toggle() && key(&field.element().title()) == key(name))
            })
        };
        let mut splits = cuts(name)
            .filter(|_| !target.quoted && !matches!(target.kind, Some(Kind::Icon | Kind::Link | Kind::Tab)))
            .flat_map(|(head, tail)| [(head, tail), (tail, head)]);
        let is_settled = matches!(lookup, Lookup::Loose(_)) && target.kind == Some(Kind::Button);
        if let Some((field, option)) = splits.find(|(field, _)| !is_settled && is_a_true_field(field)) {
            return Some((Target { kind: None, ..renamed(target, field) }, text(option)));
        }
        self.native_select_offering(name).map(|_| (Target::of(Kind::Select), text(name)))
    }

    /// "The type Book" is a choice where a select about the type has that very option, though a row says Book too.
    fn field_and_its_option(&self, target: &Target) -> Option<(Target, Value)> {
        let name =
            target.name.as_deref().filter(|_| !target.quoted && target.kind.is_none() && target.within.is_none())?;
        // A drawn list may have no options until it is opened.
        let is_a_choice_called = |field: Element, name: &str| {
            field.role() == Role::Select
                && field.tag() != "select"
                && !field.is_search_box()
                && field.fit(&Name::new(name)) >= Some(Fit::Bare)
                && key(&field.title()) != key(&field.value())
        };
        let has_it = |field: &str, option: &str| {
            let select = self.look_up_field(&renamed(target, field)).spot();
            select.is_some_and(|select| {
                has_option(select.element(), option) || is_a_choice_called(select.element(), field)
            })
        };
        let (field, option) = cuts(name)
            .flat_map(|(head, tail)| [(head, tail), (tail, head)])
            .find(|(field, option)| has_it(field, option))?;
        Some((renamed(target, field), Value::Text(option.to_owned())))
    }

    pub async fn expand(&mut self, target: &Target) -> Done {
        // In "click Options to open the section", the click has done it.
        if target.name.is_none() && target.within.is_none() && self.follows_a_click_of_its_sentence() {
            return Ok(());
        }
        let spot = self.locate(target).await?;
        let spot = self.expander_of_its_row(&spot).unwrap_or(spot);
        let is_open = spot
            .element()
            .is_expanded()
            .unwrap_or_else(|| self.next_target().is_some_and(|next| self.is_under(&spot, next)));
        if is_open {
            return Ok(());
        }
        // A tree's node is as wide as the tree and opens by its label, by its arrow or by a key.
        let is_a_node = spot.element().lineage().take(3).any(|around| around.is_a(&["treeitem"]));
        let label = spot
            .element()
            .region()
            .runs()
            .next()
            .filter(|_| is_a_node)
            .and_then(|label| self.screen.element(label.id()))
            .map(|label| self.spot(label));
        self.press(label.as_ref().unwrap_or(&spot)).await?;
        match self.again(&spot).filter(|now| is_a_node && now.element().is_expanded() == Some(false)) {
            Some(node) => match node
                .element()
                .subtree()
                .skip(1)
                .find(|part| part.is_seen() && part.is_icon())
                .map(|arrow| self.spot(arrow))
            {
                Some(arrow) => self.press(&arrow).await,
                None => {
                    self.act_on(&node, None, |node| Input::Press { key: "ArrowRight".into(), node: Some(node.id()) })
                        .await
                }
            },
            None => Ok(()),
        }
    }

    fn follows_a_click_of_its_sentence(&self) -> bool {
        let steps: Vec<&Step> = self.plan.all_steps().collect();
        let previous = steps.len().checked_sub(self.upcoming.len() + 2).map(|position| steps[position]);
        previous.is_some_and(|step| matches!(step.action, Action::Click(_)) && step.source.cell == self.source.cell)
    }

    /// A table's row is not opened by its text, but by an arrow of its own.
    fn expander_of_its_row(&self, spot: &Spot) -> Option<Spot> {
        let row = self
            .screen
            .record_of(self.screen.element(spot.element().id())?)
            .filter(|row| row.list.has_headers() && !spot.element().is_icon())?;
        let expands = |icon: &Element| {
            icon.is_seen()
                && icon.role().is_pressable()
                && icon.is_icon()
                && icon.precedes(row.opener())
                && !icon.is(Trait::HasPopup)
                && icon.toggle().is_none()
        };
        row.element.subtree().find(expands).map(|icon| self.spot(icon))
    }

    /// The target of the next step, if that step presses or goes to something.
    pub fn next_target(&self) -> Option<&Target> {
        match &self.upcoming.first()?.action {
            Action::Click(target) | Action::Expand(target) => Some(target),
            Action::Go(path) => path.first(),
            _ => None,
        }
    }

    /// Whether the entry already shows under its group's heading.
    pub fn is_under(&self, group: &Spot, entry: &Target) -> bool {
        let group = group.element();
        let holder = group.ancestors().take(4).find(|around| around.text() != group.text());
        let entries = self.screen.matches(&Target { within: None, ..entry.clone() }, Want::Control, &self.focus);
        holder.is_some_and(|holder| {
            let is_its_own = holder.text().starts_with(group.text()) && !group.text().is_empty();
            is_its_own
                && entries.iter().any(|found| {
                    found.fit.is_whole() && found.element.is_seen()
 && holder.contains(found.element)
// A card's title over its button is no group.
&& !(leads_elsewhere(group) && found.element.role() == Role::Button)
                        && found.element.rect().top() >= group.rect().bottom() - 2
                        && (group.role() != Role::Link
                            || !found.element.is_a(&["a"])
                            || group.ancestors().take(2).any(|around| around.role() == Role::Heading)
                            || found.element.rect().left() > group.rect().left())
                })
        })
    }

    pub async fn submit(&mut self) -> Done {
        let field = self
            .focus
            .last_field(&self.screen)
            .or_else(|| self.screen.front().fields().find(|field| !field.is_navigation()));
        let field = field.map(|field| self.spot(field)).ok_or(Obstacle::Missing { name: "form".into() })?;
        self.submit_from(&field).await
    }
}
