//! Adjusts a target to what its phrase means, where that is not just its noun and its name.

use rowcall_core::{Kind, Pick, Side, Target};

use super::Phrase;
use crate::memory::Memory;
use crate::scan;
use crate::words::{Mark, Meaning, Noun, Word};

impl<'a> Phrase<'a> {
    pub(super) fn settle_kind(&self, target: &mut Target, memory: &Memory) {
        self.settle_noun(target);
        side_as_pick(target);
        // 목차 항목, "the sidebar items"
        if self.noun == Some(Noun::Item)
            && !self.quoted
            && (Noun::Landmark.is(self.name) || Word::Contents.is(self.name))
        {
            *target = Target::of(Kind::Link).inside(Target::named(self.name).with_kind(Kind::Area));
        }
        self.name_by_aside(target);
        if self.is_called(Word::AccountMenu) {
            target.name = target.name.take().map(|name| name.replace("'s ", " "));
        }
        // "the allowance", once the case has filled in Annual allowance.
        if self.has(Mark::Article) && target.kind.is_none() && self.owner.is_none() && !self.quoted {
            target.uncut.extend(memory.field_ending_in(self.name));
        }
        if let Some(code) = self.record_code().filter(|_| !self.quoted && matches!(target.kind, None | Some(Kind::Row)))
        {
            *target =
                Target { name: Some(code.to_owned()), kind: Some(Kind::Row), uncut: Vec::new(), ..target.clone() };
        }
        if let Some(file) = crate::steps::file_names(self.name)
            .next()
            .filter(|_| !self.quoted && Word::Attachment.after(self.name).is_some())
        {
            target.name = Some(file.to_owned());
        }
        target.uncut.extend(self.glyph().map(str::to_owned));
        // 사용 여부 '미사용' 라디오
        if self.quoted
            && !self.label.is_empty()
            && matches!(target.kind, Some(Kind::Radio | Kind::Option))
            && self.owner.is_none()
        {
            target.within = Some(Box::new(Target::named(self.label)));
        }
        if let Some(record) = target.name.as_deref().filter(|_| !self.quoted).and_then(|name| memory.record_in(name)) {
            (target.name, target.uncut) = (Some(record), Vec::new());
        }
    }

    /// Common nouns that mean a row, a field, any dialog or an icon.
    fn settle_noun(&self, target: &mut Target) {
        let points_at = match () {
            () if self.has(Mark::Added) => Some(Pick::New),
            () if self.has_any(&[Mark::Picked, Mark::That])
                || (self.has(Mark::Article) && self.is_record() && !self.name.ends_with('s')) =>
            {
                Some(Pick::That)
            }
            () => None,
        };
        let is_common_noun =
            self.noun.is_none() && !self.quoted && !self.name.contains(' ') && !scan::is_code(self.name);
        if self.is_record() && (self.pick.or(points_at).is_some())
            || (is_common_noun && self.pick.is_some() && !Word::Field.is(self.name) && !Word::Emblem.is(self.name))
        {
            *target = Target {
                kind: Some(Kind::Row),
                pick: self.pick.or(points_at),
                sides: target.sides.clone(),
                ..Target::default()
            };
        } else if self.quoted && self.noun.is_none() && !self.label.is_empty() && Word::Record.ends(self.label) {
            target.kind = Some(Kind::Row);
        } else if self.is(Kind::File)
            && !self.name.is_empty()
            && !self.quoted
            && crate::steps::extension(self.name).is_none()
            && !self.has(Mark::Downloaded)
        {
            // 첨부 파일 is a field or a column, and no download.
            (target.name, target.kind, target.uncut) = (Some(self.words.to_owned()), None, Vec::new());
        } else if self.noun == Some(Noun::Header) && self.name.is_empty() {
            target.name = Some("header".to_owned());
        } else if self.is(Kind::Dialog) && !self.quoted && scan::words(self.name).all(|word| Word::Generic.is(word)) {
            (target.name, target.uncut) = (None, Vec::new());
        } else if self.noun.is_none() && self.is_called(Word::Picture) {
            target.kind = Some(Kind::Icon);
        }
    }

    fn name_by_aside(&self, target: &mut Target) {
        // 사용자명(홍길동): the screen shows the parenthesis, and the words before it only describe it.
        if let Some(label) = self.aside.filter(|aside| {
            self.is_described() && !aside.contains(' ')
                || matches!(target.kind, Some(Kind::Icon | Kind::Select))
                || !self.name.is_empty() && !self.name.contains(char::is_alphanumeric) && aside.contains(' ')
        }) {
            target.uncut.extend(target.name.take().filter(|_| !self.is_described()));
            target.name = Some(label.to_owned());
        }
        // 첨부파일명(quote.pdf)
        if let Some(file) = self.aside.filter(|aside| crate::steps::file_names(aside).next() == Some(*aside))
            && !self.quoted
            && target.kind.is_none()
        {
            (target.name, target.uncut) = (Some(file.to_owned()), Vec::new());
        }
    }

    /// 주문 번호 ORD-1, ORD-1 주문: the code alone finds the record.
    fn record_code(&self) -> Option<&'a str> {
        let coded = crate::values::split_evident(Word::Record.before(self.name).unwrap_or(self.name), self.language)
            .filter(|(field, code)| {
                code.contains(|letter: char| letter.is_ascii_digit())
                    && !code.contains(['@', '$', ','])
                    && !scan::has_hangul(code)
                    && code.len() > 2
                    && (!scan::is_figure(code)
                        || !Word::Date.ends(field) && !code.contains(['.', '/', '*']) && !Word::Measure.ends(field))
                    && (crate::values::is_field_name(field) || Word::Record.is(field) && !scan::is_capitalised(field))
            })
            .map(|found| found.1);
        coded.or(Word::Record
            .before(self.name)
            .filter(|code| scan::is_code(code) && !code.contains(' ') && code.len() > 2))
    }

    /// One sign in a parenthesis is another way to spell a button's label.
    fn glyph(&self) -> Option<&'a str> {
        self.aside.filter(|aside| {
            aside.chars().count() == 1
                && !scan::has_hangul(aside)
                && self.noun.is_none_or(|noun| noun == Noun::Ui(Kind::Button))
        })
    }

    fn is_described(&self) -> bool {
        self.is_called(Word::UserName) || self.is_called(Word::AccountMenu)
    }
}

/// The row at the top is the first, and the one at the bottom the last.
fn side_as_pick(target: &mut Target) {
    if target.kind == Some(Kind::Row)
        && target.name.is_none()
        && matches!(target.pick, None | Some(Pick::That))
        && matches!(target.sides[..], [Side::Top | Side::Bottom])
    {
        target.pick = Some(if target.sides.remove(0) == Side::Top { Pick::Nth(1) } else { Pick::Last });
    }
}
