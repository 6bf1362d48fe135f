//! Claims about what a message, toast or dialog says: its exact copy, or the gist that the sheet paraphrases.

use rowcall_core::{Check, Kind, Language, Pick, Predicate, Reading, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Phrase, Relative};
use crate::words::{Adverb, Fit, Mark, Meaning, Noun, Outcome, Verb, Word};
use crate::{korean, scan};

const TONES: [(Word, Kind); 2] = [(Word::Success, Kind::SuccessMessage), (Word::Failure, Kind::ErrorMessage)];

/// Ends as a sentence on a screen does.
pub fn is_sentence(text: &str) -> bool {
    let polite = |word: Word| word.before_as(text, Fit::Affix).is_some();
    text.ends_with(['.', '!', '?']) || polite(Word::CopyEnding) || polite(Word::PoliteEnding)
}

/// A Korean line that speaks to the user, as a test sheet's own sentences never do.
pub fn is_copy(line: &str) -> bool {
    let bare = line.trim_end_matches(['.', '!', '?']);
    let names_a_thing = scan::words(bare).any(|word| {
        let noun = korean::particle(word).and_then(|(_, stem)| Noun::at_end(stem));
        scan::quotes(word).next().is_some()
            || noun.is_some_and(|(noun, _)| {
                !matches!(noun, Noun::Item | Noun::Number | Noun::Ui(Kind::File | Kind::Image))
            })
    });
    Word::CopyEnding.before_as(bare, Fit::Affix).is_some()
        && !names_a_thing
        && !bare.ends_with("나요")
        && !bare.ends_with("확인하세요")
}

pub fn copy_on_page(copy: &str) -> Reading {
    let predicate = Predicate::Says(Value::Quoted(copy.to_owned()));
    Reading::Check(Box::new(Check {
        subject: Target::of(Kind::Page),
        predicate,
        negated: false,
        timing: Timing::Plain,
    }))
}

/// 'A dialog titled "Edit employee"': the words name the dialog, and are not what it says.
fn is_dialog_name(thing: &Phrase) -> bool {
    thing.is(Kind::Dialog)
        && !thing.name.is_empty()
        && !is_sentence(thing.name)
        && (thing.quoted && thing.label.is_empty()
            || scan::is_capitalised(thing.name) && thing.has(Mark::Article)
            || thing.noun != Some(Noun::Confirmation))
}

impl<'a> Claimer<'a, '_> {
    pub(super) fn message(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, leaves: bool) -> Read<()> {
        let mut subject = self.carrier(&thing, place)?;
        if thing.amount.is_some()
            || thing.has_any(&[Mark::Added, Mark::Entered, Mark::Picked, Mark::Different, Mark::Only])
                && !thing.is(Kind::Dialog)
        {
            return unread(thing.text);
        }
        if thing.quoted {
            Phrase { owner: None, near: None, name: "", ..thing.clone() }.vet()?;
        }
        let is_title = is_dialog_name(&thing);
        if is_title && subject.kind == Some(Kind::Dialog) {
            let named =
                self.subjects(&Phrase { relative: None, owner: None, ..thing.clone() })?.pop().unwrap_or_default();
            subject = Target { within: subject.within, ..named };
        }
        let said = match thing.relative {
            Some(Relative::Saying(said)) => Some(said),
            Some(Relative::Having(had)) if self.is_copy_in(had) => Some(had),
            Some(Relative::Having(had)) => {
                let since = self.checks.len();
                self.assert(subject, Predicate::Shown);
                return self.beside(Part::new(Role::With, had), since);
            }
            Some(_) => return unread(thing.text),
            None => None,
        };
        let quote = said
            .and_then(sole_quote)
            .or(thing.aside.and_then(scan::unquote).filter(|_| !thing.quoted))
            .or((thing.quoted || is_sentence(thing.name)).then_some(thing.name).filter(|_| !is_title));
        // 오류(#1062): the code is what the screen shows.
        if let Some(code) = thing.aside.filter(|aside| {
            quote.is_none() && !leaves && scan::is_code(aside) && !aside.contains(' ') && aside.len() > 2
        }) {
            self.assert(subject, Predicate::Says(Value::Text(code.to_owned())));
            return Ok(());
        }
        if leaves {
            return self.message_goes(subject, &thing, place, quote, said);
        }
        if is_title && subject.name.is_some() && (quote.is_some() || said.is_some() || !self.thread.details.is_empty())
        {
            self.assert(subject.clone(), Predicate::Shown);
        }
        if let Some(copy) = quote.filter(|copy| !scan::has_a_blank(copy)) {
            self.assert(subject.clone(), Predicate::Says(Value::Quoted(copy.to_owned())));
        } else if quote.is_some() {
            return unread(thing.text);
        }
        if !self.thread.details.is_empty() {
            return self.content(subject, Some(&thing));
        }
        if quote.is_some() {
            return Ok(());
        }
        self.unquoted_message(subject, &thing, said)
    }

    /// "The toast disappears"
    fn message_goes(
        &mut self,
        mut subject: Target,
        thing: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        quote: Option<&str>,
        said: Option<&str>,
    ) -> Read<()> {
        if quote.is_none()
            && said.is_none()
            && thing.noun == Some(Noun::Copy)
            && thing.language == Language::Ko
            && thing.name.contains(' ')
        {
            thing.vet()?;
            let words = Phrase { quoted: true, ..thing.clone() };
            return self.text(Value::Text(thing.name.to_owned()), &words, place, Outcome::Vanish);
        }
        if let Some(copy) = quote {
            subject = Target { quoted: true, ..Target::named(copy) };
        } else if !thing.is(Kind::Dialog)
            && (said.is_some() || scan::words(thing.name).any(|word| !Word::Generic.is(word)))
        {
            return unread(thing.text);
        }
        self.assert_presence(subject, Outcome::Vanish);
        Ok(())
    }

    /// With no copy quoted, the words that describe the message have to say what it says.
    fn unquoted_message(&mut self, mut subject: Target, thing: &Phrase<'a>, said: Option<&'a str>) -> Read<()> {
        let is_dialog = thing.is(Kind::Dialog);
        if thing.noun == Some(Noun::Copy) && !thing.label.is_empty() {
            self.assert(subject, Predicate::Says(Value::Text(thing.name.to_owned())));
            return Ok(());
        }
        if thing.noun == Some(Noun::Copy)
            && !scan::is_capitalised(thing.name)
            && said.is_none()
            && thing.language == Language::En
        {
            return unread(thing.text);
        }
        // "No Records Found message"
        let titled = Noun::at_end(thing.words)
            .map(|(_, copy)| copy)
            .filter(|copy| !is_dialog && scan::words(copy).count() > 1 && scan::words(copy).all(scan::is_capitalised));
        if let Some(copy) = titled {
            self.assert(subject, Predicate::Says(Value::Text(copy.to_owned())));
            return Ok(());
        }
        let tone = TONES.into_iter().find(|(tone, _)| is_dialog && !thing.quoted && tone.ends(thing.name));
        if let Some((_, kind)) = tone.filter(|_| said.is_none()) {
            return self.paraphrase(Target::of(kind), &[thing.name], thing.language);
        }
        // The browser words its own warnings.
        let is_native = is_dialog && Word::Browser.after(thing.name).is_some();
        let description = Mark::at_start(thing.words)
            .filter(|(mark, _)| {
                matches!(mark, Mark::Filler | Mark::Valid | Mark::Any | Mark::No | Mark::That | Mark::All)
            })
            .map_or(thing.words, |found| found.1);
        let description = if thing.name.is_empty() && !thing.has_any(&[Mark::Required, Mark::Invalid]) || is_dialog {
            ""
        } else {
            Noun::at_end(description).map_or(description, |found| found.1)
        };
        let is_of_success =
            said.is_some() && Word::Success.after(self.clause.text).is_some() || Word::Success.ends(thing.name);
        if is_of_success && matches!(subject.kind, Some(Kind::Message | Kind::Toast)) {
            subject.kind = Some(Kind::SuccessMessage);
        }
        self.paraphrase(subject, &[description, said.filter(|_| !is_native).unwrap_or_default()], thing.language)
    }

    fn is_copy_in(&self, had: &str) -> bool {
        let [one] = &Phrase::read_list(had, self.clause.language)[..] else { return false };
        one.quoted && (one.noun.is_none() || one.noun == Some(Noun::Copy) || one.is_message())
    }

    /// The message itself, with no name, in the place that the sentence gives it.
    fn carrier(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>) -> Read<Target> {
        let bare = Phrase {
            noun: Some(Noun::Ui(Kind::Message)),
            sides: thing.sides.clone(),
            owner: thing.owner.clone(),
            near: thing.near.clone(),
            language: thing.language,
            ..Phrase::default()
        };
        let place = place.map(|place| place.clone().without(&[Mark::Newest]));
        let mut placed = bare.placed(place);
        // "under each required field" is wherever a field's message is.
        if let Some(field) = placed.owner.as_deref_mut().filter(|field| {
            field.name.is_empty() && field.has_any(&[Mark::Required, Mark::Empty, Mark::All, Mark::That])
        }) {
            *field = Phrase {
                noun: Some(Noun::Ui(Kind::Field)),
                pick: Some(Pick::All).filter(|_| !field.has(Mark::That)),
                ..Phrase::default()
            };
        }
        placed.vet()?;
        let mut subject = placed.target(self.memory)?;
        subject.within = subject.within.filter(|within| {
            within.kind != Some(Kind::Page) && !thing.is(Kind::Dialog) && within.pick != Some(Pick::All)
        });
        if let Some(field) = subject.within.as_deref_mut().filter(|within| {
            within.kind.is_none()
                || within.kind == Some(Kind::Row)
                    && within.quoted
                    && !self.memory.knows_record(within.name.as_deref().unwrap_or_default())
        }) {
            field.kind = Some(Kind::Field);
        }
        let within = subject.within.as_ref().and_then(|within| within.kind);
        let is_layer = matches!(within, Some(Kind::Dialog | Kind::Toast | Kind::Tooltip));
        Ok(match thing.kind() {
            None | Some(Kind::Message) if is_layer => subject.within.map(|layer| *layer).unwrap_or_default(),
            None if within == Some(Kind::Field)
                || (!thing.quoted && thing.label.is_empty() && self.thread.details.is_empty()) =>
            {
                subject
            }
            None => subject
                .within
                .clone()
                .filter(|_| subject.sides.is_empty())
                .map_or(Target { kind: Some(Kind::Page), within: None, ..subject }, |place| *place),
            kind => Target { kind, ..subject },
        })
    }

    /// Words of tone choose the kind of message. The others must be in it.
    fn paraphrase(&mut self, mut subject: Target, texts: &[&str], language: Language) -> Read<()> {
        let mut words = Vec::new();
        for word in texts.iter().flat_map(|text| content_words(text, language)) {
            let tone = TONES.into_iter().find(|(tone, _)| tone.is(word));
            match tone {
                _ if scan::has_a_blank(word) || Word::Or.is(word) => return unread(word),
                Some((_, kind)) if matches!(subject.kind, Some(Kind::Message | Kind::Toast)) => {
                    subject.kind = Some(kind)
                }
                Some((_, kind)) if subject.kind != Some(kind) => words.push(word.to_owned()),
                None if !Word::Stop.is(word) && !Word::Generic.is(word) => words.push(word.to_owned()),
                _ => {}
            }
        }
        self.assert(subject, if words.is_empty() { Predicate::Shown } else { Predicate::Mentions(words) });
        Ok(())
    }

    /// "The banner says that …", "The button reads Reopen".
    pub(super) fn says(&mut self) -> Read<()> {
        let Some(content) = self.clause.take(&[Role::Content, Role::Object]) else {
            return self.presence(Outcome::Show);
        };
        let Some(subject) = self.clause.take(&[Role::Subject]) else {
            let asks = self.clause.uses(Word::AskingUser);
            let is_confirmation = asks && content.text.contains("confirm");
            match sole_quote(content.text) {
                Some(copy) => self.assert(Target::of(Kind::Page), Predicate::Says(Value::Quoted(copy.to_owned()))),
                None if is_confirmation => self.assert(Target::of(Kind::Dialog), Predicate::Shown),
                None => self.paraphrase(Target::of(Kind::Message), &[content.text], self.clause.language)?,
            }
            return Ok(());
        };
        let thing = self.clause.phrase(subject);
        let is_report = content.text.starts_with("that ") || !self.clause.uses(Word::Quoting);
        // "The post mentions Galway", 'The page reports "404"': the words are there, in no message.
        let is_literal =
            scan::unquote(content.text).is_some() || scan::is_capitalised(content.text) && !content.text.contains(' ');
        let is_a_text = thing.noun.is_none()
            && !crate::values::is_field_name(thing.name)
            && scan::unquote(content.text).is_some_and(|copy| copy.contains(' '))
            && scan::is_lowercase(thing.name);
        if is_literal
            && (is_report && (thing.is_record() || thing.is(Kind::Page) && thing.name.is_empty())
                || !is_report && is_a_text)
        {
            self.clause.parts.splice(0..0, [subject, Part { role: Role::Object, ..content }]);
            return self.presence(Outcome::Show);
        }
        if is_report && thing.quoted && thing.is(Kind::Page) {
            return unread(content.text);
        }
        if thing.is(Kind::Dialog) && content.text.contains("confirm") && sole_quote(content.text).is_none() {
            return self.message(thing, None, false);
        }
        if thing.is_message() || thing.is(Kind::Dialog) || is_report {
            let is_verbatim = !is_report && scan::is_capitalised(content.text) && sole_quote(content.text).is_none();
            let thing = Phrase {
                noun: thing.noun.filter(|_| !thing.is(Kind::Page)).or(Some(Noun::Ui(Kind::Message))),
                name: if thing.is(Kind::Dialog) { thing.name } else { "" },
                ..thing
            };
            let thing = if is_verbatim {
                Phrase { name: content.text, quoted: true, label: "text", ..thing }
            } else {
                Phrase { relative: Some(Relative::Saying(content.text)), ..thing }
            };
            return self.message(thing, None, false);
        }
        if let Some(value) = Word::InEveryRow.before(content.text) {
            self.clause.adverbs.push(Adverb::Each);
            return self.has_value(subject, Part::new(content.role, value), &[], Outcome::Be);
        }
        if thing.noun == Some(Noun::Number) || thing.is(Kind::Page) || thing.name == "label" && thing.near.is_some() {
            self.timing = Timing::Plain;
            let texts = self.clause.phrases(content);
            texts
                .iter()
                .for_each(|text| self.assert(Target::of(Kind::Page), Predicate::Says(crate::values::spelled(text))));
            return Ok(());
        }
        self.has_value(subject, content, &[], Outcome::Be)
    }
}

/// The quote in words that add nothing to it: `the text "Saved"`.
fn sole_quote(text: &str) -> Option<&str> {
    let quote = scan::quotes(text).next()?;
    let is_idle = |words: &str| {
        scan::words(words)
            .all(|word| !word.contains(char::is_alphanumeric) || Word::Stop.is(word) || Noun::of(word).is_some())
    };
    (is_idle(quote.before) && is_idle(quote.after)).then_some(quote.inside)
}

/// The words without their particles and endings. A negation is kept as a word, since it turns the meaning.
fn content_words(text: &str, language: Language) -> Vec<&str> {
    let said = (language == Language::Ko).then(|| korean::stem(text)).flatten();
    let (body, verb) = said.map_or((text, Vec::new()), |(stem, body)| {
        let negation = Some(scan::past(text, stem)).and_then(|ending| {
            ending.char_indices().find_map(|(at, _)| {
                let (_, rest) =
                    Word::table().prefixes(&ending[at..], Fit::Affix).find(|found| found.0 == Word::Negation)?;
                Some(scan::upto(&ending[at..], rest))
            })
        });
        (body, [Some(stem), negation].into_iter().flatten().collect())
    });
    let stem = |word| {
        korean::particle(word)
            .filter(|_| language == Language::Ko && !Word::Success.is(word))
            .map_or(word, |found| found.1)
    };
    let words = scan::words(body)
        .map(stem)
        .map(|word| word.strip_suffix('하').filter(|stem| Verb::of(stem).is_some()).unwrap_or(word))
        .map(scan::unquoted)
        .flat_map(|word| word.split(|letter| letter == '-' && !scan::is_code(word)))
        .chain(verb);
    words.filter(|word| word.contains(char::is_alphanumeric)).collect()
}
