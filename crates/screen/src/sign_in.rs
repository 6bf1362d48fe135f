//! The sign-in form, found without being told where it is.

use rowcall_core::Trait;

use crate::words::{means, mentions, split};
use crate::{Element, Hint, Name, Region, Role, Screen};

pub struct SignInForm<'s> {
    /// Absent on the second page of a sign-in that asks for the user first.
    pub user: Option<Element<'s>>,
    /// Absent on the first page of such a sign-in.
    pub password: Option<Element<'s>>,
    pub submit: Option<Element<'s>>,
}

fn says_sign_in(text: &str) -> bool {
    mentions(&text.replace("하기", ""), "sign_in")
}

/// A form may ask for a company or a domain too.
fn user_before<'s>(password: Element<'s>, boxes: &[Element<'s>]) -> Option<Element<'s>> {
    let before = || boxes.iter().copied().rev().filter(move |field| field.precedes(password)).take(3);
    let says_so = |field: &Element| ["user", "email"].iter().any(|meaning| mentions(&field.title(), meaning));
    before().find(says_so).or_else(|| before().next())
}

impl Screen {
    pub fn sign_in_form(&self) -> Option<SignInForm<'_>> {
        // A page may have a form for signing up, or for its newsletter, beside the one for signing in.
        let own_forms = self.all().elements().filter(|form| form.tag() == "form" && form.is_seen());
        let says_so = |form: &SignInForm| {
            form.password.is_some() && form.submit.is_some_and(|submit| says_sign_in(&submit.title()))
        };
        self.sign_in_form_in(self.all())
            .or_else(|| own_forms.filter_map(|form| self.sign_in_form_in(form.region())).find(says_so))
    }

    /// The sign-in form for one who knows that there must be one: a lone password field will do, however worded.
    pub fn password_form(&self) -> Option<SignInForm<'_>> {
        self.sign_in_form().or_else(|| {
            // Some stay read-only until they are clicked, to keep the browser from filling them in.
            let boxes: Vec<Element> = self.all().fields().filter(|field| field.role() == Role::TextBox).collect();
            let mut masked = boxes.iter().copied().filter(|field| field.is(Trait::Masked));
            let password = masked.next().filter(|_| masked.next().is_none())?;
            Some(SignInForm {
                user: user_before(password, &boxes),
                password: Some(password),
                submit: self.submit_button(password),
            })
        })
    }

    fn sign_in_form_in<'s>(&'s self, region: Region<'s>) -> Option<SignInForm<'s>> {
        let boxes: Vec<Element> =
            region.fields().filter(|field| field.takes_text() && !field.is_search_box()).collect();
        // A password that is being shown is known by its label.
        let has_masked = boxes.iter().any(|field| field.is(Trait::Masked));
        let is_password = |field: &Element| if has_masked { field.is(Trait::Masked) } else { field.means("password") };
        let passwords: Vec<Element> = boxes.iter().copied().filter(is_password).collect();
        let is_titled =
            || self.titles().iter().any(|title| says_sign_in(&title.text)) || says_sign_in(&self.observation().url);
        let (password, anchor) = match (passwords.as_slice(), boxes.as_slice()) {
            ([password], _) => (Some(*password), *password),
            ([], [user]) if is_titled() && (user.means("user") || user.means("email")) => (None, *user),
            _ => return None,
        };
        let user = password.map_or(Some(anchor), |password| user_before(password, &boxes));
        let submit = self.submit_button(anchor);
        let is_sign_in =
            submit.is_some_and(|submit| says_sign_in(&submit.title())) || (is_titled() && boxes.len() <= 3);
        let is_bare_form = password.is_some()
            && boxes.len() == 2
            && user.is_some()
            && self.all().elements().filter(|link| link.is_seen() && link.role() == Role::Link).count() < 8;
        (is_sign_in || is_bare_form).then_some(SignInForm { user, password, submit })
    }

    pub fn sign_in_link(&self) -> Option<Element<'_>> {
        // "Sign in again" and "Log in or register", but not "Login history".
        let leads_there = |title: &str| {
            let has_company = ["again", "sign_up"].iter().any(|meaning| mentions(title, meaning));
            means(&title.replace("하기", ""), "sign_in")
                || split(title).len() <= 5 && has_company && says_sign_in(title)
        };
        self.all()
            .elements()
            .find(|element| element.is_seen() && element.role().is_pressable() && leads_there(&element.title()))
    }

    /// A closed menu counts, unless the sign-in form is showing: a single page may keep both.
    pub fn offers_sign_out(&self) -> bool {
        let signs_out = |control: &Element| control.role().is_pressable() && control.means("sign_out");
        self.all().elements().filter(signs_out).any(|control| control.is_seen() || self.sign_in_form().is_none())
    }

    pub fn asks_to_sign_in(&self) -> bool {
        self.sign_in_form().is_some() || self.sign_in_link().is_some()
    }

    /// The control in a corner that shows who is signed in and opens their menu.
    pub fn account_menu(&self) -> Option<Element<'_>> {
        let account = Name::new("avatar");
        let is_in_the_corner = |control: &Element| {
            let (own, viewport) = (control.rect(), self.viewport());
            let is_top_right = own.top() < 120 && own.left() * 2 > viewport.width();
            let is_fixed_bottom_left = || {
                own.left() < 60
                    && own.bottom() + 120 > viewport.bottom()
                    && control.lineage().any(|around| around.is(Trait::Fixed))
            };
            control.is_seen()
                && control.role().is_pressable()
                && own.height() < 80
                && (is_top_right || is_fixed_bottom_left())
        };
        let is_the_accounts = |control: &Element| {
            control
                .subtree()
                .take(12)
                .any(|part| part.is_seen() && (part.is_marked_as(&account) || mentions(&part.node().label, "avatar")))
        };
        let found: Vec<Element> = self.all().elements().filter(is_in_the_corner).filter(is_the_accounts).collect();
        let outermost = found
            .iter()
            .copied()
            .rfind(|control| !found.iter().any(|outer| outer != control && outer.contains(*control)));
        // With no sign of its own, it is the last worded menu of the top bar: the one that shows a name.
        let shows_a_name =
            |control: &Element| control.is(Trait::HasPopup) && control.is_navigation() && !control.is_icon();
        outermost.or_else(|| self.all().elements().filter(is_in_the_corner).rfind(shows_a_name))
    }

    /// The field for an authenticator's code.
    pub fn one_time_code_field(&self) -> Option<Element<'_>> {
        let boxes: Vec<Element> =
            self.all().fields().filter(|field| field.takes_text() && !field.is_search_box()).collect();
        let is_for_a_code = |field: &Element| {
            field.means("code") || mentions(&field.title(), "code") || field.title().to_lowercase().contains("code")
        };
        boxes.first().copied().filter(|field| boxes.len() == 1 && is_for_a_code(field))
    }

    /// The button that sends the form which holds the field.
    pub fn submit_button<'s>(&'s self, field: Element<'s>) -> Option<Element<'s>> {
        let signs_in = |button: &Element| field.is(Trait::Masked) && field.precedes(*button) && button.means("sign_in");
        let sends = |button: &Element| {
            let backs_out =
                ["cancel", "close", "reset", "delete", "reveal"].iter().any(|meaning| button.means(meaning));
            button.is_seen()
                && (button.role() == Role::Button
                    || button.role().is_pressable() && (button.hints(Hint::Button) || signs_in(button)))
                && !backs_out
                && !button.is_dropdown()
        };
        let is_main = |button: &Element| {
            button.node().input_type == "submit"
                || button.hints(Hint::Primary)
                || button.may_commit()
                || button.means("sign_in")
        };
        for around in field.ancestors() {
            let buttons: Vec<Element> = around.subtree().filter(sends).collect();
            let rank = |button: &&Element| {
                let rehearses = crate::words::has_term("rehearsals", &button.title());
                (!signs_in(button), rehearses, !button.hints(Hint::Primary), button.is_icon(), button.precedes(field))
            };
            if let Some(&main) = buttons.iter().filter(|button| is_main(button)).min_by_key(rank) {
                return Some(main);
            }
            if around.is_a(&["form", "dialog", "body"])
                && let Some(&last) = buttons.iter().rfind(|button| !button.is_icon() && field.precedes(**button))
            {
                return Some(last);
            }
        }
        None
    }
}
