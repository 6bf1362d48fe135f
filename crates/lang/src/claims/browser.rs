//! Claims about text that is not the page's own: the address, the title of the browser's tab, a field's placeholder.

use rowcall_core::{Kind, Predicate, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Read, Role, unread};
use crate::phrase::Phrase;
use crate::scan;
use crate::words::{Fit, Function, Mark, Meaning, Noun, Outcome, Word};

/// A part of a clause, around the word that names one of the three.
struct Mention<'a> {
    kind: Kind,
    before: &'a str,
    after: &'a str,
}

impl<'a> Claimer<'a, '_> {
    /// False if the clause is about something else.
    pub(super) fn about_the_browser(&mut self) -> Read<bool> {
        let has_path = scan::words(self.clause.text).any(|word| scan::is_address(scan::unquoted(word)));
        let found =
            self.clause.parts.iter().enumerate().find_map(|(at, part)| Some((at, mention(part.text, has_path)?)));
        let Some((at, Mention { kind, before, after })) = found else { return Ok(false) };
        let is_a_field = self.memory.entered_in("url").is_some() && kind == Kind::Address;
        if is_a_field
            || kind == Kind::Address
                && self.clause.outcome == Some(Outcome::Go)
                && self.clause.parts[at].role != Role::Subject
        {
            return Ok(false);
        }
        self.refuse_conditions()?;
        // "includes from=now": the grammar took the first word of the query for a preposition.
        for part in self.clause.parts.iter_mut().filter(|part| part.text.starts_with('=')) {
            part.text = part.uncut;
        }
        self.clause.parts.remove(at);
        let mut pieces: Vec<_> = [before, after]
            .into_iter()
            .chain(self.clause.parts.drain(..).map(|part| part.text))
            .flat_map(around_quote)
            .filter(|piece| !is_idle(piece))
            .collect();
        let is_value = |piece: &&str| scan::unquote(piece).is_some() || kind == Kind::Address && !piece.contains(' ');
        let value = pieces.iter().position(is_value).or((kind != Kind::Placeholder || pieces.len() > 1)
            .then(|| pieces.len().checked_sub(1))
            .flatten()
            .filter(|at| kind != Kind::Address && !scan::is_lowercase(pieces[*at])));
        let value = value.map(|at| pieces.remove(at));
        let subject = match (kind, pieces.as_slice()) {
            (_, []) => Target::of(kind),
            (Kind::Placeholder, [field]) => {
                let field = [Function::Of, Function::At].iter().find_map(|word| word.after(field)).unwrap_or(field);
                let field = Phrase::read(field.trim_end_matches('의').trim_end_matches("'s"), self.clause.language);
                Target::of(kind).inside(self.subjects(&field)?.pop().unwrap_or_default())
            }
            _ => return unread(self.clause.text),
        };
        self.says_of_itself(subject, value).map(|()| true)
    }

    fn says_of_itself(&mut self, subject: Target, value: Option<&str>) -> Read<()> {
        use Outcome::{Add, Appear, Be, Become, Contain, End, Fill, Go, Say, Show, Start, Stay};
        let is_address = subject.kind == Some(Kind::Address);
        let text = value.map(|value| {
            scan::unquote(value).map_or(Value::Text(value.to_owned()), |copy| Value::Quoted(copy.to_owned()))
        });
        let predicate = match (self.clause.outcome, text) {
            (Some(Become | Stay), None) => {
                self.negated ^= self.clause.outcome == Some(Stay);
                Predicate::Changed
            }
            (Some(Start), Some(text)) => Predicate::Starts(text),
            (Some(End), Some(text)) => Predicate::Ends(text),
            (Some(Add | Contain | Show | Appear | Fill), Some(text)) if subject.kind != Some(Kind::Placeholder) => {
                Predicate::Says(text)
            }
            // The sheet's host need not be the one under test, so the address is read as a page.
            (None | Some(Be | Become | Go | Say | Stay), Some(text))
                if is_address && text.literal().is_some_and(scan::is_address) =>
            {
                self.assert(Target::named(text.literal().unwrap_or_default()).with_kind(Kind::Page), Predicate::Shown);
                return Ok(());
            }
            (None, Some(text)) if is_address && self.clause.verb.is_empty() => Predicate::Says(text),
            (None, Some(text)) if self.clause.verb.is_empty() => Predicate::Is(text),
            (Some(Be | Become | Say | Stay | Contain | Show | Appear), Some(text)) => Predicate::Is(text),
            _ => return unread(self.clause.text),
        };
        self.timing = Timing::Plain;
        self.assert(subject, predicate);
        Ok(())
    }
}

/// A plain "address" is the browser's only where the clause gives a path.
fn mention(text: &str, has_path: bool) -> Option<Mention<'_>> {
    scan::words(text).find_map(|word| {
        let (before, here) = (scan::upto(text, word), scan::from(text, word));
        let named = [
            (Word::WindowTitle, Kind::WindowTitle),
            (Word::Placeholder, Kind::Placeholder),
            (Word::Address, Kind::Address),
        ];
        let path = has_path.then_some((Word::PlainAddress, Kind::Address));
        let (kind, after) = named.into_iter().chain(path).find_map(|(name, kind)| Some((kind, name.after(here)?)))?;
        let is_a_label = !before.is_empty() && scan::is_capitalised(word)
            || kind == Kind::Address && !is_idle(before) && !before.ends_with(" in the") && !before.ends_with(" in")
            || Noun::table().prefixes(after, Fit::Apart).any(|(noun, _)| noun.is_control());
        let before = before.strip_suffix(" in the").or(before.strip_suffix(" in")).unwrap_or(before);
        (!is_a_label).then_some(Mention { kind, before, after })
    })
}

/// The quote in the words, and what stands on either side of it.
fn around_quote(text: &str) -> Vec<&str> {
    match scan::words(text)
        .find(|word| scan::unquote(word).is_some())
        .filter(|_| Noun::at_end(text).is_none_or(|(noun, _)| !noun.takes_value()))
    {
        Some(quote) => vec![scan::upto(text, quote), quote, scan::past(text, quote)],
        None => vec![text],
    }
}

fn is_idle(text: &str) -> bool {
    scan::words(text).all(|word| {
        Mark::Article.is(word)
            || Mark::Its.is(word)
            || Noun::Copy.is(word)
            || Word::Browser.is(word)
            || matches!(word, "with" | "as" | "in" | ":")
    })
}
