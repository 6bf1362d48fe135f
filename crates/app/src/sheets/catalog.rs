//! A sheet's cases as today's rules read them. It is derived from the stored source, and is itself never stored.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;
use rowcall_core::{Case, Interpretation, Language, Plan, Secrets};
use rowcall_lang::Callers;
use rowcall_sheet::{ColumnChoice, Sheet, TabChoice};
use tokio::sync::OnceCell;

use crate::playbook::vocabulary;
use crate::sheets::draft::Lens;
use crate::sheets::plans;
use crate::sheets::repeats::{Repeated, repeat};
use crate::sheets::sentences::{self, readiness};
use crate::view::{
    self, CaseHeading, Column, Counts, Interpreted, Layout, Mapping, Readiness, Rows, Skipped, Table, Text,
};
use crate::{Error, GoogleEndpoints, Result, SheetSource};

pub struct Catalog {
    sheet: Sheet,
    pub(crate) callers: Callers,
    pub(crate) data: Vec<Repeated>,
    /// The cases that have a word of the playbook's vocabulary, with its meaning in its place, or may call a routine.
    reworded: HashMap<usize, Case>,
    keys: Vec<String>,
    by_key: HashMap<String, usize>,
    readiness: OnceLock<Vec<Readiness>>,
    /// Each case's words in lower case.
    searchable: OnceLock<Vec<String>>,
}

impl Catalog {
    /// Reads a sheet that belongs to no project.
    pub async fn of(source: SheetSource, google_key: Option<&str>, google: &GoogleEndpoints) -> Result<Self> {
        Self::read(&source.fetch(google_key, google).await?.1, &Lens::default())
    }

    pub(crate) fn read(bytes: &[u8], Lens { playbook, borrowed, data, .. }: &Lens) -> Result<Self> {
        let mut sheet = rowcall_sheet::read(bytes, &corrections(playbook.mapping.clone()))?;
        let data = repeat(&mut sheet, data)?;
        let mut copies = HashMap::<&str, u32>::new();
        let keys =
            sheet.cases.iter().map(|case| match *copies.entry(&case.hash).and_modify(|n| *n += 1).or_insert(1) {
                1 => case.hash.clone(),
                copy => format!("{}-{copy}", case.hash),
            });
        let keys: Vec<_> = keys.collect();
        let by_key = keys.iter().cloned().zip(0..).collect();
        let (terms, callers) =
            (vocabulary::pairs(&playbook.vocabulary), Callers::of(playbook.routines.iter().chain(borrowed)));
        let reword = |(index, case)| Some((index, reworded(case, &terms, &callers)?));
        let reworded = sheet.cases.par_iter().enumerate().filter_map(reword).collect();
        Ok(Self {
            sheet,
            callers,
            data,
            reworded,
            keys,
            by_key,
            readiness: OnceLock::new(),
            searchable: OnceLock::new(),
        })
    }

    pub fn cases(&self) -> &[Case] {
        &self.sheet.cases
    }

    pub(crate) fn tables(&self) -> &[rowcall_sheet::Table] {
        &self.sheet.tables
    }

    /// The case as the grammar gets it.
    pub(crate) fn as_read(&self, index: usize) -> &Case {
        self.reworded.get(&index).unwrap_or(&self.cases()[index])
    }

    pub(crate) fn plan(&self, index: usize) -> Plan {
        // What is remembered goes by the hash, which knows nothing of a vocabulary.
        self.reworded.get(&index).map_or_else(|| plans::read(&self.cases()[index]), rowcall_lang::read)
    }

    pub fn require_cases(&self) -> Result<()> {
        if self.cases().is_empty() { Err(Error::NoCases) } else { Ok(()) }
    }

    pub(crate) fn key(&self, index: usize) -> &str {
        &self.keys[index]
    }

    pub(crate) fn keys(&self) -> &[String] {
        &self.keys
    }

    pub(crate) fn find(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub(crate) fn readiness(&self) -> &[Readiness] {
        let of = |(index, case)| match self.reworded.contains_key(&index) {
            true => readiness(&self.plan(index)),
            false => plans::readiness(case),
        };
        self.readiness.get_or_init(|| self.cases().par_iter().enumerate().map(of).collect())
    }

    pub(crate) fn searchable(&self) -> &[String] {
        let words = |case: &Case| {
            let names = [&case.id, &case.title, &case.tab]
                .into_iter()
                .flatten()
                .chain(&case.category)
                .chain(case.values.values());
            names
                .chain(case.items().map(|item| &item.text))
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join("\n")
                .to_lowercase()
        };
        self.searchable.get_or_init(|| self.cases().iter().map(words).collect())
    }

    /// Korean if most of the cases hold Hangul.
    pub(crate) fn language(&self) -> Language {
        let is_korean = |case: &&Case| {
            case.steps.iter().chain(&case.expected).any(|item| item.text.chars().any(rowcall_core::text::is_hangul))
        };
        if self.cases().iter().filter(is_korean).count() * 2 > self.cases().len() { Language::Ko } else { Language::En }
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts { cases: self.cases().len() as u32, ..Counts::default() };
        for (case, readiness) in self.cases().iter().zip(self.readiness()) {
            *match readiness {
                _ if !case.flags.is_empty() => &mut counts.flagged,
                Readiness::Ready => &mut counts.ready,
                Readiness::Manual => &mut counts.manual,
                Readiness::Unread => &mut counts.unread,
            } += 1;
        }
        counts
    }

    pub fn heading(&self, index: usize, secrets: &Secrets) -> CaseHeading {
        let case = &self.cases()[index];
        let first_sentence = || case.steps.iter().chain(&case.expected).next().map(|item| item.text.clone());
        let mut title = case.title.clone().or_else(first_sentence).unwrap_or_default();
        // Reading a case is slow, and few titles have anything but plain words.
        if rowcall_lang::may_hold_a_password(&title) {
            Secrets::of(rowcall_lang::passwords_given(case, &self.plan(index))).mask_text(&mut title);
        }
        if let Some(row) = case.data_row {
            title += &format!(" #{row}");
        }
        let mut category = case.category.clone();
        category.iter_mut().chain([&mut title]).for_each(|text| secrets.mask_text(text));
        let (id, tab) = (case.id.clone(), case.tab.clone());
        CaseHeading { key: self.key(index).into(), id, title, tab, row: case.row, data_row: case.data_row, category }
    }

    /// These cases, with each sentence beside its reading.
    pub fn views(&self, indexes: &[usize], secrets: &Secrets) -> Vec<view::Case> {
        indexes.par_iter().map(|&index| self.view(index, None, secrets)).collect()
    }

    pub(crate) fn view(&self, index: usize, known: Option<&Interpretation>, secrets: &Secrets) -> view::Case {
        let (original, by_rules) = (&self.cases()[index], self.plan(index));
        let secrets = &secrets.and(rowcall_lang::passwords_given(original, &by_rules));
        let (readiness, known) = (readiness(&by_rules), known.filter(|known| known.closed || known.has_answers()));
        let plan = secrets.mask(match known {
            Some(known) => rowcall_lang::as_amended(&by_rules, &known.amendments),
            None => by_rules,
        });
        let case = secrets.mask(original.clone());
        let reworded = self.reworded.get(&index).map(|case| secrets.mask(case.clone()));
        let [precondition, steps, data, expected] = sentences::of(&case, reworded.as_ref(), &plan);
        let first_copy = self.find(&original.hash).filter(|&first| first != index);
        view::Case {
            heading: self.heading(index, secrets),
            role: case.role,
            priority: case.priority,
            environment: case.environment,
            note: case.note,
            recorded_result: case.recorded_result.map(Into::into),
            flags: case.flags.into_iter().map(Into::into).collect(),
            duplicate_of: first_copy.map(|first| self.heading(first, secrets)),
            readiness,
            interpreted: known.map(|known| if known.closed { Interpreted::RulesOnly } else { Interpreted::Asked }),
            precondition,
            steps,
            data,
            expected,
            last_result: None,
        }
    }

    pub fn layout(&self, secrets: &Secrets) -> Layout {
        let column = |column: &rowcall_sheet::Column| Column {
            letter: column.letter.clone(),
            header: column.header.clone(),
            samples: column.samples.iter().map(|sample| mask_excerpt(sample, secrets)).collect(),
            role: column.role.into(),
        };
        let tables = self.sheet.tables.iter().map(|table| Table {
            tab: table.tab.clone(),
            header_row: table.header_row,
            columns: table.columns.iter().map(column).collect(),
            cases: table.cases as u32,
        });
        let skipped = self.sheet.skipped.iter().map(|skipped| Skipped {
            tab: skipped.tab.clone(),
            rows: skipped.rows.map(|rows| Rows { first: rows.first, last: rows.last }),
            reason: Text::of(&skipped.reason),
            text: mask_excerpt(&skipped.text, secrets),
        });
        let notes = self.sheet.notes.iter().map(|note| secrets.mask(Text::of(note)));
        Layout { tables: tables.collect(), skipped: skipped.collect(), notes: notes.collect() }
    }
}

/// The case as the grammar gets it, if that is not as it was written.
pub(crate) fn reworded(case: &Case, terms: &[(&str, &str)], callers: &Callers) -> Option<Case> {
    let swapped = rowcall_lang::with_terms(case, terms);
    let callers = callers.within(swapped.as_ref().unwrap_or(case));
    if callers.is_empty() { swapped } else { Some(Case { callers, ..swapped.unwrap_or_else(|| case.clone()) }) }
}

/// An excerpt may have been cut in the middle of a password, which masking would miss. Its last word is dropped.
fn mask_excerpt(excerpt: &str, secrets: &Secrets) -> String {
    let mut excerpt = match excerpt.strip_suffix('…') {
        Some(cut) => format!("{}…", cut.trim_end_matches(|c: char| c.is_ascii_graphic())),
        None => excerpt.to_owned(),
    };
    secrets.mask_text(&mut excerpt);
    excerpt
}

fn corrections(Mapping { columns, tabs }: Mapping) -> rowcall_sheet::Mapping {
    let column = |view::ColumnChoice { tab, header, role }| ColumnChoice { tab, header, role: role.into() };
    let tab = |view::TabChoice { tab, include, header_row }| TabChoice { tab, include, header_row };
    rowcall_sheet::Mapping {
        columns: columns.into_iter().map(column).collect(),
        tabs: tabs.into_iter().map(tab).collect(),
    }
}

type Slot = Arc<OnceCell<Arc<Catalog>>>;

/// The catalogs used last, newest first, by sheet and revision.
#[derive(Default)]
pub(crate) struct Cache(Mutex<Vec<(i64, i64, Slot)>>);

impl Cache {
    const SHEETS: usize = 32;
    const CASES: usize = 150_000;

    /// Where a revision's catalog is kept. Requests that arrive together share the slot, and so one reading.
    pub fn slot(&self, sheet: i64, revision: i64) -> Slot {
        let mut entries = self.0.lock();
        let known = entries.iter().position(|entry| entry.0 == sheet).map(|at| entries.remove(at));
        let slot = known.filter(|entry| entry.1 == revision).map(|entry| entry.2).unwrap_or_default();
        entries.insert(0, (sheet, revision, slot.clone()));
        entries.truncate(Self::SHEETS);
        let mut cases = 0;
        entries.retain(|entry| {
            cases += entry.2.get().map_or(0, |catalog| catalog.cases().len());
            cases <= Self::CASES
        });
        slot
    }
}
