//! A project's routines. Each is kept in the playbook of the sheet that it was taught for, and every sheet may call it.

use rayon::prelude::*;
use rowcall_core::text::tidy;
use rowcall_core::{Action, Case, Lesson, Routine, Teaching, say};
use rowcall_lang::Callers;
use rowcall_store::blocking;
use rowcall_store::{Heir, SheetRow};
use rowcall_teach::{Fault, faults, may_write, names_in};

use crate::error::TeachingError;
use crate::playbook::Book;
use crate::playbook::vocabulary;
use crate::projects::settings::Settings;
use crate::sheets::OpenSheet;
use crate::sheets::catalog::reworded;
use crate::sheets::draft::{Details, Lens};
use crate::view::{DeclaredCommand, RoutineEntry, RoutineInput, RoutinePreview, Routines, Text};
use crate::{App, Missing, Result};

pub const ROUTINES_LIMIT: usize = 200;

impl App {
    pub async fn routines(&self, sheet: i64) -> Result<Routines> {
        let open = self.open_sheet(sheet).await?;
        let catalog = open.catalog.clone();
        let called: Vec<Vec<String>> = blocking(move || {
            (0..catalog.cases().len()).into_par_iter().map(|index| called_by(catalog.as_read(index))).collect()
        })
        .await;
        let mut routines = Vec::new();
        for owner in self.store.sheets::<Details>(open.row.project).await? {
            let entry = |routine: Routine| RoutineEntry {
                from_sheet: (owner.id != sheet).then(|| owner.name.clone()),
                cases: called.iter().filter(|names| names.contains(&routine.name)).count() as u32,
                lacks: lacks(&routine),
                routine,
            };
            routines.extend(owner.details.playbook.routines.iter().cloned().map(entry));
        }
        let declared = |(name, command): (String, rowcall_core::Command)| DeclaredCommand {
            name,
            parameters: names_in(&command.arguments),
            writes: command.writes,
        };
        Ok(Routines { routines, commands: self.commands()?.into_iter().map(declared).collect() })
    }

    pub async fn preview_routine(&self, sheet: i64, input: RoutineInput) -> Result<RoutinePreview> {
        let open = self.open_sheet(sheet).await?;
        let (routine, mut teaching) = (tidied(input.routine), self.teaching(&self.lens_of(&open.row).await?)?);
        put(&mut teaching.routines, input.replaces.as_deref(), routine.clone());
        Ok(blocking(move || {
            let faults = problems(&open.settings, &teaching).iter().map(Text::of).collect();
            let (terms, callers) =
                (vocabulary::pairs(&open.row.details.playbook.vocabulary), Callers::of(&teaching.routines));
            let calls_it = |case: &&Case| {
                reworded(case, &terms, &callers).is_some_and(|case| called_by(&case).contains(&routine.name))
            };
            let cases = open.catalog.cases().par_iter().filter(calls_it).count() as u32;
            RoutinePreview { faults, lacks: lacks(&routine), may_write: may_write(&routine.work, &teaching), cases }
        })
        .await)
    }

    pub async fn save_routine(&self, sheet: i64, RoutineInput { routine, replaces }: RoutineInput) -> Result<Routines> {
        let open = self.open_sheet(sheet).await?;
        let owner = match &replaces {
            Some(name) => self.owner_of(open.row.project, name).await?.ok_or(Missing::Routine)?,
            None => sheet,
        };
        self.edit_routines(owner, &open, |book| put_in_book(book, replaces.as_deref(), tidied(routine))).await?;
        self.routines(sheet).await
    }

    pub async fn delete_routine(&self, sheet: i64, name: &str) -> Result<Routines> {
        let open = self.open_sheet(sheet).await?;
        let owner = self.owner_of(open.row.project, name).await?.ok_or(Missing::Routine)?;
        let remove = |book: &mut Book| {
            book.routines.retain(|routine| routine.name != name);
            book.answers.retain(|answer| answer.lesson != Lesson::Routine { name: name.into() });
        };
        self.edit_routines(owner, &open, remove).await?;
        self.routines(sheet).await
    }

    /// A change is refused if it leaves any of the project's routines with a fault.
    pub(crate) async fn edit_routines(&self, owner: i64, open: &OpenSheet, edit: impl FnOnce(&mut Book)) -> Result<()> {
        let edited = |mut lens: Lens| {
            edit(&mut lens.playbook);
            self.without_faults(&open.settings, lens)
        };
        self.revise(owner, None, edited).await
    }

    pub(crate) fn without_faults(&self, settings: &Settings, lens: Lens) -> Result<Lens> {
        match problems(settings, &self.teaching(&lens)?).into_iter().next() {
            Some(problem) => Err(problem.into()),
            None => lens.checked(),
        }
    }

    pub(crate) async fn owner_of(&self, project: i64, name: &str) -> Result<Option<i64>> {
        let sheets = self.store.sheets::<Details>(project).await?;
        Ok(sheets
            .iter()
            .find(|sheet| sheet.details.playbook.routines.iter().any(|routine| routine.name == name))
            .map(|sheet| sheet.id))
    }

    /// Those of a deleted sheet go to the project's oldest, since other sheets may call them.
    pub(crate) async fn heir_of_routines(
        &self,
        deleted: &SheetRow<Details>,
    ) -> Result<Option<Heir<impl FnOnce(u32) -> Details + use<>>>> {
        let routines = &deleted.details.playbook.routines;
        let oldest = self.store.sheets::<Details>(deleted.project).await?.into_iter().find(|row| row.id != deleted.id);
        let Some(SheetRow { id, revision, details, .. }) = oldest.filter(|_| !routines.is_empty()) else {
            return Ok(None);
        };
        let mut details = details.0;
        details.playbook.routines.extend_from_slice(routines);
        let book = serde_json::to_string(&details.playbook)?;
        let numbered = move |version| {
            details.version = version;
            details
        };
        Ok(Some(Heir { id, revision, book, details: numbered }))
    }
}

fn problems(settings: &Settings, teaching: &Teaching) -> Vec<TeachingError> {
    if teaching.routines.len() > ROUTINES_LIMIT {
        return vec![TeachingError::TooManyRoutines];
    }
    let secret = settings.telling_secrets().are_in(&teaching.routines).then_some(TeachingError::Secret);
    let of_routine = |routine: &Routine| {
        let name = routine.name.clone();
        faults(routine, teaching)
            .into_iter()
            .map(move |fault: Fault| TeachingError::Routine { name: name.clone(), fault })
    };
    // The one that was put in last is the one being edited.
    secret.into_iter().chain(teaching.routines.iter().rev().flat_map(of_routine)).collect()
}

pub fn tidied(routine: Routine) -> Routine {
    let sentences =
        routine.sentences.iter().map(|sentence| tidy(sentence)).filter(|sentence| !sentence.is_empty()).collect();
    Routine { name: tidy(&routine.name), sentences, ..routine }
}

/// Under a new name, it is still the one that others clean up with.
fn put(routines: &mut Vec<Routine>, replaces: Option<&str>, routine: Routine) {
    let undone_by_it = routines.iter_mut().filter(|other| replaces.is_some() && other.clean_up.as_deref() == replaces);
    undone_by_it.for_each(|other| other.clean_up = Some(routine.name.clone()));
    match routines.iter_mut().find(|old| Some(old.name.as_str()) == replaces) {
        Some(old) => *old = routine,
        None => routines.push(routine),
    }
}

pub fn put_in_book(book: &mut Book, replaces: Option<&str>, routine: Routine) {
    for answer in &mut book.answers {
        if let Lesson::Routine { name } = &mut answer.lesson
            && Some(name.as_str()) == replaces
        {
            name.clone_from(&routine.name);
        }
    }
    put(&mut book.routines, replaces, routine);
}

/// The routines that the case's own sentences call.
pub fn called_by(case: &Case) -> Vec<String> {
    if case.callers.is_empty() && case.routine.is_none() {
        return Vec::new();
    }
    let plan = rowcall_lang::read(case);
    let name = |action: &Action| if let Action::Call { routine, .. } = action { Some(routine.clone()) } else { None };
    plan.all_steps().filter_map(|step| name(&step.action)).collect()
}

pub fn lacks(routine: &Routine) -> Option<Text> {
    let say = |language| match () {
        () if routine.proof.is_empty() => say!(
            language,
            "데이터를 바꾸는 루틴에는 성공 증거가 필요합니다.",
            "A routine that changes data needs a proof of success."
        ),
        () if routine.already_there.is_none() => say!(
            language,
            "데이터를 바꾸는 루틴에는 “이미 있음” 검사가 필요합니다.",
            "A routine that changes data needs a check for “already there”."
        ),
        () => say!(
            language,
            "절차, 성공 증거, “이미 있음” 검사를 모두 확인해야 쓸 수 있습니다.",
            "It can be used once its steps, its proof and its check for “already there” are confirmed."
        ),
    };
    (!routine.is_usable()).then(|| Text::from_fn(say))
}
