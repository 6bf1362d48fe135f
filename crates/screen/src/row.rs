//! One record of a list, and how a tester's words pick it out.

use rowcall_core::{Kind, Pick, Target};

use crate::list::cells;
use crate::words::{has_term, is_term, key, meanings, same_word, split, terms};
use crate::{Amount, Case, Date, Element, Fit, Focus, List, Name, Role, Screen, contains_phrase};

#[derive(Clone, Copy)]
pub struct Row<'s> {
    pub list: List<'s>,
    pub element: Element<'s>,
}

impl<'s> Row<'s> {
    /// Columns are told by where they stand, which holds across spans and split tables.
    pub fn cell_under(self, header: Element) -> Option<Element<'s>> {
        let middle = header.rect().left() + header.rect().width() / 2;
        cells(self.element).into_iter().find(|cell| (cell.rect().left()..cell.rect().right()).contains(&middle))
    }

    pub fn cell(self, column: &Name) -> Option<Element<'s>> {
        self.cell_under(self.list.header(column)?.0)
    }

    /// The header above one of its cells' contents.
    pub fn header_over(self, content: Element) -> Option<Element<'s>> {
        self.list.headers().find(|header| self.cell_under(*header).is_some_and(|cell| cell.contains(content)))
    }

    /// The text stands in a column that points at other records of this list, as a manager's name does in a staff list.
    pub fn only_refers_with(self, holder: Element) -> bool {
        let (Some(own), Some(header)) = (self.header_over(self.opener()), self.header_over(holder)) else {
            return false;
        };
        let is_another_rows_key = |row: Row| {
            let named = row.cell_under(header).map(Element::text).filter(|text| text.contains(char::is_alphabetic));
            named.is_some_and(|named| named != row.key() && self.list.has_key(named))
        };
        let is_by_its_header = is_term("persons", &own.text().to_lowercase()) && has_term("referrers", header.text());
        own != header && (is_by_its_header || self.list.rows().take(50).any(is_another_rows_key))
    }

    /// What a record without columns gives as its price or its date.
    pub fn attribute(self, name: &Name) -> Option<Element<'s>> {
        let is_money = |run: &Element| {
            Amount::parse(run.text())
                .is_some_and(|amount| terms("currencies").iter().any(|sign| amount.unit.contains(sign)))
        };
        let mut runs = self.element.region().runs();
        match name.words.last()? {
            word if terms("prices").iter().any(|price| same_word(price, word)) => {
                let mut prices = runs.filter(is_money);
                prices.next().filter(|_| prices.next().is_none())
            }
            word if terms("dates").iter().any(|date| same_word(date, word)) => {
                runs.find(|run| Date::parse(run.text()).is_some())
            }
            _ => None,
        }
    }

    /// What opens the record: its first link, or else its first text.
    pub fn opener(self) -> Element<'s> {
        self.list.remembered_opener(self.element, || self.find_opener())
    }

    fn find_opener(self) -> Element<'s> {
        let is_a_tool = |control: Element| {
            meanings(&key(control.text())).iter().any(|meaning| ["edit", "copy", "delete"].contains(meaning))
        };
        let worded = || {
            self.element
                .subtree()
                .filter(|inner| inner.is_seen() && !inner.text().is_empty() && !inner.control().is_some_and(is_a_tool))
        };
        let link = worded().find(|inner| inner.role() == Role::Link && !inner.may_commit());
        // A button that only this row has is its name, drawn as a link.
        let is_its_name = |button: &Element| {
            let is_in = |row: Row| row.element != self.element && row.element.text().contains(button.text());
            button.role() == Role::Button && !button.may_commit() && self.list.len() > 2 && !self.list.rows().any(is_in)
        };
        let is_in_front =
            |button: &Element| worded().filter(|run| run.role() == Role::Text).take(2).any(|run| button.contains(run));
        let link = link.or_else(|| worded().filter(is_in_front).find(is_its_name));
        link.or_else(|| worded().find(|inner| inner.role() == Role::Text)).unwrap_or(self.element)
    }

    /// The text that tells it from the other rows.
    pub fn key(self) -> &'s str {
        self.opener().text()
    }

    /// The element that carries the name: exactly, or as a part of its text.
    pub fn holder_of(self, name: &str) -> Option<(Element<'s>, Fit)> {
        let wanted = Name::new(name);
        let fit = |holder: Element<'s>| {
            // A highlighted search word is not the whole of the title around it.
            let line = holder
                .lineage()
                .find(|element| element.role() != Role::Text && !element.is_a(&["mark", "em", "b", "strong"]))
                .unwrap_or(holder);
            let is_whole = [holder, line].iter().any(|element| {
                element.role() != Role::Text && wanted.fit(&Name::new(element.text())) >= Some(Fit::Loose)
            }) || (wanted.fit(&Name::new(holder.text())) >= Some(Fit::Loose)
                && line.children().count() > 1
                && holder.parent() == Some(line));
            (holder, if is_whole { Fit::Exact } else { Fit::Part })
        };
        let in_text = self
            .element
            .region()
            .occurrences(name, Case::Ignored)
            .into_iter()
            .map(fit)
            .rev()
            .max_by_key(|(_, fit)| *fit);
        in_text.or_else(|| {
            self.element
                .region()
                .fields()
                .find(|field| !field.role().is_toggle() && field.value() == wanted.text)
                .map(|field| (field, Fit::Loose))
        })
    }
}

impl Screen {
    /// The rows that the target names, with how well. Only the best fitting ones are given.
    pub fn rows<'s>(&'s self, target: &Target, focus: &Focus) -> Vec<(Row<'s>, Fit)> {
        let lists = self.lists_for(target.within.as_deref(), focus);
        let Some(name) = &target.name else {
            let rows = lists.first().map(|&list| pick_rows(list, target.pick, focus)).unwrap_or_default();
            return rows.into_iter().map(|row| (row, Fit::Exact)).collect();
        };
        let mut readings: Vec<Vec<String>> = target.spellings().map(|spelling| vec![spelling.to_owned()]).collect();
        if !target.quoted {
            readings.extend(lists.first().map(|&list| self.telling_words(name, list)).unwrap_or_default());
        }
        for reading in readings {
            let fit_of = |row: Row<'s>, part: &String| {
                let (holder, fit) = row.holder_of(part)?;
                (reading.len() > 1 || !row.only_refers_with(holder)).then_some(fit)
            };
            let fit = |row: Row<'s>| Some((row, reading.iter().map(|part| fit_of(row, part)).min()??));
            let in_list = |list: &List<'s>| list.rows().filter_map(fit).collect::<Vec<_>>();
            let found: Vec<_> = lists.iter().map(in_list).collect();
            let Some(best) = found.iter().flatten().map(|(_, fit)| *fit).max() else { continue };
            let mut rows = found.into_iter().find(|rows| rows.iter().any(|(_, fit)| *fit == best)).unwrap_or_default();
            rows.retain(|(_, fit)| *fit == best);
            return rows;
        }
        Vec::new()
    }

    /// The lists that a scope stands for, the likeliest first.
    pub fn lists_for<'s>(&'s self, scope: Option<&Target>, focus: &Focus) -> Vec<List<'s>> {
        let records = self.record_lists();
        let Some(scope) = scope else { return records };
        let is_just_the_list =
            scope.name.is_none() && matches!(scope.kind, Some(Kind::List | Kind::Page | Kind::Window) | None);
        if is_just_the_list {
            return if scope.within.is_some() { self.lists_for(scope.within.as_deref(), focus) } else { records };
        }
        let regions =
            if scope.kind == Some(Kind::List) { self.named_areas(scope, focus) } else { self.regions(scope, focus) };
        let is_inside = |list: &List| {
            regions.iter().any(|region| {
                region.contains(list.element()) || list.rows().next().is_some_and(|row| region.contains(row.element))
            })
        };
        let mut inside: Vec<_> = records.iter().copied().filter(is_inside).collect();
        if inside.is_empty() && scope.kind != Some(Kind::Page) {
            inside = self
                .lists()
                .filter(is_inside)
                .filter(|list| !list.element().is_navigation() || scope.kind != Some(Kind::List))
                .collect();
            inside.sort_by_key(|list| std::cmp::Reverse(list.len()));
            // "The order list" is the page's own list, not a menu under a link that says "orders".
            inside.retain(|list| records.is_empty() || list.len() > 1 || !list.element().is_navigation());
        }
        if inside.is_empty() && matches!(scope.kind, Some(Kind::List | Kind::Page)) { records } else { inside }
    }

    /// Whether unquoted words name one record ("진태린 기사", "payroll"), as opposed to describing some ("public posts").
    pub fn names_a_record(&self, words: &str) -> bool {
        let telling = self
            .main_list()
            .and_then(|list| self.telling_words(words, list).into_iter().next())
            .map_or(words.to_owned(), |telling| telling.concat());
        let describes = |word: &str| {
            word.ends_with(['한', '된', '는', '운', '인']) && word.chars().count() > 2 && telling != words
                || word.is_ascii() && word.ends_with("ed")
        };
        let is_plural = words.is_ascii()
            && words.ends_with('s')
            && words.chars().all(|character| character.is_ascii_lowercase() || character == ' ');
        !is_plural && !telling.split(' ').any(describes) && (!telling.contains(' ') || !telling.is_ascii())
    }

    /// Whether one of the words is what this page calls its records.
    pub fn has_a_record_noun(&self, words: &str) -> bool {
        self.main_list().is_some_and(|list| {
            self.telling_words(words, list).first().is_some_and(|telling| telling.concat() != words)
        })
    }

    /// Drops the words that only say what the record is ("소하진 기사", "order number A-17"): those that the page's
    /// title or the list's headers have too. What is left must be in the row, in one piece or word by word.
    fn telling_words(&self, name: &str, list: List) -> Vec<Vec<String>> {
        let context: Vec<Name> =
            self.titles().iter().cloned().chain(list.headers().map(|header| Name::new(header.text()))).collect();
        let describes = |word: &&str| {
            split(word).iter().all(|part| {
                is_term("records", part)
                    || is_term("fillers", part)
                    || context
                        .iter()
                        .any(|label| label.has_word(part) || label.key.ends_with(part.as_str()) && !part.is_ascii())
            }) && !list.rows().any(|row| contains_phrase(row.key(), word, Case::Ignored))
        };
        let words: Vec<&str> = name.split([' ', '(', ')']).filter(|word| !word.is_empty()).collect();
        let telling: Vec<String> = words.iter().filter(|word| !describes(word)).map(|&word| word.to_owned()).collect();
        match telling.len() {
            0 => Vec::new(),
            // Word by word, each must be a whole cell, or "blue pen" would find a row with "blue ink" and "red pen".
            _ => {
                let is_whole_cells = list.rows().any(|row| {
                    telling.iter().all(|word| row.holder_of(word).is_some_and(|(_, fit)| fit == Fit::Exact))
                });
                [vec![telling.join(" ")]].into_iter().chain(is_whole_cells.then_some(telling)).collect()
            }
        }
    }
}

fn pick_rows<'s>(list: List<'s>, pick: Option<Pick>, focus: &Focus) -> Vec<Row<'s>> {
    let remembered =
        || focus.record.as_deref().and_then(|record| list.rows().find(|row| row.holder_of(record).is_some()));
    let only = || list.rows().next().filter(|_| list.len() == 1);
    let row = match pick {
        Some(Pick::All) => return list.rows().collect(),
        Some(Pick::Any) => list.rows().next(),
        Some(Pick::Nth(position)) => list.rows().nth((position as usize).saturating_sub(1)),
        Some(Pick::Last) => list.rows().next_back(),
        Some(Pick::New) => {
            let is_new = |row: &Row| {
                focus.earlier.iter().any(|earlier| {
                    earlier.is_same_document(row.element.screen)
                        && earlier.element(row.element.id()).is_none_or(Element::is_hidden)
                })
            };
            let has_fields = |row: &Row| row.element.region().fields().next().is_some();
            list.rows()
                .rfind(|row| is_new(row) && has_fields(row))
                .or_else(remembered)
                .or_else(|| list.rows().find(is_new))
        }
        Some(Pick::That) | None => remembered().or_else(only),
    };
    row.into_iter().collect()
}
