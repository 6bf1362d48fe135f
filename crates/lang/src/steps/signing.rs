//! Steps that sign in.

use rowcall_core::{Action, InputClass, Value};

use super::Stepper;
use crate::clause::{Read, Role};
use crate::phrase::Phrase;
use crate::words::{Mark, Meaning, Word};
use crate::{scan, session, values};

impl<'a> Stepper<'a, '_> {
    pub(super) fn sign_in(&mut self) -> Read<Vec<Action>> {
        let language = self.clause.language;
        self.clause.parts.retain(|part| {
            let phrase = Phrase::read(part.text, language);
            !(Word::Site.ends(phrase.name) || phrase.noun.is_some_and(|noun| noun.is_holder()))
        });
        let Some(part) = self.clause.take(&[Role::To, Role::With, Role::Object]) else {
            let has_credentials = self
                .memory
                .entered
                .iter()
                .any(|(field, _)| field.as_deref().is_some_and(|field| Word::Password.is(field)));
            let is_filled_in = has_credentials && self.memory.has_typed()
                || matches!(self.memory.last_action, Some(Action::EnterCredentials { .. }));
            return Ok(vec![if is_filled_in { self.click_verb() } else { self.sign_in_as(&Phrase::default()) }]);
        };
        let text = |word: &str| Value::Text(word.to_owned());
        if let Some((user, password)) =
            values::credentials(part.text).or_else(|| values::credentials(scan::asides(part.text).next()?.inside))
        {
            return Ok(vec![Action::SignInWith { user: text(user), password: text(password) }]);
        }
        // "as admin with the password x"
        let members: Vec<_> = [Some(part), self.clause.take(&[Role::With])]
            .into_iter()
            .flatten()
            .flat_map(|part| self.clause.phrases(part))
            .collect();
        let mut value = |phrase: &Phrase, own: Value| {
            let given = scan::pair(phrase.text)
                .or_else(|| values::split_field(phrase.words, self.memory).filter(|_| !phrase.quoted));
            let value = given
                .map(|(_, value)| text(scan::unquoted(value)))
                .or_else(|| values::input(phrase, None, self.memory));
            value.map_or(text(phrase.text), |value| if value == Value::Unstated { own } else { value })
        };
        Ok(vec![match members.as_slice() {
            [user, password] if !session::is_account(user.text) || scan::is_code(password.text) => Action::SignInWith {
                user: value(user, Value::User { role: None }),
                password: value(password, Value::Password { role: None }),
            },
            [password] if password.is_called(Word::Password) => {
                let password = value(password, Value::Password { role: None });
                Action::SignInWith {
                    user: self.memory.take_datum("username").map_or(Value::User { role: None }, Value::Text),
                    password,
                }
            }
            _ => self.sign_in_as(&self.clause.phrase(part)),
        }])
    }

    fn sign_in_as(&mut self, account: &Phrase) -> Action {
        match self.credentials(account) {
            (Value::User { .. }, Value::Password { .. }) => Action::SignIn(session::roles(account.text)),
            (user, password) => Action::SignInWith { user, password },
        }
    }

    /// From the data column if it has them, else those of the account that the phrase names.
    pub(super) fn credentials(&mut self, account: &Phrase) -> (Value, Value) {
        let is_wrong = account.has_any(&[Mark::Wrong, Mark::Invalid, Mark::Unknown]);
        let name = Word::Credentials.before(account.text).unwrap_or(account.text);
        let role = session::roles(name).into_iter().next().filter(|_| !is_wrong);
        let password = self.memory.take_datum("password");
        let user = password.as_ref().and_then(|_| {
            self.memory
                .take_datum("username")
                .or_else(|| self.memory.take_datum("email"))
                .or_else(|| self.memory.take_datum("이메일"))
        });
        let wrong = Value::Generated(InputClass::Unmatched);
        // A made-up name keeps a real account from being locked by the wrong password.
        let (own_user, own_password) = if is_wrong {
            (wrong.clone(), wrong)
        } else {
            (Value::User { role: role.clone() }, Value::Password { role })
        };
        (user.map_or(own_user, Value::Text), password.map_or(own_password, Value::Text))
    }

    /// 운영자 계정으로 접속: going somewhere as somebody signs in first.
    pub(super) fn as_account(&mut self) -> Option<Action> {
        let account = self.clause.take_if(|part| {
            part.role == Role::To
                && session::is_account(part.text)
                && (part.uncut.starts_with("as ") || scan::has_hangul(part.text))
        })?;
        Some(self.sign_in_as(&self.clause.phrase(account)))
    }
}
