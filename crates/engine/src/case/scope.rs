//! What each `{{name}}` stands for in one case.

use std::sync::Arc;

use rowcall_core::placeholder::Values;
use rowcall_core::text::squash;
use rowcall_core::{Case, Job, Plan, Reason, RunSettings, Secrets, Teaching};
use rowcall_lang::passwords_given;
use rowcall_teach::preflight;

use crate::case::driver::today;

#[derive(Clone)]
pub struct Scope<'a> {
    pub case: &'a Case,
    pub teaching: &'a Arc<Teaching>,
    /// Most cases have no placeholder and no routine, and need not be looked through for them.
    pub is_in_use: bool,
    /// The project's, and the passwords that the case gives itself.
    pub secrets: Arc<Secrets>,
    given: Values,
    /// Each with the position of the first step that has it. One that was not given hides all earlier values of its name.
    outputs: Vec<(usize, String, Option<String>)>,
}

impl<'a> Scope<'a> {
    /// Of values with one name, the nearer to the case wins.
    pub fn new(settings: &'a RunSettings, Job { case, plan, teaching, .. }: &'a Job, from_rows_above: &Values) -> Self {
        let of_case = case.hash.chars().take(6).collect();
        let mut given =
            Values::from_iter([("today", today(settings)), ("unique", settings.unique.clone()), ("case", of_case)]);
        given.extend(&settings.values);
        given.extend(from_rows_above.iter());
        given.extend(&case.values);
        let data = plan.data.iter().filter_map(|datum| Some((datum.key.as_ref()?, given.fill(&datum.value))));
        given.extend(data.collect::<Vec<_>>());
        given.extend(&case.values);
        let mut texts = case.items().map(|item| &item.text).chain(&case.title);
        let is_in_use = !case.callers.is_empty() || case.routine.is_some() || texts.any(|text| text.contains("{{"));
        let secrets = Secrets::of(settings.secret_texts()).and(passwords_given(case, plan)).into();
        Self {
            case,
            teaching: teaching.as_ref().unwrap_or(&settings.teaching),
            is_in_use,
            secrets,
            given,
            outputs: Vec::new(),
        }
    }

    pub fn preflight(&self, plan: &Plan) -> Option<Reason> {
        self.is_in_use.then(|| preflight(plan, self.teaching, &|name| self.given.get(name).is_some()))?
    }

    pub fn value_at(&self, position: usize, name: &str) -> Option<&str> {
        let key = squash(name);
        let output = self.outputs.iter().rfind(|(from, own, _)| *from <= position && squash(own) == key);
        output.map_or_else(|| self.given.get(name), |(_, _, value)| value.as_deref())
    }

    pub fn add_output(&mut self, from: usize, name: &str, value: Option<&String>) {
        self.outputs.push((from, name.into(), value.cloned()));
    }

    pub fn outputs(&self) -> impl Iterator<Item = (&String, &str)> {
        self.outputs.iter().filter_map(|(_, name, _)| Some((name, self.value_at(usize::MAX, name)?)))
    }

    /// All that is known now, for work that goes on outside the case's own plan.
    pub fn values(&self) -> Values {
        let given = self.given.iter().filter_map(|(name, _)| Some((name, self.value_at(usize::MAX, name)?)));
        given.chain(self.outputs()).collect()
    }

    pub fn detached(&self) -> Self {
        Self { given: self.values(), outputs: Vec::new(), is_in_use: true, secrets: self.secrets.clone(), ..*self }
    }
}
