//! How a run came out, for the terminal.

use console::{Alignment, pad_str, style};
use rowcall_app::view::{
    CaseResult, Ledger, Outcome, Paging, ResultOptions, Run, RunCase, RunCaseFilter, Totals, Verdict, local_day,
};
use rowcall_app::{App, Error};
use rowcall_core::{Language, Say, say};

use crate::terminal::{address, label, plain, print};
use crate::usage;

pub struct Report {
    pub run: Run,
    cases: Vec<RunCase>,
    ledger: Ledger,
}

impl Report {
    pub async fn gather(app: &App, run: i64) -> Result<Self, Error> {
        let cases = app.run_cases(run, RunCaseFilter::default(), Paging::WHOLE).await?.cases;
        Ok(Self { run: app.run(run).await?, cases, ledger: app.run_ledger(run).await? })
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
                    case.reason.iter().for_each(|reason| print(&format!("  {}", plain(&reason.say(language)))));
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
