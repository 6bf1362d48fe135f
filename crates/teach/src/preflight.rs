//! Goes through a plan's calls before anything runs, so that a case is never left half done for want of a name.

use std::collections::BTreeSet;

use rowcall_core::placeholder::{self, Values};
use rowcall_core::text::squash;
use rowcall_core::{Action, Obstacle, Plan, Reason, Routine, Source, Step, Teaching, Work};

use crate::fill::names_in;
use crate::routine::{bindings, expand, expand_lookup};

/// Routines that each call the next several times would otherwise come to millions of steps.
const MOST_CALLS: usize = 200;

struct Walk<'t> {
    teaching: &'t Teaching,
    is_given: &'t dyn Fn(&str) -> bool,
    outputs: BTreeSet<String>,
    /// Outermost first.
    under_way: Vec<&'t str>,
    called: Vec<&'t Routine>,
}

type Checked = Result<(), Obstacle>;

/// Why the plan cannot run, if a name will have no value or a routine cannot be used.
pub fn preflight(plan: &Plan, teaching: &Teaching, is_given: &dyn Fn(&str) -> bool) -> Option<Reason> {
    let mut walk = Walk { teaching, is_given, outputs: BTreeSet::new(), under_way: Vec::new(), called: Vec::new() };
    walk.plan(plan, 0).err().map(|(source, obstacle)| Reason::StepStopped { source, obstacle })
}

/// Those that the plan calls, itself or through others, up to the first that cannot be used.
pub fn routines_called<'t>(plan: &Plan, teaching: &'t Teaching) -> Vec<&'t Routine> {
    let mut walk =
        Walk { teaching, is_given: &|_| true, outputs: BTreeSet::new(), under_way: Vec::new(), called: Vec::new() };
    walk.plan(plan, 0).ok();
    walk.called
}

impl<'t> Walk<'t> {
    fn is_known(&self, name: &str) -> bool {
        self.outputs.contains(&squash(name)) || (self.is_given)(name)
    }

    fn require(&self, names: impl IntoIterator<Item = String>) -> Checked {
        names.into_iter().find(|name| !self.is_known(name)).map_or(Ok(()), |name| Err(Obstacle::UnknownName { name }))
    }

    fn plan(&mut self, plan: &Plan, from: usize) -> Result<(), (Source, Obstacle)> {
        for (position, step) in plan.all_steps().enumerate() {
            if position >= from {
                self.step(step).map_err(|obstacle| (step.source.clone(), obstacle))?;
            }
            for claim in plan.claims.iter().filter(|claim| plan.setup.len() + claim.step == position) {
                self.require(claim.check().map(names_in).unwrap_or_default())
                    .map_err(|obstacle| (claim.source.clone(), obstacle))?;
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Checked {
        self.require(names_in(&step.action))?;
        let Action::Call { routine, arguments } = &step.action else { return Ok(()) };
        let routine = self.routine(routine)?;
        let bound = bindings(routine, arguments, |name| self.is_known(name));
        self.call(routine, step, &bound)?;
        let Some(name) = &routine.clean_up else { return Ok(()) };
        let undoing = self.routine(name)?;
        let mut inherited = bindings(undoing, &Default::default(), |name| self.is_known(name));
        inherited.extend(bound.iter());
        self.call(undoing, step, &inherited)
    }

    fn routine(&self, name: &str) -> Result<&'t Routine, Obstacle> {
        let known =
            self.teaching.routine(name).filter(|_| !self.under_way.contains(&name) && self.called.len() < MOST_CALLS);
        known.ok_or_else(|| Obstacle::NoRoutine { name: name.into() })
    }

    fn call(&mut self, routine: &'t Routine, call: &Step, bound: &Values) -> Checked {
        self.called.push(routine);
        if !routine.is_usable() {
            return Err(Obstacle::Unconfirmed { routine: routine.name.clone() });
        }
        self.under_way.push(&routine.name);
        if let Some(lookup) = routine.already_there.as_ref().filter(|_| routine.writes) {
            self.remote(&lookup.work, bound)?;
            self.plan(&expand_lookup(routine, lookup, &call.source, bound, self.teaching), 1)
                .map_err(|(_, obstacle)| obstacle)?;
        }
        self.remote(&routine.work, bound)?;
        self.plan(&expand(routine, call, bound, self.teaching), 1).map_err(|(_, obstacle)| obstacle)?;
        self.under_way.pop();
        self.outputs.extend(routine.outputs.iter().map(|output| squash(&output.name)));
        Ok(())
    }

    fn remote(&self, work: &Work, bound: &Values) -> Checked {
        let names = match work {
            Work::Steps { .. } => Vec::new(),
            Work::Request { .. } => names_in(work),
            Work::Command { name } => names_in(
                &self.teaching.commands.get(name).ok_or_else(|| Obstacle::NoCommand { name: name.clone() })?.arguments,
            ),
        };
        let through = |name: String| match bound.get(&name) {
            Some(template) => placeholder::names(template).map(str::to_owned).collect(),
            None => vec![name],
        };
        self.require(names.into_iter().flat_map(through))
    }
}
