//! Checks a bundle with no browser, model or data folder. No verdict that it holds is taken on trust.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use parking_lot::Mutex;
use rayon::prelude::*;
use rowcall_core::{Language, Say, Verdict, say};
use rowcall_report::bundle::{Bundle, FILE_LIMIT, Flaw};
use serde::{Deserialize, Serialize};

use super::bundle::{Grounds, RECORDS, RUN, picture_name};
use crate::results::record::Record;
use crate::view::{Decision, Totals};
use crate::{Error, Result};

#[derive(Debug, Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Verified {
    Confirmed {
        /// The manifest's SHA-256.
        digest: String,
        /// How many verdicts were derived again.
        derived: u32,
        /// The cases whose verdict is a person's word, which nothing can derive.
        by_hand: Vec<String>,
        not_run: u32,
    },
    Altered {
        file: String,
    },
    Contradicted {
        cases: Vec<String>,
    },
    NewerFormat,
    OtherJudge {
        version: u32,
    },
    /// Their evidence had been removed when it was made.
    NoEvidence {
        cases: Vec<String>,
    },
}

#[derive(Deserialize)]
struct Reported {
    totals: Totals,
    cases: Vec<ReportedCase>,
}

#[derive(Deserialize)]
struct ReportedCase {
    id: Option<String>,
    row: u32,
    data_row: Option<u32>,
    verdict: Verdict,
    ran: bool,
    decision: Option<Decision>,
    evidence: Grounds,
}

/// The part of a record that every version has.
#[derive(Deserialize)]
struct AnyRecord {
    judgement: AnyJudgement,
}

#[derive(Deserialize)]
struct AnyJudgement {
    judge_version: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Derived,
    ByHand,
    NotRun,
    Contradicted,
    OtherJudge(u32),
    NoEvidence,
}

/// Blocks.
pub fn verify(path: &Path) -> Result<Verified> {
    let file = File::open(path).map_err(|cause| Error::CannotRead { path: path.into(), cause })?;
    match Bundle::open(file).and_then(derive) {
        Ok(verified) => Ok(verified),
        Err(Flaw::NotABundle) => Err(Error::NotABundle),
        Err(Flaw::NewerFormat) => Ok(Verified::NewerFormat),
        Err(Flaw::Altered(file)) => Ok(Verified::Altered { file }),
    }
}

fn derive(mut bundle: Bundle) -> std::result::Result<Verified, Flaw> {
    let Reported { totals, cases } =
        serde_json::from_slice(&bundle.read(RUN)?).map_err(|_| Flaw::Altered(RUN.into()))?;
    let is_complete = accounts_for_every_record(&cases, &bundle);
    let (digest, bundle) = (bundle.digest.clone(), Mutex::new(bundle));
    let read = |name: &str| bundle.lock().read(name);
    // The judge trusts a trace's indexes, which only a forged one gets wrong.
    let examined = |case| catch_unwind(AssertUnwindSafe(|| examine(case, &read))).unwrap_or(Ok(Finding::Contradicted));
    let findings = cases.par_iter().map(examined).collect::<std::result::Result<Vec<_>, _>>()?;
    let named = |wanted: Finding| -> Vec<String> {
        let such = cases.iter().zip(&findings).filter(|(_, finding)| **finding == wanted);
        such.map(|(case, _)| case.id.clone().unwrap_or_else(|| case.row.to_string())).collect()
    };
    let mut counted = Totals::default();
    cases.iter().filter(|case| case.ran).for_each(|case| *counted.of(case.verdict) += 1);
    let other_judge = findings
        .iter()
        .find_map(|finding| if let Finding::OtherJudge(version) = finding { Some(*version) } else { None });
    Ok(match (named(Finding::Contradicted), other_judge, named(Finding::NoEvidence)) {
        (cases, ..) if !cases.is_empty() => Verified::Contradicted { cases },
        _ if counted != totals || !is_complete => Verified::Altered { file: RUN.into() },
        (_, Some(version), _) => Verified::OtherJudge { version },
        (.., cases) if !cases.is_empty() => Verified::NoEvidence { cases },
        _ => Verified::Confirmed {
            digest,
            derived: named(Finding::Derived).len() as u32,
            by_hand: named(Finding::ByHand),
            not_run: named(Finding::NotRun).len() as u32,
        },
    })
}

/// A case that was taken out of the report leaves its record behind, and one that was copied shares its own.
fn accounts_for_every_record(cases: &[ReportedCase], bundle: &Bundle) -> bool {
    let mut named = HashSet::new();
    let is_each_once = cases.iter().filter_map(|case| case.evidence.record.as_deref()).all(|name| named.insert(name));
    named.extend(cases.iter().filter_map(|case| Some(case.evidence.baseline.as_ref()?.0.as_str())));
    is_each_once && !cases.is_empty() && bundle.names().all(|name| !name.starts_with(RECORDS) || named.contains(name))
}

fn examine(
    case: &ReportedCase,
    read: &impl Fn(&str) -> std::result::Result<Vec<u8>, Flaw>,
) -> std::result::Result<Finding, Flaw> {
    let open = |name: &str| {
        let (packed, mut json) = (read(name)?, Vec::new());
        let unpacked =
            zstd::Decoder::new(packed.as_slice()).and_then(|decoder| decoder.take(FILE_LIMIT).read_to_end(&mut json));
        unpacked.map(|_| json).map_err(|_| Flaw::Altered(name.into()))
    };
    let name = match (&case.evidence.record, &case.decision) {
        _ if !case.ran => {
            return Ok(if case.verdict == Verdict::Error { Finding::NotRun } else { Finding::Contradicted });
        }
        (_, Some(Decision::Manual { .. })) => return Ok(Finding::ByHand),
        (None, _) => return Ok(Finding::NoEvidence),
        (Some(name), _) => name,
    };
    let json = open(name)?;
    let record = match serde_json::from_slice::<Record>(&json) {
        Ok(record) if record.judgement.judge_version == rowcall_judge::VERSION => record,
        // Another version's records may have a form that this one cannot read.
        _ => {
            let version = serde_json::from_slice::<AnyRecord>(&json).ok().map(|any| any.judgement.judge_version);
            let version = version.filter(|version| *version != rowcall_judge::VERSION);
            return version.map(Finding::OtherJudge).ok_or_else(|| Flaw::Altered(name.clone()));
        }
    };
    let judgement = rowcall_judge::judge(&record.plan, &record.trace);
    let is_its_own = (&record.case.id, record.case.row, record.case.data_row) == (&case.id, case.row, case.data_row);
    let is_as_recorded = is_its_own && judgement.verdict == record.judgement.verdict;
    let record = Record { judgement, ..record };
    let holds = match (&case.decision, &case.evidence.baseline) {
        (None, _) => record.judgement.verdict == case.verdict,
        (Some(_), None) => return Ok(Finding::NoEvidence),
        (Some(_), Some((name, masks))) => {
            let approved: Record = serde_json::from_slice(&open(name)?).map_err(|_| Flaw::Altered(name.clone()))?;
            let picture = |hash: &str| read(&picture_name(hash)).ok();
            case.verdict == Verdict::Pass
                && approved.case.hash == record.case.hash
                && record.showing(&picture, |showing| showing.bar()).is_none()
                && record.differences_from(&approved, masks, &picture).is_empty()
        }
    };
    Ok(if holds && is_as_recorded { Finding::Derived } else { Finding::Contradicted })
}

impl Say for Verified {
    fn say(&self, language: Language) -> String {
        let listed = |cases: &[String]| {
            cases.iter().take(20).cloned().chain((cases.len() > 20).then(|| "…".into())).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Confirmed { digest, derived, by_hand, not_run } => {
                let (count, cases) = (by_hand.len(), listed(by_hand));
                let by_hand = (count > 0).then(|| {
                    say!(
                        language,
                        " 사람이 직접 정해 확인할 수 없는 판정 {count}건: {cases}.",
                        " Given by a person, and so not derived ({count}): {cases}."
                    )
                });
                let by_hand = by_hand.unwrap_or_default();
                say!(
                    language,
                    "확인되었습니다. 다시 얻은 판정 {derived}건, 실행 안 함 {not_run}건.{by_hand} 다이제스트 {digest}",
                    "Confirmed. Verdicts derived again: {derived}. Not run: {not_run}.{by_hand} Digest {digest}"
                )
            }
            Self::Altered { file } => say!(
                language,
                "번들이 만들어진 뒤에 바뀌었습니다: {file}",
                "The bundle has been altered since it was made: {file}"
            ),
            Self::Contradicted { cases } => {
                let cases = listed(cases);
                say!(
                    language,
                    "증거와 맞지 않는 판정이 있습니다: {cases}",
                    "The evidence contradicts the verdict of: {cases}"
                )
            }
            Self::NewerFormat => say!(
                language,
                "더 새로운 Rowcall이 만든 번들이라 판단할 수 없습니다. Rowcall을 업데이트하세요.",
                "It cannot be told, since a newer Rowcall made the bundle. Update Rowcall."
            ),
            Self::OtherJudge { version } => {
                let own = rowcall_judge::VERSION;
                say!(
                    language,
                    "해시는 맞지만 판정기 버전이 달라 판단할 수 없습니다 (번들 {version}, 이 프로그램 {own}). 그 실행을 한 Rowcall로 확인하세요.",
                    "The hashes hold, but the verdicts cannot be told: the bundle's judge is version {version}, and this one {own}. Use the Rowcall that ran it."
                )
            }
            Self::NoEvidence { cases } => {
                let cases = listed(cases);
                say!(
                    language,
                    "해시는 맞지만 증거가 없어 판단할 수 없는 케이스가 있습니다: {cases}",
                    "The hashes hold, but there is no evidence by which to tell: {cases}"
                )
            }
        }
    }
}
