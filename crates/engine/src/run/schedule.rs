//! Which case may start when. Writers keep their place in the sheet; known readers between them share the lanes.

use std::collections::VecDeque;
use std::ops::Range;

use rowcall_core::{Job, RunSettings};
use rowcall_teach::routines_called;

use crate::Memory;

/// A row, with the rows that continue it.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub jobs: Range<usize>,
    runs_alone: bool,
}

pub struct Schedule {
    waiting: VecDeque<Batch>,
    running: usize,
    is_taken_alone: bool,
}

#[derive(Debug, PartialEq)]
pub enum Turn {
    Run(Batch),
    Wait,
    Finished,
}

impl Schedule {
    pub fn new(jobs: &[Job], memory: &Memory, any_order: bool) -> Self {
        Self::by(jobs, memory, |job| !any_order && !memory.only_reads(&job.case.hash))
    }

    /// No lock spans machines, so a case whose routine writes runs alone even where the rows are independent.
    pub fn across_machines(jobs: &[Job], memory: &Memory, settings: &RunSettings) -> Self {
        let calls_a_writer = |job: &Job| {
            routines_called(&job.plan, job.teaching.as_ref().unwrap_or(&settings.teaching))
                .iter()
                .any(|routine| routine.writes)
        };
        Self::by(jobs, memory, |job| !settings.any_order && !memory.only_reads(&job.case.hash) || calls_a_writer(job))
    }

    fn by(jobs: &[Job], memory: &Memory, must_run_alone: impl Fn(&Job) -> bool) -> Self {
        let mut batches: Vec<Batch> = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            let runs_alone = must_run_alone(job);
            match batches.last_mut().filter(|_| job.plan.continues) {
                Some(batch) => {
                    *batch = Batch { jobs: batch.jobs.start..index + 1, runs_alone: runs_alone || batch.runs_alone }
                }
                None => batches.push(Batch { jobs: index..index + 1, runs_alone }),
            }
        }
        // Longest first, so that no lane is left with a long case at the end.
        for free in batches.chunk_by_mut(|a, b| !a.runs_alone && !b.runs_alone) {
            free.sort_by_key(|batch| {
                std::cmp::Reverse(jobs[batch.jobs.clone()].iter().map(|job| memory.millis(&job.case.hash)).sum::<u64>())
            });
        }
        Self { waiting: batches.into(), running: 0, is_taken_alone: false }
    }

    pub fn next_turn(&mut self) -> Turn {
        let is_free = |batch: &mut Batch| self.running == 0 || !(batch.runs_alone || self.is_taken_alone);
        match self.waiting.pop_front_if(is_free) {
            Some(batch) => {
                self.running += 1;
                self.is_taken_alone = batch.runs_alone;
                Turn::Run(batch)
            }
            None if self.waiting.is_empty() => Turn::Finished,
            None => Turn::Wait,
        }
    }

    pub fn finish(&mut self) {
        self.running -= 1;
    }
}

#[cfg(test)]
mod tests {
    use rowcall_core::{Activity, Plan, Request, StepRecord, Trace, Verdict};

    use super::*;

    /// `r` has been seen to read only, `w` to write, `?` never ran, and `+` continues the row above.
    fn schedule(sheet: &str, any_order: bool) -> Schedule {
        let mut memory = Memory::default();
        let job = |(index, kind): (usize, char)| {
            let job = Job {
                case: rowcall_core::Case { hash: index.to_string(), ..Default::default() },
                plan: Plan { continues: kind == '+', ..Plan::default() },
                ..Job::default()
            };
            let request = Request { method: if kind == 'w' { "POST" } else { "GET" }.into(), ..Request::default() };
            let step = StepRecord {
                activity: Activity { requests: vec![request], ..Activity::default() },
                ..StepRecord::default()
            };
            if kind != '?' {
                memory.learn(
                    &job.case.hash,
                    &job.plan,
                    &Trace { steps: vec![step], ..Trace::default() },
                    Verdict::Pass,
                    0,
                );
            }
            job
        };
        let jobs: Vec<Job> = sheet.chars().enumerate().map(job).collect();
        Schedule::new(&jobs, &memory, any_order)
    }

    /// The groups of rows that run side by side.
    fn waves(mut schedule: Schedule) -> Vec<Vec<Range<usize>>> {
        let mut waves = Vec::new();
        loop {
            let wave: Vec<_> =
                std::iter::from_fn(
                    || if let Turn::Run(batch) = schedule.next_turn() { Some(batch.jobs) } else { None },
                )
                .collect();
            if wave.is_empty() {
                return waves;
            }
            wave.iter().for_each(|_| schedule.finish());
            waves.push(wave);
        }
    }

    #[test]
    fn writers_and_unknown_cases_keep_their_place() {
        assert_eq!(format!("{:?}", waves(schedule("rrw?r+r", false))), "[[0..1, 1..2], [2..3], [3..4], [4..6, 6..7]]");
    }

    #[test]
    fn any_order_frees_them() {
        assert_eq!(waves(schedule("rw?", true)), [[0..1, 1..2, 2..3]]);
    }
}
