//! Steps that attach a file.

use rowcall_core::{Action, Comparison, FileSpec, Kind};

use super::Stepper;
use crate::clause::{Clause, Read, Role, unread};
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Mark, Meaning, Noun, Unit, Word};

impl Stepper<'_, '_> {
    pub(super) fn upload(&mut self) -> Read<Vec<Action>> {
        let mut object = self.clause.take(&[Role::Object]);
        // "a file with the extension .exe"
        if let Some(object) = object.as_mut()
            && let Some(with) = self.clause.take_if(|part| part.role == Role::With && part.uncut.starts_with("with "))
        {
            object.text = scan::spanning(self.clause.text, object.text, with.text);
        }
        let place = self.clause.take_place(&[Role::From, Role::At, Role::To, Role::With, Role::For]);
        // "under Manual"
        let place = place.map(|place| place.owner.as_deref().filter(|_| place.is_position()).cloned().unwrap_or(place));
        let place = place.filter(|place| !place.is_position() && !place.is_record() && !Word::Computer.is(place.name));
        let field =
            place
                .map(|place| {
                    if place.noun.is_some_and(Noun::is_holder) { place.target(self.memory) } else { self.field(place) }
                })
                .transpose()?;
        let text = object.map_or("", |object| object.text);
        let mut named: Vec<_> = file_names(text).map(str::to_owned).collect();
        // What is attached and has a dot in it is a file's name, whatever its extension.
        let is_dotted = |word: &&str| {
            word.rsplit_once('.').is_some_and(|(stem, extension)| {
                stem.contains(char::is_alphabetic)
                    && extension.len() > 1
                    && extension.bytes().all(|byte| byte.is_ascii_lowercase())
            })
        };
        if named.is_empty() {
            named.extend(scan::words(text).map(scan::unquoted).find(is_dotted).map(str::to_owned));
        }
        let is_several = Amount::within(text).is_some_and(|amount| amount.counts_items() && amount.number > 1)
            || text.ends_with('s');
        let from_data = || {
            Some(
                std::iter::from_fn(|| self.memory.take_file(is_file_name))
                    .take(if is_several { usize::MAX } else { 1 })
                    .collect::<Vec<_>>(),
            )
            .filter(|names| !names.is_empty())
        };
        if let Some(names) = Some(named).filter(|names| !names.is_empty()).or_else(from_data) {
            return Ok(names
                .into_iter()
                .map(|name| Action::Upload { field: field.clone(), file: FileSpec::Named(name) })
                .collect());
        }
        let described = self.memory.take_lone(true).unwrap_or_default();
        let phrase = Phrase::read(text, self.clause.language);
        let extension = extension(text).or_else(|| extension(&described));
        let amount = [text, &described]
            .into_iter()
            .find_map(|text| Amount::within(text).or_else(|| Amount::within(scan::asides(text).next()?.inside)));
        let is_faulty =
            phrase.has_any(&[Mark::Disallowed, Mark::Invalid, Mark::Wrong, Mark::Malformed]) && extension.is_none();
        let is_unsized = amount.is_none()
            && (phrase.relative.is_some() && extension.is_none()
                || Word::Describing.occurs_in(text)
                || Comparison::at_end(text).is_some());
        if is_faulty || is_unsized || phrase.amount.is_some_and(|amount| amount.counts_items() && amount.number > 1) {
            return unread(text);
        }
        Ok(vec![Action::Upload { field, file: FileSpec::Generated { extension, bytes: amount.and_then(bytes) } }])
    }
}

/// A size that the amount allows. Any small file is under a limit.
fn bytes(amount: Amount) -> Option<u64> {
    let unit = match amount.unit? {
        Unit::Kilobytes => 1 << 10,
        Unit::Megabytes => 1 << 20,
        _ => return None,
    };
    let size = u64::from(amount.number) * unit;
    match amount.comparison {
        Comparison::Exactly => Some(size),
        Comparison::AtLeast | Comparison::MoreThan => Some(size + size / 10),
        Comparison::AtMost | Comparison::FewerThan => None,
    }
}

pub fn extension(text: &str) -> Option<String> {
    let mut words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let by_sort = || {
        [(Word::Photo, "png"), (Word::Spreadsheet, "xlsx")]
            .into_iter()
            .find(|(word, _)| word.occurs_in(text))
            .map(|found| found.1)
    };
    words.find(|word| Word::Extension.is(word)).or_else(by_sort).map(str::to_lowercase)
}

pub fn is_file_name(text: &str) -> bool {
    text.rsplit_once('.')
        .is_some_and(|(stem, extension)| !stem.is_empty() && !stem.contains('@') && Word::Extension.is(extension))
}

pub fn file_names(text: &str) -> impl Iterator<Item = &str> {
    let spellings = |word| {
        [
            scan::quotes(word).chain(scan::asides(word)).next().map(|found| found.inside),
            Some(word.trim_end_matches(rowcall_core::text::is_hangul)),
        ]
    };
    scan::words(text).filter_map(move |word| spellings(word).into_iter().flatten().find(|name| is_file_name(name)))
}

pub fn names_a_file(phrase: &Phrase) -> bool {
    phrase.is(Kind::File) || file_names(phrase.text).next().is_some()
}

/// Selecting a file attaches it when there is a field for it or it is only described. Otherwise it is a row.
pub fn is_upload(object: &str, clause: &Clause) -> bool {
    let into_field = clause.parts.iter().any(|part| {
        part.role != Role::Object
            && (Word::Attachment.ends(part.text) || Word::Photo.ends(part.text) || Word::Computer.ends(part.text))
    });
    into_field
        || (file_names(object).next().is_none() && (extension(object).is_some() || Amount::within(object).is_some()))
}
