//! How a run came out, for people and as JSON.

use console::{Alignment, pad_str, style};
use rowcall_app::view::{
    CaseResult, Ledger, Outcome, Paging, ResultOptions, Run, RunCase, RunCaseFilter, Totals, Verdict, local_day,
};
use rowcall_app::{App, Error};
use rowcall_core::{Language, Say, say};
use serde_json::{Value, json};

use crate::problem::Problem;
use crate::terminal::{address, label, plain, print};
use crate::usage;

pub struct Report {
    pub run: Run,
    cases: Vec<RunCase>,
    ledger: Ledger,
}

impl Report {
    pub async fn gather(app: &App, run: i64) -> Result<Self, Error> {
        let mut cases = Vec::new();
        loop {
            let rest = Paging { offset: Some(cases.len() as u32), limit: Some(u32::MAX) };
            let page = app.run_cases(run, RunCaseFilter::default(), rest).await?;
            if page.cases.is_empty() {
                return Ok(Self { run: app.run(run).await?, cases, ledger: app.run_ledger(run).await? });
            }
            cases.extend(page.cases);
        }
    }

    /// Failures come last, where the eye is when the run ends.
    pub async fn print(&self, app: &App, language: Language) -> Result<(), Error> {
        let Totals { pass, fail, needs_review, error } = self.run.totals;
        if self.run.totals.finished() == 0 && self.run.problem.is_some() {
            return Ok(());
        }
        for verdict in [Verdict::NeedsReview, Verdict::Error, Verdict::Fail] {
            for case in self.cases.iter().filter(|case| case.verdict == Some(verdict)) {
                print(&format!("\n{}", verdict_line(case, language)));
                let violations = match verdict {
                    Verdict::Fail => {
                        violations(&app.result(self.run.id, case.position, ResultOptions::default()).await?, language)
                    }
                    _ => Vec::new(),
                };
                if violations.is_empty() {
                    print(&format!("  {}", plain(&self.reason(case, language))));
                }
                violations.iter().for_each(|violation| print(violation));
                case.since
                    .iter()
                    .map(|at| local_day(at))
                    .for_each(|day| print(&say!(language, "  {day}부터 같은 문제", "  the same since {day}")));
            }
        }
        let cases = self.run.cases;
        let mut summary = say!(
            language,
            "\n케이스 {cases}건: 통과 {pass}, 실패 {fail}, 검토 필요 {needs_review}, 오류 {error}",
            "\nCases: {cases}. Passed {pass}, failed {fail}, to review {needs_review}, errors {error}"
        );
        let left = cases - self.run.totals.finished();
        if left > 0 {
            summary += &say!(language, ", 실행 안 함 {left}", ", not run {left}");
        }
        let Run { by_approval, skipped, .. } = self.run;
        if by_approval > 0 {
            summary += &say!(
                language,
                "\n통과 중 승인으로 통과: {by_approval}",
                "\nOf the passes, by approval: {by_approval}"
            );
        }
        if skipped > 0 {
            summary += &say!(
                language,
                "\n데이터를 바꿀 수 있어 건너뜀: {skipped}",
                "\nSkipped because they may write: {skipped}"
            );
        }
        print(&summary);
        self.run
            .tested
            .iter()
            .filter(|tested| tested.sign_off.is_some() || tested.trial.is_some())
            .for_each(|tested| print(&tested.say(language)));
        self.run.model.iter().for_each(|model| print(&usage::summary(model, &self.ledger, language)));
        Ok(())
    }

    /// A case that did not run counts as an error, so that no reader can take it for a pass.
    pub fn json(&self, language: Language) -> Value {
        let cases = self.cases.iter().map(|case| {
            let heading = &case.heading;
            json!({
                "id": heading.id,
                "tab": heading.tab,
                "row": heading.row,
                "data_row": heading.data_row,
                "title": heading.title,
                "verdict": case.verdict.unwrap_or(Verdict::Error),
                "reason": plain(&self.reason(case, language)),
                "ran": case.verdict.is_some(),
                "decision": case.decision,
                "since": case.since,
                "millis": case.millis,
                "usage": usage::of_case(&self.ledger, case.position),
            })
        });
        let run = &self.run;
        json!({
            "run": run.id,
            "state": run.state,
            "url": run.url,
            "problem": run.problem.as_ref().map(|problem| problem.say(language)),
            "notices": run.notices.iter().map(|notice| notice.say(language)).collect::<Vec<_>>(),
            "tested": run.tested,
            "totals": run.totals,
            "skipped": run.skipped,
            "usage": run.model.as_ref().map(|model| usage::json(model, &self.ledger, language)),
            "cases": cases.collect::<Vec<_>>(),
        })
    }

    fn reason(&self, case: &RunCase, language: Language) -> String {
        match case.reason.as_ref().or(self.run.problem.as_ref()) {
            Some(reason) => reason.say(language),
            None => say!(language, "이 케이스 전에 실행이 중지되었습니다.", "The run was stopped before this case."),
        }
    }
}

/// The JSON report of a run that never started.
pub fn refusal(problem: &Problem, language: Language) -> Value {
    json!({ "state": "refused", "code": problem.code(), "problem": problem.say(language), "cases": [] })
}

pub fn verdict_line(case: &RunCase, language: Language) -> String {
    let word = |korean, english| style(pad_str(language.pick(korean, english), 9, Alignment::Left, None));
    let verdict = match case.verdict {
        Some(Verdict::Pass) => word("통과", "pass").green(),
        Some(Verdict::Fail) => word("실패", "FAIL").red().bold(),
        Some(Verdict::NeedsReview) => word("검토 필요", "review").yellow(),
        Some(Verdict::Error) | None => word("오류", "error").magenta(),
    };
    let decision = case.decision.as_ref().map(|decision| format!(" ({})", plain(&decision.say(language))));
    format!("{verdict} {}{}", label(&case.heading), decision.unwrap_or_default())
}

fn violations(result: &CaseResult, language: Language) -> Vec<String> {
    let violated = result.claims.iter().filter(|claim| claim.outcome == Outcome::Violated).map(|claim| {
        let cell = address(result.heading.tab.as_deref(), &claim.cell);
        let (expected, observed) = (plain(&claim.expected), plain(&claim.observed.say(language)));
        say!(
            language,
            "  셀    {cell}\n  기대  {expected}\n  실제  {observed}",
            "  cell      {cell}\n  expected  {expected}\n  observed  {observed}"
        )
    });
    violated.collect()
}
