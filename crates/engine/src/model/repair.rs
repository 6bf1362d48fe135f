//! Lets a model choose, among the controls on the screen, one for a step whose target is missing.

use rowcall_core::{Action, Case, Kind, Pick, Step, Target, Trait};
use rowcall_interpreter::{Choice, Interpreter, Relation};
use rowcall_screen::words::{has_term, means};
use rowcall_screen::{Element, Role, Want};
use url::Url;

use crate::case::driver::Driver;
use crate::target::lookup::row_around;
use crate::target::reveal::{is_harmless, leads_elsewhere};
use crate::target::tools::opens_a_menu;
use crate::target::words::has_listed;

const MOST_CONTROLS: usize = 120;
const LABEL_WORDS: usize = 10;
const WORD_BYTES: usize = 60;
const MOST_NAMESAKES: u32 = 5;

impl Driver<'_, '_> {
    /// The actions to take the step's place. There are none if the model chose nothing that may be used, and no list
    /// at all if it did not answer.
    pub async fn ask_for_repair(&self, interpreter: &Interpreter, case: &Case, step: &Step) -> Option<Vec<Action>> {
        let sought = step.action.targets().last()?;
        let (controls, labels): (Vec<_>, Vec<_>) =
            self.controls().map(|control| (self.spot(control), self.label(control))).unzip();
        let page = self.screen.describe();
        let Choice { control, relation } = interpreter.repair((case, &self.plan), step, &page, &labels).await.ok()?;
        let chosen =
            usize::try_from(control).ok().and_then(|at| controls.get(at)).filter(|_| relation != Relation::None);
        let actions = chosen.and_then(|chosen| {
            let (control, target) = (chosen.element(), self.target_for(chosen.element())?);
            let instead =
                self.with_target(&step.action, control, target.clone()).filter(|_| relation == Relation::Instead);
            match instead {
                Some(action) => self.may_stand_for(control, sought).then(|| vec![action]),
                None => only_reveals(control).then(|| vec![Action::Click(target), step.action.clone()]),
            }
        });
        Some(actions.unwrap_or_default())
    }

    fn controls(&self) -> impl Iterator<Item = Element<'_>> {
        let leaves_the_app = |control: &Element| {
            Url::parse(&control.node().href).is_ok_and(|url| url.has_host() && url.origin() != self.run.url.origin())
        };
        let is_offered = move |control: &Element| {
            control.is_seen()
                && control.role().is_control()
                && !control.is_disabled()
                && !control.title().is_empty()
                && !leaves_the_app(control)
        };
        let mut controls: Vec<_> = self.screen.front().elements().filter(is_offered).collect();
        // A long list must not crowd out the page's own controls.
        controls.sort_by_cached_key(|control| self.screen.record_of(*control).is_some());
        controls.into_iter().take(MOST_CONTROLS)
    }

    /// Words that find this control and no other, so that an accepted repair needs no model.
    fn target_for(&self, control: Element) -> Option<Target> {
        let named = Target { quoted: true, ..Target::named(control.title()) };
        let row = self.screen.record_of(control).map(|row| Target::named(row.key()).with_kind(Kind::Row));
        let numbered = (1..=MOST_NAMESAKES).map(|nth| Target { pick: Some(Pick::Nth(nth)), ..named.clone() });
        let want = if control.role().is_field() { Want::Field } else { Want::Control };
        let mut targets = [named.clone()].into_iter().chain(row.map(|row| named.clone().inside(row))).chain(numbered);
        targets.find(|target| self.find(target, want).sure().is_some_and(|spot| spot.element().id() == control.id()))
    }

    /// The same deed, if it can be done to this control. A precondition's page is always confirmed by its own name.
    fn with_target(&self, action: &Action, control: Element, target: Target) -> Option<Action> {
        let field = Some(target.clone()).filter(|_| control.role().is_field());
        Some(match action.clone() {
            Action::Go(_) if self.is_in_setup() => return None,
            Action::Click(_) | Action::Go(_) => Action::Click(target),
            Action::DoubleClick(_) => Action::DoubleClick(target),
            Action::RightClick(_) => Action::RightClick(target),
            Action::Hover(_) => Action::Hover(target),
            Action::Expand(_) => Action::Expand(target),
            Action::Toggle { on, .. } if control.role().is_toggle() => Action::Toggle { target, on },
            Action::Clear(_) => Action::Clear(field?),
            Action::Choose { option, .. } => Action::Choose { field: field?, option },
            Action::Enter { value, .. } => Action::Enter { field: Some(field?), value },
            Action::Append { value, .. } => Action::Append { field: Some(field?), value },
            Action::Search { value, .. } => Action::Search { field: Some(field?), value },
            _ => return None,
        })
    }

    /// Not a way out in place of another control, not a commit in place of a look, and not another record.
    fn may_stand_for(&self, control: Element, sought: &Target) -> bool {
        let is_called = |meaning| sought.spellings().any(|name| means(name, meaning));
        let means_otherwise = ["cancel", "close", "accept", "delete", "sign_out"]
            .into_iter()
            .any(|meaning| control.means(meaning) && !is_called(meaning));
        let was_to_commit = sought.spellings().any(|name| has_term("commits", name) || has_listed("deeds", name));
        let may_commit = !control.role().is_field()
            && (!is_harmless(control) || !leads_elsewhere(control) && has_listed("deeds", &control.title()));
        let is_in_its_row = match row_around(sought) {
            Some(row) => self.screen.rows(row, &self.focus).iter().any(|(row, _)| row.element.contains(control)),
            None => control.is_navigation() || self.screen.record_of(control).is_none(),
        };
        !means_otherwise && (was_to_commit || !may_commit) && is_in_its_row && sought.kind != Some(Kind::Row)
    }

    /// A field's value is left out. A secret is masked before the label is cut, or its beginning would be sent.
    fn label(&self, control: Element) -> String {
        let short = |text: &str| {
            let masked = self.run.secrets.mask(text.to_owned());
            masked
                .split_whitespace()
                .take(LABEL_WORDS)
                .filter(|word| word.len() <= WORD_BYTES)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let row = self.screen.record_of(control).map(|row| format!(" in the row \"{}\"", short(row.key())));
        format!("{:?} \"{}\"{}", control.role(), short(&control.title()), row.unwrap_or_default())
    }
}

/// No wording tells a plain button that shows something from one that saves, so its markup must say that it shows.
fn only_reveals(control: Element) -> bool {
    let says_so = control.role() == Role::Tab
        || control.is(Trait::Collapsed)
        || control.is(Trait::HasPopup)
        || control.is_navigation()
        || leads_elsewhere(control)
        || opens_a_menu(control)
        || ["close", "edit"].iter().any(|meaning| control.means(meaning));
    says_so && is_harmless(control)
}
