//! One page that needs nothing else. Its policy lets only its own script run, and nothing be fetched.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rowcall_core::{Language, Outcome, Verdict};
use sha2::{Digest, Sha256};

use crate::{Entry, ORDER, Picture, Report, bug_report, word};

const STYLE: &str = include_str!("html/report.css");
const SCRIPT: &str = include_str!("html/report.js");

pub fn html(report: &Report) -> String {
    let language = report.language;
    let script = STANDARD.encode(Sha256::digest(SCRIPT));
    let policy = format!("default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{script}'");
    let page = html! {
        (DOCTYPE)
        html lang=(language.pick("ko", "en")) {
            head {
                meta charset="utf-8";
                meta http-equiv="content-security-policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.title) " · " (report.tally()) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (report.title) }
                    dl { @for (label, value) in &report.facts { dt { (label) } dd { (value) } } }
                    @if let Some(problem) = &report.problem { p.problem { (problem) } }
                    form {
                        @for verdict in ORDER.into_iter().filter(|verdict| report.count(*verdict) > 0) {
                            label class=(class(verdict)) {
                                input type="checkbox" value=(class(verdict)) checked;
                                " " (word(verdict, language)) " " b { (report.count(verdict)) }
                            }
                        }
                        @let search = language.pick("케이스 찾기", "Find a case");
                        input type="search" aria-label=(search) placeholder=(search);
                    }
                }
                main { @for case in report.trouble_first() { (entry(report, case)) } }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}

fn entry(report: &Report, case: &Entry) -> Markup {
    let (language, has_passed) = (report.language, case.verdict == Some(Verdict::Pass));
    html! {
        details class=(class(case.verdict)) open[case.verdict == Some(Verdict::Fail)] {
            summary {
                b { (word(case.verdict, language)) @if case.is_decided_by_a_person { (language.pick(" (사람)", " (by a person)")) } }
                span { (case.label()) }
                small { (case.place(language)) }
            }
            p { (case.reason) }
            @if !has_passed && !case.steps.is_empty() { ol { @for step in &case.steps { li { (step) } } } }
            @if !case.claims.is_empty() { (claims(case, language)) }
            @if let Some(picture) = &case.picture { (figure(picture, language)) }
            @if case.verdict == Some(Verdict::Fail) {
                button type="button" data-report=(bug_report(report, case)) data-done=(language.pick("복사됨", "Copied")) {
                    (language.pick("버그 리포트로 복사", "Copy as a bug report"))
                }
            }
        }
    }
}

fn claims(case: &Entry, language: Language) -> Markup {
    html! {
        table {
            tr { th { (language.pick("기대", "Expected")) } th { (language.pick("실제", "Observed")) } }
            @for claim in &case.claims {
                @let (mark, verdict) = match claim.outcome {
                    Outcome::Holds => ("✓", Some(Verdict::Pass)),
                    Outcome::Violated => ("✗", Some(Verdict::Fail)),
                    Outcome::Unknown => ("?", Some(Verdict::NeedsReview)),
                    Outcome::Unchecked => ("–", None),
                };
                tr { td { (claim.expected) } td { b class=(class(verdict)) { (mark) } " " (claim.observed) } }
            }
        }
    }
}

fn figure(Picture { jpeg, page_url, place }: &Picture, language: Language) -> Markup {
    html! {
        figure {
            div {
                img src={ "data:image/jpeg;base64," (STANDARD.encode(jpeg)) } alt=(language.pick("판정한 화면", "The screen that was judged"));
                @if let Some([left, top, width, height]) = place {
                    i style=(format!("left:{left:.1}%;top:{top:.1}%;width:{width:.1}%;height:{height:.1}%")) {}
                }
            }
            figcaption { (page_url) }
        }
    }
}

fn class(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Pass) => "pass",
        Some(Verdict::Fail) => "fail",
        Some(Verdict::NeedsReview) => "held",
        Some(Verdict::Error) => "error",
        None => "unrun",
    }
}
