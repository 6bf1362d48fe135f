//! A run's results in the forms that other people and programs read. A [`Report`] is in one language, and holds no secret.

mod bug;
pub mod bundle;
pub mod chat;
mod html;
mod junit;
mod workbook;

pub use bug::bug_report;
pub use html::html;
pub use junit::junit;
use rowcall_core::{Language, Outcome, Verdict, say};
pub use workbook::{Column, columns, workbook};

pub struct Report {
    pub language: Language,
    /// The sheet's name.
    pub title: String,
    /// Where, when and with what it ran, each under its label.
    pub facts: Vec<(String, String)>,
    /// Why it did not get to its end.
    pub problem: Option<String>,
    /// In the sheet's order.
    pub cases: Vec<Entry>,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub id: Option<String>,
    pub title: String,
    pub tab: Option<String>,
    pub category: Vec<String>,
    pub row: u32,
    pub data_row: Option<u32>,
    /// Absent if it did not run.
    pub verdict: Option<Verdict>,
    /// It says so where the verdict is a person's.
    pub reason: String,
    pub is_decided_by_a_person: bool,
    pub millis: u64,
    pub user: Option<String>,
    pub precondition: Vec<String>,
    pub steps: Vec<String>,
    pub data: Vec<String>,
    pub claims: Vec<Claim>,
    /// Where it ended.
    pub page_url: Option<String>,
    /// Requests that failed, and errors in the console.
    pub faults: Vec<String>,
    pub picture: Option<Picture>,
}

#[derive(Clone)]
pub struct Claim {
    pub expected: String,
    pub observed: String,
    pub outcome: Outcome,
}

#[derive(Clone)]
pub struct Picture {
    pub jpeg: Vec<u8>,
    pub page_url: String,
    /// Where to look: left, top, width and height, in hundredths of the picture's.
    pub place: Option<[f32; 4]>,
}

/// Trouble first. A case that did not run is no pass.
const ORDER: [Option<Verdict>; 5] =
    [Some(Verdict::Fail), Some(Verdict::Error), Some(Verdict::NeedsReview), None, Some(Verdict::Pass)];

fn rank(verdict: Option<Verdict>) -> usize {
    ORDER.iter().position(|ranked| *ranked == verdict).unwrap_or_default()
}

pub fn word(verdict: Option<Verdict>, language: Language) -> &'static str {
    match verdict {
        Some(Verdict::Pass) => language.pick("통과", "Pass"),
        Some(Verdict::Fail) => language.pick("실패", "Fail"),
        Some(Verdict::NeedsReview) => language.pick("검토 필요", "Needs review"),
        Some(Verdict::Error) => language.pick("오류", "Error"),
        None => language.pick("실행 안 함", "Not run"),
    }
}

impl Report {
    fn count(&self, verdict: Option<Verdict>) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }

    /// Such as "Fail 2, Pass 40".
    fn tally(&self) -> String {
        let counts = ORDER.iter().map(|verdict| (word(*verdict, self.language), self.count(*verdict)));
        counts
            .filter(|(_, count)| *count > 0)
            .map(|(word, count)| format!("{word} {count}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn trouble_first(&self) -> Vec<&Entry> {
        let mut cases: Vec<&Entry> = self.cases.iter().collect();
        cases.sort_by_key(|case| rank(case.verdict));
        cases
    }
}

impl Entry {
    fn label(&self) -> String {
        self.id.iter().chain([&self.title]).map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    fn place(&self, language: Language) -> String {
        let (tab, row) = (self.tab.as_ref().map(|tab| format!("{tab}, ")).unwrap_or_default(), self.row);
        say!(language, "{tab}{row}행", "{tab}row {row}")
    }

    /// Those that its verdict rests on.
    fn telling_claims(&self) -> impl Iterator<Item = &Claim> {
        let has = |outcome: &Outcome| self.claims.iter().any(|claim| claim.outcome == *outcome);
        let telling = [Outcome::Violated, Outcome::Unknown, Outcome::Holds].into_iter().find(has);
        self.claims.iter().filter(move |claim| Some(claim.outcome) == telling)
    }
}
