//! A model's drafts for a playbook. None of them is stored.

use rowcall_store::blocking;

use crate::error::ModelError;
use crate::model::app_map;
use crate::model::repository;
use crate::playbook::vocabulary::{NOTES_LIMIT, checked_terms, checked_words};
use crate::view::{ColumnChoice, Conversation, MappingQuestion, NotesDraft, NotesInput, Term};
use crate::{App, Result};

const MOST_COLUMNS: usize = 100;
const REMEMBERED_TURNS: usize = 8;
const CASES_FOR_THE_MAP: u32 = 100;

impl App {
    pub async fn propose_mapping(&self, project: i64, question: MappingQuestion) -> Result<Vec<ColumnChoice>> {
        if question.columns.len() > MOST_COLUMNS {
            return Err(ModelError::TooManyColumns.into());
        }
        let columns: Vec<_> =
            question.columns.iter().map(|column| (column.header.as_str(), &column.samples[..])).collect();
        let roles = self.consult(project, "", async |model| model.propose_mapping(&columns).await).await?;
        let choice = |(at, role): (usize, _)| ColumnChoice {
            tab: question.tab.clone(),
            header: question.columns[at].header.clone(),
            role,
        };
        Ok(roles.into_iter().map(choice).collect())
    }

    pub async fn refine_vocabulary(&self, sheet: i64, Conversation { turns }: Conversation) -> Result<Vec<Term>> {
        let project = self.sheet_row(sheet).await?.project;
        checked_words(turns.last().map_or("", |turn| &turn.request))?;
        let mut asked = Vec::new();
        for turn in &turns[turns.len().saturating_sub(REMEMBERED_TURNS)..] {
            let terms = checked_terms(turn.vocabulary.clone())?.into_iter();
            let terms = terms.map(|Term { word, meaning }| rowcall_interpreter::Term { word, meaning });
            asked.push((checked_words(&turn.request)?, terms.collect()));
        }
        let refined = self.consult(project, "", async |model| model.refine_vocabulary(&asked).await).await?;
        checked_terms(refined.into_iter().map(|term| Term { word: term.word, meaning: term.meaning }).collect())
    }

    pub async fn draft_notes(&self, sheet: i64, input: NotesInput) -> Result<NotesDraft> {
        let project = self.sheet_row(sheet).await?.project;
        self.connection().await?.ok_or(ModelError::NotConnected)?;
        let files = match input.repository.as_deref().map(str::trim).filter(|place| !place.is_empty()) {
            Some(place) => repository::labels(place).await?,
            None => Vec::new(),
        };
        let pages = self.pages_seen(sheet).await?;
        if pages.is_empty() && files.is_empty() {
            return Err(ModelError::NothingToDraftFrom.into());
        }
        let notes = self.consult(project, "", async |model| model.draft_notes(&pages, &files).await).await?;
        let notes = notes.trim().chars().take(NOTES_LIMIT).collect();
        Ok(NotesDraft { notes, pages: pages.len() as u32, files: files.len() as u32 })
    }

    /// From the largest of the newest runs, since the last may have been of one case.
    async fn pages_seen(&self, sheet: i64) -> Result<Vec<String>> {
        let runs = self.store.runs(sheet, None, 0, 10).await?.into_iter().rev();
        let Some(run) = runs.max_by_key(|run| run.pass + run.fail + run.needs_review) else { return Ok(Vec::new()) };
        let (_, cases) = self.store.run_cases(run.id, Default::default(), 0, CASES_FOR_THE_MAP).await?;
        let evidence = self.store.evidence(sheet).of_run(run.id);
        let records = cases.into_iter().filter_map(|case| case.result?.record);
        Ok(blocking(move || app_map::pages(records.filter_map(|hash| evidence.get_json(&hash).ok()?))).await)
    }
}
