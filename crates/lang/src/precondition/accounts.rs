//! Conditions that say who is signed in.

use rowcall_core::{Language, Plan, Session};

use super::Condition;
use crate::clause::{Part, Role};
use crate::words::{Act, Fit, Function, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};
use crate::{scan, session, steps, values};

impl Condition<'_, '_> {
    /// Reads a clause that only says who is signed in.
    pub(super) fn session(&mut self) -> bool {
        let only = self.clause.parts.first().filter(|_| self.clause.parts.len() == 1).map(|part| part.text);
        let whole = self.clause.text.strip_suffix("상태").map_or(self.clause.text, str::trim_end);
        if whole.eq_ignore_ascii_case("logged") {
            self.sign_in(Vec::new());
            return true;
        }
        let is_guest = |text: &str| Word::Guest.is(without_article(text));
        let signs = matches!(self.clause.act, Some(Act::SignIn | Act::SignOut)) && !self.clause.able;
        let as_guest =
            self.clause.parts.iter().any(|part| is_guest(part.text) && (signs || part.role != Role::Subject))
                || is_guest(whole);
        if as_guest
            || (signs && (self.clause.act == Some(Act::SignOut)) != self.clause.negated)
            || Word::BeforeSignIn.is(whole)
        {
            self.plan.session = Session::SignedOut;
            self.clause.parts.retain(|part| !is_guest(part.text) && !steps::is_actor(part.text));
            return signs || self.clause.verb.is_empty() || self.clause.parts.is_empty();
        }
        let is_role = self.clause.verb.is_empty()
            && (only.is_some_and(session::is_account) || session::is_account(whole))
            && !self.clause.phrase(self.clause.parts[0]).has(Mark::Existing)
            && !is_about_an_account(whole);
        if !signs && !is_role {
            return false;
        }
        let names_who = |part: &&Part| match part.role {
            Role::At | Role::From => false,
            Role::To if part.uncut.starts_with("to ") => false,
            _ => Some(self.clause.phrase(**part))
                .is_some_and(|who| !who.noun.is_some_and(Noun::is_holder) && !Word::Site.ends(who.name)),
        };
        let roles = self
            .clause
            .parts
            .iter()
            .filter(names_who)
            .flat_map(|part| session::roles(if is_role { whole } else { part.text }))
            .collect();
        self.sign_in(roles);
        true
    }

    /// 운영자 계정으로 …, "dana is on …".
    pub(super) fn role(&mut self) -> bool {
        let is_placed = self.clause.peek(Role::At).is_some() && self.clause.outcome == Some(Outcome::Be)
            || self.clause.verb.starts_with("viewing");
        let language = self.clause.language;
        let is_registered = self.clause.act == Some(Act::Command);
        let who = self.clause.take_if(|part| match part.role {
            Role::To if is_registered => false,
            Role::To => session::is_account(part.text) && (language == Language::Ko || part.uncut.starts_with("as ")),
            Role::Subject if language == Language::En && is_placed => {
                !part.text.contains(' ') && !scan::is_capitalised(part.text) && !scan::is_code(part.text)
                    || Word::Role.is(part.text)
            }
            _ => false,
        });
        let roles = who.map(|who| session::roles(who.text)).filter(|roles| {
            !roles.is_empty() && !roles.iter().any(|role| Word::Actor.is(role) && !Word::Role.is(role))
        });
        self.clause.take_if(|part| part.role == Role::Subject && steps::is_actor(part.text));
        roles.map(|roles| self.sign_in(roles)).is_some()
    }

    fn sign_in(&mut self, mut roles: Vec<String>) {
        if let Some(aside) = self.aside.filter(|aside| !aside.contains(' ') || values::credentials(aside).is_some()) {
            roles.push(values::credentials(aside).map_or(aside, |found| found.0).to_owned());
        }
        match &mut self.plan.session {
            Session::SignedIn(known) => {
                known.extend(roles.into_iter().filter(|role| !known.contains(role)).collect::<Vec<_>>())
            }
            session => *session = Session::SignedIn(roles),
        }
    }
}

/// Words that speak of being signed in as somebody are never merely assumed, or the case would run as somebody else.
pub(super) fn sign_in_anyway(text: &str, plan: &mut Plan) {
    let signs_in = |word: &&str| {
        Verb::table().prefixes(scan::from(text, word), Fit::Affix).any(|(verb, _)| verb.act == Some(Act::SignIn))
    };
    let Some(verb) = scan::words(text).find(signs_in).filter(|_| plan.session == Session::Unstated) else { return };
    let named = scan::around(scan::from(text, verb), |word| matches!(word, "as" | "with")).map(|(_, who)| who);
    let role = || {
        scan::words(text)
            .map(|word| crate::korean::particle(word).map_or(word, |found| found.1))
            .find(|word| Word::Role.is(word))
    };
    if let Some(who) = named.or_else(role).filter(|_| !Function::Not.occurs_in(text) && !Word::Negation.occurs_in(text))
    {
        plan.session = Session::SignedIn(session::roles(who));
    }
}

/// "kim은 잠긴 계정" says something of an account, and nobody signs in with it.
fn is_about_an_account(text: &str) -> bool {
    scan::first_word(text).strip_suffix(['은', '는']).is_some_and(|name| !name.is_empty() && !scan::has_hangul(name))
}
